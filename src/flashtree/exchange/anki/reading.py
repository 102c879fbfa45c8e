"""An Anki package's notes as cards, with their media."""

from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

from flashtree.exchange import media
from flashtree.exchange.anki.archive import Archive, refusing_damage
from flashtree.exchange.anki.collection import Collection
from flashtree.exchange.anki.notes import NoteReader
from flashtree.exchange.model import Source, Track


def read_package(path: Path, scratch: Path, track: Track) -> Source:
    """Read the package, and unpack the media that its cards link to into `scratch`."""
    source = Source()
    with refusing_damage(path), ZipFile(path) as file:
        archive = Archive(file, scratch)
        with closing(Collection(archive.unpack_collection())) as collection:
            collection.load()
            reader = NoteReader(collection, archive, source)
            for note in track(collection.notes(), "Reading notes", collection.note_count):
                reader.add(note)
        drafts = source.drafts if archive.media else ()
        linked = {name for draft in drafts for name in media.linked_from(draft.fields)}
        names = sorted(linked & archive.media.keys())
        for name in track(names, "Unpacking media", len(names)):
            source.media[name] = archive.unpack_media(name)
    source.media |= reader.painter.drawn
    return source
