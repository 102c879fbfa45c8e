"""Where in the library a deck, or a folder of decks, is installed."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path

from flashtree.decks.reader import decode, read_bytes
from flashtree.exchange.installing.merging import as_new_cards
from flashtree.exchange.installing.originals import Original
from flashtree.exchange.installing.pieces import Piece, pieces_of
from flashtree.exchange.reimport.destinations import Destination, file_name
from flashtree.exchange.reimport.ownership import is_mostly_the_same


def usual_paths(originals: list[Original], destination: Destination, force: bool) -> list[Path]:
    """Under the source's name, or `PARENT/NAME` if something unrelated is there."""
    if destination.file:
        return [destination.file]
    import_log, layouts = destination.import_log, _layouts(originals, destination)
    first, second = next(layouts), next(layouts)
    for paths in (first, second):
        if any(destination.source.resolve() in import_log.sources(path) for path in paths):
            return paths
    return next(
        paths
        for paths in _layouts(originals, destination)
        if all(
            _is_free(original, path, destination, force)
            for original, path in zip(originals, paths, strict=True)
        )
    )


def present_path(usual: Path, base: list[Piece], destination: Destination) -> Path:
    """A deck that the user has renamed or moved still has most of its cards."""
    keys = {piece.stamp.key for piece in base if not piece.key}
    if usual.exists() or destination.file or not keys:
        return usual
    for path, text in destination.own_decks():
        if not (
            path.is_relative_to(destination.source.resolve())
            or destination.import_log.sources(path)
        ):
            held = {piece.stamp.key for piece in pieces_of(text) if not piece.key}
            if 2 * len(keys & held) > max(len(keys), len(held)):
                return path
    return usual


def holds(path: Path, original: Original) -> bool:
    return decode(read_bytes(path), "replace") == original.text


def _layouts(originals: list[Original], destination: Destination) -> Iterator[list[Path]]:
    source = destination.source.resolve()
    name = file_name(source.name if source.is_dir() else destination.source.stem)
    name = destination.free_name(name)
    parent = file_name(source.parent.name)
    for number in count():
        place = name if not number else f"{parent}{f'-{number}' * (number > 1)}/{name}"
        if source.is_dir():
            inside = (each.path.relative_to(destination.source) for each in originals)
            yield [destination.folder / place / path for path in inside]
        else:
            yield [destination.path_of(place)]


def _is_free(original: Original, path: Path, destination: Destination, force: bool) -> bool:
    import_log, cards = destination.import_log, as_new_cards(original.cards)
    sources = import_log.sources(path)
    if destination.source.resolve() in sources or any(
        is_mostly_the_same(import_log, path, keys, cards) for keys in sources.values()
    ):
        return True
    if not path.exists():
        return not any((path.parent / name).exists() for name in original.files)
    # A lone deck may add its cards to one that the user wrote.
    return force or (not sources and (destination.source.is_file() or holds(path, original)))
