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


class CardWarning(CardFault):
    """The card can be asked, but its author should know."""


class Stopped(CardFault):
    """The code met a limit of the place where it ran, and might get further in full Python.

    The cause is `denied` (the subject is what it tried), `module` (the missing one), `cap`, or
    `unconfined` on a system that has no sandbox.
    """

    def __init__(
        self, line: int, cause: str, subject: str = "", message: str = "", output: str = ""
    ) -> None:
        super().__init__(line, message, output)
        self.cause = cause
        self.subject = subject


class WorkerLost(CardFault):
    """The code ended its process, or garbled what the process sent back."""


class NeedsConsent(CardFault):
    """The card needs full Python, and the user has not allowed its code."""

    def __init__(self, line: int, reason: str) -> None:
        super().__init__(
            line,
            f"This card needs full Python, because {reason}. "
            "Read and allow its code with `flashtree trust`, or pass --trust for one run.",
        )
        self.reason = reason


class UnfitDraw(CardFault):
    """The code ran, but its values make no fair question. Other random numbers might."""
