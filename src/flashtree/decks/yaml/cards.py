"""Make a card from the keys of one list item."""

from collections.abc import Callable
from typing import Any, NamedTuple

from flashtree.decks.ids import DerivedIds, slug_of
from flashtree.decks.model import BrokenCard, Card, Precision, Snippet, Source
from flashtree.decks.yaml import values
from flashtree.decks.yaml.keys import CARD_KEYS, NAMING_KEYS, card_key, fields_of
from flashtree.decks.yaml.nodes import Mapping, Node, Report, Scalar, Sequence
from flashtree.decks.yaml.pitfalls import odd_colon
from flashtree.decks.yaml.rules import check_content, check_options
from flashtree.text.cloze import parse_cloze
from flashtree.wording import shortened

_READERS: dict[str, Callable[[str, Node, Report], Any]] = {
    "id": values.card_id,
    "question": values.text,
    "answer": values.answer,
    "cloze": values.text,
    "hint": values.text,
    "notes": values.text,
    "tags": values.tags,
    "reverse": values.flag,
    "meta": values.ignored,
    "typed": values.typed,
    "accept": values.texts,
    "choices": values.texts,
    "decimals": values.decimals,
    "tolerance": values.tolerance,
    "mistakes": values.mistakes,
    "code": values.code,
    "show_code": values.flag,
    "python": values.python,
    "expect": values.expression,
    "claims": values.claims,
}
_READERS_BESIDE_EXPECT = _READERS | {"accept": values.expressions}
_COPIED_KEYS = frozenset(("question", "answer", "cloze", "hint", "notes", "tags", "reverse"))


class Shared(NamedTuple):
    """What a deck's own keys give to each of its cards."""

    tags: tuple[str, ...] = ()
    setup: Source | None = None
    python: str = ""
    code_can_run: bool = True  # False when `setup` or `python` is broken


def read_card(node: Node, shared: Shared, ids: DerivedIds, report: Report) -> Card | None:
    """Return the card, or report why it is left out."""
    if not isinstance(node, Mapping):
        _report_not_a_card(node, report)
        return None
    errors = report.errors
    if node.pitfalls:
        report.pitfalls(node)
    fields = fields_of(node, CARD_KEYS, report)
    readers = _READERS_BESIDE_EXPECT if "expect" in fields else _READERS
    given: dict[str, Any] = {}
    for key, value in fields.items():
        given[key] = readers[key](key, value, report)
    # What a card seems to lack after another fault is usually that same fault.
    if report.errors == errors:
        check_content(given, fields, node.line, report)
    own_id = given.pop("id", "")
    if shared.tags:
        given["tags"] = tuple(dict.fromkeys(shared.tags + given.get("tags", ())))
    if not _COPIED_KEYS.issuperset(given):
        if report.errors == errors:
            check_options(given, fields, report)
        given = _with_options(given, fields, node.line, shared)
    if report.errors > errors or (not shared.code_can_run and given.get("snippet")):
        return None
    name = own_id or ids.unique(slug_of(given.get("question") or parse_cloze(given["cloze"]).text))
    return Card(name, node.line, bool(own_id), **given)


def remains_of(node: Node) -> list[BrokenCard]:
    """Make out the ids and questions in a broken card, which may be several cards run together."""
    if isinstance(node, Scalar):
        return []
    if isinstance(node, Sequence):
        return [broken for item in node.items for broken in remains_of(item)]
    found: list[tuple[int, dict[str, str]]] = [(node.line, {})]
    nested = []
    for typed, line, value in node.pairs:
        key = card_key(typed)
        if key in NAMING_KEYS and isinstance(value, Scalar):
            part = "id" if key == "id" else "question"
            if part in found[-1][1]:
                found.append((line, {}))
            is_garbled = any(
                pitfall.severity == "error" and pitfall.only_in != "code"
                for pitfall in value.pitfalls
            )
            found[-1][1][part] = "" if is_garbled else value.text
        elif key != "meta":
            nested += remains_of(value)
    own = [
        BrokenCard(parts.get("id", ""), parts.get("question", ""), line)
        for line, parts in found
        if parts
    ]
    return own + nested


def _with_options(
    given: dict[str, Any], fields: dict[str, Node], line: int, shared: Shared
) -> dict[str, Any]:
    """Turn the keys about replies and code into the card's fields."""
    card = {
        key: given[key] for key in given.keys() & {*_COPIED_KEYS, "accept", "choices", "mistakes"}
    }
    card["typed"] = bool(given.get("typed") or given.get("accept"))
    card["exact"] = given.get("typed") == "exact"
    card["precision"] = Precision(given.get("decimals"), *(given.get("tolerance") or ()))
    if given.get("code") or given.get("expect") or given.get("claims"):
        card["key_lines"] = {key: value.line for key, value in fields.items()}
        card["snippet"] = Snippet(
            code=given.get("code") or Source("", line),
            setup=shared.setup,
            expect=given.get("expect"),
            claims=given.get("claims", ()),
            full_python=(given.get("python") or shared.python) == "full",
            show_code=given.get("show_code", False),
        )
    return card


def _report_not_a_card(node: Scalar | Sequence, report: Report) -> None:
    if report.pitfalls(node):
        return
    if isinstance(node, Sequence):
        report.error(
            node.line, "This is a list where a card should be. Start a card with one `- `."
        )
        return
    message = odd_colon(node.text) or (
        f"`{shortened(node.text)}` is plain text, not a card. Write `- question: ...` and, "
        "below it, `answer: ...`, each with a space after the colon."
    )
    report.error(node.line, message)
