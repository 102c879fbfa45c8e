import pytest

from flashtree.errors import UsageError
from flashtree.snippets.what_if import Variation, read_setting, read_sweep


@pytest.mark.parametrize(
    ("code", "setting", "changed"),
    [
        ("n = 1  # é\nn = n + 1", "n=5", "n = 5  # é\nn = n + 1"),
        ("é = 'é'; n: int = 1", "n=None", "é = 'é'; n: int = None"),
        ("a, b = [1], [2]", "b=[3, 4]", "a, b = [1], [3, 4]"),
        ("a, b = f()", "a=1", "a, b = f(); a = 1"),
        ("a = b = 0", "a=1", "a = b = 0; a = 1"),
        ("n = [\n  1,\n]\nm = 2", "n=0", "n = 0\n\n\nm = 2"),
        ("name = 'gini'", "name=entropy", "name = 'entropy'"),
        ("name = 'gini'", "name=petal width", "name = 'petal width'"),
    ],
)
def test_a_setting_replaces_one_assignment(code_card, code, setting, changed):
    card, parameters = Variation(code_card(code)).with_setting(read_setting(setting))
    assert (card.snippet.code.text, parameters) == (changed, ())


def test_only_a_top_level_name_can_be_set(code_card):
    card = code_card("depth = 1\ndef f():\n  inner = 2")
    with pytest.raises(UsageError, match="Did you mean 'depth'"):
        Variation(card).with_setting(read_setting("dept=1")).refuse_unknown([])
    with pytest.raises(UsageError, match="It has: depth"):
        Variation(card).with_setting(read_setting("inner=1")).refuse_unknown([])


@pytest.mark.parametrize(
    ("sweep", "values"),
    [
        ("n=1..3", "1 2 3"),
        ("n=1..-1", "1 0 -1"),
        ("n=2..2", "2"),
        ("n=0..1..0.5", "0.0 0.5 1.0"),
        ("n=0..0.1", "0.0 0.01 0.02 0.03 0.04 0.05 0.06 0.07 0.08 0.09 0.1"),
        ("n=2,None,gini", "2 None 'gini'"),
    ],
)
def test_sweeps(sweep, values):
    assert [setting.value for setting in read_sweep(sweep)] == values.split()


@pytest.mark.parametrize(
    "sweep",
    ["n", "=1..2", "n=1", "n=a..b", "n=1..2..0", "n=1..2..-5", "n=1..nan", "n=1..1e99", "n=1,,2"],
)
def test_a_bad_sweep_is_refused(sweep):
    with pytest.raises(UsageError):
        read_sweep(sweep)
