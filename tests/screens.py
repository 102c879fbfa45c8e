"""What a renderable looks like, without a terminal."""

import io

from rich.console import Console


def screen(renderable, width=80, **options):
    console = Console(file=io.StringIO(), width=width, **options)
    console.print(renderable)
    return console.file.getvalue()
