"""The replies that only running code can judge: exercises, and conditions on `reply`."""

import ast
import re
import symtable
from functools import lru_cache, partial

from flashtree.decks.model import Card, Exercise, Source
from flashtree.replies.expected import Expected, KnownMistake, ReplyRules
from flashtree.replies.kinds.code import Case, CodeReply, Response
from flashtree.replies.kinds.open_answer import Condition, OpenAnswer
from flashtree.replies.values import Value
from flashtree.replies.verdict import Diagnosis, UnreadableReply
from flashtree.snippets.faults import CardFault, Stopped, WorkerLost
from flashtree.snippets.process.portable import Opaque, Unportable, decoded, encoded
from flashtree.snippets.process.protocol import Program, Request, Result, Trial, parse_code
from flashtree.snippets.results.values import as_value
from flashtree.snippets.session import CardSession
from flashtree.wording import counted


class Judge:
    """Runs the card again on one draw's seed, whenever there is a reply to weigh."""

    def __init__(self, session: CardSession, program: Program, seed: int, drawn: Result) -> None:
        self._session, self._program, self.seed = session, program, seed
        self._drawn = drawn.values
        self._weighed: dict[str, dict[str, bool | str]] = {}
        self.used_random = False  # in a test

    def code_reply(self, card: Card, exercise: Exercise) -> Expected:
        trial = _trial_of(exercise)
        result = self._session.run(request := Request(self._program, self.seed, trial=trial))
        confined = self._session.is_confined or self._passes_confined(request, result)
        self.used_random |= result.used_random
        cases = []
        for test, run in zip(exercise.tests, result.tests, strict=True):
            if isinstance(run.value, Opaque) and " at 0x" in run.value.text:
                message = f"`{test.text}` gives an object that cannot be compared. Test its data."
                raise CardFault(test.line, message)
            inputs = {name: as_value(value) for name, value in run.inputs.items()}
            cases.append(Case(test.text, inputs, as_value(run.value)))
        run_reply, rules = partial(self._responses, trial, confined), ReplyRules(card.precision)
        return CodeReply(exercise.solution.text, exercise.starter, cases, run_reply, rules)

    def _passes_confined(self, request: Request, in_full_python: Result) -> bool:
        """A reply leaves the sandbox only if the solution would be judged wrong there."""
        try:
            return self._session.run_apart(request, confined=True).tests == in_full_python.tests
        except CardFault:
            return False

    def _responses(self, trial: Trial, confined: bool, code: str) -> list[Response]:
        reply = Source(code, 1)
        try:
            parse_code(reply)
        except CardFault as fault:
            raise UnreadableReply(f"Line {fault.line}: {fault.message}") from None
        # The solutions never reach this worker.
        program, trial = self._program._replace(solutions=()), trial._replace(code=reply)
        request = Request(program, self.seed, trial=trial._replace(is_reply=True))
        try:
            runs = self._session.run_apart(request, confined).tests
        except (Stopped, WorkerLost) as fault:
            return [Response(error=fault.message or "The code was stopped.", was_called=False)]
        return [Response(as_value(run.value), *run[2:]) for run in runs]

    def with_conditions(
        self, model: Expected, right_if: Source | None, mistakes: dict[Source, Diagnosis]
    ) -> Expected:
        """An error in a condition is the card's fault if the model answer causes it."""
        for condition in filter(None, (right_if, *mistakes)):
            if isinstance(error := self._conditions(model.value)[condition.text], str):
                raise CardFault(condition.line, f"With the model answer as `reply`: {error}")
        model.mistakes += tuple(
            KnownMistake(diagnosis, Condition(model, partial(self._holds, condition)))
            for condition, diagnosis in mistakes.items()
        )
        return OpenAnswer(model, partial(self._passes, right_if, model)) if right_if else model

    def _passes(self, right_if: Source, model: Expected, reply: Value) -> bool | str:
        """A condition that reads only fixed places in a list cannot vouch for further items."""
        items = model.value if _reads_fixed_places(right_if) else None
        if isinstance(reply, list) and isinstance(items, list) and len(reply) != len(items):
            return f"The answer has {counted(len(items), 'item')}."
        return self._holds(right_if, reply)

    def _holds(self, condition: Source, reply: Value) -> bool | str:
        return self._conditions(reply)[condition.text]

    def _conditions(self, reply: Value) -> dict[str, bool | str]:
        if repr(reply) not in self._weighed:
            try:  # as plain data, since a worker may be unable to import the judge's own classes
                request = Request(self._program, self.seed, reply=(decoded(encoded(reply)),))
            except Unportable as reason:
                raise UnreadableReply(f"The reply gives {reason}.") from None
            values = self._session.run(request).values
            for text, line in self._program.evaluated:
                if not isinstance(values[text], Opaque) and values[text] != self._drawn[text]:
                    cause = "Conditions run the code again, so it must follow from the seed."
                    raise CardFault(line, f"`{text}` changes from run to run. {cause}")
            self._weighed[repr(reply)] = values
        return self._weighed[repr(reply)]


def _reads_fixed_places(condition: Source) -> bool:
    return not re.search(r"\breply\b(?!\[\d+\])", condition.text)


@lru_cache(maxsize=64)
def _trial_of(exercise: Exercise) -> Trial:
    solution = exercise.solution
    imports = [s for s in parse_code(solution).body if isinstance(s, ast.Import | ast.ImportFrom)]
    names = symtable.symtable(solution.text, "solution", "exec").get_symbols()
    return Trial(
        solution,
        exercise.tests,
        functions=tuple(name.get_name() for name in names if name.is_namespace()),
        variables=tuple(name.get_name() for name in names if name.is_assigned()),
        imports=Source("\n".join(map(ast.unparse, imports)), solution.line),
    )
