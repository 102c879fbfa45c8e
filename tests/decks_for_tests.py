"""Small decks and scripted keys."""

GOOD = "\n3\n"
AGAIN = "\n1\n"


def numbered(count, topic="item"):
    return "".join(
        f"- id: {topic}-{n}\n  question: What is {topic} {n}?\n  answer: It is thing {n}.\n"
        for n in range(count)
    )


def boxes(cards):
    return {card["question"]: card["box"] for card in cards.values()}
