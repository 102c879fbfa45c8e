"""Word cards: the alternatives in an answer, and reversed cards that share a prompt."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, islice, product

from flashtree.decks.model import Card

_BRACKETED = r"[(（]([^()（）]*)[)）]"
_SEPARATOR = r"(?<!\d),|,(?!\d)|[;，；、]| / "  # the comma in 1,000 parts nothing
_MOST_SPELLINGS = 64
_MOST_SYNONYMS = 12


def alternatives_in(text: str) -> list[str]:
    """`big, (very) large` has `big` and `(very) large`."""
    masked = re.sub(_BRACKETED, lambda found: "_" * len(found[0]), text)
    cuts = [0, *chain.from_iterable(cut.span() for cut in re.finditer(_SEPARATOR, masked))]
    pieces = zip(cuts[::2], [*cuts[1::2], len(text)], strict=True)
    return [text[start:end].strip() for start, end in pieces if text[start:end].strip()]


def spellings_of(alternative: str) -> Iterator[str]:
    """`(to) run` may be typed as it is, as `to run`, or as `run`."""
    yield alternative
    pieces = re.split(_BRACKETED, alternative)  # every second one stood in brackets
    options = [("", piece) if place % 2 else (piece,) for place, piece in enumerate(pieces)]
    for chosen in chain(islice(product(*options), _MOST_SPELLINGS), [pieces]):
        if spelling := " ".join("".join(chosen).split()):
            yield spelling


def with_synonyms(cards: Sequence[Card]) -> Sequence[Card]:
    """Tell each typed, reversed card which other questions have its answer."""
    if not any(card.reverse and card.typed for card in cards):
        return cards
    questions = defaultdict(list)
    for card in cards:
        for meaning in _meanings(card):
            questions[meaning].append(card.question)

    def told(card: Card) -> Card:
        sharing = chain.from_iterable(questions[meaning] for meaning in _meanings(card))
        others = (question for question in sharing if question != card.question)
        synonyms = tuple(dict.fromkeys(islice(others, _MOST_SYNONYMS)))
        return card._replace(synonyms=synonyms) if synonyms else card

    return [told(card) if card.reverse and card.typed else card for card in cards]


def _meanings(card: Card) -> list[str]:
    if card.snippet or not isinstance(card.answer, str):
        return []
    answer = card.answer.strip().lower()
    return alternatives_in(answer) if card.vocabulary else [answer]
