"""What `fit` prints: how the data was read, the working or a sweep, scores and predictions."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice

from rich import box
from rich.console import RenderableType
from rich.table import Table

from flashtree import charts
from flashtree.app.fitting.models import FOLDS, FitReport
from flashtree.tabular.learning import CLASSIFICATION, LearningData
from flashtree.terminal.console import out, say
from flashtree.terminal.progress_bar import progress_bar
from flashtree.terminal.working import render_working
from flashtree.terminal.working.charts import chart
from flashtree.terminal.working.parts import label, note, section
from flashtree.wording import counted, rounded, shortened

_TICKS = 1000
_OVERFIT_GAP = 0.1


@contextmanager
def fitting_bar() -> Iterator[Callable[[float], None]]:
    """Gives a function to call with the share of the work that is done."""
    with progress_bar(after_seconds=0.5) as track:
        ticks, shown = iter(track(range(_TICKS), "Fitting", _TICKS)), 0

        def advance(done: float) -> None:
            nonlocal shown
            due = max(shown, int(done * _TICKS))
            deque(islice(ticks, due - shown), maxlen=0)
            shown = due

        yield advance
        deque(ticks, maxlen=0)


def print_data(data: LearningData, remarks: list[str], is_task_given: bool) -> None:
    count = len(set(data.y.tolist()))
    classifies = data.task == CLASSIFICATION
    kind = counted(count, "class", "classes") if classifies else counted(count, "different number")
    size = f"{counted(len(data.y), 'row')} of {counted(len(data.encodings), 'column')}"
    say(f"{data.task.capitalize()}: predicting {data.target} ({kind}) from {size}.", "bold")
    if not is_task_given and data.y.dtype.kind != "U" and not (data.y % 1).any():
        other = "regression" if classifies else "classification"
        say(f"--task {other} treats them as {'amounts' if classifies else 'classes'}.", "dim")
    for name, reason in data.left_out.items():
        say(f"Left out {shortened(name)}: {reason}.", "yellow")
    for remark in remarks:
        say(remark, "yellow")


def print_report(report: FitReport) -> None:
    parts = [*(_sweep(report) if report.sweep else [render_working(report.steps)]), _scores(report)]
    for part in parts:
        out.line()
        out.print(part)
    if report.predictions:
        say(f"\nPredicted {report.data.target}", "bold")
        values = (rounded(p) if isinstance(p, float) else p for p in report.predictions)
        say("\n".join(f"  {value}" for value in values))


def _score_name(report: FitReport) -> str:
    return "accuracy" if report.data.task == CLASSIFICATION else "R²"


def _scores(report: FitReport) -> RenderableType:
    (train, cv), best = report.scores, report.best
    guess = "the commonest class" if report.data.task == CLASSIFICATION else "the mean"
    table = Table.grid(padding=(0, 2))
    table.add_column(no_wrap=True)
    table.add_column(justify="right", no_wrap=True)
    folds = min(FOLDS, len(report.data.y))
    table.add_row("training", f"{train:z.3f}", note("on the rows it learned from"))
    table.add_row(
        "cross-validated", label(f"{cv:z.3f}", "bold"), note(f"on unseen rows, in {folds} folds")
    )
    table.add_row("baseline", f"{report.baseline:.3f}", note(f"always predicting {guess}"))
    overfits = not best and train - cv > _OVERFIT_GAP
    advice = [note("The gap is overfitting. Try --sweep max_depth=1..10.")] * overfits
    at = f" at the best {best.name}, {best.value}" if best else ""
    return section("Scores", table, *advice, aside=_score_name(report) + at)


def _sweep(report: FitReport) -> Iterator[RenderableType]:
    name = next(iter(report.sweep)).name
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading in (name, "training", "cross-validated"):
        table.add_column(label(heading), justify="right", overflow="fold")
    for setting, (train, cv) in report.sweep.items():
        style = "bold" if setting == report.best else ""
        table.add_row(label(setting.value, "cyan"), f"{train:z.3f}", f"{cv:z.3f}", style=style)
    yield section("Sweep", table, aside=_score_name(report))
    if len(points := report.sweep.values()) > 1:
        ticks = [setting.value for setting in report.sweep]
        lines: dict[str, list[float | None]] = {
            "training": [scores.train for scores in points],
            "cross-validated": [scores.cv for scores in points],
        }
        yield section(f"By {name}", chart(charts.line(ticks, lines).block))
