"""What Anki shows: its library fills in each card, and Chromium lays it out. None of it is ours.

The decks' scripts are not run, and the browser can load only the package's media. pylatexenc
stands in for LaTeX on `[latex]` prose.
"""

import html
import re
import shutil
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from anki.collection import Collection, ImportAnkiPackageRequest
from anki.hooks import card_did_render
from anki.latex import on_card_did_render
from anki.sound import SoundOrVideoTag
from playwright.sync_api import Page, Route, sync_playwright
from pylatexenc.latex2text import LatexNodes2Text

_SITE = "http://localhost/"
_NO_SCRIPTS = {"Content-Security-Policy": "script-src 'none'"}
_FLAGS = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"]
# The occlusion add-on's script only delays the picture until its masks have loaded.
_BASE_STYLE = "<style>#io-original { visibility: visible !important } button { display: none }"
_LATEX_FORMULA = re.compile(
    r"\$\$(.+?)\$\$|\$((?:\\.|[^$])+)\$|\\\[(.+?)\\\]|\\\((.+?)\\\)"
    r"|\\begin\{(?:equation\*?|displaymath)\}(.+?)\\end\{(?:equation\*?|displaymath)\}"
    r"|(\\begin\{(?:align|eqnarray|gather)\*?\}.+?\\end\{(?:align|eqnarray|gather)\*?\})",
    re.DOTALL,
)
_READ = """([side, classes]) => {
    document.body.className = classes;
    const qa = document.getElementById("qa");
    qa.innerHTML = side;
    for (const each of qa.querySelectorAll("sup, sub, rt")) {
        if (!each.textContent.trim()) continue;
        each.prepend({SUP: "^(", SUB: "_(", RT: "("}[each.tagName]);
        each.append(")");
    }
    for (const each of qa.querySelectorAll("*")) each.style.textTransform = "none";
    const seen = {visibilityProperty: true, opacityProperty: true};
    const pictures = [...qa.querySelectorAll("img[src]")].filter(e => e.checkVisibility(seen));
    return [qa.innerText, pictures.map(each => each.getAttribute("src"))];
}"""


class Seen(NamedTuple):
    text: str  # with each formula between \( and \)
    media: list[str]
    masked: bytes | None  # a screenshot of a picture under its masks
    speaks: bool


class AnkiCard(NamedTuple):
    note_id: int
    guid: str
    ordinal: int
    has_script: bool
    front: Seen
    back: Seen


def anki_cards(package: Path) -> Iterator[AnkiCard]:
    card_did_render.remove(on_card_did_render)
    with (
        TemporaryDirectory() as folder,
        closing(Collection(f"{folder}/collection.anki2")) as collection,
        sync_playwright() as playwright,
    ):
        collection.import_anki_package(ImportAnkiPackageRequest(package_path=str(package)))
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=_FLAGS)
        page = browser.new_page()
        page.route("**/*", lambda route: _serve(route, Path(collection.media.dir())))
        page.goto(_SITE)
        for card in map(collection.get_card, collection.find_cards("")):
            shown, classes = card.render_output(), f"card card{card.ord + 1}"
            front, back = (
                _seen(page, collection, f"<style>{shown.css}</style>{side}", sounds, classes)
                for side, sounds in [
                    (shown.question_text, shown.question_av_tags),
                    (shown.answer_text, shown.answer_av_tags),
                ]
            )
            has_script = "<script" in shown.question_text + shown.answer_text
            yield AnkiCard(card.nid, card.note().guid, card.ord, has_script, front, back)
        page.unroute_all(behavior="ignoreErrors")


def _serve(route: Route, media: Path) -> None:
    url, name = route.request.url, unquote(urlsplit(route.request.url).path)[1:]
    if url == _SITE:
        body = f"<!doctype html><meta charset=utf-8>{_BASE_STYLE}</style><div id=qa></div>"
        route.fulfill(body=body, content_type="text/html", headers=_NO_SCRIPTS)
    elif url.startswith(_SITE) and "/" not in name and (media / name).is_file():
        route.fulfill(path=media / name)
    else:
        route.abort()


def _seen(page: Page, collection: Collection, side: str, tags: list[object], classes: str) -> Seen:
    side = re.sub(r"\[anki:play:\w:\d+\]|\[\[type:.*?\]\]", " ", side)
    found = collection._backend.extract_latex(text=side, svg=False, expand_clozes=False)
    side = found.text
    for latex in found.latex:
        for picture in re.findall(rf'<img [^<>]*src="{latex.filename}">', side):
            side = side.replace(picture, f" {html.escape(_typeset(latex.latex_body))} ")
    text, pictures = page.evaluate(_READ, [side, classes])
    masked = None
    if 'id="io-overlay"' in side:
        page.evaluate("Promise.allSettled([...document.images].map(each => each.decode()))")
        masked, pictures = page.locator("#io-original img").screenshot(), pictures[2:]
    sounds = [tag.filename for tag in tags if isinstance(tag, SoundOrVideoTag)]
    return Seen(text, pictures + sounds, masked, speaks=len(sounds) < len(tags))


def _typeset(source: str) -> str:
    formulas: list[str] = []

    def set_aside(match: re.Match[str]) -> str:
        formulas.append(rf"\({match[match.lastindex or 0]}\)")
        return "\ue000"

    source = _LATEX_FORMULA.sub(set_aside, re.sub(r"(?<!\\)%.*", "", source))
    source = re.sub(r"\\item\b(?!\s*\[)", " ", source)  # bullets and numbers are not compared
    text = LatexNodes2Text().latex_to_text(source)
    return re.sub("\ue000", lambda _: formulas.pop(0), text)
