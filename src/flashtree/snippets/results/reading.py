"""Reads one run of a card's code: the filled-in text, the expected reply and the claims."""

import re
from collections.abc import Iterator

from flashtree.decks.faces import Face, text_of
from flashtree.decks.model import Card, Claim, Snippet, Source
from flashtree.replies.claims import claim_holds
from flashtree.replies.expected import Expected
from flashtree.replies.factory import expected_reply, shuffled
from flashtree.replies.kinds.choices import Choice
from flashtree.replies.values import Value
from flashtree.replies.verdict import Diagnosis
from flashtree.replies.written import written_expectation
from flashtree.snippets.faults import CardFault, UnfitDraw
from flashtree.snippets.process.portable import Opaque
from flashtree.snippets.process.protocol import Result
from flashtree.snippets.program import line_of, placeholders_of
from flashtree.snippets.results.filling import filling_of
from flashtree.snippets.results.values import as_value
from flashtree.snippets.showing import CheckedClaim
from flashtree.text.document import Document
from flashtree.text.templates import Filling, Placeholder, expressions_in

_ONLY_A_NUMBER = re.compile(r"[-+−]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?%?")
_PRINTED = re.compile(r"output(\.r?strip\(\))?")


class Results:
    def __init__(self, card: Card, snippet: Snippet, outcome: Result) -> None:
        self._card = card
        self._snippet = snippet
        self._results = outcome.values
        self.fillings = {found: self._filling(found, line) for found, line in placeholders_of(card)}

    def _filling(self, placeholder: Placeholder, line: int) -> Filling:
        try:
            return filling_of(self._results[placeholder.expression], placeholder.format)
        except (ValueError, TypeError, OverflowError) as error:
            message = f"`{placeholder.expression}` cannot take the format `{placeholder.format}`"
            raise CardFault(line, f"{message}: {error}.") from None

    def _value(self, expression: str) -> Value:
        return as_value(self._results[expression])

    def filled(self, template: str) -> Document:
        return text_of(self._card, template).filled(self.fillings)

    def values(self) -> dict[str, Value]:
        """What the card computes and shows, by expression. Mistakes are not among them."""
        expressions = [
            *([self._snippet.expect.text] if self._snippet.expect else []),
            *(claim.expression for claim in self._snippet.claims),
            *(placeholder.expression for placeholder in self.fillings),
        ]
        return {expression: self._value(expression) for expression in expressions}

    def claims(self) -> Iterator[CheckedClaim]:
        claims, expect, answer = list(self._snippet.claims), self._snippet.expect, self._card.answer
        if expect and isinstance(answer, str) and _ONLY_A_NUMBER.fullmatch(answer.strip()):
            claims.append(Claim(expect.text, answer.strip(), line_of(self._card, "answer")))
        for expression, written, line in claims:
            computed = self._value(expression)
            yield CheckedClaim(expression, written, computed, claim_holds(written, computed), line)

    def expected(self, face: Face, seed: int) -> Expected | None:
        """Raises UnfitDraw if no fair verdict could be given."""
        if self._snippet.expect and face.variant != "reverse":
            expected: Expected | None = self._computed(self._snippet.expect, face, seed)
        else:
            expected = written_expectation(self._card, face, seed, self._mistakes(), self.fillings)
        if expected and (reason := expected.unfairness()):
            raise UnfitDraw(self._line_of_unfairness(reason), f"{reason[0].upper()}{reason[1:]}.")
        return expected

    def _computed(self, expect: Source, face: Face, seed: int) -> Expected:
        result = self._results[expect.text]
        if isinstance(result, Opaque) and result.number is None:
            raise CardFault(
                expect.line,
                f"`{expect.text}` gives {result.text[:80]}, which is not a number, text, yes/no, "
                "a list or a set. If that text is the answer, wrap it in str(...).",
            )
        card, choices = self._card, shuffled(self._choices(), seed)
        right = [self._value(expression) for expression in (expect.text, *card.accept)]
        if _PRINTED.fullmatch(expect.text):  # the line end tells the judge to forgive no typo
            right[0] = f"{right[0]}\n"
        question = face.question.plain + "\n" + self._snippet.code.text * self._snippet.show_code
        return expected_reply(card, right, self._mistakes(), choices, question)

    def _choices(self) -> list[Choice]:
        return [
            Choice(
                self.filled(text).markdown,
                tuple(self._value(p.expression) for p in expressions_in(text)),
            )
            for text in self._card.choices
        ]

    def _mistakes(self) -> list[tuple[Diagnosis, Value]]:
        return [
            (Diagnosis(expression, self.filled(advice).markdown), self._value(expression))
            for expression, advice, _ in self._card.mistakes
        ]

    def _line_of_unfairness(self, reason: str) -> int:
        card = self._card
        named = (mistake.line for mistake in card.mistakes if f"'{mistake.expression}'" in reason)
        key = "choices" if card.choices else "expect" if self._snippet.expect else "answer"
        return next(named, line_of(card, key))
