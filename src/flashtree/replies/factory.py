"""Picking the kind of reply that a card expects."""

import random
from collections.abc import Iterable, Sequence

from flashtree.decks.model import Card
from flashtree.replies.expected import Expected, KnownMistake, ReplyRules
from flashtree.replies.kinds.choices import Choice, ChoiceReply
from flashtree.replies.kinds.items import reply_of
from flashtree.replies.values import Value
from flashtree.replies.verdict import Diagnosis


def expected_reply(
    card: Card,
    answers: Sequence[Value],
    mistakes: Iterable[tuple[Diagnosis, Value]] = (),
    choices: Sequence[Choice] = (),
    question: str = "",
) -> Expected:
    """`answers` holds the right value, then the others that are accepted."""
    rules = ReplyRules(
        precision=card.precision,
        exact=card.exact,
        vocabulary=card.vocabulary,
        calculator=card.calculator,
        variables=card.variables,
        constant=card.constant,
        form=card.form,
        unit=card.unit,
        question=question,
    )

    def kind(value: Value) -> Expected:
        if choices:
            return ChoiceReply(value, rules, choices)
        return reply_of(value, rules)

    expected = kind(answers[0])
    expected.alternatives = tuple(map(kind, answers[1:]))
    expected.mistakes = tuple(KnownMistake(diagnosis, kind(value)) for diagnosis, value in mistakes)
    return expected


def in_shown_order(card: Card, choices: Iterable[Choice], seed: int) -> list[Choice]:
    order = list(choices)
    if card.shuffle:
        # With the bare seed, the order would follow the code's own draws and give the answer away.
        random.Random(f"choices {seed}").shuffle(order)
    return order
