"""Fills a card's Markdown with values, so that each value reads as the text that it is."""

import re
from collections.abc import Mapping

from flashtree.decks.templates import Placeholder, fill

# While the context is worked out, a value is a number between two noncharacters.
_SLOT = re.compile("\ufdd0(\\d+)\ufdd1")
_VERBATIM = re.compile(
    r"(?P<block>^[ ]*(?P<fence>`{3,}|~{3,})[^`\n]*\n.*?(?:^[ ]*(?P=fence)|\Z))"
    r"|\\."
    r"|(?P<span>(?<!`)(?P<ticks>`+)(?!`)(?P<code>.+?)(?<!`)(?P=ticks)(?!`))"
    r"|(?P<maths>\$\$.+?\$\$|\$(?!\s)[^$]+?(?<!\s)\$(?!\d))",
    re.DOTALL | re.MULTILINE,
)
# Only what would take effect is escaped, so that `[1, 2]` and `max_depth` stay as they are.
_INLINE_MARKUP = re.compile(
    r"[\\`$]|(?<! )\*|\*(?! )|(?<![^\W_])_|_(?![^\W_])|~(?=~)|(?<=~)~"
    r"|<(?=[/!?\w])|&(?=#?\w+;)|(?<=\])[(:]"
)
_BLOCK_MARKUP = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[#>|]|[-+](?: |$)|[-=:| ]+$))", re.MULTILINE)


def fill_markdown(text: str, values: Mapping[Placeholder, str]) -> str:
    if "{{" not in text or not values:
        return text
    texts = list(values.values())
    slots = {placeholder: f"\ufdd0{number}\ufdd1" for number, placeholder in enumerate(values)}
    template = fill(text.replace("\ufdd0", ""), slots)
    verbatim = [found for found in _VERBATIM.finditer(template) if found.lastgroup]

    def filled(slot: re.Match[str]) -> str:
        value = texts[int(slot[1])]
        before = template[template.rfind("\n", 0, slot.start()) + 1 : slot.start()]
        around = (found for found in verbatim if found.start() < slot.start() < found.end())
        match next((found.lastgroup for found in around), None):
            case "block":
                return value.replace("\n", "\n" + " " * (len(before) - len(before.lstrip())))
            case "span":
                return value.replace("\n", " ")
            case "maths":
                return re.sub(r"[%$#&{}]", r"\\\g<0>", value)
        return _as_prose(value, before)

    return _SLOT.sub(filled, template)


def _as_prose(value: str, before: str) -> str:
    """Escape a value that follows `before` on its line."""
    value = _INLINE_MARKUP.sub(r"\\\g<0>", value)
    if before.lstrip().startswith("|"):  # a table's row
        return value.replace("|", "\\|").replace("\n", " ")
    first, *others = value.split("\n")
    starts_line = not before.strip(" >-*")
    lines = [_as_line(first) if starts_line else first, *map(_as_line, others)]
    return "  \n".join(lines)


def _as_line(line: str) -> str:
    indent = len(line) - len(line.lstrip(" "))
    return "\N{NO-BREAK SPACE}" * indent + _BLOCK_MARKUP.sub(r"\1\\", line[indent:])
