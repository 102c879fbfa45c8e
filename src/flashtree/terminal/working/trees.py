"""A tree as an outline, with each node's figures beside it."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from flashtree.steps import Tree, TreeNode
from flashtree.terminal.working.parts import CHOSEN, Flow, class_mark, label, legend, note
from flashtree.wording import aligned, listed, rounded

BAR_WIDTH = 10
MOST_COUNTS_WRITTEN = 4
LEAST_LABEL_WIDTH = 8
POINTER, FLAG = "▶", "*"
GAP = "  "
SHAPE_STYLES = {"split": "", "leaf": "bold", "folded": "dim"}


class _Line(NamedTuple):
    node: TreeNode
    branch: Text  # The lines that lead to the node, such as "│  └─ no: ".
    stem: str  # The lines that pass on below it.


@dataclass
class Outline:
    """A line for each node with its figures in columns, or where those do not fit, below it."""

    block: Tree

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        root = self.block["root"]
        gutter = GAP if root["chosen"] else ""  # For the pointers along a path.
        lines = list(_lines(root, gutter, gutter))
        yield from self._rows(lines, console, options.max_width)
        keys = [(class_mark(number), name) for number, name in enumerate(self.block["classes"])]
        if gutter:
            keys.append((Text(POINTER, CHOSEN), self.block["chosen_means"]))
        if any(line.node["flagged"] for line in lines):
            keys.append((Text(FLAG, "yellow"), self.block["flagged_means"]))
        if keys:
            yield legend(keys)

    def _rows(self, lines: list[_Line], console: Console, width: int) -> Iterator[Text]:
        labels = [Text(), *(line.branch + _label(line.node) for line in lines)]
        figures = self._figures([line.node for line in lines])
        for left_out in ([], ["mix"], ["counts"]):
            columns = [[note(name), *own] for name, own in figures.items() if name not in left_out]
            rows = _side_by_side(labels, columns)
            if max(row.cell_len for row in rows) <= width:
                yield from rows
                return
        for number, line in enumerate(lines):
            facts = {name: cells[number] for name, cells in figures.items()}
            yield from _stacked(line, facts, console, width)

    def _figures(self, nodes: list[TreeNode]) -> dict[str, list[Text]]:
        classes = self.block["classes"]
        figures = {self.block["size_name"]: [Text(str(node["size"])) for node in nodes]}
        if 0 < len(classes) <= MOST_COUNTS_WRITTEN:
            figures["counts"] = [Text(listed(map(rounded, node["counts"]))) for node in nodes]
        if classes:
            figures["mix"] = [_mix(node["counts"]) for node in nodes]
        for name in nodes[0]["figures"]:
            figures[name] = [*map(Text, aligned([node["figures"][name] for node in nodes]))]
        return figures


def _lines(node: TreeNode, branch: str, stem: str) -> Iterator[_Line]:
    lead = Text.assemble(note(branch))
    if node["chosen"]:
        lead = Text.assemble((POINTER, CHOSEN), label(branch[1:], "green"))
    children = node["children"]
    yield _Line(node, lead, stem + "│" if children else stem + " ")
    for child in children:
        fork, below = ("└─", "   ") if child is children[-1] else ("├─", "│  ")
        yield from _lines(child, f"{stem}{fork} {child['edge']}: ", stem + below)


def _label(node: TreeNode) -> Text:
    text = label(node["label"], CHOSEN if node["chosen"] else SHAPE_STYLES[node["shape"]])
    return Text.assemble(text, (f" {FLAG}" if node["flagged"] else "", "yellow"))


def _mix(counts: Sequence[float]) -> Text:
    parts = list(itertools.accumulate([0, *map(abs, counts)]))
    edges = [round(BAR_WIDTH * part / parts[-1]) for part in parts]
    widths = [after - before for before, after in itertools.pairwise(edges)]
    return Text().join(class_mark(number, width) for number, width in enumerate(widths))


def _side_by_side(labels: list[Text], columns: list[list[Text]]) -> list[Text]:
    width = max(each.cell_len for each in labels)
    rows = [each + " " * (width - each.cell_len) for each in labels]
    for cells in columns:
        width = max(cell.cell_len for cell in cells)
        for row, cell in zip(rows, cells, strict=True):
            row.append(GAP + " " * (width - cell.cell_len)).append(cell)
    return rows


def _stacked(line: _Line, facts: dict[str, Text], console: Console, width: int) -> Iterator[Text]:
    stem = Text.assemble(note(line.stem.ljust(len(line.branch))))
    for number, part in enumerate(_label(line.node).wrap(console, _room(stem, width))):
        yield (stem if number else line.branch) + part
    stem = Text.assemble(note(line.stem + " "))
    pieces = [
        cell if name == "mix" else note(cell.plain if name == "counts" else f"{name} {cell.plain}")
        for name, cell in facts.items()
        if not (name == "mix" and "counts" in facts)
    ]
    for part in Flow(pieces, gap=GAP).lines(_room(stem, width)):
        yield stem + part


def _room(lead: Text, width: int) -> int:
    return max(LEAST_LABEL_WIDTH, width - lead.cell_len)
