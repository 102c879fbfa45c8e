"""Image occlusion: the picture that each side of a card shows, with its masks drawn in."""

import re
from collections.abc import Mapping
from functools import lru_cache
from html import escape, unescape
from pathlib import Path
from typing import TYPE_CHECKING

from flashtree.exchange.anki.archive import Archive
from flashtree.exchange.model import UnfitCard, short_hash

if TYPE_CHECKING:
    from PIL.Image import Image

_BUILT_IN = re.compile(r"""id=["']?image-occlusion-container["']?>\s*\{\{([^{}]+)\}\}""")
_ADD_ON = re.compile(
    r"""id=["']?io-overlay["']?>\s*\{\{([^{}]+)\}\}.*?id=["']?io-original["']?>\s*\{\{([^{}]+)\}\}""",
    re.DOTALL,
)
_BLANKS = re.compile(r"\{\{cloze:([^{}]+)\}\}")
_SOURCE = re.compile(r"""<img\b[^<>]*?\bsrc=(?:"([^"]*)"|'([^']*)'|([^\s<>]+))""")


def masks_and_picture(template: str) -> tuple[str, str] | None:
    """The names of these two fields, if this side of a template is one for image occlusion."""
    if add_on := _ADD_ON.search(template):
        return add_on[1], add_on[2]
    picture, blanks = _BUILT_IN.search(template), _BLANKS.search(template)
    return (blanks[1], picture[1]) if picture and blanks else None


class Painter:
    """Draws into the package's scratch folder."""

    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self.drawn: dict[str, Path] = {}
        self._original = lru_cache(1)(self._opened)  # most pictures serve many cards in a row

    def values_for(
        self, fields: tuple[str, str], values: Mapping[str, str], number: int, is_front: bool
    ) -> dict[str, str]:
        """The note's fields, with the masks moved out of their own and into the picture."""
        masks, picture = (values.get(name, "") for name in fields)
        try:
            name = self._draw(masks, _file_name(picture), number, is_front)
        except (OSError, ValueError, LookupError, TypeError, ArithmeticError, SyntaxError) as error:
            if isinstance(error, OSError) and error.errno:
                raise
            raise UnfitCard("its picture is missing, or its masks cannot be drawn") from error
        return {**values, fields[0]: "", fields[1]: f'<img src="{escape(name)}">'}

    def _draw(self, field: str, picture: str, number: int, is_front: bool) -> str:
        from flashtree.exchange.anki import masks

        original = self._original(picture)
        if "::image-occlusion:" in field:
            shapes = masks.blank_shapes(field, number, is_front, original.size)
        else:
            shapes = masks.svg_shapes(self._archive.unpack_media(_file_name(field)), original.size)
        suffix = ".jpg" if picture.lower().endswith((".jpg", ".jpeg")) else ".png"
        # The picture's own name could give the answer away.
        name = f"masked-{short_hash(f'{picture}{shapes}')}{suffix}"
        if name not in self.drawn:
            self.drawn[name] = self._archive.scratch / name
            masks.drawn(original, shapes).save(self.drawn[name], quality=90, compress_level=3)
        return name

    def _opened(self, picture: str) -> "Image":
        from flashtree.exchange.anki import masks

        return masks.opened(self._archive.unpack_media(picture))


def _file_name(html: str) -> str:
    return unescape("".join(_SOURCE.findall(html)[0]))
