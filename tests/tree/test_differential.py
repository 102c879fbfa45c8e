"""The engine against a brute force and scikit-learn, and proof that the comparison has teeth."""

from collections import Counter

import pytest

from flashtree.tree.fitted import routes
from flashtree.tree.growing import criteria, growth, pruning, search
from tests.tree.audit import Audit
from tests.tree.faults import plant
from tests.tree.problems import make_problem

PROBLEMS = 1000


def audit(seeds):
    tally = Counter()
    for seed in seeds:
        try:
            tally += Audit(make_problem(seed)).run()
        except AssertionError as failure:
            failure.add_note(f"In make_problem({seed}).")
            raise
    return tally


def test_every_node_is_right(capsys):
    tally = audit(range(PROBLEMS))
    with capsys.disabled():
        print("\nCompared: " + ", ".join(f"{count:,} {what}" for what, count in tally.items()))
    assert tally["nodes against the brute force"] > 10 * PROBLEMS
    assert tally["nodes against scikit-learn"] > 5 * PROBLEMS
    assert tally["identical trees"] > PROBLEMS / 3
    assert tally["splits with missing values"] > PROBLEMS / 2
    assert tally["tied splits"] > PROBLEMS / 2


def test_searching_features_in_several_blocks_changes_nothing(monkeypatch):
    monkeypatch.setattr(search, "BLOCK_CELLS", 24)
    assert audit(range(PROBLEMS, PROBLEMS + 60))["problems"] == 60


MUTATIONS = {
    "< for <=": (routes.Routes, "step", "values >", "values >=", "on the threshold"),
    "unweighted children": (
        criteria,
        "variance_scorer",
        "scale / (left * right)",
        "scale * (1 / left**2 + 1 / right**2) / 2",
        "best splits",
    ),
    "last tied threshold": (
        search.Search,
        "best_cuts",
        "searchsorted(batch.starts)",
        "searchsorted(batch.lasts + 1) - 1",
        "best splits",
    ),
    "missing values always right": (growth.Growth, "_trees", "np.isnan(first) | ", "", None),
    "min_samples_split off by one": (growth.Growth, "_may_split", ">=", ">", "no reason"),
    "best first by local gain": (
        growth.Growth,
        "_best_first",
        " * batch.nodes.weight[node]",
        "",
        "not best",
    ),
    "alpha per leaf": (
        pruning,
        "_weakest_links",
        "/ sizes[split]",
        "/ (sizes[split] + 1)",
        "pruned",
    ),
}


@pytest.mark.parametrize("mutation", MUTATIONS)
def test_the_audit_catches_a_planted_fault(mutation, monkeypatch):
    *fault, complaint = MUTATIONS[mutation]
    plant(monkeypatch, *fault)
    with pytest.raises(AssertionError, match=complaint):
        audit(range(PROBLEMS))
