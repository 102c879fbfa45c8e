"""Which updates change what the learner has to answer."""

from collections.abc import Set
from pathlib import Path
from typing import NamedTuple

from flashtree.decks.identity.blanks import masked, variants
from flashtree.decks.identity.snapshot import fingerprint
from flashtree.exchange.model import Fields

_ANSWER_KEYS = "answer", "unit", "expect", "solution", "right_if", "parts"


class Correction(NamedTuple):
    deck: Path
    position: int  # of the card, before the update
    variants: Set[str]


def corrected_variants(old: Fields, new: Fields) -> set[str]:
    """The faces of the old card whose answers change by more than spacing or emphasis."""
    if "cloze" in old and "cloze" in new:
        before, after = _hidden(str(old["cloze"])), _hidden(str(new["cloze"]))
        return {blank for blank in before if blank in after and before[blank] not in after.values()}
    # Code decides an answer that is computed.
    keys = (*_ANSWER_KEYS, "code") if "expect" in new else _ANSWER_KEYS
    if any(_differs(key, old, new) for key in keys):
        return {"", "reverse"}
    return {""} if _differs("key_points", old, new) else set()  # a reversed face has none


def _differs(key: str, old: Fields, new: Fields) -> bool:
    return fingerprint(str(old.get(key, ""))) != fingerprint(str(new.get(key, "")))


def _hidden(cloze: str) -> dict[str, str]:
    return {variant: fingerprint(masked(cloze, variant)[1]) for variant in variants(cloze)}
