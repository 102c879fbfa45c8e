"""`flashtree config`."""

from flashtree.app.settings import load_settings
from flashtree.cli.options import JsonOption, LibraryOption
from flashtree.terminal.console import print_json, say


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
    if json:
        print_json({**values, "paths": paths})
        return
    say("Settings", "bold")
    for name, value in values.items():
        say(f"  {name + ':':17}{_as_written(value)}")
    say("\nFiles", "bold")
    for name, path in settings.paths._asdict().items():
        say(f"  {name.replace('_', ' '):12}{path}{'' if path.exists() else ' (not there yet)'}")


def _as_written(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(str, value))}]"
    if isinstance(value, bool):
        return str(value).lower()
    return "(flashtree's own)" if value is None else str(value)
