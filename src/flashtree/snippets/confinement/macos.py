"""Confinement on macOS: a Seatbelt profile that denies all but reading."""

import ctypes
import json
from collections.abc import Iterable

_PROFILE = """
    (version 1)
    (deny default)
    (allow file-read-metadata)
    (allow sysctl-read (sysctl-name-prefix "hw.") (sysctl-name-prefix "kern.os"))
    (allow file-read* file-map-executable {paths})
"""


class Seatbelt:
    name = "seatbelt"
    opens_files = True

    def __init__(self) -> None:
        self._sandbox_init = ctypes.CDLL("/usr/lib/libSystem.dylib").sandbox_init

    def confine(self, readable: Iterable[str]) -> None:
        paths = " ".join(f"(subpath {json.dumps(path, ensure_ascii=False)})" for path in readable)
        profile, error = _PROFILE.format(paths=paths).encode(), ctypes.c_char_p()
        if self._sandbox_init(profile, ctypes.c_uint64(0), ctypes.byref(error)):
            raise OSError(f"Seatbelt refused the profile: {error.value!r}")

    def cap_memory(self, more_bytes: int) -> None:
        """macOS enforces no such limit, so only the time cap bounds a snippet's memory."""
