"""The two sides of an Anki card, in HTML, as one of our cards."""

from functools import lru_cache

from flashtree.exchange.anki.templates import Side
from flashtree.exchange.html.from_html import markdown_of, text_of
from flashtree.exchange.model import CLOZE_START, Fields, UnfitCard, short_hash

_RULE = "\n\n---\n\n"


@lru_cache(maxsize=4)  # asked for as a card's id, and at once again as its identity
def anki_id(guid: str, template_number: int = 0) -> str:
    """An id from a note's GUID, which may hold any punctuation."""
    suffix = f"-{template_number + 1}" if template_number else ""
    return f"anki-{short_hash(guid)}{suffix}"


def card_from_sides(front: Side, back: Side) -> Fields:
    question = markdown_of(front.html)
    answer = _without_question(markdown_of(back.html, revealed=True), question)
    fields: Fields = {"question": question, "answer": answer}
    if "cloze" in front.special:
        if "::image-occlusion:" in front.special["cloze"]:
            raise UnfitCard("image occlusion needs a picture on screen")
        if not CLOZE_START.search(question):
            raise UnfitCard("it is a cloze note with nothing hidden")
        fields = {"cloze": question, "notes": answer}
    elif "type" in front.special and (typed := text_of(front.special["type"])):
        extra = "" if answer == markdown_of(front.special["type"]) else answer
        fields |= {"answer": typed, "typed": True, "notes": extra}
    if "hint" in front.special:
        fields["hint"] = markdown_of(front.special["hint"])
    return fields


def _without_question(answer: str, question: str) -> str:
    """Many backs show the front again, above a rule. Keep only what they add to it."""
    if not question or not answer.startswith(question):
        return answer
    added, rule, below = answer.removeprefix(question).partition(_RULE)
    if not rule or added[:1].strip():
        return answer
    return f"{below}\n\n{added.strip()}".strip()
