"""Why a card cannot be shown."""

from flashtree.errors import FlashtreeError


class CardFault(FlashtreeError):
    """Something is wrong with the card, through no fault of the learner's."""

    def __init__(self, line: int, message: str, output: str = "") -> None:
        super().__init__(line, message, output)
        self.line = line
        self.message = message
        self.output = output  # what the snippet had printed

    def __str__(self) -> str:
        return self.message


class NeedsConsent(CardFault):
    """The card needs full Python, and the user has not allowed its code."""


class UnfitDraw(CardFault):
    """The code ran, but its values make no fair question. Other random numbers might."""
