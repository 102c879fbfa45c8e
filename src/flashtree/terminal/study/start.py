"""Start `flashtree study`. Nothing that draws is loaded until the sandbox is on its way."""

from collections.abc import Sequence
from pathlib import Path

from flashtree.app.notices import NO_CARDS, has_any_card
from flashtree.app.studying import open_study
from flashtree.app.workspace import load_workspace, refuse_blanket_trust
from flashtree.study.queue import Selection
from flashtree.terminal.keyboard import is_interactive

_EVERYTHING_DUE = Selection()


def study(
    decks: Sequence[str],
    selection: Selection = _EVERYTHING_DUE,
    trust: bool = False,
    library: Sequence[Path] | None = None,
) -> None:
    refuse_blanket_trust(trust, decks, library)
    remarks: list[str] = []  # held back for the first page, which would scroll them away
    try:
        with load_workspace(library, remarks.append) as ws:
            if selection.cram:
                from flashtree.app.practice import choose_practice

                decks, selection = choose_practice(ws, decks, selection)
            else:
                ws.sync(ws.select(decks))
            if not has_any_card(ws, selection.tags):
                print(NO_CARDS)
                return
            with open_study(ws, decks, selection, trust, is_interactive()) as sitting:
                from flashtree.terminal.study.loop import play

                while remarks:
                    sitting.notice(remarks.pop(0))
                play(sitting)
    finally:
        from flashtree.terminal.console import warn

        for remark in remarks:
            warn(remark)
