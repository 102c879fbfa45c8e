"""Which cards of a deck are the ones that are being imported again."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from flashtree.decks.identity.resemblance import is_reworded, is_touched_up
from flashtree.exchange.model import Fields, prompt_of
from flashtree.exchange.reimport.deck_text import OldCard
from flashtree.exchange.reimport.provenance import NewCard
from flashtree.text.cloze import parse_cloze


def match_cards(new: Sequence[NewCard], old: Sequence[OldCard]) -> dict[int, OldCard]:
    """The old card for each new one that has one, by its position. The surest signs go first."""
    matcher = _Matcher(new, old)
    matcher.by(lambda card: card.stamp, lambda card: card.stamp)
    # Rows that share a question are numbered, so an unchanged one may have a new key.
    matcher.by(
        lambda card: card.stamp.digest + prompt_of(card.draft.fields),
        lambda card: card.stamp and card.stamp.digest + prompt_of(card.fields),
    )
    matcher.by(lambda card: card.stamp.key, lambda card: card.stamp and card.stamp.key)
    # A card of the user's own may have been exported under its derived id.
    matcher.by(
        lambda card: card.draft.fields.get("id"),
        lambda card: card.fields.get("id") if card.stamp else card.id,
    )
    matcher.by(
        lambda card: _asked(card.draft.fields),
        lambda card: _asked(card.fields),
        lambda one, other: not _have_different_ids(one, other),
    )
    matcher.by(
        lambda card: _answered(card.draft.fields),
        lambda card: card.stamp and _answered(card.fields),
        _is_reworded,
    )
    return matcher.found


class _Matcher:
    def __init__(self, new: Sequence[NewCard], old: Sequence[OldCard]) -> None:
        self._new, self._old = dict(enumerate(new)), dict(enumerate(old))
        self.found: dict[int, OldCard] = {}

    def by(
        self,
        sign_of_new: Callable[[NewCard], object],
        sign_of_old: Callable[[OldCard], object],
        agree: Callable[[Fields, Fields], bool] = lambda new, old: True,
    ) -> None:
        """Pair off, in order, the cards still free that show the same sign."""
        waiting = defaultdict(list)
        for at, old in reversed(self._old.items()) if self._new else ():
            waiting[sign_of_old(old)].append(at)
        for position, new in list(self._new.items()) if waiting else ():
            sign = sign_of_new(new)
            queue = waiting.get(sign) if sign else None
            if queue and agree(new.draft.fields, self._old[queue[-1]].fields):
                self.found[position] = self._old.pop(queue.pop())
                del self._new[position]


def _asked(fields: Fields) -> str:
    return " ".join(prompt_of(fields).split())


def _answered(fields: Fields) -> str:
    text, blanks, _ = parse_cloze(str(fields.get("cloze", "")))
    return str(fields.get("answer") or [text[blank.start : blank.end] for blank in blanks])


def _have_different_ids(one: Fields, other: Fields) -> bool:
    return "id" in one and "id" in other and one["id"] != other["id"]


def _is_reworded(new: Fields, old: Fields) -> bool:
    if _have_different_ids(new, old):
        return False
    if "cloze" in new:
        return is_touched_up(prompt_of(old), prompt_of(new))
    return is_reworded(prompt_of(old), prompt_of(new), _answered(new))
