"""Counts, waits and dates in words."""

from datetime import date


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def short_wait(days: int) -> str:
    return f"{days}d"


def when(day: date, today: date) -> str:
    days = (day - today).days
    if days < 0:
        return f"{counted(-days, 'day')} ago"
    return ("today", "tomorrow")[days] if days < 2 else f"in {days} days"
