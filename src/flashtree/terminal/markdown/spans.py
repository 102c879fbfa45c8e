"""Markup inside a paragraph: code, maths, links, emphasis and escapes."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from rich.text import Text

from flashtree.terminal.markdown.emphasis import Mark, pair_marks


class Piece(NamedTuple):
    """A stretch of the source in which no other markup is read."""

    kind: str  # the name of its group in _PIECE
    start: int
    end: int
    content: str


# Pandoc's rule: no space inside either dollar sign, and no digit after the second.
_PIECE = re.compile(
    r"""
      (?P<escape>\\[*_`$] | ^\\[-+#>=] | \\~\\~ | (?<=\])\\\()
    | (?P<code>`+)
    | \$\$(?P<display>(?:[^$`\\]|\\.)++)\$\$
    | \$(?!\s)(?P<maths>(?:[^$`\\]|\\.)++)(?<!\s)\$(?!\d)
    | (?P<url>\bhttps?://[^\s`]*[^\s`*_.,;:!?)])
    | (?P<link> (?:!|(?<![A-Za-z0-9_\])])) \[ [^\[\]]*+ \]
                \( (?: <[^<>\n]*+> | (?:[^\s()]|\([^\s()]*+\))++ ) (?:\ "[^"\n]{0,200}")? \) )
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_DOLLARS_OF_CODE = re.compile(
    r"""
      \$ [^\\$]* [-+*/=:.,;"] \$ [A-Za-z_]        # $HOME/$USER
    | \$ [^\\$]* \$ (?:[{]|[A-Z]{2})              # $A$PATH
    | \$ [({] [^\\$]* \$ [(]                      # $(a)$(b)
    | (?<=[A-Za-z]) \$ (?:[|] | [A-Za-z] [^\\$]* \$ [A-Za-z])   # ^a$|^b$ and df$a+df$b
    """,
    re.VERBOSE,
)
_PATH_OR_PATTERN = re.compile(r"\\[^\W_]|\\[\\.]|^\W?(?:[A-Za-z]:|\.\.?)\\")
_LINK_TARGET = re.compile(r"[/#:]|\.[A-Za-z]\w{1,4}\b(?!\()")
_MARK_OR_TEXT = re.compile(r"(\*+|_+)|[^*_]+")
_WORD_REACH = 80


def pieces(source: str) -> Iterator[Piece]:
    backticks: dict[int, list[int]] = defaultdict(list)
    for run in re.finditer("`+", source):
        backticks[len(run[0])].append(run.start())
    position = 0
    while found := _PIECE.search(source, position):
        kind = found.lastgroup or ""
        piece = Piece(kind, found.start(), found.end(), found[kind])
        if kind == "code":
            piece = _code_span(source, piece, backticks[len(piece.content)])
        elif not _is_meant(source, piece):
            end = piece.end if kind == "escape" else piece.start + 1
            piece = Piece("literal", piece.start, end, source[piece.start : end])
        yield piece
        position = piece.end


def styled(source: str) -> Text:
    """A paragraph's text, with its markup turned into styles and its maths on one line."""
    parts: list[Text | Mark] = []
    position = 0
    for piece in pieces(source):
        parts += _with_marks(source, position, piece.start)
        parts.append(_shown(piece, source[piece.start : piece.end]))
        position = piece.end
    parts += _with_marks(source, position, len(source))
    return pair_marks(parts, source)


def _code_span(source: str, opener: Piece, same_runs: list[int]) -> Piece:
    following = bisect_left(same_runs, opener.end)
    if following == len(same_runs):
        return opener._replace(kind="literal")
    code = source[opener.end : same_runs[following]]
    if code.startswith(" ") and code.endswith(" ") and code.strip():
        code = code[1:-1]
    return Piece("code", opener.start, same_runs[following] + len(opener.content), code)


def _is_meant(source: str, piece: Piece) -> bool:
    """Whether this is markup, and not code that looks like it."""
    match piece.kind:
        case "maths":
            return not _DOLLARS_OF_CODE.match(source, piece.start, piece.end + 2)
        case "escape":  # C:\dir\*.txt, or a whole answer such as \$
            before = re.split(r"\s", source[max(0, piece.start - _WORD_REACH) : piece.start])[-1]
            after = source[piece.start : piece.start + _WORD_REACH].split()[0]
            return source != piece.content and not _PATH_OR_PATTERN.search(before + after)
        case "link":  # [f, g](x)
            target = piece.content.partition("](")[2]
            return piece.content.startswith("!") or bool(_LINK_TARGET.search(target))
    return True


def _with_marks(source: str, start: int, end: int) -> Iterator[Text | Mark]:
    for run in _MARK_OR_TEXT.finditer(source, start, end):
        yield Mark(run.start(), run.end()) if run[1] else Text(run[0])


def _shown(piece: Piece, written: str) -> Text:
    match piece.kind:
        case "escape":
            return Text(piece.content.replace("\\", ""))
        case "code":
            return Text(piece.content, "bold cyan")
        case "link":
            return _link(piece.content)
        case "maths" | "display":
            from flashtree.terminal.maths.formula import inline_formula

            return Text(inline_formula(piece.content) or written)
    return Text(written)


def _link(written: str) -> Text:
    """The target is always in sight, and is never made a hyperlink."""
    label, _, target = written[written.index("[") + 1 : -1].partition("](")
    if target.startswith("<") and target.endswith(">"):
        target = target[1:-1]
    if written.startswith("!"):
        return Text.assemble("[image", ": " if label else "", styled(label), f"] ({target})")
    if label in ("", target):
        return Text(target, "underline")
    text = styled(label)
    text.stylize("underline")
    return text.append(f" ({target})")
