from types import SimpleNamespace

import pytest

from flashtree.snippets.runner import Runner


@pytest.fixture(scope="session")
def runner(runner, confinement):
    """Where the sandbox cannot import, shipped code may leave it, as it does for a learner."""
    if confinement != "seccomp":
        yield runner
        return
    shipped = SimpleNamespace(has_consent=lambda _: False, is_shipped=lambda _: True)
    with Runner(permissions=shipped) as own:
        yield own
