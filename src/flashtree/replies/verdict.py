"""What comes of judging a reply."""

from enum import Enum
from typing import NamedTuple


class Outcome(Enum):
    RIGHT = "right"
    CLOSE = "close"
    WRONG = "wrong"


class Diagnosis(NamedTuple):
    """One of a card's `mistakes`, as the log names it and the learner reads it."""

    name: str
    advice: str


class Verdict(NamedTuple):
    outcome: Outcome
    note: str = ""  # plain text: the difference for a close reply, or the items missed
    mistake: Diagnosis | None = None
    read_as: str = ""  # the value of a calculation or a quantity, to show after an equals sign
    latex: str = ""  # a formula as it was understood, to show in place of the reply


RIGHT = Verdict(Outcome.RIGHT)
WRONG = Verdict(Outcome.WRONG)


class UnreadableReply(Exception):
    """The reply is neither right nor wrong, so it is asked for again with no penalty.

    With `otherwise`, it is asked for again only once. The next time, that verdict stands.
    """

    def __init__(self, reason: str, otherwise: Verdict | None = None) -> None:
        super().__init__(reason)
        self.reason = reason
        self.otherwise = otherwise
