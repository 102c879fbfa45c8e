"""Telling a slip of the fingers from a different term."""


def is_typo(typed: str, word: str, *, in_phrase: bool) -> bool:
    return False
