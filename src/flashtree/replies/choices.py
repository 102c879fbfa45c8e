"""Working out which choices a reply picks."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from string import ascii_lowercase

from flashtree.replies.calculator import calculate, is_calculation
from flashtree.replies.folding import folded, unmarked, unspaced
from flashtree.replies.items import split_items
from flashtree.replies.text import unquoted
from flashtree.replies.verdict import UnreadableReply


def letter(index: int) -> str:
    """The label of a choice: a to z, then aa, ab and so on."""
    rounds, place = divmod(index, len(ascii_lowercase))
    return (letter(rounds - 1) if rounds else "") + ascii_lowercase[place]


def as_read(choice: str) -> str:
    """A choice as it looks on screen. Case stays, since `True` and `true` can be rivals."""
    return " ".join(unicodedata.normalize("NFC", unmarked(choice)).split())


def find_choice(text: str, choices: Sequence[str]) -> int | None:
    """The one choice that this is the text of, by the strictest reading that finds any."""
    readings: tuple[Callable[[str], object], ...] = (as_read, _loosely, _as_number)
    for read in readings:
        sought = read(text)
        found = [index for index, choice in enumerate(choices) if read(choice) == sought]
        if found:
            return found[0] if len(found) == 1 else None
    return None


def picked_choices(reply: str, choices: Sequence[str]) -> frozenset[int]:
    """Raises UnreadableReply unless every part of the reply names one choice."""
    if (whole := _pick(reply, choices)) is not None:
        return frozenset([whole])
    readings = [split_items(reply, choices), re.split(r"[,;\s]+(?:and )?", reply.strip(",; "))]
    if reply.isalpha() and len(set(reply)) == len(reply):
        readings.append(list(reply))  # letters run together, as in "ac"
    for parts in readings:
        picks = {_pick(part, choices) for part in set(parts)}
        if picks and None not in picks:
            return frozenset(pick for pick in picks if pick is not None)
    last = letter(len(choices) - 1)
    raise UnreadableReply(f"Type a letter from a to {last}, or the full text of a choice.")


def reply_for(picks: Sequence[int], choices: Sequence[str]) -> str:
    """A reply that picks these choices: their texts where that is clear, else their letters."""
    texts = ", ".join(as_read(choices[pick]) for pick in picks)
    try:
        if texts and picked_choices(texts, choices) == frozenset(picks):
            return texts
    except UnreadableReply:
        pass
    return ", ".join(f"{letter(pick)})" for pick in picks)


def _pick(text: str, choices: Sequence[str]) -> int | None:
    letters = {letter(index): index for index in range(len(choices))}
    typed = folded(text)
    if typed.endswith(")") and (label := typed[:-1].removeprefix("(")) in letters:
        return letters[label]
    by_letter, by_text = letters.get(typed.removesuffix(".")), find_choice(text, choices)
    if by_letter is None:
        return find_choice(unquoted(text), choices) if by_text is None else by_text
    if by_text not in (None, by_letter):
        raise UnreadableReply(
            f"{text} is the letter of one choice and the text of another. "
            f'Type {letter(by_letter)}) for the letter, or "{text}" for the text.'
        )
    return by_letter


def _loosely(text: str) -> str:
    return unspaced(folded(unmarked(text))).removesuffix(".")


def _as_number(text: str) -> float | str:
    """So that `.5` picks the choice `0.50`."""
    try:
        return text if is_calculation(text) else calculate(text)
    except UnreadableReply:
        return text
