"""Runs the statements of its input among the student's functions, and prints the result of the last."""

from __future__ import annotations

import importlib
import io
import sys
from contextlib import redirect_stdout, suppress

# The functions of which only the value counts, whatever they print. mod.rs fills it in.
RETURNING: list[str] = []

statements = ("\n" + sys.stdin.read()).replace("\n... ", "\n").split("\n>>> ")[1:]
with redirect_stdout(io.StringIO()):
    solution = importlib.import_module("solution")


def value_of(statement: str) -> object:
    try:
        code = compile(statement.strip(), "<call>", "eval")
    except SyntaxError:
        code = compile(statement + "\n", "<call>", "exec")
    return eval(code, vars(solution))


def prepare(statement: str) -> None:
    """If it fails, that is another test's failure."""
    with redirect_stdout(io.StringIO()), suppress(Exception):
        try:
            value_of(statement)
        except ModuleNotFoundError as error:
            # The test calls the student's file by another name.
            sys.modules[str(error.name)] = solution
            value_of(statement)


def show(statement: str) -> None:
    if statement.split("(")[0] in RETURNING:
        with redirect_stdout(io.StringIO()):
            value = value_of(statement)
        print(repr(value))
        return
    value = value_of(statement)
    sys.stdout.flush()
    if value is not None or not sys.stdout.buffer.tell():
        print(repr(value))


for earlier in statements[:-1]:
    prepare(earlier)
for last in statements[-1:]:
    try:
        show(last)
    except Exception as raised:
        if not last.rstrip().endswith("# raises"):
            raise
        print(f"{type(raised).__name__}: {raised}".removesuffix(": "))
