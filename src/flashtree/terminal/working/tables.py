"""The working that is a comparison: candidate splits, many splits, many fits."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.table import Table
from rich.text import Text

from flashtree.steps import CandidatesStep, FitsStep, SplitsStep
from flashtree.terminal.working.arithmetic import items
from flashtree.terminal.working.parts import (
    CRITERIA,
    RESULT,
    aligned,
    label,
    note,
    section,
)
from flashtree.wording import counted


def candidates(step: CandidatesStep) -> RenderableType:
    splits, tied = step["splits"], step["tied"] > 1
    columns = {
        "#": [("=1" if tied and split["best"] else str(split["rank"])) for split in splits],
        "split": [split["rule"] for split in splits],
        "yes/no": [f"{split['yes_samples']}/{split['no_samples']}" for split in splits],
        "gain": aligned([split["gain"] for split in splits]),
    }
    styles = [RESULT if split["best"] else "" for split in splits]
    parts: list[RenderableType] = [table(columns, left=["split"], styles=styles)]
    if tied:
        rule = "the lowest feature wins, then the lowest threshold"
        parts.append(note(f"{step['tied']:,} splits tie for the best gain: {rule}."))
    shown = "" if len(splits) == step["count"] else f"{len(splits)} of "
    title = f"Splits at {step['place']}"
    return section(title, *parts, aside=shown + counted(step["count"], "candidate"))


def splits(step: SplitsStep) -> RenderableType:
    calls = step["splits"]
    criteria = [CRITERIA[call["criterion"]] for call in calls]
    columns = {
        "children": [" ".join(map(items, call["children"])) for call in calls],
        "weighted": aligned([call["impurity"] for call in calls]),
    }
    if all(call["parent"] for call in calls):
        columns["gain"] = aligned([call["gain"] for call in calls])
    if mixed := len(set(criteria)) > 1:
        columns["criterion"] = criteria
    listing = table(columns, left=["children", "criterion"])
    return section("Splits compared", listing, aside="" if mixed else f"by {criteria[0]}")


def fits(step: FitsStep) -> RenderableType:
    """A row for each fit, with the parameters that differ between them."""
    calls = step["fits"]
    settings = {
        name: [call["settings"].get(name, "default") for call in calls]
        for name in dict.fromkeys(name for call in calls for name in call["settings"])
    }
    columns = {name: values for name, values in settings.items() if len(set(values)) > 1}
    if len(columns) > 1:
        own = [[f"{k}={v}" for k, v in call["settings"].items() if k in columns] for call in calls]
        columns = {"parameters": [", ".join(changed) or "defaults" for changed in own]}
    if len({call["estimator"] for call in calls}) > 1:
        columns = {"estimator": [call["estimator"] for call in calls]} | columns
    columns["depth"] = [str(call["depth"]) for call in calls]
    columns["leaves"] = [str(call["leaves"]) for call in calls]
    parts = "train", "out-of-bag", "test"
    scored = [part for part in parts if any(part in call["scores"] for call in calls)]
    for part in scored:
        columns[part] = [f"{c['scores'][part]:.3f}" if part in c["scores"] else "" for c in calls]
    if any(call["predicts"] for call in calls):
        columns["predicts"] = [call["predicts"] or "" for call in calls]
    if step["more"]:
        for cells in columns.values():
            cells.insert(-1, "⋮")
    scores = " and ".join(dict.fromkeys(call["score_name"] for call in calls))
    are_trees = all(call["trees"] == 1 for call in calls)
    title = counted(len(calls) + step["more"], "tree" if are_trees else "model")
    listing = table(columns, left=["estimator", "parameters", "predicts"])
    return section(title, listing, aside=f"scored by {scores}" if scored else "")


def table(columns: dict[str, list[str]], left: Sequence[str], styles: Sequence[str] = ()) -> Table:
    """Numbers go right and stay whole. The columns named in `left` are text, and may wrap."""
    result = Table(box=None, header_style="dim", pad_edge=False, row_styles=styles)
    for name in columns:
        is_text = name in left
        result.add_column(
            Text(name), justify="left" if is_text else "right", no_wrap=not is_text, overflow="fold"
        )
    for row in zip(*columns.values(), strict=True):
        result.add_row(*map(label, row))
    return result


@dataclass
class TrimmedTable:
    """A table with as many of the `optional` columns as fit, and at least one."""

    columns: dict[str, list[str]]
    optional: dict[str, list[str]]
    left: Sequence[str]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        columns = self.columns | self.optional
        while len(columns) > len(self.columns) + 1 and _width(columns) > options.max_width:
            columns.popitem()
        yield table(columns, self.left)


def _width(columns: dict[str, list[str]]) -> int:
    return sum(max(map(cell_len, [name, *cells])) + 2 for name, cells in columns.items()) - 2
