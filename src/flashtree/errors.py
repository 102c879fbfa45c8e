"""The errors that reach the user as a message. `cli.main` catches them, once."""

from collections.abc import Iterable


class FlashtreeError(Exception):
    """A fault in a deck, claim, snippet or file. The message says what is wrong and the fix."""

    exit_status = 1


class UsageError(FlashtreeError):
    """The command line asks for something that does not exist or cannot be done."""

    exit_status = 2


def suggestion(typed: str, known: Iterable[str]) -> str:
    """Return " Did you mean 'x'?" for a near miss, and otherwise nothing."""
    from rapidfuzz import fuzz, process

    best = process.extractOne(
        typed, list(known), scorer=fuzz.ratio, processor=str.casefold, score_cutoff=65
    )
    return f" Did you mean '{best[0]}'?" if best else ""
