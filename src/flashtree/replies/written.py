"""What a card expects where its answer is written out, and not computed."""

import re
import unicodedata
from collections.abc import Sequence

from flashtree.decks.faces import Face
from flashtree.decks.model import Card, Precision
from flashtree.replies.expected import Expected
from flashtree.replies.factory import expected_reply, shuffled
from flashtree.replies.kinds.choices import Choice
from flashtree.replies.maths.precision import SIGNIFICANT_DIGITS
from flashtree.replies.values import Value
from flashtree.replies.verdict import Diagnosis
from flashtree.replies.words.folding import unmarked, with_greek_letters

# No leading zero or plus sign: `010` and `+44` are codes, to be matched as typed.
_PLAIN_NUMBER = r"-?(0|[1-9][0-9]{0,99}|(?=\.))(\.[0-9]{1,99})?([eE][-+]?[0-9]{1,2})?"
_THOUSANDS = r"-?[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]+)?"


def written_expectation(
    card: Card, face: Face, seed: int, mistakes: Sequence[tuple[Diagnosis, Value]] = ()
) -> Expected | None:
    """None if the learner grades the card. `mistakes` are those that the card's code computed."""
    if face.variant == "reverse":  # the alternatives and choices belong to the other side
        card, mistakes = card._replace(accept=(), choices=(), mistakes=()), ()
    if not (card.typed or card.choices):
        return None

    def read(text: str) -> Value:
        if card.choices:
            return text
        return unmarked(text) if card.exact else _number_or_text(unmarked(text))

    answer = face.answer if face.variant else card.answer
    value = read(answer) if isinstance(answer, str) else frozenset(map(read, answer))
    answers = [value, *map(read, card.accept)]
    if isinstance(answer, str) and not (card.exact or card.choices):
        answers += _other_forms(answer)
        if isinstance(value, float) and card.precision == Precision():
            card = card._replace(precision=_written_precision(unmarked(answer)))
    if not card.snippet:
        mistakes = [(Diagnosis(text, advice), read(text)) for text, advice, _ in card.mistakes]
    choices = shuffled(map(Choice, card.choices), seed)
    return expected_reply(card, answers, mistakes, choices, unmarked(face.question))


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
