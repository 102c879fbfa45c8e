"""Pictures and sounds, which live in a `media` folder beside the deck that links to them."""

import hashlib
import mimetypes
import re
from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote, unquote

from flashtree.exchange.model import Fields

FOLDER = "media"
_LINK = re.compile(r"(?<=\]\()[^\s()]+(?=\))")
_OWN_LINK = re.compile(rf"(?<=\]\(){FOLDER}/([^\s()/]+)(?=\))")
_NOT_IN_A_LINK = re.compile(r"[\x00-\x1f\x7f\s%()<>\\$`*\[\]]")


def link_to(name: str) -> str:
    return f"{FOLDER}/{escape_link(name)}"


def escape_link(target: str) -> str:
    """Escape only what would end a Markdown link, so that names stay readable."""
    return _NOT_IN_A_LINK.sub(lambda match: quote(match[0], safe=""), target)


def linked_from(fields: Fields) -> list[str]:
    texts = (text for text in fields.values() if isinstance(text, str) and "](" in text)
    return [unquote(name) for text in texts for name in _OWN_LINK.findall(text)]


def relinked(fields: Fields, new_link: Callable[[str], str]) -> Fields:
    """The card with each link's target replaced."""
    return {
        key: _LINK.sub(lambda link: new_link(link[0]), text) if isinstance(text, str) else text
        for key, text in fields.items()
    }


def gather(fields: Fields, folder: Path, files: dict[str, Path]) -> Fields:
    """Add the files that a card links to to `files`, and link to them by their names there."""

    def gathered(link: str) -> str:
        path = _local_file(folder, link)
        if path is None:
            return link
        name = path.name
        if files.setdefault(name, path) != path:
            name = distinct_name(name, path)
            files[name] = path
        return link_to(name)

    return relinked(fields, gathered)


def distinct_name(name: str, content: Path) -> str:
    """A name for a file whose own is taken by another."""
    with content.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()[:8]
    return f"{Path(name).stem}-{digest}{Path(name).suffix}"


def _local_file(folder: Path, link: str) -> Path | None:
    """The picture, sound or video that a link names, if it lies within the folder.

    A stranger's deck must not make us copy any other file.
    """
    try:
        path = (folder / unquote(link)).resolve()
        inside = path.is_relative_to(folder.resolve()) and path.is_file()
    except (OSError, ValueError, RuntimeError):
        return None
    return path if inside and kind_of(path.name) in ("image", "audio", "video") else None


def kind_of(name: str) -> str:
    # Older Pythons know these two only where the system does.
    known = {".webp": "image/webp", ".ogg": "audio/ogg"}.get(Path(name).suffix.lower())
    return (known or mimetypes.guess_type(name)[0] or "").partition("/")[0]
