"""Pair the cards known before an edit with the cards found after it.

The surest evidence goes first, and a card that could pair with two others pairs with neither: an
orphan can be relinked, but progress on the wrong card goes unnoticed.
"""

import re
from collections import Counter
from collections.abc import Hashable, Mapping, Set
from typing import NamedTuple

from flashtree.decks.identity.pairing import Pairing
from flashtree.decks.identity.resemblance import (
    gist,
    is_distinctive,
    is_respelled,
    is_reworded,
    is_touched_up,
    words,
)

_SERIAL_ID = re.compile(r"[^\W\d]*[-_ ]?\d+")
_MOST_WORDS_IN_A_STOCK_QUESTION = 4
_ALIKE_PERCENT = 70


class CardSnapshot(NamedTuple):
    """A scheduled card as it stood in a deck. A reversed one has the text of its forward side."""

    place: str
    deck: str
    id: str  # empty unless the author gave one
    variant: str
    question: str
    answer: str
    detail: str = ""  # its code and choices, which tell apart cards that read the same
    lost: bool = False  # it vanished before this edit


def recognise(
    before: Mapping[int, CardSnapshot],
    after: Mapping[int, CardSnapshot],
    continued: Set[str] = frozenset(),
) -> dict[int, int]:
    """Map the number of each card found after the edit to that of the same card before it.

    Unchanged cards may be left out of both, if `continued` names their places.
    """
    pairing = Pairing(before, after, lambda card: words(card.question))

    # The very same text: in its deck, in a deck of that file name, then anywhere.
    pairing.in_order(lambda card: (card.place, card.id, card.variant, _text(card)))
    pairing.in_order(lambda card: (card.place, _text(card)))
    pairing.if_unique(lambda card: (card.deck, card.id, _text(card)))
    pairing.if_unique(lambda card: (card.deck.rpartition("/")[2], _text(card)))
    pairing.if_unique(_text)

    # From here on, the rest of a moved deck counts as standing where the deck went.
    moved_to = _moved_decks(before, after, pairing.pairs, continued)
    for number, card in pairing.old.items():
        if card.place in moved_to:
            pairing.old[number] = card._replace(place=moved_to[card.place])
    pairing.in_order(lambda card: (card.place, _text(card)))

    # An id with related text, then an unchanged question.
    pairing.if_unique(_id_in_place, has_same_subject)
    pairing.if_unique(lambda card: (card.id, card.variant) if card.id else None, _has_moved)
    pairing.if_unique(lambda card: (card.place, _side(card), card.question), _has_new_answer)
    pairing.if_unique(lambda card: (_side(card), card.question), _is_close)

    # A changed question: with the same answer, the smaller change first; then with a tidied one.
    pairing.if_unique(_answer_in_place, _is_respelled)
    pairing.if_unique(_answer_in_place, _is_reworded)
    pairing.if_unique(lambda card: (_side(card), gist(card.question), gist(card.answer)), _is_alike)
    pairing.if_unique(lambda card: (_side(card), gist(card.answer)), _has_moved_reworded)
    pairing.if_unique(lambda card: (card.place, _side(card)), _has_both_sides_fixed)

    # Last, an id alone.
    vouching = _decks_whose_ids_vouch(before, after, pairing.pairs, continued)
    pairing.if_unique(_id_in_place, lambda old, _: old.place in vouching and not old.lost)
    return pairing.pairs


def has_same_subject(old: CardSnapshot, new: CardSnapshot) -> bool:
    """Whether one side is still recognisable, which is all that an id in its own deck needs."""
    if is_distinctive(old.answer) and _is_near(old.answer, new.answer):
        return True
    return _is_near(old.question, new.question) and _is_alike(old, new)


def _side(card: CardSnapshot) -> bool:
    """A cloze number is left out, so that renumbering the blanks changes nothing."""
    return card.variant == "reverse"


def _text(card: CardSnapshot) -> Hashable:
    """As the learner sees it, so that swapping a reversed card's sides changes nothing."""
    sides = (card.answer, card.question) if _side(card) else (card.question, card.answer)
    return *sides, card.detail


def _id_in_place(card: CardSnapshot) -> Hashable:
    return (card.place, card.id, card.variant) if card.id else None


def _answer_in_place(card: CardSnapshot) -> Hashable:
    return card.place, _side(card), gist(card.answer)


def _is_near(old: str, new: str) -> bool:
    return gist(old) == gist(new) or is_touched_up(old, new)


def _are_named_apart(old: CardSnapshot, new: CardSnapshot) -> bool:
    """By ids that say something: serial numbers shift as cards come and go."""
    return old.id != new.id and all(id and not _SERIAL_ID.fullmatch(id) for id in (old.id, new.id))


def _is_alike(old: CardSnapshot, new: CardSnapshot) -> bool:
    """False where a stock question, such as "What does this print?", heads other code."""
    if old.detail == new.detail or (old.answer and gist(old.answer) == gist(new.answer)):
        return True
    if old.lost or old.place != new.place:
        return False
    if (
        not (old.detail and new.detail)
        or len(words(old.question)) > _MOST_WORDS_IN_A_STOCK_QUESTION
    ):
        return True
    from rapidfuzz.fuzz import ratio

    return ratio(old.detail, new.detail) >= _ALIKE_PERCENT


def _is_close(old: CardSnapshot, new: CardSnapshot) -> bool:
    near = _is_near(old.question, new.question) and _is_near(old.answer, new.answer)
    return near and _is_alike(old, new)


def _has_moved(old: CardSnapshot, new: CardSnapshot) -> bool:
    """For two cards with one id in different decks, which unrelated decks may well have."""
    is_telling = is_distinctive(old.answer) and not _SERIAL_ID.fullmatch(old.id)
    return (is_telling and old.answer == new.answer) or _is_close(old, new)


def _has_new_answer(old: CardSnapshot, new: CardSnapshot) -> bool:
    return _is_close(old, new) if _are_named_apart(old, new) else _is_alike(old, new)


def _is_respelled(old: CardSnapshot, new: CardSnapshot) -> bool:
    return is_respelled(old.question, new.question) and _is_alike(old, new)


def _is_reworded(old: CardSnapshot, new: CardSnapshot) -> bool:
    """Only within one edit. A lookalike of a card that vanished earlier is just a new card."""
    if _are_named_apart(old, new) and not is_touched_up(old.question, new.question):
        return False
    reworded = not old.lost and is_reworded(old.question, new.question, old.answer)
    return reworded and _is_alike(old, new)


def _has_moved_reworded(old: CardSnapshot, new: CardSnapshot) -> bool:
    touched_up = is_touched_up(old.question, new.question)
    return touched_up and (_is_respelled(old, new) or _is_reworded(old, new))


def _has_both_sides_fixed(old: CardSnapshot, new: CardSnapshot) -> bool:
    """Two words that differ by a letter on each side may be two words, so one side needs more."""
    has_context = len(words(old.question) & words(new.question)) > 0
    return has_context and _is_respelled(old, new) and is_respelled(old.answer, new.answer)


def _moved_decks(
    before: Mapping[int, CardSnapshot],
    after: Mapping[int, CardSnapshot],
    pairs: Mapping[int, int],
    continued: Set[str],
) -> dict[str, str]:
    """Each deck that is gone, and the deck that has its name or half of its cards."""
    standing = {card.place: card.deck for card in after.values()}
    gone = {card.place: card.deck for card in before.values() if card.place not in standing}
    sizes = Counter(card.place for card in before.values() if not card.lost)
    routes = Counter((before[old].place, after[new].place) for new, old in pairs.items())
    return {
        old: new
        for (old, new), cards in reversed(routes.most_common())
        if old in gone and old not in continued
        if 2 * cards >= sizes[old] or gone[old] == standing[new]
    }


def _decks_whose_ids_vouch(
    before: Mapping[int, CardSnapshot],
    after: Mapping[int, CardSnapshot],
    pairs: Mapping[int, int],
    continued: Set[str],
) -> set[str]:
    """Not a deck replaced outright, which may be unrelated, nor one whose ids were renumbered."""
    sizes = Counter(card.place for card in before.values() if not card.lost)
    lone = {old.place for old in before.values() if sizes[old.place] == 1 and not old.id.isdigit()}
    paired = [(before[old], after[new]) for new, old in pairs.items()]
    renumbered = {
        new.place
        for old, new in paired
        if old.id != new.id and _SERIAL_ID.fullmatch(old.id) and _SERIAL_ID.fullmatch(new.id)
    }
    return {*continued, *lone, *(new.place for _, new in paired)} - renumbered
