"""Runs a Python program, and logs each of its lines with its variables."""

from __future__ import annotations

import io
import os
import runpy
import sys
import time
from collections import deque
from itertools import islice
from types import FrameType, ModuleType
from typing import Any

from gabarito_log import MOST_FRAMES, MOST_ITEMS, Log, clipped

FOLDER = os.path.dirname(os.path.abspath(__file__)) + os.sep
# After this long, variables are no longer logged until the failure; after the second, the run is stopped.
DETAILED_SECONDS, MOST_SECONDS = 2.0, 3.5
BRACKETS: list[tuple[type, str]] = [(list, "[]"), (deque, "[]"), (tuple, "()"), (set, "{}"), (frozenset, "{}")]


def shown(value: Any, depth: int = 0) -> str:
    """Calls none of the program's own methods, which could change what it does."""
    kind = type(value)
    if kind is int and value.bit_length() > 1200:
        return f"({value.bit_length()} bits)"
    if kind in (str, bytes):
        return repr(value[:400])
    if value is None or kind in (int, float, bool, complex, range) or kind.__module__ in ("decimal", "fractions"):
        return repr(value)
    if depth > 3:
        return "\u2026"
    room = MOST_ITEMS >> 2 * depth or 2
    if isinstance(value, dict):
        pairs = islice(dict.items(value), room)
        return joined("{}", [f"{shown(key, depth + 1)}: {shown(item, depth + 1)}" for key, item in pairs], len(value))
    for base, brackets in BRACKETS:
        if isinstance(value, base):
            methods: Any = base
            items = [shown(item, depth + 1) for item in islice(methods.__iter__(value), room)]
            return joined(brackets, items, methods.__len__(value))
    if kind.__module__ == "__main__" and kind.__dictoffset__:
        fields = object.__getattribute__(value, "__dict__")
        return f"{kind.__name__}({', '.join(f'{name}={shown(item, depth + 1)}' for name, item in fields.items())})"
    return f"<{kind.__name__}>"


def joined(brackets: str, items: list[str], count: int) -> str:
    more = [f"\u2026 ({count})"] if count > len(items) else []
    return brackets[0] + ", ".join(items + more) + brackets[1]


def variables(frame: FrameType) -> list[tuple[str, str]]:
    used = {name: frame.f_globals[name] for name in frame.f_code.co_names if name in frame.f_globals}
    return [
        (name, clipped(shown(value)))
        for name, value in {**used, **frame.f_locals}.items()
        if not (name.startswith("__") or callable(value) or isinstance(value, ModuleType))
        and type(value).__module__ != "__future__"
    ]


def is_own(frame: FrameType) -> bool:
    """Comprehensions and lambdas count as part of their line."""
    path, name = frame.f_code.co_filename, frame.f_code.co_name
    is_part = name.startswith("<") and name != "<module>"
    return path.startswith(FOLDER) and not os.path.basename(path).startswith("gabarito_") and not is_part


class Recorder:
    def __init__(self) -> None:
        self.log, self.start, self.stdout = Log(), time.monotonic(), sys.stdout
        self.previous: tuple[FrameType, int] | None = None
        self.printed = 0
        self.is_raising = False

    def add(self, frame: FrameType, line: int) -> None:
        stack: list[str] = []
        caller: FrameType | None = frame
        while caller:
            if is_own(caller):
                stack.append(caller.f_code.co_name)
            caller = caller.f_back
        file = frame.f_code.co_filename[len(FOLDER) :]
        self.log.add(file, line, variables(frame), stack[:MOST_FRAMES][::-1], len(stack))

    def add_late(self) -> None:
        """Logs the line that has just run, once its variables were no longer being logged."""
        if self.previous:
            self.log.has_gap = True
            self.add(*self.previous)
            self.log.steps[-1].update(printed=self.printed, variables=[])
            self.previous = None

    def on_event(self, frame: FrameType, event: str, _: object) -> Any:
        if not is_own(frame):
            return None
        self.flush()
        elapsed = time.monotonic() - self.start
        self.is_raising = event == "exception" or self.is_raising and event == "return"
        caller = frame.f_back if event == "return" and not self.is_raising else None
        if self.log.is_past_fault():
            self.add_late()
        if event == "line" and elapsed > DETAILED_SECONDS and not self.log.is_past_fault():
            self.previous, self.printed = (frame, frame.f_lineno), self.log.printed()
        elif event == "line":
            self.add(frame, frame.f_lineno)
        elif caller and is_own(caller) and not self.previous:
            # The rest of the caller's line may print.
            self.add(caller, caller.f_lineno)
        elif caller and frame.f_code.co_name == "<module>":
            self.log.last = variables(frame)
        if self.log.has_enough() or elapsed > MOST_SECONDS:
            self.finish("stopped")
        return self.on_event

    def flush(self) -> None:
        if not self.stdout.closed:
            self.stdout.flush()

    def finish(self, ending: str) -> None:
        sys.settrace(None)
        self.flush()
        self.add_late()
        self.log.write(ending)
        os._exit(0)


def main() -> None:
    with open(FOLDER + "gabarito.entry", encoding="utf-8") as name:
        entry = os.path.normpath(FOLDER + name.read())
    # Read byte by byte, the file's position is what the program has really taken.
    sys.stdin = io.TextIOWrapper(io.FileIO(0, closefd=False), encoding="utf-8")
    sys.stdin._CHUNK_SIZE = 1  # type: ignore[attr-defined]
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(newline="\n")
    sys.path[0] = os.path.dirname(entry)
    recorder, ending = Recorder(), "crashed"
    sys.settrace(recorder.on_event)
    try:
        runpy.run_path(entry, run_name="__main__")
        ending = "ended"
    except SystemExit:
        ending = "ended"
    finally:
        recorder.finish(ending)


main()
