"""The draws of a card that an export holds, and each draw in words."""

import zlib
from collections.abc import Callable

from flashtree.decks.model import Card
from flashtree.replies.kinds.choices import letter
from flashtree.snippets.showing import SEEDS, Showing
from flashtree.text.document import Document
from flashtree.text.spelling import fenced, literal

_TRIES_PER_DRAW = 8


def distinct_draws(
    card: Card, draw: Callable[[int], Showing], seed: int | None, count: int
) -> list[Showing]:
    """Up to `count` draws that ask different things. Without a seed, the same at every export."""
    draws: list[Showing] = []
    asked: list[object] = []
    for number in range(count * _TRIES_PER_DRAW):
        showing = draw(seed_for(card, seed, number))
        if (question := showing.asked) not in asked:
            draws.append(showing)
            asked.append(question)
        if len(draws) == count or showing.seed is None:
            break
    return draws


def seed_for(card: Card, seed: int | None, number: int) -> int:
    if seed is None and not number:
        return zlib.crc32(card.id.encode()) % 1000
    return zlib.crc32(f"{seed} {number} {card.id}".encode()) % SEEDS


def question_texts(showing: Showing) -> list[Document]:
    """The question, with its code and any code to start from. Choices and parts are left out."""
    starter = showing.expected and showing.expected.starter
    codes = (Document(fenced(code.rstrip(), "python")) for code in (showing.code, starter) if code)
    return [showing.question, *codes]


def lettered(showing: Showing, only_right: bool = False) -> list[tuple[str, Document]]:
    if not (expected := showing.expected):
        return []
    places = expected.accepted_options if only_right else range(len(expected.options))
    return [(f"{letter(at)})", Document(expected.options[at])) for at in places]


def answer_texts(card: Card, showing: Showing) -> list[Document]:
    """The right reply where code computed it, then what the answer, points and notes add."""
    expected, answer = showing.expected, showing.answer
    is_computed = card.snippet and (card.snippet.expect or card.snippet.exercise)
    model = Document(_model_reply(showing) if is_computed or card.unit else "")
    if card.snippet and card.snippet.right_if:
        model = Document(f"For example: {model.source}")
    is_told = answer.plain == model.plain or (expected and expected.options and not is_computed)
    is_told = is_told or (expected and answer.markdown in expected.options)
    texts = model, Document() if is_told else answer, showing.listed_points, showing.notes
    return [text for text in texts if text]


def _model_reply(showing: Showing) -> str:
    """Markdown of the right reply, if the card expects one that is not a choice."""
    expected = showing.expected
    if expected is None or expected.options:
        return ""
    reply = expected.model_reply()
    if expected.starter is not None:
        return fenced(reply, "python")
    if latex := expected.model_latex():
        return f"${latex}$"
    return (
        fenced(reply.rstrip("\n")) if "\n" in reply.rstrip("\n") else literal(reply.strip(), True)
    )
