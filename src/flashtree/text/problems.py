"""What in a text will not show as its author meant."""

import re
from collections.abc import Iterator

from flashtree.text.document import Document
from flashtree.text.maths.inline import inline
from flashtree.text.maths.model import Unsupported
from flashtree.text.maths.parser import parse
from flashtree.text.nodes import Maths, Style, Text
from flashtree.text.templates import PLACEHOLDER
from flashtree.wording import shortened


def raw_commands(document: Document) -> list[str]:
    """The LaTeX commands that are shown as their names."""
    return list(dict.fromkeys(name for _, unknown, _ in formulas_in(document) for name in unknown))


def raw_formulas(document: Document) -> Iterator[str]:
    """For each formula that is shown as its source, a sentence that says why."""
    for maths, _, reason in formulas_in(document):
        if reason:
            yield f"The formula `{shortened(maths.written)}` is shown as its source, as {reason}."


def unfilled(document: Document) -> str | None:
    """The first thing outside code that looks like a placeholder."""
    for node in document.inlines if "{{ " in document.source else ():
        if isinstance(node, Text) and Style.CODE not in node.style:
            if found := PLACEHOLDER.search(node.text):
                return shortened(found[0])
        # LaTeX has braces of its own, so what holds a command is no placeholder.
        elif isinstance(node, Maths) and (found := re.search(r"\{\{ [^\\{}]+ \}\}", node.latex)):
            return shortened(found[0])
    return None


def formulas_in(document: Document) -> Iterator[tuple[Maths, tuple[str, ...], str]]:
    """Each formula, its unknown commands, and why it stays as its source, if it does."""
    for node in document.inlines if "$" in document.source else ():
        if isinstance(node, Maths):
            try:
                formula = parse(node.latex)
                inline(formula.row)
            except Unsupported as reason:
                yield node, (), str(reason)
            else:
                yield node, formula.unknown, ""
