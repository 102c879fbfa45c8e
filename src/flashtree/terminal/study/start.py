"""Start `flashtree study`. Nothing that draws is loaded until the sandbox is on its way."""

import sys
from collections.abc import Sequence
from pathlib import Path

from flashtree.app.notices import NO_CARDS, has_any_card
from flashtree.app.sitting import Sitting, open_sitting
from flashtree.app.workspace import load_workspace, refuse_blanket_trust
from flashtree.store.cards import count_suggestions
from flashtree.study.queue import Selection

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
            if count_suggestions(ws.progress) and sys.stdin.isatty():
                from flashtree.terminal.suggestions import ask_about_suggestions

                ask_about_suggestions(ws)
            with open_sitting(ws, decks, selection, trust) as sitting:
                _play(sitting, remarks)
    finally:
        from flashtree.terminal.console import warn

        for remark in remarks:
            warn(remark)


def _play(sitting: Sitting, remarks: list[str]) -> None:
    from flashtree.terminal.keyboard import open_keyboard
    from flashtree.terminal.study.loop import StudyLoop
    from flashtree.terminal.study.screen import Screen

    screen = Screen()
    sitting.ws.tell = screen.notice
    while remarks:
        screen.notice(remarks.pop(0))
    with open_keyboard(screen) as keyboard:
        StudyLoop(sitting, screen, keyboard).run()
