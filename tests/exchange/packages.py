"""Packages for tests, built by Anki's own library."""

from anki.collection import ExportAnkiPackageOptions


def add_note(collection, note_type, *fields, deck="Words", tags=()):
    note = collection.new_note(collection.models.by_name(note_type))
    note.fields[: len(fields)] = fields
    note.tags = list(tags)
    collection.add_note(note, collection.decks.id(deck))
    return note


def add_type(collection, name, front, back, css="", **settings):
    """With the fields A, B and C."""
    models = collection.models
    note_type = models.new(name) | {"type": int("{{cloze:" in front)} | settings
    note_type["css"] += css
    for field in "ABC":
        models.add_field(note_type, models.new_field(field))
    models.add_template(note_type, models.new_template("Card") | {"qfmt": front, "afmt": back})
    models.add(note_type)
    return name


def export(collection, path, legacy=False):
    options = ExportAnkiPackageOptions(with_scheduling=True, with_media=True, legacy=legacy)
    collection.export_anki_package(out_path=str(path), options=options, limit=None)
    return path


def answer(collection, card, ease):
    card.start_timer()
    collection.sched.answerCard(card, ease)
