"""From a key until its page is drawn. A grade or a verdict includes the durable commit."""

import fcntl
import os
import shutil
import struct
import termios
import time
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from unittest.mock import patch

from PIL import Image
from sklearn.datasets import load_sample_image

from benchmarks.speed.bench import SIZES, Bench
from benchmarks.speed.timing import FOOTER, open_study, percentiles, print_table

PRESSES = 500
ROUNDS = 100
_READING_SECONDS = 0.05  # far less than anyone takes to read a card
_LOOKING_SECONDS = 0.25
_WINDOW = struct.pack("4H", 50, 100, 900, 900)  # rows, columns and pixels
_HEADER = "Key", "Median", "99th percentile"
_DRAW = """
  code: |
    import random
    from flashtree.tree import gini
    counts = random.sample(range(10, 99), 3)
    n = counts[0]
"""
_LESSON = "  lesson: The counts {{ counts }} give {{ gini(counts) }}.\n"
_TALL = "".join(f"    Line {number} of a **tall** card.\n" for number in range(80))
_REPLY = "def total(values):\r    return sum(values)"
# For each card, the keys of one round. Those with a label are timed.
_SCRIPTS: dict[str, Sequence[tuple[str, str]]] = {
    "Gini of {{ counts }}?\n  expect: gini(counts)\n  hint: Square." + _DRAW + _LESSON: [
        ("Scratch work", "=1-(3/4)^2\r"),
        ("`:h`, a hint", ":h\r"),
        ("`:l`, the lesson", ":l\r"),
        ("`:x`, an example", ":x\r"),
        ("A wrong number, with its working", "0.001\r"),
        ("`x`, the code and working", "x"),
        ("`a`, another like it", "a"),
        ("", "?\r"),
        ("Enter, to the next drill", "\r"),
    ],
    "Differentiate ${{ n }}x^2$.\n  variables: [x]\n  expect: f'{2 * n}*x'" + _DRAW: [
        ("A formula", "3x^2 + sin(x)\r"),
        ("", "\r"),
    ],
    "Give the circle of radius {{ n }}.\n  variables: [x, y]\n  expect: f'x^2 + y^2 = {n}^2'"
    + _DRAW: [("An equation", "y^2/(1 - x^2) = 1\r"), ("", "\r")],
    "Solve it for {{ n }}.\n  variables: [x]\n  expect: f'-{n} < x <= {n}'" + _DRAW: [
        ("An inequality", "x^2 - 3 < |x|\r"),
        ("", "\r"),
    ],
    "How fast after {{ n }} s?\n  unit: m/s\n  expect: 9.81 * n" + _DRAW: [
        ("A quantity", "106 km/h\r"),
        ("", "\r"),
    ],
    "Take {{ counts }}.\n  parts: [{question: A, expect: n}, {question: B, expect: -n}]" + _DRAW: [
        ("A part", "1\r"),
        ("", "1\r"),
        ("", "\r"),
    ],
    "Write `total`.\n  solution: 'total = sum'\n  tests: [total(counts)]" + _DRAW: [
        ("", f"\x1b[200~{_REPLY}\x1b[201~\x12"),
        ("Ctrl-R, trying a function", "\x12"),
        ("A function", "\x13"),
        ("", "1"),
    ],
    "Give a multiple of {{ n }}.\n  expect: n\n  right_if: reply % n == 0" + _DRAW: [
        ("An open answer", "1\r"),
        ("", "\r"),
    ],
    "Sort {{ counts }}.\n  expect: sorted(counts)" + _DRAW: [("A list", "1, 2, 3\r"), ("", "\r")],
    "Which node has no children?\n  answer: A leaf\n  typed: true\n": [
        ("A word", "the root\r"),
        ("", "\r"),
    ],
    "Which node has no children?\n  answer: leaf\n  choices: [leaf, root, split]\n": [
        ("A choice", "root\r"),
        ("", "\r"),
    ],
    "Which node has no children?\n  answer: A leaf\n- {question: Another, answer: B}\n": [
        ("`k`, every key", "k\r"),
        ("`!`, suspend", "!\r"),
        ("`u`, undo", "u\r"),
        ("`s`, skip", "s\r"),
        ("", "u\r"),
        ("Space, to reveal", " "),
        ("", "3"),
        ("", "u\r"),
        ("An attempt in your own words", "a node with none\r"),
        ("", "3"),
        ("", "u\r"),
    ],
    "Explain a forest.\n  key_points: [Many trees., Random **features**., $1/n$.]\n": [
        ("An explanation", "Many trees, averaged.\r"),
        ("The ticks", "1\r"),
        ("A grade that replaces the verdict's", "1"),
    ],
    "A third?\n  expect: 1 / 3\n": [("A reply that is asked again", "a third\r")],
    f"|\n{_TALL}  answer: A\n": [("Space, on a tall card", " "), ("", "?\r"), ("", "1")],
}
_QUIZ = [("In a quiz: a number", "1\r"), ("In a quiz: `:s`, later", ":s\r")]


def keys(bench: Bench) -> None:
    times: dict[str, list[float]] = {}
    for cards in SIZES[1:]:
        script = [("", " "), (f"A grade, among {cards:,} plain cards", "3")]
        times |= timed(bench.scratch(cards), script, PRESSES, 0.01, "--new", str(PRESSES + 1))
    for card, script in _SCRIPTS.items():
        home = bench.new_home(f"- question: {card}")
        times |= timed(home, script, ROUNDS, _READING_SECONDS, "deck")  # each miss comes back
    cards = (
        f"- question: Gini {n} of {{{{ counts }}}}?\n  expect: gini(counts){_DRAW}"
        for n in range(ROUNDS + 2)
    )
    arguments = "deck", "--count", str(ROUNDS + 2)
    times |= timed(
        bench.new_home("".join(cards)), _QUIZ, ROUNDS, _READING_SECONDS, *arguments, command="quiz"
    )
    times |= typed_in_code(bench.new_home("- {question: Write f., solution: f = 1, tests: [f]}"))
    print_table("Key press to the next page", _HEADER, percentiles(times))


def typed_in_code(home: Path) -> dict[str, list[float]]:
    """Until the letter shows. Each saves the draft."""
    child, times = open_study(home, "deck"), []
    child.expect_exact("1 │".encode())
    time.sleep(1)
    for letter in "éñøüß" * (ROUNDS // 5):
        time.sleep(_READING_SECONDS)
        start = time.perf_counter()
        child.send(letter)
        child.expect_exact(letter.encode())
        times.append((time.perf_counter() - start) * 1000)
    child.close()
    return {"A letter of code": times}


def pictures(bench: Bench) -> None:
    times = with_pictures(bench.folder / "pictures")
    print_table("Key press to a picture", _HEADER, percentiles(times))


def with_pictures(home: Path, rounds: int = ROUNDS) -> dict[str, list[float]]:
    """Each card has a 640×427 photograph in a file of its own, so no drawing serves twice."""
    times: dict[str, list[float]] = {}
    for protocol in ("blocks", "kitty", "sixel"):
        shutil.rmtree(home, ignore_errors=True)
        (decks := home / "decks").mkdir(parents=True)
        photograph, numbers = Image.fromarray(load_sample_image("china.jpg")), range(rounds + 1)
        for number in numbers:
            photograph.save(decks / f"{number}.jpg")
        cards = (f"- {{question: 'Where? ![]({number}.jpg)', answer: A}}\n" for number in numbers)
        (decks / "card.yaml").write_text("".join(cards))
        script = [("", " "), (f"A grade, to a card with a photograph ({protocol})", "3")]
        with patch.dict(os.environ, FLASHTREE_PICTURES=protocol, COLORTERM="truecolor"):
            times |= timed(home, script, rounds, _LOOKING_SECONDS, "card", "--new", str(rounds + 1))
    return times


def timed(
    home: Path,
    script: Sequence[tuple[str, str]],
    rounds: int,
    pause: float,
    *arguments: str,
    command: str = "study",
) -> dict[str, list[float]]:
    child, times = open_study(home, *arguments, command=command), defaultdict(list)
    footer = FOOTER if command == "study" else b"finish"
    fcntl.ioctl(child.child_fd, termios.TIOCSWINSZ, _WINDOW)
    child.maxread = 1 << 16
    child.expect_exact(footer)
    time.sleep(1)
    for label, typed in script * rounds:
        child.send(typed[:-1])
        time.sleep(pause if label else 0)
        start = time.perf_counter()
        child.send(typed[-1])
        child.expect_exact(footer)
        if label:
            times[label].append((time.perf_counter() - start) * 1000)
    child.close()
    return times
