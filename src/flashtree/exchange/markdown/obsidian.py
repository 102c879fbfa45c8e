"""Cards as the Spaced Repetition plugin of Obsidian writes them."""

import json
import re
from collections.abc import Iterator
from functools import partial
from itertools import count
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple

from flashtree.exchange.markdown.card_text import masked, replaced, verbatim
from flashtree.exchange.markdown.schedules import obsidian_schedule
from flashtree.exchange.markdown.sections import HEADING_MARKS, Line, lines_of
from flashtree.exchange.markdown.vault import Note
from flashtree.exchange.model import CLOZE_START, Draft, Fields, check_length
from flashtree.text.cloze import written_blank

_FRONT_MATTER = re.compile(r"(?s)(---|\+\+\+) *\n(?!\s*[QC]:|[^:\n]*::)(?:.*?\n)??\1 *(?=\n|$)")
_TAGS_KEY = re.compile(r"(?im)^tags?:.*(?:\n[ \t-].*)*")
_NAME = r"flashcards((?:/[^\s/#,.;:!?\"'()\[\]{}*]+)*)(?![\w-])"
_LISTED_TAG = re.compile(rf"(?i)(?<![\w/-]){_NAME}")
_TAG = re.compile(rf"(?i)(?<!\S)#{_NAME} ?")
# A card is put aside by wrapping it, schedule and all, in a comment.
_COMMENT = re.compile(r"(?s)<!--(?:<!--SR:[^<>]*-->|(?!<!--).)*?-->")
_CALLOUT = re.compile(r"> \[!sr\|card-metadata\] *\n> *(<!--SR:[^<>]*>)(?: \^[\w-]+)?")
_UNSHOWN = re.compile(r"(?s)%%.*?%%| \^[A-Za-z0-9-]+(?=\n|$)")  # comments and block ids
_CLOZE = re.compile(
    r"==(?!=)(?:(\d{1,3}|[ash]+);;)?(.+?)==(?:\^\[([^\[\]\n]+)\])?(?:\[\^(\d{1,3}|[ash]+)\])?"
)
_PROPERTY = re.compile(r"\s*(?:- )?[\w.-]+::(?: |$)")
_NOT_FOLLOWED = {  # the plugin's settings, with their usual values
    "flashcardTags": ["#flashcards"],
    "convertFoldersToDecks": False,
    "convertBoldTextToClozes": False,
    "convertCurlyBracketsToClozes": False,
    "clozePatterns": ["==[123;;]answer[;;hint]=="],
}


class Marks(NamedTuple):
    one_line: str = "::"
    one_line_reversed: str = ":::"
    several_lines: str = "?"
    several_lines_reversed: str = "??"
    end: str = ""


def marks_of(vault: Path) -> tuple[Marks, list[str]]:
    """The separators set in the plugin, and a remark on each setting that is not followed."""
    try:
        file = vault / ".obsidian/plugins/obsidian-spaced-repetition/data.json"
        settings = dict(json.loads(file.read_bytes())["settings"]) if file.is_file() else {}
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return Marks(), ["The plugin's settings cannot be read, so its usual marks were used."]
    remarks = [
        f"The plugin's setting {key} is not followed, so cards may be missing. "
        "Only notes tagged #flashcards were read, and only ==highlights== as blanks."
        for key, usual in _NOT_FOLLOWED.items()
        if settings.get(key, usual) != usual
    ]
    kinds = "singleLine", "singleLineReversed", "multiline", "multilineReversed"
    keys = [*(f"{kind}CardSeparator" for kind in kinds), "multilineCardEndMarker"]
    marks = (str(settings.get(key) or usual) for key, usual in zip(keys, Marks(), strict=True))
    return Marks(*marks), remarks


class Page:
    """A note's lines, as the plugin sees them."""

    def __init__(self, text: str, marks: Marks) -> None:
        self._marks, self._subdecks = marks, []
        head = _FRONT_MATTER.match(text)
        self._has_front_matter = bool(head)
        if head:
            self._subdecks = _LISTED_TAG.findall(" ".join(_TAGS_KEY.findall(head[0])))
            text = "\n" * head[0].count("\n") + text[head.end() :]
        text = re.sub(r"(?m)^\t+", lambda tabs: "    " * len(tabs[0]), text)
        self.lines = lines_of(_CALLOUT.sub("<!--\n-->\\1", text), _COMMENT)
        self._subdecks += [tag for line in self.lines if (tag := _tag(line)) is not None]
        self.is_tagged = bool(self._subdecks)

    @property
    def is_list_of_cards(self) -> bool:
        """Whether it holds only `::` lines, which are not all properties such as `rating:: 5`."""
        if self._has_front_matter:
            return False
        lines = [each for each in self.lines if each.text.strip("-") and not _heading(each)]
        is_all_cards = all(self.sides(line) and not line.marker for line in lines)
        return is_all_cards and not all(_PROPERTY.match(line.text) for line in lines)

    def sides(self, line: Line) -> tuple[str, str, bool] | None:
        """The sides of `question::answer`, and whether it is asked both ways."""
        text, marks = line.text, self._marks
        for mark in sorted({marks.one_line, marks.one_line_reversed}, key=len, reverse=True):
            if mark in text and not line.is_code and not CLOZE_START.search(text):
                kept = verbatim(text, "code", "maths", "link")
                for found in re.finditer(re.escape(mark), text):
                    if not kept[found.start()]:
                        front = re.sub(r"^\s*[-*] +", "", text[: found.start()])
                        return front, text[found.end() :], mark != marks.one_line
        return None

    def read(self, note: Note) -> set[int]:
        """Add its cards, and return the numbers of the lines that they took."""
        subdeck = self._subdecks[0] if self.is_tagged else ""
        headings: dict[int, str] = {}
        taken: set[int] = set()
        for lines, is_card in self._paragraphs():
            if is_card:
                first = lines[0]
                level, own_tag = _heading(first), _TAG.match(first.text.lstrip())
                above = [text for depth, text in headings.items() if not level or depth < level]
                deck = own_tag[1] if own_tag else subdeck
                note.add(first.number, partial(self._draft, lines, above, deck, note))
                taken.update(range(first.number, lines[-1].number + 1))
            for line in lines:
                if level := _heading(line):
                    headings = {depth: text for depth, text in headings.items() if depth < level}
                    # A heading that is a card would give its answer away.
                    if not (self.sides(line) or _CLOZE.search(line.text)):
                        headings[level] = _shown(line.text[level:])
                if not is_card and (tag := _tag(line)) is not None:
                    subdeck = tag
                if not is_card and schedule_on([line]):
                    note.leave_out(line.number, "it has a schedule, but is no card")
        return taken

    def _paragraphs(self) -> Iterator[tuple[list[Line], bool]]:
        """Each run of lines, and whether it is a card."""
        lines: list[Line] = []
        is_divided = is_cloze = False
        has_hashcards = _is_hashcard(self.lines)
        for line in self.lines:
            text, is_open = line.text.strip(), is_divided or is_cloze
            is_end = not line.is_code and (text == self._marks.end or not (text or is_open))
            is_spoken_for = is_divided or (has_hashcards and line.marker)
            if is_end or (not is_spoken_for and self.sides(line)):
                yield lines, is_divided or (is_cloze and not _is_hashcard(lines))
                yield [line], not is_end
                lines, is_divided, is_cloze = [], False, False
                continue
            is_divided = is_divided or (bool(lines) and self._is_divider(line))
            if not line.is_code and "==" in line.text and _CLOZE.search(masked(text)):
                is_cloze = True
            lines.append(line)
        yield lines, is_divided or (is_cloze and not _is_hashcard(lines))

    def _is_divider(self, line: Line) -> bool:
        marks = self._marks.several_lines, self._marks.several_lines_reversed
        return not line.is_code and line.text.strip() in marks

    def _draft(self, lines: list[Line], above: list[str], subdeck: str, note: Note) -> Draft:
        check_length(sum(len(line.text) for line in lines))
        texts, doubts = [line.text for line in lines], []
        sides = self.sides(lines[0]) if len(lines) == 1 else None
        if at := next((at for at, line in enumerate(lines) if at and self._is_divider(line)), 0):
            reverse = texts[at].strip() != self._marks.several_lines
            sides = "\n".join(texts[:at]), "\n".join(texts[at + 1 :]), reverse
            if any(map(self.sides, lines)):
                doubts.append("a line of it may be a card of its own")
        fields: Fields
        if sides:
            front = _shown(sides[0])
            question = note.in_context(front, above) if front and self.is_tagged else front
            fields = {"question": question, "answer": _shown(sides[1]), "reverse": sides[2]}
        else:
            fields = {"cloze": note.in_context(_cloze(_shown("\n".join(texts)), doubts), above)}
        draft = Draft("", fields, tuple(subdeck.split("/")[1:]), doubts=doubts)
        return obsidian_schedule(draft, comment) if (comment := schedule_on(lines)) else draft


def _tag(line: Line) -> str | None:
    """What follows `#flashcards`, if the line has that tag."""
    found = not line.is_code and _TAG.search(line.text) and _TAG.search(masked(line.text.lstrip()))
    return found[1] if found else None


def _heading(line: Line) -> int:
    found = HEADING_MARKS.match(line.text)
    return len(found[1]) if found and not line.is_code else 0


def _is_hashcard(lines: list[Line]) -> bool:
    return any(line.marker in ("A", "C") for line in lines)


def schedule_on(lines: list[Line]) -> str:
    comments = (each for line in lines for each in line.comments)
    return next((each for each in comments if each.startswith("<!--SR:")), "")


def _shown(text: str) -> str:
    text = replaced(_TAG, lambda _: "", dedent(text))
    return replaced(_UNSHOWN, lambda: "", text).strip()


def _cloze(text: str, doubts: list[str]) -> str:
    """Blanks are asked in turn, unless they have numbers, or letters that say on which cards."""
    is_numbered = any(found[1] or found[4] for found in _CLOZE.finditer(masked(text)))
    turns = count(1)

    def blank(before: str, inside: str, footnote: str, after: str) -> str:
        words, _, hint = inside.partition(";;")
        order = (before or after) if is_numbered else str(next(turns))
        numbers = [at for at, letter in enumerate(order, 1) if letter == "a"]
        if order.isdigit():
            numbers = [int(order)]
        elif "h" in order:
            doubts.append("it shows blanks that its source hides while another is asked")
        return written_blank(numbers, words.strip(), hint or footnote) if numbers else words

    return replaced(_CLOZE, blank, text)
