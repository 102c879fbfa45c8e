import pytest

from flashtree.exchange.html.to_html import cloze_html, html_of


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        ("**bold** and `a<b`", "<strong>bold</strong> and <code>a&lt;b</code>"),
        ("one\ntwo", "one<br>\ntwo"),
        ("<script>go()</script> &amp;", "&lt;script&gt;go()&lt;/script&gt; &amp;amp;"),
        ("2*p*(1-p), a**2 + b**2, __init__, f[i](x)", "2*p*(1-p), a**2 + b**2, __init__, f[i](x)"),
        (r"\\server\share and \$5", r"\\server\share and $5"),
        ("> 5", "&gt; 5"),
        ("$a_1 * b_2 < c$ costs $5 or $6", r"\(a_1 * b_2 &lt; c\) costs $5 or $6"),
        ("$$\na \\\\\n- b\n$$", "\\[\na \\\\\n- b\n\\]"),
        ("`$x$`", "<code>$x$</code>"),
        ("[sound:a.mp3] [latex]x[/latex]", "&#91;sound:a.mp3] &#91;latex]x[/latex]"),
        ("[x](javascript:a.b)", "[x](javascript:a.b)"),
        ("![](media/a.png) [sound](media/b%20c.mp3)", '<img src="a.png" alt=""> [sound:b c.mp3]'),
    ],
)
def test_text_stays_text_and_markdown_becomes_html(markdown, html):
    assert html_of(markdown) == html


def test_braces_of_a_formula_do_not_close_a_blank():
    assert cloze_html("{{c1::$e^{x^{2}}$::power}} {{c2::a {{c3::b}}}}") == (
        r"{{c1::\(e^{x^{2&#125;}\)::power}} {{c2::a {{c3::b}}}}"
    )
