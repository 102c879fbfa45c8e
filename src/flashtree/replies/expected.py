"""What a reply is checked against."""

import re
import unicodedata
from typing import NamedTuple, TypeAlias

from flashtree.decks.model import Card, Precision
from flashtree.replies.folding import unmarked, with_greek_letters

Value: TypeAlias = (
    "bool | int | float | str | list[Value] | frozenset[Value] | dict[Value, Value] | None"
)

SIGNIFICANT_DIGITS = 3

# No leading zero or plus sign: `010` and `+44` are codes, to be matched as typed.
_PLAIN_NUMBER = r"-?(0|[1-9][0-9]{0,99}|(?=\.))(\.[0-9]{1,99})?([eE][-+]?[0-9]{1,2})?"
_THOUSANDS = r"-?[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]+)?"


class KnownMistake(NamedTuple):
    name: str
    value: Value
    advice: str


class Expected(NamedTuple):
    """With `choices`, `value` is the right text, or a frozenset of texts to be picked together."""

    value: Value
    alternatives: tuple[Value, ...] = ()
    precision: Precision = Precision()
    mistakes: tuple[KnownMistake, ...] = ()
    exact: bool = False
    choices: tuple[str, ...] = ()  # in the order shown


def written_answer(card: Card, answer: str | tuple[str, ...]) -> Expected:
    """What a typed or multiple-choice card expects when it has no `expect` to compute."""

    def read(text: str) -> Value:
        if card.choices:
            return text
        return unmarked(text) if card.exact else _number_or_text(unmarked(text))

    value = read(answer) if isinstance(answer, str) else frozenset(map(read, answer))
    alternatives = [read(text) for text in card.accept]
    precision = card.precision
    if isinstance(answer, str) and not (card.exact or card.choices):
        alternatives += _other_forms(answer)
        if isinstance(value, float) and precision == Precision():
            precision = _written_precision(unmarked(answer))
    mistakes = tuple(
        KnownMistake(mistake.expression, read(mistake.expression), mistake.advice)
        for mistake in (() if card.snippet else card.mistakes)
    )
    return Expected(value, tuple(alternatives), precision, mistakes, card.exact, card.choices)


def _number_or_text(text: str) -> Value:
    number = text.replace("−", "-")
    if not re.fullmatch(_PLAIN_NUMBER, number) or not re.match(r"-?\.?[0-9]", number):
        return text
    return int(number) if number.lstrip("-").isdigit() else float(number)


def _written_precision(number: str) -> Precision:
    """An author who writes 3.14159 asks for every one of those digits."""
    digits = number.lstrip("-−0.").replace(".", "")
    if digits.isdigit() and len(digits) > SIGNIFICANT_DIGITS:
        return Precision(decimals=len(number.partition(".")[2]))
    return Precision()


def _other_forms(answer: str) -> list[Value]:
    """Other ways to type an answer that stays text, such as `1,000`, `0,5`, `50%` or `yes`."""
    text = unmarked(answer)
    if re.search(r"[^\W_][⁺⁻]$", text):  # an ion: Ca²⁺ as Ca2+
        return [unicodedata.normalize("NFKC", text)]
    if "$" in answer and re.search(r"[\\_]", answer):
        return [with_greek_letters(text), re.sub(r"_(?=\d)", "", text)]  # H_2O as H2O
    if text.casefold() in ("yes", "no", "true", "false"):
        return [text[0]]
    if re.fullmatch(_THOUSANDS, text):
        return [_number_or_text(text.replace(",", ""))]
    if re.fullmatch(r"0,[0-9]+|-?[0-9]+,[0-9]{1,2}", text):
        return [text.replace(",", ".")]
    if percentage := re.fullmatch(r"(-?[0-9]+(?:\.[0-9]+)?) ?%", text):
        return [percentage[1], float(percentage[1]) / 100]
    return []
