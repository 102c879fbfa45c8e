"""What a CARD argument names, and which file a DECK argument asks to change."""

from pathlib import Path

from flashtree.app.workspace import Workspace
from flashtree.decks.library import SUFFIXES, DeckFile, typed_path
from flashtree.decks.model import Card, Problem
from flashtree.decks.writing.atomic import write_atomically
from flashtree.errors import FlashtreeError, UsageError, suggestion


class UnreadableCard(FlashtreeError):
    """The card is there, but it or its deck has errors."""

    def __init__(self, errors: list[Problem]) -> None:
        super().__init__("\n".join(map(str, errors)))
        self.errors = errors


def find_card(ws: Workspace, argument: str) -> tuple[DeckFile, Card]:
    """The card that a key names, or an id that only one deck uses."""
    for name in (argument, argument.rpartition(":")[0]):  # a key may end in :reverse or :c1
        files, card_id = decks_and_id(ws, name)
        found = [(f, card) for f in files for card in ws.deck(f).cards if card.id == card_id]
        if len(found) == 1:
            return found[0]
        if found:
            keys = ", ".join(f"{file.name}/{card_id}" for file, _ in found)
            raise UsageError(f"Several decks have a card '{argument}'. Name one: {keys}.")
    raise _no_such_card(ws, argument)


def decks_and_id(ws: Workspace, argument: str) -> tuple[list[DeckFile], str]:
    """The decks in which to look for a card, and the id to look for."""
    deck, _, card_id = argument.rpartition("/")
    return ws.settings.library.find(deck) if deck else ws.select(None), card_id


def _no_such_card(ws: Workspace, argument: str) -> FlashtreeError:
    files, card_id = decks_and_id(ws, argument)
    is_key = card_id != argument
    for deck in map(ws.deck, files):
        if any(card.id == card_id for card in deck.broken_cards) or (is_key and not deck.readable):
            return UnreadableCard(deck.errors)
    names = (
        f"{file.name}/{card.id}" if is_key else card.id
        for file in files or ws.select(None)
        for card in ws.deck(file).cards
    )
    return UsageError(f"There is no card '{argument}'.{suggestion(argument, names)}")


def writable_deck(ws: Workspace, argument: str) -> Path:
    """The file to change, which need not exist yet. A built-in deck is first copied."""
    path = typed_path(argument)
    if path.suffix.lower() in SUFFIXES:
        return path.absolute()
    if file := ws.settings.library.named(argument):
        return own_copy(ws, file)
    if path.is_absolute() or ".." in path.parts or not path.name or path.name.startswith("."):
        raise UsageError(f"'{argument}' is neither a deck's name nor a path that ends in .yaml.")
    return ws.settings.decks_folder / f"{path}.yaml"


def own_copy(ws: Workspace, file: DeckFile, quietly: bool = False) -> Path:
    """The deck's file, or for a built-in deck the user's new copy of it."""
    if not (file.builtin and ws.settings.library.with_builtin):
        return file.path
    copy = ws.settings.decks_folder / f"{file.name}.yaml"
    write_atomically(copy, file.path.read_bytes())
    ws.settings.library.rescan()
    if not quietly:
        ws.tell(copy_notice(copy))
    return copy


def copy_notice(copy: Path) -> str:
    return f"Copied the built-in deck to {copy}, which replaces it and keeps its progress."
