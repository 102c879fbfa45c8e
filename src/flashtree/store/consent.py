"""Which code the user has allowed to run in full Python.

It has a file of its own, so that no backup or copy of the progress database can carry consent.
"""

from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from flashtree.store.database import connect, transaction

_MIGRATIONS = ("CREATE TABLE consents (digest TEXT, place TEXT, PRIMARY KEY (digest, place))",)


def has_consent(path: Path, digest: str) -> bool:
    if not path.exists():
        return False
    with closing(connect(path, _MIGRATIONS)) as db:
        return bool(db.execute("SELECT 1 FROM consents WHERE digest = ?", (digest,)).fetchone())


def grant(path: Path, place: str, digests: Iterable[str]) -> None:
    with closing(connect(path, _MIGRATIONS)) as db, transaction(db):
        db.executemany("REPLACE INTO consents VALUES (?, ?)", [(d, place) for d in digests])


def revoke(path: Path, place: str, digests: Iterable[str]) -> None:
    """Forget this code wherever it was allowed, and all that the deck held earlier."""
    with closing(connect(path, _MIGRATIONS)) as db, transaction(db):
        db.execute("DELETE FROM consents WHERE place = ?", (place,))
        db.executemany("DELETE FROM consents WHERE digest = ?", [(d,) for d in digests])
