"""A recording as plain steps."""

from typing import Any

from flashtree.tree.working import Recorder


def steps_of(recorder: Recorder) -> list[dict[str, Any]]:
    return [{"kind": type(call).__name__, **call._asdict()} for call in recorder.sums]
