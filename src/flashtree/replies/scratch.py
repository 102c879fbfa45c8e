"""Scratch work: lines at the reply prompt that show a value and answer nothing."""

import re

from flashtree.replies.maths.calculator import calculate
from flashtree.replies.maths.functions import FUNCTIONS, TOTALS
from flashtree.replies.maths.parsing import UnknownName
from flashtree.replies.values import format_value
from flashtree.replies.verdict import UnreadableReply

_LINE = r"(?s)\s*([^\W\d]\w*)?\s*=(.*)"
_BETWEEN_STEPS = r"[,;](?=\s*[^\W\d]\w*\s*=)"  # as in `a = 1, b = 2`


def is_scratch_work(line: str) -> bool:
    return bool(re.fullmatch(_LINE, line))


def values_in(result: str) -> str:
    """`2, 1` for the result `a = 2, b = 1`."""
    return re.sub(r"\w+ = ", "", result)


class Scratch:
    """The values that a learner has named. `ans` is the last one."""

    def __init__(self) -> None:
        self.names: dict[str, float] = {}

    def work(self, line: str) -> str | None:
        """The line's result, such as `a = 0.4375`, or None if the line is not scratch work.

        Raises UnreadableReply if it is, and has no value.
        """
        steps = [re.fullmatch(_LINE, step) for step in re.split(_BETWEEN_STEPS, line)]
        return ", ".join(map(self._step, filter(None, steps))) if steps[0] else None

    def _step(self, parts: re.Match[str]) -> str:
        name = parts[1] or "ans"
        if name.lower() in FUNCTIONS.keys() - TOTALS:
            raise UnreadableReply(f"{name} is a function. Choose another name.")
        try:
            value = calculate(parts[2], self.names)
        except UnreadableReply as refusal:
            reason = refusal.reason
            if isinstance(refusal, UnknownName):
                reason = f"{refusal.name} has no value. Give it one, as in `{refusal.name} = 2`."
            aside = f" To reply, leave out `{name} =`." if parts[1] else ""
            raise UnreadableReply(f"In scratch work: {reason}{aside}") from None
        self.names |= {name: value, "ans": value}
        return f"{name} = {format_value(value)}"
