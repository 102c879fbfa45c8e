"""Reading the figures off a question, as a learner must."""

import json
import re


def numbers(text):
    """Those that stand alone, so not the 1 of `F1`."""
    found = re.findall(r"(?<![\w.])-?\d+(?:\.\d+)?", text.replace("−", "-"))
    return [float(number) if "." in number else int(number) for number in found]


def lists(text):
    return [json.loads(found) for found in re.findall(r"\[[-\d., ]+\]", text.replace("−", "-"))]


def line(text, start):
    """What follows the words that start a line of a table."""
    return re.search(rf"(?m)^[^\w\n]*{re.escape(start)}(?:\s*[|│]|  )(.*)", text)[1]


def row(text, start):
    return numbers(line(text, start))


def rows(text, *names):
    return {name: row(text, name) for name in names}


def column(values):
    return [[value] for value in values]


def labelled(counts):
    """A label for each row of a node with these class counts."""
    return [label for label, count in enumerate(counts) for _ in range(count)]
