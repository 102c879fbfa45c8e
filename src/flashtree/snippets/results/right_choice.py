"""Which of a card's choices a computed value stands for."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from flashtree.replies.choices import as_read
from flashtree.replies.claims import claim_holds
from flashtree.replies.expected import Value
from flashtree.snippets.faults import UnfitDraw
from flashtree.snippets.results.values import as_text, same


class Choice(NamedTuple):
    text: str
    computed: tuple[Value, ...]  # the values filled into it


def right_choice(choices: Sequence[Choice], value: Value, line: int) -> Value:
    """The text of the choice that `value` means, or a set of texts if it names several."""
    matches = matching_choices(choices, value)
    if len(set(matches)) == 1:
        return matches[0]
    if not matches and value and isinstance(value, list | frozenset):
        return frozenset(right_choice(choices, item, line) for item in value)
    listed = ", ".join(as_read(choice.text) for choice in choices)
    count = "more than one" if matches else "none"
    raise UnfitDraw(line, f"The answer {as_text(value)} matches {count} of the choices: {listed}.")


def matching_choices(choices: Sequence[Choice], value: Value) -> list[str]:
    """The choices that pass the strictest test that any of them passes."""
    text = as_text(value)
    tests: list[Callable[[Choice], bool]] = [
        lambda choice: as_read(choice.text) == text,
        lambda choice: len(choice.computed) == 1 and same(choice.computed[0], value),
        lambda choice: as_read(choice.text).casefold() == text.casefold(),
        lambda choice: claim_holds(as_read(choice.text), value),
    ]
    for test in tests:
        if matches := [choice.text for choice in choices if test(choice)]:
            return matches
    return []
