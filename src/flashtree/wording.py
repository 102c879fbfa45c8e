"""Counts, dates and quotations, as messages give them."""

from datetime import date


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def shortened(text: str, width: int = 40) -> str:
    """Cut the author's text to a length that suits a message."""
    first_line = text[: width + 1].partition("\n")[0]
    return text if text == first_line[:width] else first_line[: width - 1] + "…"


def when(day: date, today: date) -> str:
    days = (day - today).days
    if days < 0:
        return f"{counted(-days, 'day')} ago"
    return ("today", "tomorrow")[days] if days < 2 else f"in {days} days"
