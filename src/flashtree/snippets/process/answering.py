"""What a worker does for each kind of request: draw a card, test code, or weigh a reply."""

import ast
import random
from collections.abc import Sized
from contextlib import ExitStack, suppress
from numbers import Number
from typing import Any

from flashtree.decks.model import Source
from flashtree.snippets.faults import CardFault, Stopped
from flashtree.snippets.process.denials import Denials
from flashtree.snippets.process.execution import Execution
from flashtree.snippets.process.portable import Unportable, encoded
from flashtree.snippets.process.protocol import (
    CARD_FILE,
    REPLY_FILE,
    Request,
    Result,
    TestRun,
    Trial,
    parse_expression,
)
from flashtree.snippets.process.seeding import Generators


def answer(request: Request, seconds: float, denials: Denials | None) -> dict[str, Any]:
    """The result of a request, or its fault, as data for JSON."""
    execution = Execution(request.program, request.seed, seconds, denials)
    try:
        with execution.watched():
            if request.trial:
                return _tested(request, request.trial, execution)._asdict()
            return _drawn(request, execution)._asdict()
    except CardFault as fault:
        stop = [fault.cause, fault.subject] if isinstance(fault, Stopped) else None
        return {"fault": [fault.line, fault.message, execution.output.text], "stop": stop}


def _drawn(request: Request, execution: Execution) -> Result:
    program, recorder = request.program, None
    compared: list[str] = []
    sampled: list[str] = []
    if request.reference:
        from flashtree.snippets.process.sklearn_engine import install

        compared, sampled = install(request.reference)
    names, generators = execution.set_up()
    with ExitStack() as recording:
        if request.working and program.mentions("flashtree"):
            from flashtree.tree.working import record

            recorder = recording.enter_context(record())
        execution.run_code(names)
        for solution in program.solutions:
            execution.execute(solution, names)
        values = {source.text: execution.evaluate(source, names) for source in program.expects}
    values |= {source.text: execution.evaluate(source, names) for source in program.expressions}
    if request.reply:
        values |= {
            each.text: _holds(each, request, names, execution) for each in program.conditions
        }
    working = recorder.steps() if recorder else []
    result = Result(values, execution.output.text, generators.were_used, working, compared, sampled)
    return result._replace(parameters=list(execution.parameters.known))


def _holds(condition: Source, request: Request, names: dict[str, Any], execution: Execution) -> Any:
    """True or False, or the error as text: a reply of the wrong shape often causes one."""
    from copy import deepcopy

    (names["reply"],) = deepcopy(request.reply)
    try:
        return execution.evaluate(condition, names, bool)
    except Stopped:
        raise
    except CardFault as fault:
        return fault.message


def _tested(request: Request, trial: Trial, execution: Execution) -> Result:
    """Each test starts afresh from the card's code, so one that changes its input spoils none."""
    runs, used_random = [], False
    for number, test in enumerate(trial.tests):
        names, _ = execution.set_up()
        execution.run_code(names)
        inputs, start, was_called = _inputs(test, names), len(execution.output.text), False
        try:
            _define(trial, names, execution)
            start, was_called = len(execution.output.text), True
            # A test's own draws must not depend on how many the code under test has made.
            generators = Generators(random.Random(f"{request.seed} {number}").getrandbits(32))
            generators.seed_numpy(request.program)
            runs.append(TestRun(execution.evaluate(test, names), inputs))
            used_random |= generators.were_used
        except CardFault as fault:
            if not trial.is_reply:
                raise
            denied = isinstance(fault, Stopped) and fault.cause == "denied" and fault.subject
            error = f"The sandbox does not let code {denied}." if denied else fault.message
            runs.append(TestRun(None, inputs, "", error, execution.reply_line, was_called))
        runs[-1] = runs[-1]._replace(printed=execution.output.text[start:])
        if runs[-1].error:
            break
        execution.output.clear()
    return Result({}, "", used_random, tests=runs)


def _define(trial: Trial, names: dict[str, Any], execution: Execution) -> None:
    """Run the code apart from the card's names, and lend the tests only what it was to define."""
    for name in trial.functions:
        names.pop(name, None)  # such as the engine's `gini`, where `gini` is what is asked for
    own = dict(names)
    execution.execute(trial.code, own, REPLY_FILE if trial.is_reply else CARD_FILE)
    execution.execute(trial.imports, names)
    names |= {name: own[name] for name in (*trial.functions, *trial.variables) if name in own}


def _inputs(test: Source, names: dict[str, Any]) -> dict[str, Any]:
    """The card's data that a test names, to show beside a failure."""
    found = {}
    for node in ast.walk(parse_expression(test)):
        if isinstance(node, ast.Name) and isinstance(names.get(node.id), Number | Sized):
            with suppress(Unportable):
                found[node.id] = encoded(names[node.id])
    return found
