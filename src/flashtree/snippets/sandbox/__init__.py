"""The sandbox: pydantic-monty, fixed where it differs from CPython, with the engine beside it."""
