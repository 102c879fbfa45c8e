import pytest

from flashtree.snippets.results.filling import fill_markdown
from flashtree.terminal.text import card_text
from flashtree.text.templates import Placeholder
from tests.screens import screen


def filled(template, value):
    return fill_markdown(template, {Placeholder("x"): value})


def on_screen(markdown):
    return screen(card_text(markdown), width=100)


@pytest.mark.parametrize(
    "template",
    [
        "{{ x }}",
        "It is {{ x }} here",
        "- {{ x }}",
        "Run `f {{ x }} g`",
        "```\n{{ x }}\n```",
        "| a | b |\n|-|-|\n| {{ x }} | c |",
    ],
)
@pytest.mark.parametrize(
    "value",
    [
        *("*a*", "**a**", "_a_", "`a`", "$a$", "[a](b)", "<b>", "&amp;", "~~a~~", "a\\*b"),
        *("# a", "> a", "- a", "1. a", "---", "a | b", "```", "{{ x }}", "a  b"),
    ],
)
def test_a_value_reads_as_it_is(template, value):
    assert value in on_screen(filled(template, value))


@pytest.mark.parametrize("value", ["[105, 39]", "max_depth", "-0.5", "x <= 2", "2 * 3", "50%"])
def test_an_ordinary_value_is_left_alone(value):
    assert filled("{{ x }} it is", value) == f"{value} it is"


@pytest.mark.parametrize("template", ["Tree:\n{{ x }}\nWhich?", "1. a\n   ```\n   {{ x }}\n   ```"])
def test_lines_keep_their_breaks_and_indentation(template):
    lines = on_screen(filled(template, "root\n   leaf")).splitlines()
    root = next(number for number, line in enumerate(lines) if "root" in line)
    assert lines[root + 1].index("leaf") == lines[root].index("root") + 3


def test_a_percent_sign_starts_no_comment_in_maths():
    assert "50%" in on_screen(filled("$p = {{ x }} + q$", "50%"))
