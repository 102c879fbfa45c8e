"""Turn libyaml's events into nodes.

PyYAML's own loaders convert scalars, forget lines and drop repeated keys, and are far slower.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from sys import intern
from typing import Any

import yaml
from yaml import MarkedYAMLError, events

from flashtree.decks.yaml import pitfalls
from flashtree.decks.yaml.nodes import Mapping, Node, Pair, Scalar, Sequence, children

# Without libyaml, PyYAML's own parser gives the same events, about ten times slower.
LOADER: Any = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
MAX_NESTING = 32
MAX_ALIAS_CHARACTERS = 10_000_000
_TOO_DEEP = (
    f"Lists and maps nest more than {MAX_NESTING} deep here, which is the limit. Flatten them."
)

# Looked up once, since the loops below run for every value in the file.
_SCALAR: Any = events.ScalarEvent
_MAPPING_END: Any = events.MappingEndEvent
_SEQUENCE_END: Any = events.SequenceEndEvent


class PastLimit(Exception):
    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


@dataclass(slots=True)
class _Anchor:
    name: str
    node: Node
    extent: tuple[int, int] | None = None  # characters and nesting, measured at the first alias


class Composer:
    """Composes a file, whole or piece by piece. Anchors carry over from one piece to the next."""

    def __init__(self) -> None:
        self._anchors: dict[str, _Anchor] = {}
        self._every_anchor: list[_Anchor] = []
        self._alias_characters = 0

    def documents(self, text: str, first_line: int = 1, depth: int = 0) -> list[Node]:
        """Raises `yaml.YAMLError` for bad syntax, and `PastLimit`."""
        self._text = text + "\n"
        self._first_line = first_line
        self._next_event: Callable[[], Any] = LOADER(self._text).get_event
        documents = []
        try:
            while event := self._next_event():
                if isinstance(event, events.DocumentStartEvent):
                    documents.append(self._node(self._next_event(), depth))
        except MarkedYAMLError as error:
            # libyaml scans ahead, so it can reach its own, higher limit before ours is reached.
            if error.problem_mark and "nesting depth" in str(error.problem):
                raise PastLimit(error.problem_mark.line + first_line, _TOO_DEEP) from error
            raise
        return documents

    def flag_unused_anchors(self) -> None:
        """An anchor that no alias uses was most likely meant as text, such as `&mut self`."""
        for anchor in self._every_anchor:
            if anchor.extent is None and isinstance(anchor.node, Scalar):
                anchor.node.pitfalls += (pitfalls.unused_anchor(anchor.name, anchor.node.line),)

    def _node(self, event: Any, depth: int) -> Node:
        kind = type(event)
        line = event.start_mark.line + self._first_line
        node: Node
        if kind is _SCALAR:
            node = self._scalar(event, line)
        elif kind is events.AliasEvent:
            return self._alias(event.anchor, line, depth)
        elif depth >= MAX_NESTING:
            raise PastLimit(line, _TOO_DEEP)
        elif kind is events.MappingStartEvent:
            node = self._mapping(event, line, depth + 1)
        else:
            node = self._sequence(event, line, depth + 1)
        if event.tag:
            node.pitfalls += pitfalls.in_tag(event.tag, line)
        if event.anchor:
            self._anchors[event.anchor] = anchor = _Anchor(event.anchor, node)
            self._every_anchor.append(anchor)
        return node

    def _scalar(self, event: Any, line: int) -> Scalar:
        style, start, end = event.style, event.start_mark.index, event.end_mark.index
        if not style:
            return Scalar(
                event.value, line, pitfalls.in_plain(event.value, self._text, start, end, line)
            )
        source = self._text[start:end]
        if style in "|>":
            return Scalar(event.value.rstrip("\n"), line + 1, pitfalls.in_block(source, line))
        if "\n" in source and pitfalls.swallows_keys(self._text, start, end):
            raise MarkedYAMLError(problem="a quote is left open", problem_mark=event.start_mark)
        return Scalar(event.value, line, pitfalls.in_quoted(source, line))

    def _mapping(self, start: Any, line: int, depth: int) -> Mapping:
        next_event, text, first_line = self._next_event, self._text, self._first_line
        pairs: list[Pair] = []
        while type(key := next_event()) is not _MAPPING_END:
            simple = type(key) is _SCALAR and not key.anchor
            name = intern(key.value) if simple else _key_text(self._node(key, depth))
            key_line = key.start_mark.line + first_line
            event = next_event()
            # Most values are plain text that ends the key's line, where no pitfall can hide.
            if (
                type(event) is _SCALAR
                and not (event.style or event.anchor or event.tag)
                and (end := event.end_mark).line + first_line == key_line
                and text[end.index] == "\n"
            ):
                pairs.append((name, key_line, Scalar(event.value, key_line)))
            else:
                pairs.append((name, key_line, self._node(event, depth)))
        if start.flow_style:
            return Mapping(pairs, line, flow=text[start.start_mark.index : key.end_mark.index])
        return Mapping(pairs, line)

    def _sequence(self, start: Any, line: int, depth: int) -> Sequence:
        items = []
        while type(event := self._next_event()) is not _SEQUENCE_END:
            items.append(self._node(event, depth))
        if start.flow_style:
            source = self._text[start.start_mark.index : event.end_mark.index]
            return Sequence(items, line, flow=source)
        return Sequence(items, line)

    def _alias(self, name: str, line: int, depth: int) -> Node:
        anchor = self._anchors.get(name)
        if anchor is None:
            return Scalar(f"*{name}", line, (pitfalls.unknown_alias(name, line),))
        anchor.extent = characters, nesting = anchor.extent or _extent(anchor.node)
        self._alias_characters += characters
        if self._alias_characters > MAX_ALIAS_CHARACTERS:
            raise PastLimit(
                line,
                f"The aliases up to here expand to more than {MAX_ALIAS_CHARACTERS:,} characters, "
                "which is the limit. Use fewer of them, or split the deck.",
            )
        if depth + nesting > MAX_NESTING:
            raise PastLimit(line, _TOO_DEEP)
        if isinstance(anchor.node, Sequence):  # a list of cards is emptied as it is read
            return replace(anchor.node, items=anchor.node.items.copy())
        # Code keeps the line on which it is written; a repeated card takes the alias's.
        return replace(anchor.node, line=line) if isinstance(anchor.node, Mapping) else anchor.node


def _key_text(key: Node) -> str:
    """A key such as `[b, a]` is an expression to the author."""
    return key.text if isinstance(key, Scalar) else key.flow


def _extent(node: Node) -> tuple[int, int]:
    """Count a node's characters and levels of nesting, as if its aliases were written out."""
    if isinstance(node, Scalar):
        return len(node.text) + 1, 0
    keys = [key for key, _, _ in node.pairs] if isinstance(node, Mapping) else []
    characters = 1 + sum(map(len, keys))
    nesting = 0
    for child_characters, child_nesting in map(_extent, children(node)):
        characters += child_characters
        nesting = max(nesting, child_nesting)
    return characters, nesting + 1
