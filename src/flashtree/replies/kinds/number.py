"""A reply that is a number, or a calculation that gives one."""

from flashtree.decks.model import Precision
from flashtree.replies.expected import Expected, Reply
from flashtree.replies.maths.calculator import calculate, is_calculation
from flashtree.replies.maths.precision import (
    SIGNIFICANT_DIGITS,
    compare_numbers,
    default_decimals,
    denoised,
    is_finite,
)
from flashtree.replies.values import Value, format_value, leaves
from flashtree.replies.verdict import Outcome, Verdict
from flashtree.wording import counted


class NumberReply(Expected):
    value: float
    allows_scratch = True

    def prompt(self) -> str:
        digits = precision_phrase(self.value, self.rules.precision)
        return f"a number, {digits}" if digits else "a whole number"

    def model_reply(self) -> str:
        """The default significant digits, or more where whole digits or a tolerance need them."""
        value, precision = self.value, self.rules.precision
        if isinstance(value, int) or precision.decimals is not None or not is_finite(value):
            return format_value(value, precision)
        shown = value if precision.relative else denoised(value)
        whole_digits = SIGNIFICANT_DIGITS - default_decimals(shown)
        fewest = whole_digits if SIGNIFICANT_DIGITS < whole_digits < 10 else SIGNIFICANT_DIGITS
        for digits in range(fewest, 17):
            text = f"{shown:z.{digits}g}"
            number = float(text)
            if is_finite(number) and compare_numbers(number, value, precision) is Outcome.RIGHT:
                return text
        return repr(value)

    def read(self, reply: Reply) -> float:
        return calculate(reply.text, reply.names)

    def compare(self, reply: Reply) -> Verdict:
        number, value, text = self.read(reply), self.value, reply.text
        read_as = self._shown(number) if is_calculation(text.removesuffix("%")) else ""
        outcome = compare_numbers(number, value, self.rules.precision)
        if outcome is Outcome.WRONG and text.endswith("%") and abs(value) > 1:
            # The card counts in per cent, and the reply names the unit.
            number = self.read(reply.part(text[:-1]))
            outcome = compare_numbers(number, value, self.rules.precision)
        if outcome is not Outcome.CLOSE or self.rules.exact:
            return Verdict(Outcome.WRONG if outcome is Outcome.CLOSE else outcome, read_as=read_as)
        note = f"{abs(number - value):.2g} too {'high' if number > value else 'low'}"
        return Verdict(outcome, note, read_as=read_as)

    def _shown(self, number: float) -> str:
        digits = max(6, len(self.model_reply()))
        return str(number) if isinstance(number, int) else f"{denoised(number):.{digits}g}"


def precision_phrase(value: Value, precision: Precision) -> str:
    decimals, tolerance, relative = precision
    if decimals is not None:
        return f"to {counted(decimals, 'decimal')}"
    if tolerance is not None:
        return f"within {tolerance * 100:g}%" if relative else f"within {tolerance:g}"
    has_floats = any(isinstance(leaf, float) for leaf in leaves(value))
    return f"to {SIGNIFICANT_DIGITS} significant digits" if has_floats else ""
