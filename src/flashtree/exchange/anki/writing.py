"""Cards as an Anki package."""

import html
import json
import sqlite3
import time
from collections.abc import Iterable
from contextlib import closing
from itertools import count
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import genanki

from flashtree.exchange import media
from flashtree.exchange.anki import own_notes
from flashtree.exchange.html.to_html import cloze_html, html_of
from flashtree.exchange.model import Fields, Value, short_hash
from flashtree.exchange.static_card import StillCard
from flashtree.text.cloze import parse_cloze

_HINT = "{{#Hint}}<p>{{hint:Hint}}</p>{{/Hint}}"
_NOTES = "{{#Notes}}<div class=notes>{{Notes}}</div>{{/Notes}}"
_TYPED = "{{#Typed}}{{type:Typed}}{{/Typed}}"
_STYLE = """.card { font: 20px/1.4 sans-serif; max-width: 40em; margin: 1em auto; }
.cloze { font-weight: bold; color: #2a7ae2; }
.notes { margin-top: 1em; font-size: 85%; }
td, th { padding: 0.1em 0.6em; }"""


def _fields(*names: str) -> list[dict[str, str]]:
    return [{"name": name} for name in (*names, own_notes.ORIGINAL)]


# The ids are arbitrary, but must never change: Anki updates only notes of the same type.
# For that reason too, reverse and typed are switches on one type, not types of their own.
_BASIC = genanki.Model(
    1718406291,
    "flashtree",
    _fields("Front", "Back", "Hint", "Notes", "Reverse", "Typed"),
    [
        {
            "name": "Forward",
            "qfmt": "{{Front}}" + _HINT + _TYPED,
            "afmt": "{{Front}}<hr id=answer>" + _TYPED + "{{Back}}" + _NOTES,
        },
        {
            "name": "Reverse",
            "qfmt": "{{#Reverse}}{{Back}}{{/Reverse}}",
            "afmt": "{{FrontSide}}<hr id=answer>{{Front}}" + _NOTES,
        },
    ],
    _STYLE,
)
_CLOZE = genanki.Model(
    1718406292,
    "flashtree cloze",
    _fields("Text", "Hint", "Notes"),
    [{"name": "Cloze", "qfmt": "{{cloze:Text}}" + _HINT, "afmt": "{{cloze:Text}}" + _NOTES}],
    _STYLE,
    genanki.Model.CLOZE,
)


def write_package(cards: Iterable[StillCard], target: Path) -> None:
    decks: dict[str, genanki.Deck] = {}
    files: dict[str, Path] = {}
    for position, card in enumerate(cards):
        if card.deck not in decks:
            deck_id = int(short_hash(card.deck, size=5), 16) + 2  # 1 is Anki's default deck
            decks[card.deck] = genanki.Deck(deck_id, card.deck.strip("/").replace("/", "::"))
        note = _note(media.gather(card.fields, card.folder, files))
        note.guid, note.due = genanki.guid_for(card.deck, card.id), position
        decks[card.deck].add_note(note)
    # genanki's own way to write a file leaves a copy of the cards in the temporary folder.
    with closing(sqlite3.connect(":memory:")) as db, ZipFile(target, "w", ZIP_DEFLATED) as package:
        now = time.time()
        genanki.Package(list(decks.values())).write_to_db(db.cursor(), now, count(int(now * 1000)))
        db.commit()
        package.writestr("collection.anki2", db.serialize())
        package.writestr("media", json.dumps(dict(enumerate(files))))
        for number, path in enumerate(files.values()):
            package.writestr(str(number), path.read_bytes(), ZIP_STORED)


def _note(fields: Fields) -> genanki.Note:
    if "cloze" in fields:
        cloze = str(fields["cloze"])
        model, values = _CLOZE, {"Text": cloze_html(cloze)}
        ordinals = {number - 1 for blank in parse_cloze(cloze).blanks for number in blank.numbers}
    else:
        model, values = _BASIC, _basic_values(fields)
        ordinals = {0, 1} if fields.get("reverse") else {0}
    values |= {"Hint": _html(fields.get("hint", "")), "Notes": _html(fields.get("notes", ""))}
    values = own_notes.with_original(values, fields)
    in_order = [values[field["name"]] for field in model.fields]
    note = genanki.Note(model, in_order, tags=own_notes.anki_tags(fields))
    note.cards = [genanki.Card(ordinal) for ordinal in sorted(ordinals)]
    return note


def _basic_values(fields: Fields) -> dict[str, str]:
    answer, choices = fields.get("answer", ""), fields.get("choices")
    # Anki cannot shuffle, and authors tend to write the right choice first.
    listed = _html(sorted(choices)) if isinstance(choices, list) else ""
    is_typed = fields.get("typed") and not choices
    return {
        "Front": _html(fields["question"]) + listed,
        "Back": _html(answer),
        "Reverse": "y" if fields.get("reverse") else "",
        "Typed": html.escape(answer) if is_typed and isinstance(answer, str) else "",
    }


def _html(value: Value) -> str:
    if isinstance(value, list):
        return "<ul>" + "".join(f"<li>{html_of(item)}</li>" for item in value) + "</ul>"
    return html_of(str(value))
