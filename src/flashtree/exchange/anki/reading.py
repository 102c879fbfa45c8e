"""An Anki package's notes as cards."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from zipfile import ZipFile

from flashtree.exchange import media
from flashtree.exchange.anki import own_notes, templates
from flashtree.exchange.anki.archive import Archive, refusing_damage
from flashtree.exchange.anki.collection import AnkiCard, Collection, Note, NoteType, Template
from flashtree.exchange.anki.sides import anki_id, card_from_sides
from flashtree.exchange.model import Draft, Fields, Source, Track, UnfitCard, check_length


def read_package(path: Path, scratch: Path, track: Track) -> Source:
    """Read the package, and unpack the media that its cards link to into `scratch`."""
    source = Source()
    with refusing_damage(path), ZipFile(path) as file:
        archive = Archive(file, scratch)
        with closing(Collection(archive.unpack_collection())) as collection:
            collection.load()
            for note in track(collection.notes(), "Reading notes", collection.note_count):
                _add_note(source, note, collection)
        linked = {name for draft in source.drafts for name in media.linked_from(draft.fields)}
        names = sorted(linked & archive.media.keys())
        for name in track(names, "Unpacking media", len(names)):
            source.media[name] = archive.unpack_media(name)
    return source


def _add_note(source: Source, note: Note, collection: Collection) -> None:
    place = f"note nid:{note.id}"  # as Anki's browser finds it
    try:
        for fields, cards in list(_cards_of(note, collection)):
            source.add(place, partial(_draft, place, fields, cards, note, collection))
    except UnfitCard as reason:
        source.leave_out(place, str(reason))


def _cards_of(note: Note, collection: Collection) -> Iterator[tuple[Fields, dict[str, AnkiCard]]]:
    """Each card to write, with the Anki card behind each of its variants."""
    note_type = collection.note_types.get(note.type_id)
    if note_type is None or not note_type.templates:
        raise UnfitCard("its note type is missing from the package")
    check_length(sum(map(len, note.fields)))
    first, *others = note.cards
    values = dict(zip(note_type.fields, note.fields, strict=False))
    own = own_notes.original_card(values)
    fields = own or _render(note, first, note_type, values, collection)
    if "cloze" in fields:
        yield fields, {f"c{card.ordinal + 1}": card for card in note.cards}
    elif own:
        yield fields, {"reverse" if card.ordinal else "": card for card in note.cards}
    else:
        variants = {"": first}
        separate = []
        for card in others:
            other = _render(note, card, note_type, values, collection)
            if "reverse" not in fields and _mirror_each_other(fields, other):
                fields["reverse"] = True
                variants["reverse"] = card
            else:
                separate.append((other, {"": card}))
        yield fields, variants
        yield from separate


def _render(
    note: Note, card: AnkiCard, note_type: NoteType, values: dict[str, str], collection: Collection
) -> Fields:
    template = _template_for(card, note_type)
    deck = collection.decks.get(card.deck_id, ("",))
    values = {
        "Tags": note.tags,
        "Type": note_type.name,
        "Card": template.name,
        "Deck": "::".join(deck),
        "Subdeck": deck[-1],
        **values,
    }
    front = templates.front_of(template, values)
    fields = card_from_sides(front, templates.back_of(template, values))
    fields["id"] = anki_id(note.guid, 0 if "cloze" in fields else card.ordinal)
    return fields


def _template_for(card: AnkiCard, note_type: NoteType) -> Template:
    """A cloze type has one template, whatever the card's number."""
    known = 0 <= card.ordinal < len(note_type.templates)
    return note_type.templates[card.ordinal if known else 0]


def _mirror_each_other(one: Fields, other: Fields) -> bool:
    swapped = {"id": one["id"], "question": other.get("answer"), "answer": other.get("question")}
    return one == other | swapped


def _draft(
    place: str, fields: Fields, cards: dict[str, AnkiCard], note: Note, collection: Collection
) -> Draft:
    first = next(iter(cards.values()))
    fields["tags"] = own_notes.tags_of(note.tags, fields)
    guid = anki_id(note.guid, 0 if "cloze" in fields else first.ordinal)
    deck = collection.decks.get(first.deck_id, ())
    if not collection.has_scheduling:
        return Draft(place, fields, deck, guid)
    fields.setdefault("id", guid)  # by which a history finds its card
    histories = tuple([collection.history(card, variant) for variant, card in cards.items()])
    return Draft(place, fields, deck, guid, histories)
