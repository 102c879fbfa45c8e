"""Drawing the steps that `flashtree.tree.working` records."""

from flashtree.terminal.working.render import render_working

__all__ = ["render_working"]
