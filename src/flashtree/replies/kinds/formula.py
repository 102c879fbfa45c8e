"""A reply that is a formula. It is right if it agrees with the answer wherever that has a value."""

import re
from contextlib import suppress
from functools import cached_property

from flashtree.decks.model import Precision
from flashtree.replies.expected import Expected, Reply
from flashtree.replies.maths.echo import refuse_echo, shapes_in
from flashtree.replies.maths.parsing import parse
from flashtree.replies.maths.sampling import FEWEST_POINTS, Samples
from flashtree.replies.maths.tree import Node
from flashtree.replies.maths.writing import spelled_out
from flashtree.replies.scratch import is_scratch_work
from flashtree.replies.values import format_value
from flashtree.replies.verdict import Outcome, UnreadableReply, Verdict

_ROUGHLY = Precision(tolerance=0.02, relative=True)
# LaTeX's \sin\frac{\pi}{2}x is shown as sin (π/2)x, where x may or may not be in the sine.
_OPEN_ARGUMENT = r"(?:sin|cos|tan|sec|csc|cot|ln|log|exp)[^\s(]* \((?:[^()]|\([^()]*\))*\)[^\W\d]"


class FormulaReply(Expected):
    @property
    def allows_scratch(self) -> bool:
        """Not where the answer itself, as in `y = 2x`, reads like scratch work."""
        return self.rules.calculator and not is_scratch_work(format_value(self.value))

    def prompt(self) -> str:
        *others, last = self._variables
        return f"a formula in {', '.join(others)} and {last}" if others else f"a formula in {last}"

    def model_reply(self) -> str:
        with suppress(UnreadableReply):
            return spelled_out(self._answer)
        return format_value(self.value)

    def model_latex(self) -> str:
        with suppress(UnreadableReply):
            return spelled_out(self._answer, latex=True)
        return ""

    def read(self, reply: Reply) -> str:
        return spelled_out(self._parsed(reply))

    def compare(self, reply: Reply) -> Verdict:
        if flaw := self._flaw():
            raise UnreadableReply(f"The card needs fixing: its answer {flaw}.")
        formula, precision = self._parsed(reply), self.rules.precision
        refuse_echo(formula, self.model_reply(), self.rules.question, self._variables)
        difference = self._samples.difference(formula, reply.names, precision)
        latex = spelled_out(formula, latex=True)
        if not difference:
            return Verdict(Outcome.RIGHT, latex=latex)
        note = retry = ""
        if not difference.has_value:
            point = ", ".join(f"{name} = {value:.3g}" for name, value in difference.point.items())
            note = f"It has no value at {point}, where the answer has one."
        has_decimals = re.search(r"[.,]\d\d", reply.text)
        if has_decimals and not self._samples.difference(formula, reply.names, _ROUGHLY):
            retry = "Give exact numbers, such as 1/3 or sqrt(2), in place of rounded ones."
        return Verdict(Outcome.WRONG, note, latex=latex, retry=retry)

    def unfairness(self) -> str | None:
        named = [("the answer", each) for each in (self, *self.alternatives)]
        named += [(f"the mistake '{each.diagnosis.name}'", each.reply) for each in self.mistakes]
        for name, each in named:
            if isinstance(each, FormulaReply) and (flaw := each._flaw()):
                return f"{name}, {format_value(each.value)[:80]}, {flaw}"
        return super().unfairness()

    def warm_up(self) -> None:
        with suppress(UnreadableReply):
            _ = self._samples
            shapes_in(self.rules.question, frozenset(self._variables))
        super().warm_up()

    def _flaw(self) -> str | None:
        try:
            is_sampled = len(self._samples.values) >= FEWEST_POINTS
        except UnreadableReply as refusal:
            return f"is not a formula. {refusal.reason.removesuffix('.')}"
        fix = "Give the variables ranges, as in `x: [0, 5]`"
        return None if is_sampled else f"has a value at too few of the points tried. {fix}"

    @property
    def _variables(self) -> list[str]:
        return [variable.name for variable in self.rules.variables]

    @cached_property
    def _answer(self) -> Node:
        text = format_value(self.value).rstrip(". ")
        if re.search(_OPEN_ARGUMENT, text):
            raise UnreadableReply("Add brackets to show where the function's argument ends.")
        return self._parsed(Reply(text, {}))

    @cached_property
    def _samples(self) -> Samples:
        return Samples(self._answer, self.rules.variables)

    def _parsed(self, reply: Reply) -> Node:
        """If the answer is an equation, its last side counts, and a reply may have both."""
        _, equals, text = reply.text.rpartition("=")
        if equals and "=" not in format_value(self.value):
            raise UnreadableReply("Type only the formula, with no = sign.")
        advice = f"Type {self.prompt()}, such as 2*{self._variables[0]}^2 + 1."
        return parse(
            text,
            [*self._variables, *reply.names],
            advice,
            is_typeset=not reply.names and reply.text == format_value(self.value).rstrip(". "),
        )
