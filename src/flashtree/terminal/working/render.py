"""From a list of steps to one renderable: all of the working, or what bears on the question."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.segment import Segment

from flashtree.steps import Step
from flashtree.terminal.working import arithmetic, charts, ensembles, tables, trees
from flashtree.terminal.working.parts import note
from flashtree.terminal.working.reading import MOST_ITEMS, read_step
from flashtree.wording import counted

BRIEF_LINES = 11
LINES_AFTER_CUT = 2  # A section ends with its result, so a long one loses its middle.
# What steps of the right types can still cause, if their numbers and lengths do not fit together.
FAULTS = ArithmeticError, LookupError, ValueError

SECTIONS: dict[str, Callable[[Any], RenderableType]] = {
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
    "forest": ensembles.forest,
    "rounds": ensembles.rounds,
    "votes": ensembles.votes,
    "terms": ensembles.terms,
}

Lines = list[list[Segment]]


def render_working(steps: Sequence[object], brief: bool = False) -> RenderableType:
    """Draw the steps. One that is malformed is left out, with a note."""
    return _Working(steps, brief)


@dataclass
class _Working:
    given: Sequence[object]
    brief: bool

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        def drawn(part: RenderableType) -> Lines:
            return console.render_lines(part, options.update(height=None), pad=False)

        steps, sections = [], {}
        for data in self.given[:MOST_ITEMS]:
            with suppress(*FAULTS):
                steps.append(read_step(data))
        wanted = _bearing(steps) if self.brief else range(len(steps))
        for place in wanted:
            with suppress(*FAULTS):
                sections[place] = drawn(SECTIONS[steps[place]["kind"]](steps[place]))
        is_whole = len(steps) == len(self.given) and len(sections) == len(wanted)
        shown = (
            _within_budget(steps, sections, drawn(note("  ⋮")))
            if self.brief
            else [*sections.values()]
        )
        if not is_whole:
            shown.append(drawn(note("Part of the working could not be read.")))
        for line in [line for section in shown for line in ([], *section)][1:]:
            yield from (*line, Segment.line())


def _bearing(steps: list[Step]) -> list[int]:
    """The places of the steps that answer what the code asked, the most telling first.

    That is each row's prediction, then the sums and rankings from the last back. If the code only
    fitted, it is the model.
    """
    rows = [place for place, step in enumerate(steps) if "row" in step]
    asked = [place for place, step in enumerate(steps) if _was_asked(step)]
    compared = [place for place, step in enumerate(steps) if step["kind"] in ("splits", "fits")]
    fitted = [place for place, step in enumerate(steps) if "fit" in step]
    return rows + compared + asked[::-1] or fitted[::-1]


def _was_asked(step: Step) -> bool:
    if step["kind"] == "candidates" or step["kind"] == "importances":
        return step["asked"]
    if step["kind"] == "split":
        return step["rule"] is None
    return step["kind"] in ("nodes", "midpoints")


def _within_budget(steps: list[Step], sections: dict[int, Lines], gap: Lines) -> list[Lines]:
    """The first section, and as many more as fit: the rows' first, and else in their own order."""
    kept: dict[int, Lines] = {}
    for place, lines in sections.items():
        if not kept and len(lines) > BRIEF_LINES:
            lines = lines[: BRIEF_LINES - LINES_AFTER_CUT - 1] + gap + lines[-LINES_AFTER_CUT:]
        if sum(len(own) + 1 for own in kept.values()) + len(lines) > BRIEF_LINES:
            break
        kept[place] = lines
    return [kept[place] for place in sorted(kept, key=lambda at: ("row" not in steps[at], at))]
