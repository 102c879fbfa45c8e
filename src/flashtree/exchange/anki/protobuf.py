"""The few Protocol Buffers fields that Anki's newest format keeps its settings in."""

from collections.abc import Iterator

_VARINT, _BYTES = 0, 2
_FIXED_SIZES = {1: 8, 5: 4}


def field_values(message: bytes, number: int) -> list[bytes]:
    return [value for at, value in _fields(message) if at == number and isinstance(value, bytes)]


def text_field(message: bytes, number: int) -> str:
    return b"".join(field_values(message, number)).decode(errors="replace")


def _fields(message: bytes) -> Iterator[tuple[int, int | bytes]]:
    position = 0
    while position < len(message):
        key, position = _varint(message, position)
        number, kind = divmod(key, 8)
        if kind in (_VARINT, _BYTES):
            value, position = _varint(message, position)
            size = value if kind == _BYTES else 0
        else:
            size = _FIXED_SIZES[kind]
        yield number, value if kind == _VARINT else message[position : position + size]
        position += size


def _varint(message: bytes, position: int) -> tuple[int, int]:
    value = 0
    for count, byte in enumerate(message[position : position + 10]):
        value |= (byte & 0x7F) << 7 * count
        if byte < 0x80:
            return value, position + count + 1
    raise ValueError("a number is cut short")
