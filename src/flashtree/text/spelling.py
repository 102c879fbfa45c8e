"""How code and links are written in Markdown, whatever they hold."""

import re

_ENDS_A_LINK = re.compile(r"[\x00-\x1f\x7f\s%()<>\\$`*\[\]]")


def code_span(code: str) -> str:
    is_padded = "`" in (code[:1], code[-1:]) or (code[:1] == code[-1:] == " " and code.strip())
    ticks, padding = _backticks(code, 1), " " if is_padded else ""
    return f"{ticks}{padding}{code}{padding}{ticks}"


def fenced(code: str, language: str = "") -> str:
    fence = _backticks(code, 3)
    return f"{fence}{language}\n{code}\n{fence}"


def literal(text: str, starts_line: bool = False) -> str:
    """A line as it is, or as code if Markdown could read markup in it."""
    # Only what could take effect counts, so that `[1, 2]` and `max_depth` stay ordinary text.
    inline = r"[\\`$|]|(?<! )\*|\*(?! )|(?<![^\W_])_|_(?![^\W_])|\]\(|  |::"
    block = r"(\d+[.)]|[-+]) |[#>~ ]|---"
    has_markup = re.search(inline, text) or (starts_line and re.match(block, text))
    return code_span(text) if has_markup else text


def link_target(path: str) -> str:
    """Escape only what would end a link, so that names stay readable."""
    return _ENDS_A_LINK.sub(lambda found: "%" + found[0].encode().hex("%").upper(), path)


def _backticks(text: str, fewest: int) -> str:
    """A run of backticks that nothing in the text can close."""
    return "`" * max([fewest, *(len(run) + 1 for run in re.findall("`+", text))])
