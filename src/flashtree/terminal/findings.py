"""Run `check` behind a progress bar, and show what it found."""

from collections.abc import Sequence

from flashtree.app.checking import Checker, Findings
from flashtree.decks.library import DeckFile
from flashtree.terminal import console
from flashtree.terminal.problems import print_problems
from flashtree.terminal.progress_bar import progress_bar
from flashtree.wording import counted

_SECONDS_BEFORE_BAR = 0.5


def check_with_bar(checker: Checker, files: Sequence[DeckFile]) -> Findings:
    with progress_bar(_SECONDS_BEFORE_BAR) as track:
        return checker.check(files, track)


def print_findings(findings: Findings, as_json: bool = False) -> None:
    if as_json:
        problems = [problem._asdict() for problem in findings.problems]
        console.print_json({**findings._asdict(), "ok": findings.ok, "problems": problems})
    else:
        print_problems(console.out, findings.problems)
        gap = "\n" * bool(findings.problems)
        console.say(gap + _summary(findings), "green" if findings.ok else "red")


def _summary(findings: Findings) -> str:
    errors, unchecked = len(findings.errors), findings.unchecked
    warnings = len(findings.problems) - errors - unchecked
    parts = [counted(errors, "error")] if errors else []
    parts += [counted(warnings, "warning")] if warnings else []
    parts += [f"{counted(unchecked, 'card')} not checked"] if unchecked else []
    scope = f"{counted(findings.cards, 'card')} in {counted(findings.decks, 'deck')}"
    return f"{scope}: {', '.join(parts) or 'no problems'}."
