"""`--help` in plain words. Typer's own names Python types and writes ranges as inequalities."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from typer.core import TyperArgument, TyperCommand, TyperGroup


def described(parameter: Any) -> tuple[str, str]:
    """How an argument or option is written, and what it means."""
    choices, default = parameter.type_descriptor.choices, parameter.default
    is_number = parameter.type_descriptor.annotation in (int, float)
    value = parameter.metavar or "|".join(map(str, choices or ["N" if is_number else "TEXT"]))
    meaning = " ".join((parameter.help or "").split())
    if isinstance(parameter, TyperArgument):
        return parameter.metavar or str(parameter.name).upper(), meaning
    if parameter.required:
        meaning += " Required."
    elif default and not isinstance(default, bool):
        meaning += f" The default is {default}."
    names = ", ".join([*sorted(parameter.opts, key=len), *parameter.secondary_opts])
    return names if parameter.is_flag else f"{names} {value}", meaning


def _write_help(command: Any, context: Any, formatter: Any) -> None:
    command.format_usage(context, formatter)
    command.format_help_text(context, formatter)
    parameters = [each for each in command.get_params(context) if not each.hidden]
    subcommands = getattr(command, "commands", {})
    headings = getattr(command, "headings", None) or {"Commands": subcommands}
    sections = {
        title: [(name, subcommands[name].get_short_help_str(200)) for name in names]
        for title, names in headings.items()
    } | {
        "Arguments": [described(each) for each in parameters if isinstance(each, TyperArgument)],
        "Options": [described(each) for each in parameters if not isinstance(each, TyperArgument)],
    }
    for title, rows in sections.items():
        if rows:
            with formatter.section(title):
                formatter.write_dl(rows)


class PlainCommand(TyperCommand):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        _write_help(self, ctx, formatter)

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return [re.sub("[{}]", "", piece) for piece in super().collect_usage_pieces(ctx)]


class PlainGroup(TyperGroup):
    headings: Mapping[str, Iterable[str]] | None = None  # each with the commands under it

    def format_help(self, ctx: Any, formatter: Any) -> None:
        _write_help(self, ctx, formatter)
