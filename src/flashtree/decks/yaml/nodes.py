"""A YAML document as it was typed: text, lists and maps, each with its line."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from flashtree.decks.model import Problem


class Pitfall(NamedTuple):
    """A place where YAML does not read what the author probably meant."""

    line: int
    message: str
    severity: Literal["error", "warning"] = "error"
    only_in: Literal["prose", "code"] | None = None
    syntax: bool = False  # not valid YAML, so it matters even in a value that is ignored


@dataclass(slots=True)
class Scalar:
    text: str
    line: int
    pitfalls: tuple[Pitfall, ...] = ()


@dataclass(slots=True)
class Sequence:
    items: "list[Node]"
    line: int
    pitfalls: tuple[Pitfall, ...] = ()
    flow: str = ""  # the source text, if it was written in brackets


@dataclass(slots=True)
class Mapping:
    pairs: "list[Pair]"  # repeated keys included
    line: int
    pitfalls: tuple[Pitfall, ...] = ()
    flow: str = ""  # the source text, if it was written in braces


Node: TypeAlias = Scalar | Sequence | Mapping
Pair: TypeAlias = tuple[str, int, Node]
"""A key, the key's line, and its value."""


@dataclass(slots=True)
class Report:
    """What is wrong with one file. A card is left out if reading it raises `errors`."""

    file: str
    problems: list[Problem] = field(default_factory=list)
    errors: int = 0
    ignored_keys: dict[str, list[int]] = field(default_factory=dict)

    def error(self, line: int, message: str) -> None:
        self.problems.append(Problem(self.file, line, message))
        self.errors += 1

    def warning(self, line: int, message: str) -> None:
        self.problems.append(Problem(self.file, line, message, "warning"))

    def pitfalls(self, node: Node, kind: Literal["prose", "code"] | None = None) -> bool:
        """Report the pitfalls that matter in this kind of value. True if any is an error."""
        errors = self.errors
        for pitfall in node.pitfalls:
            if pitfall.only_in in (None, kind):
                (self.error if pitfall.severity == "error" else self.warning)(
                    pitfall.line, pitfall.message
                )
        return self.errors > errors


def children(node: Node) -> list[Node]:
    if isinstance(node, Mapping):
        return [value for _, _, value in node.pairs]
    return node.items if isinstance(node, Sequence) else []


def is_blank(node: Node) -> bool:
    """Whether a node that should be a list or a map was left empty."""
    return (
        isinstance(node, Scalar)
        and node.text in ("", "~", "null")
        and all(pitfall.only_in for pitfall in node.pitfalls)
    )


def merged_maps(value: Node, report: Report) -> Iterator[Mapping]:
    """Yield the maps that a `<<` key names. The first one wins, and the map's own keys over all."""
    for source in value.items if isinstance(value, Sequence) else [value]:
        if isinstance(source, Mapping):
            yield source
        elif not report.pitfalls(source):
            report.error(
                source.line, "`<<` merges maps. Give it an alias of one, as in `<<: *base`."
            )
