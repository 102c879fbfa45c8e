"""The sandbox: pydantic-monty, mended where it differs from CPython, with the engine beside it."""
