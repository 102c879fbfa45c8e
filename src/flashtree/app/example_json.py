"""What `run-example --json` prints."""

import ast
import math
from contextlib import suppress
from typing import Any

from flashtree.decks.faces import faces_of
from flashtree.decks.model import Card, Problem
from flashtree.replies.values import in_order
from flashtree.snippets.cross_check import Opinion
from flashtree.snippets.example_run import Example, SweepPoint
from flashtree.snippets.live import Draw


def listed_json(key: str, card: Card) -> dict[str, object]:
    question = faces_of(card)[0].question.markdown
    return {
        "key": key,
        "question": question,
        "full_python": bool(card.snippet and card.snippet.full_python),
    }


def example_json(key: str, example: Example, problems: list[Problem]) -> object:
    draw = example.draw
    fields = {
        "key": key,
        "seed": draw and draw.showing.seed,
        "question": draw and draw.showing.question.markdown,
        "answer": draw and draw.showing.answer.markdown,
        "choices": draw.showing.expected.options if draw and draw.showing.expected else [],
        "output": draw.showing.output if draw else example.faults[0].output,
        "expected": _expected(example.card, draw),
        "ok": not example.faults,
        "claims": [claim._asdict() for claim in draw.showing.claims] if draw else [],
        "values": draw.values if draw else {},
        "problems": [problem._asdict() for problem in problems],
        "sweep": [_point_json(point) for point in example.sweep],
        "cross_check": [_opinion_json(example.card, opinion) for opinion in example.opinions],
    }
    return _jsonable(fields)


def _point_json(point: SweepPoint) -> dict[str, object]:
    name, value = point.setting
    with suppress(ValueError, TypeError):  # anything but a literal stays as its text
        value = ast.literal_eval(value)
    return {"name": name, "value": value, "values": point.values, "ok": not point.fault}


def _opinion_json(card: Card, opinion: Opinion) -> dict[str, object]:
    return {
        "by": "scikit-learn",
        "random_state": opinion.random_state,
        "expected": _expected(card, opinion.theirs),
        "values": opinion.theirs.values if opinion.theirs else {},
        "ok": not opinion.objection,
    }


def _expected(card: Card, draw: Draw | None) -> object:
    if draw and card.snippet and card.snippet.expect:
        return draw.values[card.snippet.expect.text]
    return draw and draw.showing.expected and draw.showing.expected.value


def _jsonable(value: Any) -> Any:
    if isinstance(value, dict):
        return {str(key): _jsonable(item) for key, item in value.items()}
    if isinstance(value, list | tuple | frozenset):
        return [*map(_jsonable, in_order(value) if isinstance(value, frozenset) else value)]
    if isinstance(value, float):  # the 16th and 17th digits are noise, and JSON has no infinity
        return float(f"{value:.15g}") if math.isfinite(value) else str(value)
    return value if value is None or isinstance(value, int) else str(value)
