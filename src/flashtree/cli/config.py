"""`flashtree config`."""

from flashtree.app.settings import load_settings
from flashtree.cli.options import JsonOption, LibraryOption
from flashtree.snippets.runner import Runner
from flashtree.terminal.console import print_json, say

_CONFINEMENTS = {
    "landlock": "Landlock and seccomp. Cards may import anything installed.",
    "seccomp": "seccomp alone, as this kernel offers no Landlock. Cards may import numpy, the "
    "engine and the usual modules, and need consent for others.",
    "seatbelt": "Seatbelt. Cards may import anything installed.",
    "none": "None, so cards with code need consent, unless they are built in. The sandbox needs "
    "macOS, or Linux with libseccomp installed, and a temporary folder in which to prove itself.",
}


def command(json: JsonOption = False, library: LibraryOption = None) -> None:
    """Show the settings in force, and where files are kept."""
    settings = load_settings(library)
    rules = settings.rules
    values: dict[str, object] = {
        "boxes": list(rules.boxes),
        "retention": rules.retention,
        "new_per_day": rules.new_per_day,
        "reviews_per_day": rules.reviews_per_day,
        "day_starts_at": f"{rules.day_starts_at:%H:%M}",
        "rules": "classic" if rules.classic else "default",
        "decks": [str(root.absolute()) for root in settings.library.roots],
        "builtin_decks": settings.library.with_builtin,
        "python": settings.python,
    }
    paths = {name: str(path) for name, path in settings.paths._asdict().items()}
    with Runner() as runner:
        confinement = runner.confinement()
    if json:
        print_json({**values, "confinement": confinement, "paths": paths})
        return
    say("Settings", "bold")
    for name, value in values.items():
        say(f"  {name + ':':17}{_as_written(value)}")
    say("\nConfinement", "bold")
    say(f"  {_CONFINEMENTS[confinement]}")
    say("\nFiles", "bold")
    for name, path in settings.paths._asdict().items():
        say(f"  {name.replace('_', ' '):12}{path}{'' if path.exists() else ' (not there yet)'}")


def _as_written(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(str, value))}]"
    if isinstance(value, bool):
        return str(value).lower()
    return "(flashtree's own)" if value is None else str(value)
