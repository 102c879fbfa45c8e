"""A cloze's question and answer for one blank, as source text."""

from functools import lru_cache

from flashtree.text.cloze import Blank, parse_cloze

GAP = "[...]"


def masked(cloze: str, variant: str) -> tuple[str, str]:
    """The text with a gap for each blank of the variant, such as `c2`, and what they hide."""
    text, blanks = _by_variant(cloze)
    pieces, hidden, position = [], [], 0
    for blank in blanks.get(variant, ()):
        if blank.start >= position:  # otherwise it lies within the one before
            pieces += [text[position : blank.start], f"[{blank.hint}]" if blank.hint else GAP]
            hidden.append(text[blank.start : blank.end].strip())
            position = blank.end
    return "".join([*pieces, text[position:]]), ", ".join(hidden)


def located(cloze: str, variant: str) -> tuple[str, str, str]:
    """The text with no gap, where in it the variant's blanks are, and what they hide."""
    text, blanks = _by_variant(cloze)
    own = [(text[blank.start : blank.end].strip(), blank) for blank in blanks.get(variant, ())]
    # Counting what reads the same before a blank, rather than characters, ignores spacing.
    spots = (f"{text.count(hidden, 0, blank.start)} {blank.hint}" for hidden, blank in own[:1])
    hidden = ", ".join(hidden for hidden, _ in own)
    return text, " ".join([*spots, hidden]), hidden


def variants(cloze: str) -> list[str]:
    return sorted(_by_variant(cloze)[1], key=lambda variant: int(variant[1:]))


@lru_cache(maxsize=4)
def _by_variant(cloze: str) -> tuple[str, dict[str, list[Blank]]]:
    parsed = parse_cloze(cloze)
    blanks: dict[str, list[Blank]] = {}
    for blank in parsed.blanks:
        for number in blank.numbers:
            blanks.setdefault(f"c{number}", []).append(blank)
    return parsed.text, blanks
