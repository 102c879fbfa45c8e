"""Matching the keys that an author typed against those of the format."""

from functools import lru_cache

from flashtree.decks.yaml.key_table import CARD_TABLE, DECK_TABLE
from flashtree.decks.yaml.nodes import Mapping, Node, Pair, Report, Scalar, merged_maps
from flashtree.wording import counted, shortened

DECK_KEYS = {name: name for name in DECK_TABLE}
CARD_KEYS = {spelling: key.name for key in CARD_TABLE.values() for spelling in key.spellings}
"""Each spelling, in lower case, and the key that it stands for."""

CONTENT_KEYS = ("question", "answer", "cloze")
NAMING_KEYS = ("id", "question", "cloze")  # what tells one card from another


def fields_of(mapping: Mapping, known: dict[str, str], report: Report) -> dict[str, Node]:
    """Return a deck's or a card's values by key, and report unknown and repeated keys."""
    fields: dict[str, Node] = {}
    merged: dict[str, Node] = {}
    has_repeats = False
    for typed, line, value in mapping.pairs:
        key = known.get(typed) or known.get(typed.strip().casefold())
        if key is None:
            if typed != "<<":
                _report_unknown((typed, line, value), mapping, known, report)
                continue
            for source in merged_maps(value, report):
                merged = fields_of(source, known, report) | merged
        elif key in fields:
            has_repeats = True
        else:
            fields[key] = value
    if has_repeats:
        _report_repeats(mapping, known, report)
    return merged | fields if merged else fields


def card_key(typed: str) -> str | None:
    return CARD_KEYS.get(typed.strip().casefold())


def is_cards_key(typed: str) -> bool:
    return typed.strip().casefold() == "cards"


def report_ignored_keys(report: Report) -> None:
    """Warn once for each unknown key, however many cards have it."""
    for key, lines in report.ignored_keys.items():
        others = len(set(lines)) - 1
        also = f", here and on {counted(others, 'more line')}" if others else ""
        meant = near_key(key.strip().casefold(), False) or near_key(key.strip().casefold(), True)
        fix = "Delete it or move it under `meta`."
        if meant and meant != key.strip().casefold() and meant != "typed":
            fix = f"Did you mean `{meant}`?"
        report.warning(lines[0], f"The unknown key `{shortened(key)}` is ignored{also}. {fix}")


def _report_repeats(mapping: Mapping, known: dict[str, str], report: Report) -> None:
    fix = "Join the two, or delete one."
    if known is CARD_KEYS:
        fix = "If a new card starts here, put `- ` before its first key; otherwise delete one."
    first: dict[str, str] = {}
    for typed, line, value in mapping.pairs:
        key, place = known.get(typed.strip().casefold()), f"`{typed}` on line {line}"
        if key in first:
            report.pitfalls(value)
            may_be_a_note = key in CARD_TABLE and CARD_TABLE[key].is_always_lenient
            tell = report.warning if may_be_a_note else report.error
            tell(line, f"{place} repeats {first[key]}. {fix}")
        elif key:
            first[key] = place


def _report_unknown(pair: Pair, mapping: Mapping, known: dict[str, str], report: Report) -> None:
    typed, line, value = pair
    name, shown = typed.strip().casefold(), shortened(typed)
    text = value.text if isinstance(value, Scalar) else None
    if any(pitfall.syntax for pitfall in value.pitfalls):
        report.pitfalls(value)
    elif known is DECK_KEYS and card_key(name.lstrip("- ")) in CONTENT_KEYS:
        report.error(
            line,
            f"`{shown}` is outside any card. Cards go under `cards:`, each starting with `- `, "
            "with its other keys indented to match.",
        )
    elif known is CARD_KEYS and name in ("cards", "setup"):
        report.error(line, f"`{shown}` belongs to the deck, not to a card. Move it to the top.")
    elif mapping.flow and text == "":
        report.error(
            line,
            f"`{shown}` is read as a key, because a comma inside braces ends the text before it. "
            "Put that whole text in single quotes.",
        )
    elif (meant := near_key(name, known is DECK_KEYS)) and not _is_note_type(name, text):
        key = DECK_TABLE[meant] if known is DECK_KEYS else CARD_TABLE[CARD_KEYS[meant]]
        if key.is_common_word:
            report.ignored_keys.setdefault(typed, []).append(line)
        else:
            report.error(line, f"`{shown}` is not a known key. Did you mean `{meant}`?")
    else:
        report.ignored_keys.setdefault(typed, []).append(line)


def _is_note_type(name: str, text: str | None) -> bool:
    """Other tools write `type: basic`, which is no misspelling of `typed`."""
    return name == "type" and (text or "").casefold() not in ("true", "yes", "exact")


@lru_cache(maxsize=256)
def near_key(name: str, of_deck: bool) -> str | None:
    """Find the key that is a slip of the fingers away. A short one must share its first letter."""
    from rapidfuzz.distance import OSA

    for slips in (1, 2):
        for key in DECK_KEYS if of_deck else CARD_KEYS:
            plausible = len(key) > 5 or (slips == 1 and (len(key) == 5 or name[:1] == key[0]))
            if plausible and OSA.distance(name, key, score_cutoff=slips) <= slips:
                return key
    return None
