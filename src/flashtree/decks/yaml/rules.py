"""Which keys a card needs, and which go together. `given` holds the values read, by key."""

import re
import unicodedata
from typing import Any

from flashtree.decks.yaml.nodes import Node, Report
from flashtree.errors import suggestion
from flashtree.text.cloze import OPENING, cloze_fault
from flashtree.text.templates import expressions_in
from flashtree.wording import shortened

MAX_CHOICES = 26  # one for each letter
# After a command, a brace, `^` or `_`, doubled braces are LaTeX.
_TIGHT_PLACEHOLDER = re.compile(
    r"(?<![\w}{^])\{\{(?! [^{}]* \}\}) ?([A-Za-z_]\w*(?::[\w.,%]+)?) ?\}\}"
)


def check_content(
    given: dict[str, Any], fields: dict[str, Node], line: int, report: Report
) -> None:
    """A card needs a question and its answer, or a cloze."""
    if given.get("cloze"):
        _check_cloze(given, fields, report)
    elif not given.get("question"):
        fix = "Add `question:` or `cloze:`"
        if "question" not in fields and "answer" in fields:
            fix += "; or, if these keys belong to the card above, replace the `-` with a space"
        report.error(line, f"This card has no question. {fix}.")
    elif given.get("answer"):
        return
    elif OPENING.search(given["question"]):
        report.error(line, "This question has blanks and no answer. Change its key to `cloze`.")
    elif not given.get("expect"):
        at = fields["answer"].line if "answer" in fields else line
        fix = "Give it `answer:` and the text."
        if re.search(r"\n *(answer|back):", given["question"], re.IGNORECASE):
            fix = "Its key is indented into the question's text. Line it up with `question`."
        report.error(at, f"This card has no answer. {fix}")
    elif given.get("reverse"):
        report.error(fields["reverse"].line, "`reverse` needs an `answer` to ask. Add one.")


def check_options(given: dict[str, Any], fields: dict[str, Node], report: Report) -> None:
    has_code = any(given.get(key) for key in ("code", "expect", "claims"))
    if given.get("choices"):
        _check_choices(given, fields, has_code, report)
    if given.get("show_code") and not given.get("code"):
        report.error(fields["show_code"].line, "`show_code` has nothing to show. Add `code:`.")
    if not any(given.get(key) for key in ("typed", "accept", "choices", "expect")):
        for key in ("decimals", "tolerance", "mistakes"):
            if given.get(key) not in (None, ()):
                message = f"`{key}` does nothing on a card that you grade yourself."
                report.warning(fields[key].line, f"{message} Add `typed: true` or `expect:`.")
    for key in ("question", "answer", "cloze", "hint", "notes") if has_code else ():
        if isinstance(text := given.get(key), str) and (tight := _TIGHT_PLACEHOLDER.search(text)):
            message = (
                f"`{tight[0]}` is not filled in. Write `{{{{ {tight[1]} }}}}`, with both spaces."
            )
            report.warning(fields[key].line, message)


def _check_cloze(given: dict[str, Any], fields: dict[str, Node], report: Report) -> None:
    line = fields["cloze"].line
    if fault := cloze_fault(given["cloze"]):
        report.error(line, fault)
    fixes = {
        "question": "If they are two cards, put `- ` before the second.",
        "answer": "The blanks are its answers; put any other text under `notes`.",
    }
    for key in ("question", "answer", "reverse", "choices", "expect"):
        if given.get(key):
            clash = f"`{key}` on line {fields[key].line} does not go with `cloze` on line {line}."
            report.error(max(line, fields[key].line), f"{clash} {fixes.get(key, 'Delete one.')}")


def _check_choices(
    given: dict[str, Any], fields: dict[str, Node], has_code: bool, report: Report
) -> None:
    choices, line = given["choices"], fields["choices"].line
    if not 2 <= len(choices) <= MAX_CHOICES:
        message = f"`choices` needs from 2 to {MAX_CHOICES} items, and has {len(choices)}."
        report.error(line, f"{message} Write them as a list, such as `[gini, entropy]`.")
        return
    readings = [_reading(choice) for choice in choices]
    if twin := next((one for one in readings if readings.count(one) > 1), None):
        report.error(line, f"Two choices read `{shortened(twin)}`. Change or delete one.")
    if given.get("expect"):
        return
    answers = [given["answer"]] if isinstance(given["answer"], str) else given["answer"]
    if has_code and any(map(expressions_in, [*choices, *answers])):
        return  # known only once the code has run
    for answer in answers:
        if _reading(answer).casefold() not in map(str.casefold, readings):
            fix = suggestion(answer, choices) or " Write the right choice's full text."
            message = f"The answer `{shortened(answer)}` is not one of the choices.{fix}"
            report.error(fields["answer"].line, message)


def _reading(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())
