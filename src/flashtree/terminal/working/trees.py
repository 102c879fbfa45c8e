"""A fitted tree, and a row's way through it."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.text import Text

from flashtree.steps import AskedRow, FitFacts, PathStep, PathTest, TreeLine, TreeStep
from flashtree.terminal.working.parts import (
    CENTRES,
    RESULT,
    Flow,
    aligned,
    class_mark,
    given,
    label,
    legend,
    listed,
    note,
    rounded,
    section,
)
from flashtree.wording import counted

BAR_WIDTH = 10
MOST_COUNTS_WRITTEN = 4
LEAST_LABEL_WIDTH = 8
ON_PATH, TIED = "▶", "*"
GAP = "  "
STYLES = {"split": "", "leaf": "bold", "folded": "dim"}


def tree(step: TreeStep) -> RenderableType:
    lines = step["lines"]
    keys = [(class_mark(number), name) for number, name in enumerate(step["classes"])]
    if any(line["on_path"] for line in lines):
        keys.append((Text(ON_PATH, RESULT), "the row's path"))
    if any(line["tied"] for line in lines):
        keys.append((Text(TIED, "yellow"), "tied with another split"))
    return fit_section(step["fit"], Outline(step), *([legend(keys)] if keys else []))


def fit_section(fit: FitFacts, *parts: RenderableType) -> RenderableType:
    settings = ", ".join(f"{name}={value}" for name, value in fit["settings"].items())
    facts = [f"depth {fit['depth']}", counted(fit["leaves"], "leaf", "leaves")]
    if fit["trees"] > 1:
        facts = [counted(fit["trees"], "tree")]
    facts += [f"{part} {fit['score_name']} {score:.3f}" for part, score in fit["scores"].items()]
    return section(f"{fit['estimator']}({settings})", *parts, aside=", ".join(facts))


def prediction(row: AskedRow, parts: Sequence[RenderableType], *reason: Text) -> RenderableType:
    result = Flow([Text("predicts"), label(row["predicts"], RESULT), *reason], indent=GAP)
    return section(f"Prediction for {listed(row['values'], row['cut'])}", *parts, result)


def path(step: PathStep) -> RenderableType:
    lines: list[RenderableType] = [Flow(_test(test), indent=GAP) for test in step["tests"]]
    if step["more"]:
        lines.append(note(f"… and {counted(step['more'], 'more test')}"))
    return prediction(step["row"], lines, *_reason(step))


def _test(test: PathTest) -> list[Text]:
    value, threshold = test["value"], test["threshold"]
    answer = note("→ yes" if test["yes"] else "→ no")
    if value is None or threshold is None:
        why = (
            "(missing: sent to the side with more samples)"
            if test["first_missing"]
            else "(missing)"
        )
        return [label(f"{test['feature']}?"), answer, *[note(why)] * (value is None)]
    sign, remarks = "≤" if test["yes"] else ">", []
    if (value <= threshold) != test["yes"]:
        sign, remarks = "≈", [note("(too close: 32-bit rounding decides, as in scikit-learn)")]
    comparison = Text(f"{given(value)} {sign} {given(threshold)}", "bold")
    return [label(f"{test['feature']}:"), comparison, answer, *remarks]


def _reason(step: PathStep) -> Iterator[Text]:
    samples = counted(step["samples"], "sample")
    if step["label"] is None:
        centre = f"the {CENTRES[step['criterion']]} of the leaf's {samples}"
        yield note("(the leaf's only sample)" if step["samples"] == 1 else f"({centre})")
        return
    if step["label"] not in step["row"]["predicts"]:
        yield label(f"= class {step['label']}")
    if step["majority"] == step["weight"]:
        yield note(f"(a pure leaf of {samples})")
        return
    whole = samples if step["weight"] == step["samples"] else f"weight of {rounded(step['weight'])}"
    yield note(f"({rounded(step['majority'])} of the leaf's {whole})")


@dataclass
class Outline:
    """A line for each node with its figures in columns, or where those do not fit, below it."""

    step: TreeStep

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        lines = self.step["lines"]
        marked = any(line["on_path"] for line in lines)
        nodes = [
            Text(),
            *(_lead(line["branch"], marked, line["on_path"]) + _label(line) for line in lines),
        ]
        figures = self._figures()
        for left_out in ([], ["mix"], ["counts"]):
            columns = [
                [note(name), *cells] for name, cells in figures.items() if name not in left_out
            ]
            rows = _side_by_side(nodes, columns)
            if max(row.cell_len for row in rows) <= options.max_width:
                yield from rows
                return
        for number, line in enumerate(lines):
            facts = {name: cells[number] for name, cells in figures.items()}
            yield from _stacked(line, facts, marked, console, options.max_width)

    def _figures(self) -> dict[str, list[Text]]:
        lines, criterion = self.step["lines"], self.step["criterion"]
        figures = {"samples": [Text(str(line["samples"])) for line in lines]}
        if 0 < len(self.step["classes"]) <= MOST_COUNTS_WRITTEN:
            figures["counts"] = [Text(listed(map(rounded, line["counts"]))) for line in lines]
        if self.step["classes"]:
            figures["mix"] = [_mix(line["counts"]) for line in lines]
        if criterion in CENTRES:
            figures[CENTRES[criterion]] = [*map(Text, aligned([line["value"] for line in lines]))]
        name = "error" if criterion in CENTRES else criterion
        figures[name] = [*map(Text, aligned([line["impurity"] for line in lines]))]
        return figures


def _lead(branch: str, marked: bool, on_path: bool = False) -> Text:
    """The tree's own lines, after a gutter for the path's marks if any line is `marked`."""
    gutter = (f"{ON_PATH} " if on_path else GAP) * marked
    return Text.assemble((gutter, RESULT), (branch, "green" if on_path else "dim"))


def _label(line: TreeLine) -> Text:
    style = RESULT if line["on_path"] else STYLES[line["shape"]]
    return Text.assemble(label(line["label"], style), (f" {TIED}" * (line["tied"]), "yellow"))


def _mix(counts: Sequence[float]) -> Text:
    parts = list(itertools.accumulate([0, *map(abs, counts)]))
    edges = [round(BAR_WIDTH * part / parts[-1]) for part in parts]
    widths = [after - before for before, after in itertools.pairwise(edges)]
    return Text().join(class_mark(number, width) for number, width in enumerate(widths))


def _side_by_side(nodes: list[Text], columns: list[list[Text]]) -> list[Text]:
    width = max(node.cell_len for node in nodes)
    rows = [node + " " * (width - node.cell_len) for node in nodes]
    for cells in columns:
        width = max(cell.cell_len for cell in cells)
        for row, cell in zip(rows, cells, strict=True):
            row.append(GAP + " " * (width - cell.cell_len)).append(cell)
    return rows


def _stacked(
    line: TreeLine, facts: dict[str, Text], marked: bool, console: Console, width: int
) -> Iterator[Text]:
    first = _lead(line["branch"], marked, line["on_path"])
    stem = _lead(line["stem"].ljust(len(line["branch"])), marked)
    for number, part in enumerate(_label(line).wrap(console, _room(first, width))):
        yield (stem if number else first) + part
    stem = _lead(line["stem"] + (" " if line["shape"] == "split" else GAP), marked)
    pieces = [
        cell if name == "mix" else note(cell.plain if name == "counts" else f"{name} {cell.plain}")
        for name, cell in facts.items()
        if not (name == "mix" and "counts" in facts)
    ]
    for part in Flow(pieces, gap=GAP).lines(_room(stem, width)):
        yield stem + part


def _room(lead: Text, width: int) -> int:
    return max(LEAST_LABEL_WIDTH, width - lead.cell_len)
