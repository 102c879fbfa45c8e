"""What in a text will not show as its author meant."""

from collections.abc import Iterator
from pathlib import Path

from flashtree.text.document import Document
from flashtree.text.maths.inline import inline
from flashtree.text.maths.model import Unsupported
from flashtree.text.maths.parser import parse
from flashtree.text.media import local_file
from flashtree.text.nodes import Maths
from flashtree.wording import shortened


def raw_commands(document: Document) -> list[str]:
    """The LaTeX commands that are shown as their names."""
    return list(dict.fromkeys(name for _, unknown, _ in _formulas(document) for name in unknown))


def raw_formulas(document: Document) -> Iterator[str]:
    """For each formula that is shown as its source, a sentence that says why."""
    for maths, _, reason in _formulas(document):
        if reason:
            yield f"The formula `{shortened(maths.written)}` is shown as its source, as {reason}."


def missing_media(document: Document, folder: Path) -> Iterator[str]:
    for node in document.media:
        if node.target and "://" not in node.target and not local_file(folder, node.target):
            yield node.target


def _formulas(document: Document) -> Iterator[tuple[Maths, tuple[str, ...], str]]:
    for node in document.inlines if "$" in document.source else ():
        if isinstance(node, Maths):
            try:
                formula = parse(node.latex)
                inline(formula.row)
            except Unsupported as reason:
                yield node, (), str(reason)
            else:
                yield node, formula.unknown, ""
