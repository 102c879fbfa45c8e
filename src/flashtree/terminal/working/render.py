"""From a list of steps to one renderable."""

from collections.abc import Callable, Iterable, Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from flashtree.terminal.working import arithmetic, charts, tables, trees
from flashtree.terminal.working.parts import Step, note
from flashtree.wording import counted

SECTIONS: dict[str, Callable[[Step], RenderableType]] = {
    "midpoints": arithmetic.midpoints,
    "nodes": arithmetic.nodes,
    "split": arithmetic.split,
    "splits": tables.splits,
    "more": lambda step: note(f"… and {counted(step['count'], 'more calculation')} like these"),
    "fits": tables.fits,
    "tree": trees.tree,
    "path": trees.path,
    "candidates": tables.candidates,
    "importances": charts.importances,
    "regions": charts.regions,
}


def render_working(steps: Sequence[Step]) -> RenderableType:
    return Group(*_spaced(SECTIONS[step["kind"]](step) for step in steps))


def _spaced(sections: Iterable[RenderableType]) -> list[RenderableType]:
    return [part for section in sections for part in (Text(), section)][1:]
