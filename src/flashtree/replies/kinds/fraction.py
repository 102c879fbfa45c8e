"""A reply to an answer that is an exact fraction."""

import re
from fractions import Fraction
from typing import Any

from flashtree.replies.expected import Reply
from flashtree.replies.kinds.number import NumberReply
from flashtree.replies.maths.calculator import PlainNumber
from flashtree.replies.maths.tokens import typed_maths
from flashtree.replies.verdict import Outcome, Verdict


class FractionReply(NumberReply):
    """A decimal may be rounded, but a fraction must be the answer."""

    def prompt(self) -> str:
        return f"a fraction or {super().prompt()}"

    def model_reply(self) -> str:
        return str(self.value)

    def read(self, reply: Reply) -> Any:
        reply = self._unlabelled(reply)
        number = super().read(reply)
        if self._is_plain(reply.text):
            return Fraction(re.sub("[ ()]", "", typed_maths(reply.text)))
        return number

    def verdict_on(self, number: float, plain: PlainNumber | None = None) -> Verdict:
        if isinstance(number, Fraction) and self.rules.precision.tolerance is None:
            return Verdict(Outcome.RIGHT if number == self.value else Outcome.WRONG)
        return super().verdict_on(float(number), plain)

    def _is_plain(self, text: str) -> bool:
        return bool(re.fullmatch(r"-? ?(\d+ ?/ ?\d+|\(\d+/\d+\))", typed_maths(text)))
