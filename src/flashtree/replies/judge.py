"""Judging a reply, and whether a card's draw can be judged fairly."""

import math

from flashtree.replies.calculator import calculate, is_calculation
from flashtree.replies.choices import as_read, picked_choices
from flashtree.replies.comparing import Comparer, shortfall
from flashtree.replies.display import choices_meant, format_value, leaves, right_reply
from flashtree.replies.expected import Expected, KnownMistake
from flashtree.replies.precision import is_finite
from flashtree.replies.verdict import RIGHT, Outcome, UnreadableReply, Verdict

MAX_REPLY_LENGTH = 2000


def judge(reply: str, expected: Expected) -> Verdict:
    """Raises UnreadableReply where the learner should be asked again."""
    reply = reply.strip()
    if not reply:
        raise UnreadableReply("The reply is blank.")
    if len(reply) > MAX_REPLY_LENGTH:
        raise UnreadableReply(f"A reply can have at most {MAX_REPLY_LENGTH:,} characters.")
    if expected.choices:
        return _judge_choices(reply, expected)
    return _judge_typed(reply, expected)._replace(read_as=_read_as(reply, expected))


def _judge_typed(reply: str, expected: Expected) -> Verdict:
    """A right reply comes first, then a listed mistake, and only then a near miss."""
    comparer = Comparer(expected.precision, expected.exact)
    near_misses = []
    for value in (expected.value, *expected.alternatives):
        match = comparer.attempt(reply, value)
        if match.outcome is Outcome.RIGHT:
            return Verdict(Outcome.RIGHT)
        if match.outcome is Outcome.CLOSE:
            near_misses.append(match)
    mistakes = [m for m in expected.mistakes if comparer.attempt(reply, m.value) == RIGHT]
    if mistakes:
        return Verdict(Outcome.WRONG, mistake=_as_one(mistakes))
    match = near_misses[0] if near_misses else comparer.compare(reply, expected.value)
    return Verdict(match.outcome, match.note)


def _as_one(mistakes: list[KnownMistake]) -> KnownMistake | None:
    """Where several mistakes lead to the same reply, any of them may be the cause."""
    if not mistakes:
        return None
    return mistakes[0]._replace(advice="\n\nOr: ".join(dict.fromkeys(m.advice for m in mistakes)))


def _read_as(reply: str, expected: Expected) -> str:
    if type(expected.value) not in (int, float) or not is_calculation(reply):
        return ""
    try:
        number = calculate(reply)
    except UnreadableReply:  # the reply matched an alternative that is text
        return ""
    if reply.endswith("%") and not is_calculation(reply[:-1]):
        return ""  # 36.4% may stand for 0.364 or for 36.4
    digits = max(6, len(right_reply(expected)))
    return str(number) if isinstance(number, int) else f"{float(format_value(number)):.{digits}g}"


def _judge_choices(reply: str, expected: Expected) -> Verdict:
    picked = picked_choices(reply, expected.choices)
    right = choices_meant(expected.value, expected)
    if picked == right or any(picked == choices_meant(v, expected) for v in expected.alternatives):
        return Verdict(Outcome.RIGHT)
    several = isinstance(expected.value, frozenset | list)
    if len(picked) > 1 and not several:
        raise UnreadableReply("Pick one choice.")
    mistake = _as_one([m for m in expected.mistakes if _explains(m, picked, right, expected)])
    missed, spare = (
        [as_read(expected.choices[index]) for index in sorted(indexes)]
        for indexes in (right - picked, picked - right)
    )
    return Verdict(Outcome.WRONG, shortfall(missed, spare).note if several else "", mistake)


def _explains(
    mistake: KnownMistake, picked: frozenset[int], right: frozenset[int], expected: Expected
) -> bool:
    """A mistake names the whole pick, or a wrong choice within it."""
    if named := choices_meant(mistake.value, expected):
        return named == picked or named <= picked - right
    comparer = Comparer(expected.precision, exact=False)
    wrong_texts = (as_read(expected.choices[index]) for index in picked - right)
    return any(comparer.attempt(text, mistake.value) == RIGHT for text in wrong_texts)


def ambiguity(expected: Expected) -> str | None:
    """Why no fair verdict can be given on this draw, or None if one can."""
    for leaf in leaves([expected.value, *expected.alternatives]):
        if isinstance(leaf, float) and not is_finite(leaf):
            kind = "NaN" if math.isnan(leaf) else "infinite"
            return f"the answer is {kind}, which no reply can match"
    if expected.choices and (fault := _choices_fault(expected)):
        return fault
    if not is_right(right_reply(expected), expected):
        return "the answer is too long or too odd to be typed as a reply"
    for mistake in expected.mistakes:
        if is_right(right_reply(expected._replace(value=mistake.value)), expected):
            return f"the mistake '{mistake.name}' cannot be told from the answer"
    return None


def _choices_fault(expected: Expected) -> str | None:
    texts = [as_read(choice) for choice in expected.choices]
    for text in texts:
        if texts.count(text) > 1:
            return f"two choices read the same: '{text}'"
    if not choices_meant(expected.value, expected):
        return f"the answer, {format_value(expected.value)}, is not among the choices"
    return None


def is_right(reply: str, expected: Expected) -> bool:
    try:
        return judge(reply, expected._replace(mistakes=())).outcome is Outcome.RIGHT
    except UnreadableReply:
        return False
