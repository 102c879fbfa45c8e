"""An Anki package's notes as cards, with their media."""

import re
from contextlib import closing
from pathlib import Path
from urllib.parse import unquote
from zipfile import ZipFile

from flashtree.exchange import media
from flashtree.exchange.anki.archive import Archive
from flashtree.exchange.anki.collection import Collection
from flashtree.exchange.anki.notes import NoteReader
from flashtree.exchange.model import Draft, Source, Track
from flashtree.exchange.zips import refusing_damage

_MEDIA_TARGET = re.compile(rf"{media.FOLDER}/([^\s()<>]+)")  # as `media.link_to` spells it


def read_package(path: Path, scratch: Path, track: Track) -> Source:
    """Read the package, and unpack the media that its cards link to into `scratch`."""
    source = Source()
    with (
        refusing_damage(path, "an Anki package", "Export it from Anki again."),
        ZipFile(path) as file,
    ):
        archive = Archive(file, scratch)
        with closing(Collection(archive.unpack_collection())) as collection:
            collection.load()
            reader = NoteReader(collection, archive, source)
            for note in track(collection.notes(), "Reading notes", collection.note_count):
                reader.add(note)
        names = sorted(archive.media.keys() & _mentioned(source.drafts)) if archive.media else []
        for name in track(names, "Unpacking media", len(names)):
            source.media[name] = archive.unpack_media(name)
    source.media |= reader.painter.drawn
    return source


def _mentioned(drafts: list[Draft]) -> set[str]:
    """Unpacking a file that only looks linked costs less than parsing every card."""
    targets: set[str] = set()
    for draft in drafts:
        for value in draft.fields.values():
            text = " ".join(value) if isinstance(value, list) else str(value)
            if "](" in text:
                targets.update(_MEDIA_TARGET.findall(text))
    return {unquote(target) for target in targets}
