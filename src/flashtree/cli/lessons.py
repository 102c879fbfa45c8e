"""`flashtree lessons`."""

import typer
from rich.rule import Rule

from flashtree.app.consent import open_runner
from flashtree.app.workspace import refuse_blanket_trust
from flashtree.cli.options import DeckArguments, LibraryOption, TagOption, TrustOption
from flashtree.decks.faces import faces_of
from flashtree.errors import UsageError, suggestion
from flashtree.snippets.faults import CardFault
from flashtree.snippets.show import show
from flashtree.study.syllabus import lesson_cards
from flashtree.terminal.console import say, warn
from flashtree.terminal.media.gallery import Gallery, print_with_pictures
from flashtree.terminal.text import plain
from flashtree.terminal.workspace import open_workspace

_SEED = 1  # so that the book reads the same each time


def command(
    decks: DeckArguments = None,
    tag: TagOption = None,
    trust: TrustOption = False,
    library: LibraryOption = None,
) -> None:
    """Print the lessons in the order that they are taught, to read as a book."""
    refuse_blanket_trust(trust, decks, library)
    with open_workspace(library) as ws, open_runner(ws.settings) as runner:
        contents = {file: ws.deck(file) for file in ws.select(decks)}
        known = {name for deck in contents.values() for card in deck.cards for name in card.tags}
        if tag and not {name.casefold() for name in tag} & {name.casefold() for name in known}:
            raise UsageError(f"No card has the tag '{tag[0]}'.{suggestion(tag[0], known)}")
        faults = [str(error) for deck in contents.values() for error in deck.errors]
        cards = lesson_cards(contents, tag or ())
        for number, (file, card) in enumerate(cards, 1):
            try:
                showing = show(card, faces_of(card)[0].variant, _SEED, runner, trust, lesson=True)
            except CardFault as fault:
                faults.append(f"{file.path}:{fault.line}: {fault.message}")
                continue
            title = plain(f"{number}. {file.name}/{card.id}", "bold magenta")
            lesson = Gallery(file.path).text(showing.lesson)
            print_with_pictures(Rule(title, align="left", style="dim"), "", lesson, "")
    if not cards:
        say("There are no lessons here. A card gets one from its `lesson` key.")
    if faults:
        warn("\n".join(faults))
        raise typer.Exit(1)
