"""Comparing a reply with one value, of any kind."""

from collections.abc import Sequence
from typing import NamedTuple

from flashtree.decks.model import Precision
from flashtree.replies.calculator import calculate
from flashtree.replies.display import in_order, typed_form
from flashtree.replies.expected import Value
from flashtree.replies.folding import folded
from flashtree.replies.items import split_items
from flashtree.replies.precision import compare_numbers
from flashtree.replies.text import compare_text
from flashtree.replies.verdict import RIGHT, WRONG, Match, Outcome, UnreadableReply

TRUTHS = {
    **dict.fromkeys(("yes", "y", "true", "t"), True),
    **dict.fromkeys(("no", "n", "false", "f"), False),
}
_NO_ITEMS = ("none", "nothing", "empty", "set()", "∅")


class Comparer(NamedTuple):
    precision: Precision
    exact: bool

    def compare(self, reply: str, value: Value) -> Match:
        """Raises UnreadableReply if the reply is not the kind of thing that `value` is."""
        if isinstance(value, bool):
            return _compare_truth(reply, value)
        if isinstance(value, int | float):
            return self._number(reply, value)
        if value is None or isinstance(value, str):
            return compare_text(reply, str(value), exact=self.exact)
        if reply == typed_form(value, self.precision):
            return RIGHT  # even where the items' own punctuation defeats splitting
        if isinstance(value, dict):
            return self._any_order(reply, [{key: item} for key, item in value.items()])
        if isinstance(value, frozenset):
            return self._any_order(reply, in_order(value))
        return self._in_order(reply, value)

    def attempt(self, reply: str, value: Value) -> Match:
        """Like `compare`, but a reply of another kind is simply not this value."""
        try:
            return self.compare(reply, value)
        except UnreadableReply:
            return WRONG

    def _number(self, reply: str, value: float) -> Match:
        number = calculate(reply)
        outcome = compare_numbers(number, value, self.precision)
        if outcome is Outcome.WRONG and reply.endswith("%") and abs(value) > 1:
            # The card counts in per cent, and the reply names the unit.
            number = calculate(reply[:-1])
            outcome = compare_numbers(number, value, self.precision)
        if outcome is not Outcome.CLOSE:
            return Match(outcome)
        direction = "high" if number > value else "low"
        return WRONG if self.exact else Match(outcome, f"{abs(number - value):.2g} too {direction}")

    def _items(self, reply: str, values: Sequence[Value]) -> list[str]:
        wanted = [typed_form(value, self.precision) for value in values]
        if folded(reply) in _NO_ITEMS and folded(reply) not in map(folded, wanted):
            return []
        return split_items(reply, wanted)

    def _in_order(self, reply: str, values: Sequence[Value]) -> Match:
        items = self._items(reply, values)
        if len(values) == 1 and isinstance(values[0], list) and len(items) > 1:
            return self.compare(reply, values[0])  # one row of a matrix needs no second brackets
        matches = [self.compare(item, value) for item, value in zip(items, values, strict=False)]
        if len(items) != len(values):
            return Match(Outcome.WRONG, f"Items expected: {len(values)}. Given: {len(items)}.")
        wrong = [item for item, m in zip(items, matches, strict=True) if m.outcome is Outcome.WRONG]
        if not wrong:
            return _together(matches)
        if self._any_order(reply, values) == RIGHT:
            return Match(Outcome.WRONG, "The right items, in the wrong order.")
        return Match(Outcome.WRONG, f"Wrong: {', '.join(wrong)}." if len(items) > 1 else "")

    def _any_order(self, reply: str, values: Sequence[Value]) -> Match:
        spare, missed, matches = self._items(reply, values), list(values), []
        if values and all(type(value) in (int, float) for value in values):
            spare.sort(key=calculate)  # pairs neighbours off, and refuses what is no number
        for outcome in (Outcome.RIGHT, Outcome.CLOSE):
            for value in list(missed):
                for item in spare:
                    if (match := self._member(item, value)).outcome is outcome:
                        spare.remove(item)
                        missed.remove(value)
                        matches.append(match)
                        break
        if missed or spare:
            return shortfall([typed_form(value, self.precision) for value in missed], spare)
        return _together(matches)

    def _member(self, item: str, value: Value) -> Match:
        if not isinstance(value, dict):
            return self.attempt(item, value)
        typed_key, _, typed_entry = item.partition(":" if ":" in item else "=")
        return _together(
            [self.attempt(typed_key.strip(), key) for key in value]
            + [self.attempt(typed_entry.strip(), entry) for entry in value.values()]
        )


def shortfall(missed: Sequence[str], spare: Sequence[str]) -> Match:
    """A wrong reply, with what it lacks and what it has too much of."""
    parts = (("Missed", missed), ("Not in the answer", spare))
    notes = [f"{heading}: {', '.join(items)}." for heading, items in parts if items]
    return Match(Outcome.WRONG, " ".join(notes))


def _compare_truth(reply: str, value: bool) -> Match:
    truth = TRUTHS.get(folded(reply).rstrip(".!"))
    if truth is None:
        raise UnreadableReply("Type yes or no.")
    return RIGHT if truth == value else WRONG


def _together(matches: Sequence[Match]) -> Match:
    if any(match.outcome is Outcome.WRONG for match in matches):
        return WRONG
    notes = [match.note for match in matches if match.outcome is Outcome.CLOSE]
    return Match(Outcome.CLOSE, ", ".join(notes)) if notes else RIGHT
