"""Explain a YAML syntax error by what the author typed, not by what the parser expected."""

import re

import yaml

from flashtree.decks.yaml import pitfalls
from flashtree.decks.yaml.composer import LOADER
from flashtree.decks.yaml.keys import CARD_KEYS, DECK_KEYS
from flashtree.decks.yaml.nodes import Pitfall
from flashtree.wording import shortened

# libyaml's reader refuses these before it knows the line.
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffe\uffff]")
_ENTRY = re.compile(r"(?P<lead> *(?:- +)?)(?:(?P<key>[^\s'\"{\[#].*?):(?: +|$))?(?P<value>.*)")
_CLOSED_QUOTE = re.compile(r"""'(?:[^']|'')*+'|"(?:[^"\\]|\\.)*+\"""")
_OPENERS = {
    "`": "YAML does not let plain text start with a backtick.",
    "{": "YAML reads text that starts with `{` as a map.",
    "[": "YAML reads text that starts with `[` as a list, and this is not a valid one.",
    "*": "YAML reads text that starts with `*` as an alias.",
    "&": "YAML reads text that starts with `&` as an anchor.",
    "!": "YAML reads text that starts with `!` as a tag.",
    "|": "YAML reads a leading `|` as the start of a block of text on the lines below.",
    ">": "YAML reads a leading `>` as the start of a block of text on the lines below.",
} | {start: f"YAML does not let plain text start with `{start}`." for start in "@%,]}"}


def explain(error: yaml.YAMLError, text: str, first_line: int) -> Pitfall:
    """Name the line, cause and fix of the error that parsing `text` raised."""
    return _diagnosis(error, text, first_line)._replace(syntax=True)


def explain_stray(text: str, line: int) -> Pitfall:
    """Explain a line that stands where a key should."""
    cause = _stray_characters(text) or _bad_layout(text)
    return Pitfall(line, cause, syntax=True)


def _diagnosis(error: yaml.YAMLError, text: str, first_line: int) -> Pitfall:
    if forbidden := _FORBIDDEN.search(text):
        message = f"This line holds the control character U+{ord(forbidden[0]):04X}. Delete it."
        return Pitfall(first_line + text.count("\n", 0, forbidden.start()), message)
    lines = text.rstrip().split("\n")
    problem = str(getattr(error, "problem", error))
    found = (getattr(error, name, None) for name in ("context_mark", "problem_mark"))
    marks = [mark for mark in found if mark]
    rows = [min(mark.line, len(lines) - 1) for mark in marks] or [0]
    if "escape" in problem or "hexdecimal" in problem:
        start = text.rfind("\\", 0, marks[-1].index + 1)
        command = re.compile(r"\\.?[A-Za-z]*").search(text, start)
        return pitfalls.backslash(command[0] if command else "\\", first_line + rows[-1])
    # An unclosed bracket or quote is noticed late; anything else, on its own line.
    context = str(getattr(error, "context", ""))
    if "block" in context and "scalar" not in context:
        rows.reverse()
    for row in rows:
        if cause := _stray_characters(lines[row]) or _bad_value(lines[row]):
            return Pitfall(first_line + row, cause)
    row = rows[0] if "simple key" in context or "flow" in context else max(rows)
    return Pitfall(first_line + row, _bad_layout(lines[row]))


def _stray_characters(line: str) -> str | None:
    if line.startswith(("<<<<<<<", "=======", ">>>>>>>")):
        return "This is a merge conflict's marker. Keep one version and delete the markers."
    if line.startswith("```"):
        return "This is a Markdown fence, which is no part of YAML. Delete the line."
    if line.lstrip().startswith(("//", "/*", "<!--")):
        return "A comment in YAML starts with `#`."
    if message := pitfalls.odd_colon(line):
        return message
    indent = line[: len(line) - len(line.lstrip().removeprefix("-").lstrip())]
    if "\t" in indent:
        return "This line is indented with a tab, which YAML forbids. Use spaces."
    if odd := re.search(r"[^ -]", indent):
        return (
            f"This line is indented with the special space U+{ord(odd[0]):04X}. Use plain spaces."
        )
    return None


def _bad_value(line: str) -> str | None:
    entry = _ENTRY.match(line)
    assert entry  # every part is optional
    key, value = entry["key"], entry["value"].rstrip()
    if not value or not (key or entry["lead"].strip()) or _parses(line):
        return None
    if value.startswith("```"):
        return "A block of code needs a `|` after the key's colon. Indent it on the lines below."
    if key in ("tags", "choices", "accept") and value[0] == "[" and "]" not in value:
        return "This list never closes. End it with `]`."
    if value[0] in "'\"":
        if not _CLOSED_QUOTE.match(value):
            return (
                "The quote that opens this text never closes. Close it or, if it is part of the "
                "text, write the text as a `|` block."
            )
        cause = "Text goes on after the closing quote."
    elif value[0] in _OPENERS:
        cause = _OPENERS[value[0]]
    elif re.match(r"[-?:]( |$)", value):
        cause = f"YAML does not let plain text start with `{value[0]}` and a space."
    else:
        cause = "YAML reads a colon before a space, or at the end of a line, as the end of a key."
    if len(value) > 80:
        return f"{cause} Put the whole text in single quotes, or write it as a `|` block."
    if value[0] == value[-1] == "'":
        value = value[1:-1]
    fixed = (f"{key}: '" if key else "- '") + value.replace("'", "''") + "'"
    return f"{cause} Put the whole text in single quotes: {fixed}"


def _parses(line: str) -> bool:
    try:
        for _ in yaml.parse(line[:1000], LOADER):
            pass
    except yaml.YAMLError:
        return False
    return True


def _bad_layout(line: str) -> str:
    words = line.strip()
    name = re.match(r"-? *(\w*)(.?)(.?)", words)
    if name and name[1].casefold() in CARD_KEYS | DECK_KEYS:
        if name[2] != ":" or name[3].strip():
            return (
                f"A key needs a colon and a space after it. Write `{name[1]}: ` and then the text."
            )
        if re.match(r"-\w", words):
            return f"A card starts with a dash and a space. Write `- {name[1]}:`."
        if name[1].casefold() not in CARD_KEYS:
            return f"`{name[1]}` is out of place. A deck's own keys start at the margin."
        return (
            f"`{name[1]}` does not line up with the keys around it. Indent a card's keys equally, "
            "and start each card with `- `, in line with the other cards."
        )
    return (
        f"YAML cannot place `{shortened(words)}`. Check its indentation; for "
        "text of several lines, put `|` after the key's colon and indent every line below it."
    )
