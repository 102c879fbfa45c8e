"""Edit a deck in the user's editor, until it is right or they have had enough."""

import os
import shlex
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path

from flashtree.app.workspace import Workspace
from flashtree.decks.model import Problem
from flashtree.errors import FlashtreeError

_FALLBACKS = ("editor", "nano", "vi", "notepad")
# Most editors take `+LINE FILE`. Those with a window must also be told to wait.
_USUAL_ARGUMENTS = ("+{line}", "{path}")
_ARGUMENTS: dict[str, tuple[str, ...]] = {
    editor: arguments
    for editors, arguments in {
        "code code-insiders codium cursor": ("--wait", "--goto", "{path}:{line}"),
        "subl zed": ("--wait", "{path}:{line}"),
        "hx helix": ("{path}:{line}",),
        "idea pycharm mate": ("--wait", "--line", "{line}", "{path}"),
        "kate": ("--block", "--line", "{line}", "{path}"),
        "notepad open": ("{path}",),
    }.items()
    for editor in editors.split()
}


def edit_deck(
    ws: Workspace,
    path: Path,
    line: int,
    errors_in: Callable[[Path], list[Problem]],
    confirm: Callable[[str], bool],
) -> None:
    """Offer to go back to the first error for as long as there is one."""
    while True:
        _open_editor(ws, path, line)
        errors = errors_in(path)
        if not (errors and path.exists() and confirm("Edit it again?")):
            return
        line = errors[0].line


def _open_editor(ws: Workspace, path: Path, line: int) -> None:
    """Return when the editor closes."""
    program, *options = _editor()
    templates = _ARGUMENTS.get(Path(program).stem.lower(), _USUAL_ARGUMENTS)
    arguments = [template.format(path=path.absolute(), line=line) for template in templates]
    try:
        status = subprocess.call([shutil.which(program) or program, *options, *arguments])
    except OSError as error:
        raise FlashtreeError(
            f"The editor '{program}' cannot be started: {error.strerror}. "
            "Set VISUAL or EDITOR to your editor's command."
        ) from error
    if status:
        ws.tell(f"The editor '{program}' ended with status {status}.")


def _editor() -> list[str]:
    command = os.environ.get("VISUAL", "").strip() or os.environ.get("EDITOR", "").strip()
    if not command:
        return [next(filter(shutil.which, _FALLBACKS), "vi")]
    if shutil.which(command):  # a path may hold spaces without being quoted
        return [command]
    try:
        return shlex.split(command)
    except ValueError as error:
        raise FlashtreeError(f"VISUAL or EDITOR is not a command ({error}): {command}") from error
