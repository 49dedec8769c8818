"""Records a run of a Python program. records.rs describes the records, and settings.rs the settings."""

from __future__ import annotations

import builtins
import io
import os
import runpy
import sys
from collections.abc import Iterable, Iterator
from types import FrameType
from typing import Any, TypeVar

Value = TypeVar("Value")

FOLDER = os.path.dirname(os.path.abspath(__file__)) + os.sep
MAX_RECORDS = 50000
MAX_ITEMS = 30
# A traced line costs about as much as this many steps of C.
STEPS_PER_LINE = 20


class Recorder:
    """Asks where the input and the output stand after each line, so any way to read or print is seen."""

    def __init__(self) -> None:
        self.max_steps = int(os.environ["GABARITO_STEPS"])
        self.watched_byte = int(os.environ["GABARITO_BYTE"])
        self.records: list[str] = []
        self.counts: dict[str, list[int]] = {}
        self.steps = self.printed = self.consumed = 0
        self.current = "-1"
        self.stdout = sys.stdout

    def settle(self) -> None:
        if not self.stdout.closed:
            self.stdout.flush()
        try:
            printed, consumed = os.lseek(1, 0, os.SEEK_CUR), os.lseek(0, 0, os.SEEK_CUR)
        except OSError:
            return
        if len(self.records) < MAX_RECORDS:
            if printed > self.printed:
                self.records.append(f"print {self.current} {self.printed} {printed}")
            if consumed > self.consumed:
                self.records.append(f"read {self.current} {self.consumed} {consumed} 1")
        self.printed, self.consumed = printed, consumed

    def on_event(self, frame: FrameType, event: str, _: object) -> Any:
        if site_of(frame) is None:
            return None
        self.settle()
        caller = frame.f_back if event == "return" else None
        # The caller may be code that `eval` made, or a library.
        while caller and site_of(caller) is None:
            caller = caller.f_back
        self.current = site_of(caller or frame) or self.current
        if event == "line":
            self.steps += STEPS_PER_LINE
            count = self.counts.setdefault(self.current, [0, 0])
            count[0] += 1
            if self.printed <= self.watched_byte:
                count[1] = self.steps
            if self.steps > self.max_steps:
                self.finish("out-of-steps")
                os._exit(99)
        return self.on_event

    def value(self, site: int, value: Value) -> Value:
        """Records a value, and passes it on."""
        if len(self.records) < MAX_RECORDS:
            self.settle()
            self.records.append(f"value {site} {self.printed} {shown(value, 2)[:80]}")
        return value

    def items(self, site: int, items: Iterable[Value]) -> Iterator[Value]:
        for item in items:
            yield self.value(site, item)

    def finish(self, how: str) -> None:
        sys.settrace(None)
        self.settle()
        counts = [f"count {site} {count} {latest}" for site, (count, latest) in self.counts.items()]
        with open("gabarito.trace", "w", encoding="utf-8") as trace:
            print(*self.records, *counts, f"{how} {self.current} {self.steps} {self.consumed}", sep="\n", file=trace)


def shown(value: object, depth: int) -> str:
    """Nothing for an object of the program's own, whose `__repr__` could do anything."""
    return repr(value) if is_plain(value, depth) else ""


def is_plain(value: Any, depth: int) -> bool:
    if type(value) in (list, tuple, set, dict):
        parts = [*value, *value.values()] if type(value) is dict and len(value) <= MAX_ITEMS else value
        return depth > 0 and len(value) <= MAX_ITEMS and all(is_plain(part, depth - 1) for part in parts)
    return value is None or type(value) in (bool, int, float, str)


def site_of(frame: FrameType) -> str | None:
    path = frame.f_code.co_filename
    if not path.startswith(FOLDER) or path == __file__:
        return None
    return f"{frame.f_lineno}@{path[len(FOLDER) :].replace(os.sep, '/').replace(' ', '?')}"


def main() -> None:
    with open(FOLDER + "gabarito.entry", encoding="utf-8") as name:
        entry = os.path.normpath(FOLDER + name.read())
    # Read byte by byte, the file's position is what the program has really taken.
    sys.stdin = io.TextIOWrapper(io.FileIO(0, closefd=False), encoding="utf-8")
    sys.stdin._CHUNK_SIZE = 1  # type: ignore[attr-defined]
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(newline="\n")
    sys.path[0] = os.path.dirname(entry)
    recorder = Recorder()
    vars(builtins).update(gabarito_value=recorder.value, gabarito_items=recorder.items)
    sys.settrace(recorder.on_event)
    try:
        runpy.run_path(entry, run_name="__main__")
    finally:
        recorder.finish("ended")


main()
