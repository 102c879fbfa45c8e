"""The tree as the screen words it, without style or layout."""

from collections.abc import Iterable, Iterator

from flashtree.text.nodes import (
    Block,
    CodeBlock,
    Divider,
    Heading,
    Inline,
    Link,
    Maths,
    Paragraph,
    Picture,
    Sound,
    Style,
    Table,
    Text,
)


def plain_text(blocks: Iterable[Block], between_rows: str = "\n") -> str:
    return "\n".join(_block(block, between_rows) for block in blocks)


def plain_inlines(nodes: Iterable[Inline]) -> str:
    return "".join(run.text for node in nodes for run in runs_of(node))


def runs_of(node: Inline) -> Iterator[Text]:
    """A node in words. A link's target is always in sight."""
    match node:
        case Text():
            yield node
        case Maths(latex, _, style):
            from flashtree.text.maths.formula import inline_formula

            yield Text(inline_formula(latex) or node.written, style)
        case Picture(label, target):
            yield Text("[image: " if label else "[image")
            yield from (run for each in label for run in runs_of(each))
            yield Text(f"] ({target})" if target else "]")
        case Link(label, target) | Sound(label, target):
            if plain_inlines(label) in ("", target):
                yield Text(target, Style.LINK)
                return
            runs = (run for each in label for run in runs_of(each))
            yield from (Text(text, style | Style.LINK) for text, style in runs)
            yield Text(f" ({target})")


def _block(block: Block, between_rows: str) -> str:
    match block:
        case Paragraph(content, indent, marker):
            return " " * indent + (marker and marker + " ") + plain_inlines(content)
        case Heading(content):
            return plain_inlines(content)
        case Divider(text) | CodeBlock(text):
            return text
        case Table(rows):
            return between_rows.join(" | ".join(map(plain_inlines, row)) for row in rows)
