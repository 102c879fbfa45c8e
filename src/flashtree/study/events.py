"""What a turn has for the learner to see. A front end draws each, in order."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from flashtree.replies.verdict import Verdict
from flashtree.scheduling.model import Grade
from flashtree.snippets.faults import CardFault
from flashtree.snippets.showing import Showing


class Lesson(NamedTuple):
    showing: Showing
    deck: Path | None = None  # where its pictures are, if it may be another deck's


class Question(NamedTuple):
    showing: Showing
    part: int = 0  # counted from 1. It is 0 for a whole card, and for the stem of a problem
    parts: int = 0


class Hint(NamedTuple):
    showing: Showing
    number: int  # counted from 1


class ScratchWork(NamedTuple):
    line: str
    result: str


class Attempt(NamedTuple):
    """How a card, or one part of it, was answered. Giving up leaves no verdict."""

    showing: Showing
    part: int = 0
    reply: str = ""
    verdict: Verdict | None = None
    grade: Grade | None = None  # None until the learner has graded themselves
    aid: str = ""  # the help that was taken, such as "a hint"


class Noted(NamedTuple):
    """The reply to a part in a test, which later parts may build on."""

    reply: str


class Example(NamedTuple):
    """The card on other numbers, as far as the part in hand."""

    showing: Showing


class Working(NamedTuple):
    steps: Sequence[Any]
    brief: bool


class Listing(NamedTuple):
    """The card's code, and the command that runs it on the same numbers."""

    code: str
    output: str
    command: str


class Remark(NamedTuple):
    text: str


Event: TypeAlias = (
    Lesson | Question | Hint | ScratchWork | Attempt | Noted | Example | Working | Listing | Remark
)


def working(make_steps: Callable[[], Sequence[Any]], brief: bool) -> list[Event]:
    """The working if there is any, or why it could not be made."""
    try:
        return [Working(steps, brief)] if (steps := make_steps()) else []
    except CardFault as fault:
        return [Remark(f"The working could not be made: {fault}")]
