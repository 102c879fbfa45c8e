"""A card as plain text that any tool can hold: a live card is filled in, and loses its code."""

import zlib
from pathlib import Path
from typing import NamedTuple

from flashtree.decks.model import Card
from flashtree.decks.yaml.key_table import written_keys
from flashtree.exchange.model import Fields
from flashtree.snippets.runner import Runner
from flashtree.snippets.showing import Showing, show
from flashtree.text.spelling import fenced


class StillCard(NamedTuple):
    """A card on its way out."""

    deck: str
    id: str  # its own, or else the derived one
    fields: Fields
    folder: Path  # what its links are relative to


def still_fields(card: Card, runner: Runner, trusted: bool) -> Fields:
    """Raises CardFault. A random card draws the same numbers at every export."""
    if not card.snippet:
        return written_keys(card)
    # Asked as a question, a cloze comes back filled in with its blanks still marked.
    asked = card._replace(question=card.cloze, cloze="", typed=False) if card.cloze else card
    shown = show(asked, "", zlib.crc32(card.id.encode()) % 1000, runner, trusted)
    code = shown.code and fenced(shown.code.rstrip(), "python")
    fields: Fields = {
        "id": card.id,
        "cloze" if card.cloze else "question": _paragraphs(shown.question.markdown, code),
        "answer": shown.answer.markdown,
        "reverse": card.reverse,
        "hint": "\n\n".join(hint.markdown for hint in shown.hints),
        "notes": shown.notes.markdown,
        "tags": list(card.tags),
    }
    return _without_blanks(fields | _computed_answer(card, shown))


def _computed_answer(card: Card, shown: Showing) -> Fields:
    expected, is_computed = shown.expected, card.snippet and card.snippet.expect
    if expected is None or card.reverse or not (is_computed or expected.options):
        return {}
    fields: Fields = {}
    if expected.options:
        right = [expected.options[at] for at in sorted(expected.right_options)]
        fields = {"choices": list(expected.options), "answer": right if right[1:] else right[0]}
    else:
        fields["answer"] = expected.model_reply()
    if is_computed and shown.answer.markdown != fields["answer"]:
        fields["notes"] = _paragraphs(shown.answer.markdown, shown.notes.markdown)
    return fields


def _paragraphs(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))


def _without_blanks(fields: Fields) -> Fields:
    return {key: value for key, value in fields.items() if value}
