"""What comes of judging a reply."""

from enum import Enum
from typing import NamedTuple

from flashtree.replies.expected import KnownMistake


class Outcome(Enum):
    RIGHT = "right"
    CLOSE = "close"
    WRONG = "wrong"


class Verdict(NamedTuple):
    outcome: Outcome
    note: str = ""  # plain text: the difference for a close reply, or the items missed
    mistake: KnownMistake | None = None
    read_as: str = ""  # the value of a calculation


class Match(NamedTuple):
    """How a reply compares with one value."""

    outcome: Outcome
    note: str = ""


RIGHT = Match(Outcome.RIGHT)
WRONG = Match(Outcome.WRONG)


class UnreadableReply(Exception):
    """The reply is neither right nor wrong, so it is asked for again with no penalty."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason
