"""A reply that is code, judged by what it gives on the card's tests."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from textwrap import dedent
from typing import Any, NamedTuple

from flashtree.decks.model import Precision
from flashtree.replies.expected import BLANK, Expected, Reply, ReplyRules
from flashtree.replies.maths.noise import agree, may_be_residue
from flashtree.replies.maths.precision import compare_numbers
from flashtree.replies.scratch import Scratch
from flashtree.replies.values import Value, format_value, same
from flashtree.replies.verdict import RIGHT, WRONG, Outcome, UnreadableReply, Verdict

MAX_CODE_LENGTH = 20_000
_SHOWN_CHARACTERS = 200
_SHOWN_LINES = 5


class Case(NamedTuple):
    """One test, with the card's variables that it uses, and what the solution gives."""

    call: str
    inputs: Mapping[str, Value]
    value: Value


class Response(NamedTuple):
    """What a reply made of one test."""

    value: Value = None
    printed: str = ""
    error: str = ""
    line: int = 0  # of the reply, where the error has one
    was_called: bool = True  # False if the error came while the reply was defining things


class CodeReply(Expected):
    """`run` gives a response to each test, up to the first error. It may raise UnreadableReply."""

    value: str

    def __init__(
        self,
        solution: str,
        starter: str,
        cases: Sequence[Case],
        run: Callable[[str], Sequence[Response]],
        rules: ReplyRules,
    ) -> None:
        super().__init__(solution.rstrip(), rules)
        self.starter, self._cases, self._run = starter, cases, run

    def prompt(self) -> str:
        return "Python code"

    def model_reply(self) -> str:
        return self.value

    def examples(self) -> list[str]:
        return [f"{case.call} → {_shown(case.value)}" for case in self._cases]

    def read(self, reply: Reply) -> str:
        if not reply.text.strip():
            raise UnreadableReply(BLANK)
        if len(reply.text) > MAX_CODE_LENGTH:
            raise UnreadableReply(f"Code can have at most {MAX_CODE_LENGTH:,} characters.")
        return dedent(reply.text)  # as pasted from inside a class or a document

    def judge(self, text: str, scratch: Scratch | None = None) -> Verdict:
        return self.compare(Reply(text, {}))

    def accepts(self, text: str) -> bool:
        return self.matches(Reply(text, {}))

    def unfairness(self) -> str | None:
        """Trying the starter takes a process of its own, so that is left to `check`."""
        doubts = (self._residue_in(c.value, f"the value of `{c.call}`") for c in self._cases)
        return next(filter(None, doubts), None)

    def compare(self, reply: Reply) -> Verdict:
        code = self.read(reply)
        for case, response in zip(self._cases, self._run(code), strict=False):
            if response.error or not same(response.value, case.value, self._agree):
                lines = list(_failure(case, response, code))
                if _has_caret(code) and not _has_caret(self.value):
                    lines.append("In Python a power is written **, and ^ is exclusive or.")
                return WRONG._replace(note="\n".join(lines))
        return RIGHT

    def _agree(self, given: Any, right: Any) -> bool:
        """Equal but for floating-point noise, or within the card's `decimals` or `tolerance`."""
        precision = self.rules.precision
        if precision == Precision() or not {type(given), type(right)} <= {int, float}:
            return agree(given, right)
        is_zero = right == 0 and may_be_residue(given)
        return is_zero or compare_numbers(given, right, precision) is Outcome.RIGHT


def _failure(case: Case, response: Response, code: str) -> Iterator[str]:
    if response.was_called:
        yield case.call
        yield from (f"  with      {name} = {_shown(value)}" for name, value in case.inputs.items())
        yield f"  expected  {_shown(case.value)}"
    if not response.error:
        yield f"  got       {_shown(response.value)}"
    else:
        yield f"{'  got       ' * response.was_called}{response.error[:_SHOWN_CHARACTERS]}"
    if 0 < response.line <= len(lines := code.split("\n")):
        yield f"  {f'line {response.line}':10}{lines[response.line - 1].strip()}"
    for number, line in enumerate(response.printed.splitlines()[:_SHOWN_LINES]):
        yield f"  {'' if number else 'printed':10}{line[:_SHOWN_CHARACTERS]}"


def _has_caret(code: str) -> bool:
    return any("^" in line.partition("#")[0] for line in code.splitlines())


def _shown(value: Value) -> str:
    text = repr(value) if isinstance(value, str) else format_value(value)
    return text if len(text) <= _SHOWN_CHARACTERS else f"{text[:_SHOWN_CHARACTERS]}…"
