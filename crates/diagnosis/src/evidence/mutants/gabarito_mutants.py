"""Runs a Python program as many of its mutants, one after another in this process. batch.rs has the protocol."""

from __future__ import annotations

import faulthandler
import functools
import io
import json
import os
import sys
from importlib.machinery import SourceFileLoader
from types import CodeType, FrameType, ModuleType
from typing import Any, BinaryIO

FOLDER = os.path.dirname(os.path.abspath(__file__)) + os.sep
CRASHED, OUT_OF_STEPS = 98, 99
# Only for what steps do not count, such as a huge power.
MAX_SECONDS = 1


class OutOfSteps(BaseException):
    """Not an Exception, which the program might catch."""


def read(name: str) -> bytes:
    with open(FOLDER + name, "rb") as file:
        return file.read()


# For each mutant: the file, the first byte, the byte after the last, and the text in their place.
SPLICES: list[list[tuple[str, int, int, str]]] = json.loads(read("gabarito.mutants"))
ENTRY = os.path.normpath(FOLDER + read("gabarito.entry").decode())


@functools.lru_cache(maxsize=256)
def compiled(path: str, splices: tuple[tuple[int, int, str], ...]) -> CodeType:
    source = read(path[len(FOLDER) :])
    for start, end, text in sorted(splices, reverse=True):
        source = source[:start] + text.encode() + source[end:]
    # A changed file was saved as UTF-8, whatever its own first line says.
    return compile(source.decode() if splices else source, path, "exec", dont_inherit=True)


class Run:
    """One run, with some mutants."""

    def __init__(self, chosen: list[int], max_steps: int) -> None:
        self.splices = [splice for number in chosen for splice in SPLICES[number]]
        self.max_steps = max_steps
        self.steps = 0

    def code_of(self, path: str) -> CodeType:
        own = [(start, end, text) for name, start, end, text in self.splices if os.path.normpath(FOLDER + name) == path]
        return compiled(path, tuple(own))

    def on_call(self, frame: FrameType, _event: str, _argument: object) -> Any:
        path = frame.f_code.co_filename
        return self.on_line if path.startswith(FOLDER) and path != __file__ else None

    def on_line(self, _frame: FrameType, _event: str, _argument: object) -> Any:
        self.steps += 1
        if self.steps > self.max_steps:
            raise OutOfSteps
        return self.on_line

    def exit_code(self) -> int:
        main = ModuleType("__main__")
        main.__file__ = ENTRY
        sys.modules["__main__"] = main
        try:
            code = self.code_of(ENTRY)
            sys.settrace(self.on_call)
            exec(code, vars(main))  # noqa: S102
        except SystemExit as ending:
            return ending.code if isinstance(ending.code, int) else int(ending.code is not None)
        except BaseException:  # noqa: BLE001
            return CRASHED
        finally:
            sys.settrace(None)
        return 0


class Driver:
    """Gives each run new streams, and the program's own modules anew."""

    def __init__(self, inputs: BinaryIO, outputs: BinaryIO) -> None:
        self.inputs, self.outputs = inputs, outputs
        self.run = Run([], 0)
        self.loaded: list[str] = []
        usual = SourceFileLoader.get_code

        def get_code(loader: SourceFileLoader, name: str) -> CodeType | None:
            path = os.path.normpath(loader.path)
            if not path.startswith(FOLDER):
                return usual(loader, name)
            self.loaded.append(name)
            return self.run.code_of(path)

        SourceFileLoader.get_code = get_code  # type: ignore[method-assign,assignment]

    def result(self, run: Run, given: bytes, max_bytes: int) -> bytes:
        for descriptor, file, content in (0, self.inputs, given), (1, self.outputs, b""):
            file.seek(0)
            file.truncate()
            file.write(content)
            file.seek(0)
            os.dup2(file.fileno(), descriptor)
        sys.stdin = io.TextIOWrapper(io.BufferedReader(io.FileIO(0, closefd=False)), "utf-8")
        stdout = sys.stdout = io.TextIOWrapper(io.BufferedWriter(io.FileIO(1, "w", closefd=False)), "utf-8", newline="\n")
        self.run = run
        code = run.exit_code()
        if not stdout.closed:
            stdout.flush()
        while self.loaded:
            sys.modules.pop(self.loaded.pop(), None)
        self.outputs.seek(0)
        printed = self.outputs.read(max_bytes + 1)
        if len(printed) > max_bytes:
            code, printed = CRASHED, b""
        if run.steps > run.max_steps:
            code = OUT_OF_STEPS
        return b"%d %d %d\n%b" % (code, run.steps, len(printed), printed)


def main() -> None:
    jobs = io.BytesIO(sys.stdin.buffer.read())
    sys.path[0] = os.path.dirname(ENTRY)
    sys.argv[0] = ENTRY
    results, inputs, outputs = os.dup(1), "gabarito.in", "gabarito.out"
    with open(results, "wb", 0) as told, open(inputs, "w+b", 0) as given, open(outputs, "w+b", 0) as printed:
        driver = Driver(given, printed)
        for line in iter(jobs.readline, b""):
            length, max_steps, max_bytes, *chosen = map(int, line.split())
            faulthandler.dump_traceback_later(MAX_SECONDS, exit=True, file=2)
            told.write(driver.result(Run(chosen, max_steps), jobs.read(length), max_bytes))
    os._exit(0)


# The program takes the name `__main__`, and this module must outlive that.
sys.modules["gabarito_mutants"] = sys.modules[__name__]
main()
