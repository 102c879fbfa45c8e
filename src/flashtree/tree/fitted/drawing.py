"""A tree as lines of text, for a question or for the working."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from flashtree.tree.fitted.fit import Fit
from flashtree.tree.fitted.model import Model
from flashtree.tree.fitted.nodes import Node, walk
from flashtree.tree.fitted.rules import short
from flashtree.tree.inputs import choice

DETAILS = ("samples", "counts", "impurity")


class OutlineLine(NamedTuple):
    node: Node
    branch: str  # The lines that lead to the node, such as "│  └─ no: ".
    label: str


def outline(fit: Fit, is_open: Callable[[Node], bool]) -> Iterator[OutlineLine]:
    """A line for each node. Below a node that is not open, the leaves are only counted."""
    waiting = [(Node(fit, 0), "", "")]
    while waiting:
        node, branch, stem = waiting.pop()
        if node.is_leaf:
            yield OutlineLine(node, branch, outcome(fit, node.prediction))
        elif not is_open(node):
            yield OutlineLine(node, branch, f"… {sum(n.is_leaf for n in walk(node))} leaves")
        else:
            yield OutlineLine(node, branch, f"{node.rule}?")
            yes, no = answers(node)
            waiting.append((no, stem + "└─ no: ", stem + "   "))
            waiting.append((yes, stem + "├─ yes: ", stem + "│  "))


def answers(node: Node) -> list[Node]:
    """A split's children in the order of yes and no."""
    return node.children if node.yes == node.left else node.children[::-1]


def outcome(model: Model, prediction: Any) -> str:
    if model.classes is None:
        return f"{prediction:z.6g}"
    return short(model.training.names.classes[int(model.classes.searchsorted(prediction))])


def draw(fit: Fit, show: Sequence[str], max_depth: float) -> str:
    names = show if isinstance(show, list | tuple) else [show]
    details = [choice(name, "show", DETAILS) for name in names]
    lines = []
    for line in outline(fit, lambda node: node.depth < max_depth):
        facts = ", ".join(filter(None, (_detail(fit, line.node, name) for name in details)))
        lines.append(line.branch + line.label + (f"  ({facts})" if facts else ""))
    return "\n".join(lines)


def _detail(fit: Fit, node: Node, name: str) -> str:
    if name == "samples":
        return f"{node.samples} sample{'s' * (node.samples != 1)}"
    if name == "impurity":
        return f"{fit.parameters['criterion'].replace('_', ' ')} {node.impurity:.3f}"
    return " / ".join(f"{count:.7g}" for count in node.counts or ())
