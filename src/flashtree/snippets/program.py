"""Gathers all the Python on a card: its code, and the expressions in its other fields."""

from collections.abc import Iterator

from flashtree.decks.model import Card, Source
from flashtree.snippets.process.protocol import Program
from flashtree.text.templates import Placeholder, expressions_in


def program_of(card: Card) -> Program:
    snippet = card.snippet
    assert snippet, "only a card with code has a program"
    sources = [
        *(Source(text, line_of(card, "accept")) for text in card.accept if snippet.expect),
        *(Source(claim.expression, claim.line) for claim in snippet.claims),
        *(Source(placeholder.expression, line) for placeholder, line in placeholders_of(card)),
        *(Source(mistake.expression, mistake.line) for mistake in card.mistakes),
    ]
    # Evaluated once, an expression has the same value wherever the card uses it.
    distinct: dict[str, Source] = {}
    for source in sources:
        if not snippet.expect or source.text != snippet.expect.text:
            distinct.setdefault(source.text, source)
    return Program(snippet.setup, snippet.code, snippet.expect, tuple(distinct.values()))


def placeholders_of(card: Card) -> Iterator[tuple[Placeholder, int]]:
    """Every `{{ expression }}` on the card, with its deck line."""
    for text, line in _texts(card):
        for placeholder in expressions_in(text):
            start = max(text.find("{{ " + placeholder.expression), 0)
            yield placeholder, line + text.count("\n", 0, start)


def line_of(card: Card, key: str) -> int:
    return (card.key_lines or {}).get(key, card.line)


def _texts(card: Card) -> Iterator[tuple[str, int]]:
    has_expect = card.snippet and card.snippet.expect
    fields = {
        "question": card.question,
        "cloze": card.cloze,
        "choices": card.choices,
        "answer": card.answer,
        "accept": () if has_expect else card.accept,
        "hint": card.hints,
        "notes": card.notes,
    }
    for key, value in fields.items():
        for text in (value,) if isinstance(value, str) else value:
            yield text, line_of(card, key)
    for mistake in card.mistakes:
        yield mistake.advice, mistake.line
