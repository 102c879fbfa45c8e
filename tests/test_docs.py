"""The docs stay true. `UPDATE_DOCS=1 pytest tests/test_docs.py` rewrites docs/commands.md."""

import os
import re
import shlex
from pathlib import Path

import pytest
import typer

from flashtree.cli.app import build_app
from flashtree.cli.help import described

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
APP = typer.main.get_command(build_app())


def blocks(language):
    fence = re.compile(rf"^(`{{3,}}){language}\n(.*?)^\1$", re.MULTILINE | re.DOTALL)
    return [
        pytest.param(found[2], id=f"{page.stem}-{number}")
        for page in PAGES
        for number, found in enumerate(fence.finditer(page.read_text(encoding="utf-8")))
    ]


def commands(group=APP, path="flashtree"):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{path} {name}")
        else:
            yield f"{path} {name}", command


def reference():
    lines = [
        "# Commands",
        "",
        "This page is generated from `--help`. Every command also takes `--decks PATH`,",
        "repeatable, to name the library. `flashtree --version` prints the version, and",
        "`flashtree --install-completion` sets up completion for your shell.",
    ]
    for path, command in commands():
        context = typer.Context(command, info_name=path)
        usage = " ".join(command.collect_usage_pieces(context))
        lines += "", f"## {path.removeprefix('flashtree ')}", "", f"`{path} {usage}`", ""
        lines.append(" ".join(command.help.split()))
        records = [described(p) for p in command.params if p.name != "library"]
        if records:
            lines += "", "| Argument | Meaning |", "|---|---|"
            cells = ([c.replace("|", "\\|") for c in row] for row in records)
            lines += (f"| `{name}` | {meaning} |" for name, meaning in cells)
    return "\n".join(lines) + "\n"


def test_the_command_reference_is_current():
    page = ROOT / "docs/commands.md"
    if os.environ.get("UPDATE_DOCS"):
        page.write_text(reference(), encoding="utf-8")
    assert page.read_text(encoding="utf-8") == reference()


@pytest.mark.parametrize("path", ["flashtree", "flashtree progress", *dict(commands())])
def test_help_is_in_plain_words(run, path):
    result = run(*path.split()[1:], "--help")
    assert result.status == 0 and "-h, --help" in result.out
    assert not re.search(r"<\w|x[<>]=|\[default", result.out)


@pytest.mark.parametrize("deck", blocks("yaml"))
def test_each_deck_passes_check(run, home, deck):
    (home / "decks/deck.yaml").write_text(deck, encoding="utf-8")
    result = run("check", "deck", "--trust", "--seeds", 20, "--json").json
    assert result["problems"] == [] and result["cards"] > 0


@pytest.mark.parametrize("script", blocks("sh"))
def test_each_command_line_parses(script):
    for line in re.findall(r"^flashtree [^>|\n]*", script, re.MULTILINE):
        words, command = shlex.split(line, comments=True)[1:], APP
        while hasattr(command, "commands") and words[0] in command.commands:
            command = command.commands[words.pop(0)]
        assert command is not APP, line
        command.make_context("flashtree", words)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(`+).*?\1", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
