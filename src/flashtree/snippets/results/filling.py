"""Fills a card's Markdown with values, so that each value reads as the text that it is."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from flashtree.text.templates import Placeholder, fill

# While the context is worked out, a value is a number between two noncharacters.
_SLOT = re.compile("\ufdd0(?P<slot>\\d+)\ufdd1")
_CONTEXTS = re.compile(
    r"^(?P<indent>[ ]*)(?P<fence>`{3,}|~{3,})(?P<block>[^`\n]*\n.*?)(?:^[ ]*(?P=fence)|\Z)"
    r"|\\[`$\\]"
    r"|(?<!`)(?P<ticks>`+)(?!`)(?P<span>.+?)(?<!`)(?P=ticks)(?!`)"
    r"|(?P<maths>\$\$.+?\$\$|\$(?!\s)[^$]+?(?<!\s)\$(?!\d))"
    rf"|{_SLOT.pattern}",
    re.DOTALL | re.MULTILINE,
)
# Only what would take effect counts, so that `[1, 2]` and `max_depth` stay ordinary text.
_INLINE_MARKUP = re.compile(
    r"[\\`$]|(?<! )\*|\*(?! )|(?<![^\W_])_|_(?![^\W_])|~~|<[/!?\w]|&#?\w+;|\][(:]|  "
)
_BLOCK_MARKUP = re.compile(r"(\d+[.)]|[-+])( |$)|[#>| \t]|[-=:| ]+$")


def fill_markdown(text: str, values: Mapping[Placeholder, str]) -> str:
    if "{{" not in text or not values:
        return text
    slots = {placeholder: f"\ufdd0{number}\ufdd1" for number, placeholder in enumerate(values)}
    return _CONTEXTS.sub(
        _Filler(list(values.values())).fill, fill(text.replace("\ufdd0", ""), slots)
    )


class _Filler(NamedTuple):
    values: list[str]

    def fill(self, found: re.Match[str]) -> str:
        if found["slot"]:
            return _as_prose(self.values[int(found["slot"])], found)
        if not _SLOT.search(found[0]):
            return found[0]
        if found["block"]:
            block = self._inserted(found["block"], "\n", "\n" + found["indent"])
            return _fenced(block, found["indent"])
        if found["span"]:
            return _as_code(self._inserted(found["span"], "\n", " "))
        return self._inserted(found["maths"], r"[%$#&{}]", r"\\\g<0>")

    def _inserted(self, template: str, pattern: str, fixed: str) -> str:
        return _SLOT.sub(lambda slot: re.sub(pattern, fixed, self.values[int(slot[1])]), template)


def _as_prose(value: str, slot: re.Match[str]) -> str:
    """A value that Markdown would alter is set as code, which the judge reads as plain text too."""
    before = slot.string[: slot.start()].rpartition("\n")[2]
    after = slot.string[slot.end() :].partition("\n")[0]
    if before.lstrip().startswith("|"):  # a table's row
        return _as_line(value.replace("\n", " "), starts_line=False).replace("|", "\\|")
    if "\n" in value and not (before + after).strip():
        return _fenced(f"text\n{value}".replace("\n", "\n" + before) + "\n", before).lstrip()
    first, *others = value.split("\n")
    lines = [_as_line(first, not before.strip(" >-*")), *(_as_line(line, True) for line in others)]
    return "  \n".join(lines)


def _as_line(text: str, starts_line: bool) -> str:
    has_markup = _INLINE_MARKUP.search(text) or (starts_line and _BLOCK_MARKUP.match(text))
    return _as_code(text) if has_markup else text


def _as_code(text: str) -> str:
    padding = " " if "`" in (text[:1], text[-1:]) else ""
    return f"{backticks_for(text, 1)}{padding}{text}{padding}{backticks_for(text, 1)}"


def _fenced(block: str, indent: str) -> str:
    fence, line_end = indent + backticks_for(block, 3), "" if block.endswith("\n") else "\n"
    return f"{fence}{block}{line_end}{fence}"


def backticks_for(text: str, fewest: int) -> str:
    """A run of backticks that nothing in the text can close."""
    return "`" * max([fewest, *(len(run) + 1 for run in re.findall("`+", text))])
