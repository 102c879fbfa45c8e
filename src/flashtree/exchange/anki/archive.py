"""An Anki package as a zip file: its collection and media, unpacked within limits."""

import errno
import json
import lzma
import re
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO
from zipfile import BadZipFile, ZipFile

import zstandard

from flashtree.errors import FlashtreeError
from flashtree.exchange.anki.protobuf import field_values, text_field
from flashtree.exchange.model import MEGABYTE

LARGEST_COLLECTION = 1024 * MEGABYTE
LARGEST_MEDIA_FILE = 256 * MEGABYTE
LARGEST_PACKAGE = 8192 * MEGABYTE
_LARGEST_MEDIA_LIST = 64 * MEGABYTE

# Newest first: beside a newer collection, the oldest is a placeholder with one note.
_COLLECTIONS = ("collection.anki21b", "collection.anki21", "collection.anki2")
_ESCAPING_MEMBER = re.compile(r"^[/\\]|^[A-Za-z]:|(^|[/\\])\.\.([/\\]|$)")
_ESCAPING_MEDIA = re.compile(r"[/\\\0]|^\.{0,2}$")
# zipfile reports a password or an unknown method as a RuntimeError.
_BAD_PACKING = (BadZipFile, zlib.error, lzma.LZMAError, zstandard.ZstdError, EOFError, RuntimeError)
_BAD_CONTENT = (sqlite3.Error, ValueError, TypeError, LookupError, AttributeError, OverflowError)
_DAMAGE: tuple[type[Exception], ...] = (*_BAD_PACKING, *_BAD_CONTENT, OSError)


class Archive:
    """Unpacks into a scratch folder, under names of our own choosing."""

    def __init__(self, file: ZipFile, scratch: Path) -> None:
        self._file = file
        self.scratch = scratch
        self._room = LARGEST_PACKAGE
        self._members = set(file.namelist())
        self._compressed = _COLLECTIONS[0] in self._members
        self._decompressor = zstandard.ZstdDecompressor()
        for member in self._members:
            if _ESCAPING_MEMBER.search(member):
                raise _escaping(member)
        if sum(info.file_size for info in file.infolist()) > LARGEST_PACKAGE:
            raise _too_large("The package", LARGEST_PACKAGE)
        self.media = self._media_members()

    def unpack_collection(self) -> Path:
        member = next((name for name in _COLLECTIONS if name in self._members), None)
        if member is None:
            raise ValueError("it holds no collection")
        return self._unpack(member, "The collection", LARGEST_COLLECTION)

    def unpack_media(self, name: str) -> Path:
        return self._unpack(self.media[name], f"The media file {name!r}", LARGEST_MEDIA_FILE)

    def text_of(self, name: str) -> str:
        return self.unpack_media(name).read_text("utf-8", "replace") if name in self.media else ""

    def _media_members(self) -> dict[str, str]:
        """The zip member that holds each media file."""
        if "media" not in self._members:
            return {}
        data = self._unpack("media", "The list of media", _LARGEST_MEDIA_LIST).read_bytes()
        if self._compressed:
            names = {str(n): text_field(entry, 1) for n, entry in enumerate(field_values(data, 1))}
        else:
            names = dict(json.loads(data or "{}"))
        for name in names.values():
            if _ESCAPING_MEDIA.search(name):
                raise _escaping(name)
        return {name: member for member, name in names.items() if member in self._members}

    def _unpack(self, member: str, what: str, limit: int) -> Path:
        if self._file.getinfo(member).file_size > limit:
            raise _too_large(what, limit)
        target = self.scratch / member.encode().hex()[:200]
        with self._open(member) as packed, target.open("wb") as unpacked:
            while chunk := packed.read(MEGABYTE):
                self._room -= unpacked.write(chunk)
                if unpacked.tell() > limit:
                    raise _too_large(what, limit)
                if self._room < 0:
                    raise _too_large("The package", LARGEST_PACKAGE)
        return target

    def _open(self, member: str) -> IO[bytes]:
        stream = self._file.open(member)
        if self._compressed:
            return self._decompressor.stream_reader(stream, read_across_frames=True)
        return stream


@contextmanager
def refusing_damage(path: Path) -> Iterator[None]:
    """Report as damage whatever shows that the package is not what Anki writes."""
    try:
        yield
    except _DAMAGE as error:
        if isinstance(error, OSError) and error.errno not in (None, errno.EINVAL, errno.EOVERFLOW):
            raise  # a full disk, say, and not a bad offset, stream or date
        raise FlashtreeError(
            f"{path} is damaged, or is not an Anki package ({error}). Export it from Anki again."
        ) from error


def _escaping(name: str) -> FlashtreeError:
    return FlashtreeError(f"The package is refused: {name!r} points outside its folder.")


def _too_large(what: str, limit: int) -> FlashtreeError:
    return FlashtreeError(
        f"{what} is too large: it unpacks to more than {limit // MEGABYTE:,} MB. "
        "Export fewer decks at a time, or leave out the media."
    )
