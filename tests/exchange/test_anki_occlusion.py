from contextlib import closing
from io import BytesIO

import pytest
from anki.collection import Collection
from PIL import Image

from flashtree.decks.reader import read_deck
from flashtree.text.document import Document
from tests.exchange.packages import add_note, add_type, answer, export

PAPER, ASKED, OTHER = (0, 0, 255), (255, 142, 142), (255, 235, 162)
SIDE = '<div id="io-overlay">{{%s}}</div><div id="io-original">{{A}}</div><script>document</script>'


@pytest.fixture
def collection(tmp_path):
    with closing(Collection(str(tmp_path / "collection.anki2"))) as opened:
        Image.new("RGB", (200, 100), PAPER).save(picture := BytesIO(), "PNG")
        opened.media.write_data("bones.png", picture.getvalue())
        opened.add_image_occlusion_notetype()
        yield opened


def occlude(collection, *shapes, picture="bones.png"):
    blanks = "<br>".join(
        "{{" + shape.replace("::", "::image-occlusion:") + "}}" for shape in shapes
    )
    fields = blanks, f'<img src="{picture}">', "Name it", "Extra"
    return add_note(collection, "Image Occlusion", *fields)


def imported(run, home, collection):
    result = run("import", export(collection, home.parent / "a.apkg"))
    return result, read_deck((home / "decks" / "Words.yaml").read_bytes(), "").cards


def colours(home, text, *points):
    [picture] = Document(text).media
    with Image.open(home / "decks" / picture.target) as image:
        return [image.getpixel(point) for point in points]


def test_each_mask_is_a_card_with_its_own_history(run, home, collection):
    note = occlude(
        collection,
        "c1::rect:left=.1:top=.1:width=.2:height=.2:oi=1",
        "c2::ellipse:left=.4:top=.1:rx=.1:ry=.2:oi=1",
        "c2::polygon:left=.7:top=.5:points=0,0 .2,0 0,.4:oi=1",
        "c0::text:left=0:top=.8:text=Arm:scale=1:fs=.1:oi=1",
    )
    answer(collection, note.cards()[1], 4)
    result, (first, second) = imported(run, home, collection)
    assert "nid" not in result.out
    points = (40, 20), (100, 30), (150, 60), (82, 12)
    assert colours(home, first.question, *points) == [ASKED, OTHER, OTHER, PAPER]
    assert colours(home, first.answer, *points) == [PAPER, OTHER, OTHER, PAPER]
    assert colours(home, second.question, *points) == [OTHER, ASKED, ASKED, PAPER]
    assert first.question.startswith("Name it\n")
    assert first.answer.endswith("Extra")
    assert [card["reviews"] for card in run("list", "--json").json] == [0, 1]
    assert "2 unchanged" in imported(run, home, collection)[0].out


def test_hide_one_leaves_the_others_open_and_a_mask_can_be_turned(run, home, collection):
    occlude(
        collection,
        "c1::rect:left=.5:top=.1:width=.4:height=.2:angle=2500",
        "c2::rect:left=0:top=0:width=.2:height=.2",
    )
    _, (first, _) = imported(run, home, collection)
    assert colours(home, first.question, (90, 80), (150, 20), (9, 9)) == [ASKED, PAPER, PAPER]


def test_the_add_ons_masks_are_drawn_from_their_svg(run, home, collection):
    add_type(collection, "Enhanced", SIDE % "B", SIDE % "C")
    svg = '<svg xmlns="http://www.w3.org/2000/svg" width="100" height="50"><g>%s</g></svg>'
    masks = {
        "q": '<rect x="5" y="5" width="20" height="9" fill="#FF8E8E"/>',
        "a": "",
        "p": "<path/>",
    }
    for name, mask in masks.items():
        collection.media.write_data(f"{name}.svg", (svg % mask).encode())
    _, unfit = (
        add_note(
            collection, "Enhanced", *(f'<img src="{n}">' for n in ("bones.png", mask, "a.svg"))
        )
        for mask in ("q.svg", "p.svg")
    )
    result, [card] = imported(run, home, collection)
    assert colours(home, card.question, (45, 25), (55, 25)) == [ASKED, PAPER]
    assert colours(home, card.answer, (45, 25)) == [PAPER]
    assert result.out.count("nid") == result.out.count(f"nid:{unfit.id}") == 1


@pytest.mark.parametrize(
    ("picture", "left"),
    [("gone.png", ".1"), ("junk.png", ".1"), ("bones.png", "nan"), ("bones.png", "x")],
)
def test_a_bad_picture_or_mask_costs_only_its_note(run, home, collection, picture, left):
    collection.media.write_data("junk.png", b"\x89PNG junk")
    note = occlude(collection, f"c1::rect:left={left}:top=0:width=.1:height=.1", picture=picture)
    add_note(collection, "Basic", "q", "a")
    result, cards = imported(run, home, collection)
    assert len(cards) == 1
    assert f"nid:{note.id}: its picture is missing, or its masks cannot be drawn" in result.out
