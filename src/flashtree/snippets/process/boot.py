"""The script that starts a snippet's interpreter: `python -P boot.py MODE MODULES PACKAGES...`."""

import gc
import importlib.util
import sys
from pathlib import Path


def load_flashtree() -> None:
    """Make this package importable, without lending its neighbours to another interpreter."""
    package = Path(__file__).parents[2] / "__init__.py"
    spec = importlib.util.spec_from_file_location("flashtree", package)
    assert spec and spec.loader
    sys.modules["flashtree"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules["flashtree"])


if __name__ == "__main__":
    gc.disable()  # it would only slow the imports down, and a worker turns it on again
    load_flashtree()
    from flashtree.snippets.process.fork_server import main

    mode, modules, *packages = sys.argv[1:]
    del sys.argv[1:]
    main(mode == "sandbox", modules.split(), packages)
