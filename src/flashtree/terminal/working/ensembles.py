"""An ensemble's bags or rounds, and how its trees decide a row."""

from rich.console import RenderableType
from rich.text import Text

from flashtree.steps import ForestStep, RoundsStep, TermsStep, VotesStep
from flashtree.terminal.working.arithmetic import Equations, bracketed_sum, equation, operand
from flashtree.terminal.working.parts import aligned, listed, note, rounded
from flashtree.terminal.working.tables import TrimmedTable, table
from flashtree.terminal.working.trees import fit_section, prediction
from flashtree.wording import counted


def forest(step: ForestStep) -> RenderableType:
    bags, rows = step["bags"], step["rows"]
    columns = {
        "tree": [str(number + 1) for number in range(len(bags))],
        "first split": [bag["rule"] for bag in bags],
        "leaves": [str(bag["leaves"]) for bag in bags],
    }
    remark = f"Each tree has all {counted(rows, 'row')}."
    if step["drawn"]:
        columns["out-of-bag rows"] = [
            f"{count}: {listed(map(str, bag['left_out']), count > len(bag['left_out']))}"
            for bag in bags
            for count in [bag["left_out_count"]]
        ]
        remark = (
            f"Each tree draws {counted(step['drawn'], 'time')} from the {counted(rows, 'row')}, "
            f"and on average leaves {step['left_out_share']:.1%} of them out of its bag."
        )
    if more := step["fit"]["trees"] - len(bags):
        remark = f"… and {counted(more, 'more tree')}. {remark}"
    return fit_section(
        step["fit"], table(columns, ["first split", "out-of-bag rows"]), note(remark)
    )


def rounds(step: RoundsStep) -> RenderableType:
    shown = step["rounds"]
    columns = {
        "round": [str(own["number"]) for own in shown],
        "first split": [own["rule"] for own in shown],
    }
    columns |= {
        name: aligned([own["figures"][name] for own in shown]) for name in shown[0]["figures"]
    }
    cells = aligned([value for own in shown for value in own["by_row"]])
    by_row = {f"row {row}": cells[at :: len(step["rows"])] for at, row in enumerate(step["rows"])}
    if len(shown) > 1 and shown[-1]["number"] > shown[-2]["number"] + 1:
        for name, column in (columns | by_row).items():
            column.insert(-1, "⋮" * (name == "round"))
    parts = TrimmedTable(columns, by_row, ["first split"]), note(step["explanation"])
    return fit_section(step["fit"], *parts)


def votes(step: VotesStep) -> RenderableType:
    tallies = step["tallies"]
    columns = {
        "class": [tally["name"] for tally in tallies],
        "trees for it": [str(tally["trees"]) for tally in tallies],
        step["measure"]: aligned([tally["amount"] for tally in tallies]),
    }
    return prediction(
        step["row"], [table(columns, ["class"])], note(f"(the highest {step['measure']})")
    )


def terms(step: TermsStep) -> RenderableType:
    count, start = step["count"], step["start"]
    first, *rest = map(rounded, step["values"])
    values = [first, *map(operand, rest)]
    pieces = bracketed_sum(values, cut=count > len(values))
    if start is None:
        reason = f"(the mean of {counted(count, 'tree')})"
        pieces.append(f"/ {count}")
    else:
        reason = f"(the start, plus the learning rate times {counted(count, 'leaf value')})"
        pieces = [rounded(start), f"+ {rounded(step['rate'])} ×", *pieces]
    rows = [("mean" if start is None else "sum", equation(pieces, step["total"], "bold"))]
    if step["score_of"] is not None:
        score = rounded(step["total"])
        formula = f"1/(1 + exp({rounded(-step['total'])}))"
        if step["link"] == "softmax":
            formula = f"exp({score}) / Σ exp(each class's sum)"
        rows.append((f"p({step['score_of']})", equation([formula], step["probability"], "bold")))
    reasons: list[Text] = [note(reason)] if step["score_of"] is None else []
    return prediction(step["row"], [Equations(rows)], *reasons)
