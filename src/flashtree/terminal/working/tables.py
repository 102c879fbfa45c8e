"""The working that is a comparison: candidate splits, many splits, many fits."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from flashtree.terminal.working.arithmetic import items
from flashtree.terminal.working.parts import (
    CRITERIA,
    RESULT,
    Step,
    aligned,
    given,
    label,
    note,
    section,
)
from flashtree.wording import counted


def candidates(step: Step) -> RenderableType:
    splits, tied = step["splits"], step["tied"] > 1
    rules = [f"{split['feature_name']} ≤ {given(split['threshold'])}" for split in splits]
    columns = {
        "#": [("=1" if tied and split["best"] else str(split["rank"])) for split in splits],
        "split": rules,
        "yes/no": [f"{split['left_samples']}/{split['right_samples']}" for split in splits],
        "gain": aligned([split["gain"] for split in splits]),
    }
    styles = [RESULT if split["best"] else "" for split in splits]
    parts: list[RenderableType] = [_table(columns, left=["split"], styles=styles)]
    if tied:
        rule = "the lowest feature wins, then the lowest threshold"
        parts.append(note(f"{step['tied']:,} splits tie for the best gain: {rule}."))
    shown = "" if len(splits) == step["count"] else f"{len(splits)} of "
    title = f"Splits at {step['place']}"
    return section(title, *parts, aside=shown + counted(step["count"], "candidate"))


def splits(step: Step) -> RenderableType:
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
    table = _table(columns, left=["children", "criterion"])
    return section("Splits compared", table, aside="" if mixed else f"by {criteria[0]}")


def fits(step: Step) -> RenderableType:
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
    columns |= {name: [str(call[name]) for call in calls] for name in ("depth", "leaves")}
    scored = [part for part in ("train", "test") if any(part in call["scores"] for call in calls)]
    for part in scored:
        columns[part] = [f"{c['scores'][part]:.3f}" if part in c["scores"] else "" for c in calls]
    if any(call["predicts"] for call in calls):
        columns["predicts"] = [call["predicts"] or "" for call in calls]
    if step["more"]:
        for cells in columns.values():
            cells.insert(-1, "⋮")
    scores = " and ".join(dict.fromkeys(call["score_name"] for call in calls))
    title = counted(len(calls) + step["more"], "tree")
    table = _table(columns, left=["parameters", "predicts"])
    return section(title, table, aside=f"scored by {scores}" if scored else "")


def _table(columns: dict[str, list[str]], left: Sequence[str], styles: Sequence[str] = ()) -> Table:
    """Numbers go right and stay whole. The columns named in `left` are text, and may wrap."""
    table = Table(box=None, header_style="dim", pad_edge=False, row_styles=styles)
    for name in columns:
        is_text = name in left
        table.add_column(
            Text(name), justify="left" if is_text else "right", no_wrap=not is_text, overflow="fold"
        )
    for row in zip(*columns.values(), strict=True):
        table.add_row(*map(label, row))
    return table
