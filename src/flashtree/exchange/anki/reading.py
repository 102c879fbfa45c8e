"""An Anki package's notes as cards, with their media. A large one is shared among processes."""

import multiprocessing
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import cast
from zipfile import ZipFile

from flashtree.exchange import media
from flashtree.exchange.anki.archive import Archive
from flashtree.exchange.anki.collection import Collection, Note
from flashtree.exchange.anki.notes import NoteReader, note_id_of
from flashtree.exchange.model import Source, Track
from flashtree.exchange.zips import refusing_damage

NOTES_PER_PROCESS = 2000  # at least, or starting one costs more than it saves
_MOST_PROCESSES = 4


def read_package(path: Path, scratch: Path, track: Track) -> Source:
    """Read the package, and unpack the media that its cards link to into `scratch`."""
    advice = "Export it from Anki again."
    with refusing_damage(path, "an Anki package", advice), ZipFile(path) as file:
        archive = Archive(file, scratch)
        database = archive.unpack_collection()
        with closing(Collection(database)) as collection:
            notes = collection.count_notes()
        wanted = notes // NOTES_PER_PROCESS
        can_fork = "fork" in multiprocessing.get_all_start_methods()
        shares = max(1, min(wanted, os.cpu_count() or 1, _MOST_PROCESSES)) if can_fork else 1
        read = partial(_read_share, path, database, shares)
        with ExitStack() as processes:
            others = [processes.enter_context(_forked(partial(read, n))) for n in range(1, shares)]
            source = read(0, lambda share: track(share, "Reading notes", notes // shares))
            for result in others:
                source.absorb(result())
        if others:
            source.drafts.sort(key=lambda draft: note_id_of(draft.place))
            source.left_out.sort(key=lambda entry: note_id_of(entry[0]))
        drafts = source.drafts if archive.media else ()
        linked = {name for draft in drafts for name in media.linked_from(draft.fields)}
        names = sorted(linked & archive.media.keys() - source.media.keys())
        for name in track(names, "Unpacking media", len(names)):
            source.media[name] = archive.unpack_media(name)
    return source


def _read_share(
    path: Path,
    database: Path,
    shares: int,
    share: int,
    shown: Callable[[Iterable[Note]], Iterable[Note]] = iter,
) -> Source:
    """With files of its own, since processes cannot share those that are open."""
    source, scratch = Source(), database.with_name(f"share-{share}")
    scratch.mkdir(exist_ok=True)
    with ZipFile(path) as file, closing(Collection(database)) as collection:
        collection.load()
        reader = NoteReader(collection, Archive(file, scratch), source)
        for note in shown(collection.notes(share, shares)):
            reader.add(note)
    source.media = reader.painter.drawn
    return source


@contextmanager
def _forked(read: Callable[[], Source]) -> Iterator[Callable[[], Source]]:
    """Start reading in another process. If that fails, the work is done here, to name the fault."""
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)

    def work() -> None:
        receiver.close()  # or it would wait for ever to send to a parent that was killed
        with suppress(BaseException):
            sender.send(read())

    def result() -> Source:
        with suppress(EOFError):
            return cast(Source, receiver.recv())
        return read()

    process = context.Process(target=work)
    process.start()
    sender.close()
    try:
        yield result
    finally:
        process.kill()
        process.join()
        receiver.close()
