"""Whether a folder is on this machine's own disk."""

import os
import sys
from pathlib import Path

_LOCAL_FILE_SYSTEMS = frozenset(
    b"bcachefs btrfs ecryptfs ext2 ext3 ext4 f2fs jfs overlay tmpfs xfs zfs".split()
)
_MOUNTS = Path("/proc/self/mounts")


def is_local(folder: Path) -> bool:
    """False for a network folder, and wherever that cannot be ruled out."""
    try:
        if sys.platform == "linux":
            return _file_system(os.fsencode(folder.resolve())) in _LOCAL_FILE_SYSTEMS
        if sys.platform == "win32":
            return not folder.resolve().drive.startswith("\\\\")  # a mapped drive resolves to that
        return folder.stat().st_dev == Path("/var").stat().st_dev
    except OSError:
        return False


def _file_system(path: bytes) -> bytes:
    """That of the deepest mount above the path, and of two at one place the later."""
    found, depth = b"", -1
    for line in _MOUNTS.read_bytes().splitlines():
        _, point, kind, *_ = line.split(b" ")
        point = point.replace(b"\\040", b" ").rstrip(b"/")
        if len(point) >= depth and (path + b"/").startswith(point + b"/"):
            found, depth = kind, len(point)
    return found
