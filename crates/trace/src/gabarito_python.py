"""Runs a Python program, and logs each of its lines with its variables."""

from __future__ import annotations

import ast
import functools
import io
import os
import runpy
import sys
from collections.abc import Iterator
from types import CodeType, FrameType, ModuleType
from typing import Any

from gabarito_log import MAX_FRAMES, Frame, Log
from gabarito_objects import Objects, Slots
from gabarito_values import Value

FOLDER = os.path.dirname(os.path.abspath(__file__)) + os.sep
# After this much work, variables are no longer logged until the failure. It is a count, so any machine keeps the same.
MAX_WORK, WORK_PER_STEP = 600_000, 30
# After this many more lines, the run is stopped.
MAX_SKIPPED = 600_000

# A line and a column.
Position = tuple[int, int]


def visible(frame: FrameType) -> dict[str, object]:
    used = {name: frame.f_globals[name] for name in frame.f_code.co_names if name in frame.f_globals}
    return {
        name: value
        for name, value in {**used, **frame.f_locals}.items()
        if not (name.startswith("__") or callable(value) or isinstance(value, ModuleType))
        and type(value).__module__ != "__future__"
    }


@functools.cache
def is_own_file(path: str) -> bool:
    """A driver is not, nor the file that gives it the student's under another name."""
    if not path.startswith(FOLDER) or os.path.basename(path).startswith("gabarito_"):
        return False
    with open(path, "rb") as file:
        return b"gabarito's alias" not in file.readline()


def is_own(frame: FrameType) -> bool:
    """Comprehensions and lambdas count as part of their line."""
    path, name = frame.f_code.co_filename, frame.f_code.co_name
    is_part = name.startswith("<") and name != "<module>"
    return is_own_file(path) and not is_part


def callers(frame: FrameType | None) -> Iterator[FrameType]:
    """The frame itself first."""
    while frame:
        yield frame
        frame = frame.f_back


@functools.cache
def comprehensions(path: str) -> list[tuple[Position, Position]]:
    with open(path, "rb") as source:
        nodes = ast.walk(ast.parse(source.read()))
    found = [node for node in nodes if isinstance(node, (ast.ListComp, ast.SetComp, ast.DictComp))]
    return [((node.lineno, node.col_offset), (node.end_lineno or 0, node.end_col_offset or 0)) for node in found]


@functools.cache
def positions(code: CodeType) -> list[Any]:
    return list(code.co_positions())


def is_turn_of_comprehension(frame: FrameType, previous_line: int) -> bool:
    """From Python 3.12 on, a comprehension runs in the frame of its line, which it starts again for each item."""
    if sys.version_info < (3, 12):
        return False
    line, _, column, _ = positions(frame.f_code)[frame.f_lasti // 2]
    spans = comprehensions(frame.f_code.co_filename)
    return any(start <= (line or 0, column or 0) < end and start[0] <= previous_line <= end[0] for start, end in spans)


class Recorder:
    def __init__(self) -> None:
        self.log, self.stdout = Log(), sys.stdout
        self.objects = Objects()
        # The variables of each running function and of each module, by the identity of its frame or its globals.
        self.scopes: dict[int, Slots] = {}
        # The last line that was seen to start, and its frame.
        self.place: tuple[FrameType | None, int] = (None, 0)
        self.is_skipping = False
        self.skipped = self.printed = 0
        self.is_raising = False

    def variables(self, frames: list[FrameType]) -> list[list[tuple[str, Value]]]:
        step = self.log.previous_step()
        self.objects.start_step(step)
        earlier, self.scopes = self.scopes, {}
        stamps: dict[int, dict[str, int]] = {}
        for frame in frames:
            own = frame.f_globals if frame.f_code.co_name == "<module>" else frame
            for owner, names in (frame.f_globals, frame.f_globals), (own, frame.f_locals):
                if id(owner) not in self.scopes:
                    slots = self.scopes[id(owner)] = earlier.get(id(owner)) or Slots(owner, step)
                    slots.update([sys.intern(name) for name in names], list(names.values()), step)
                    stamps[id(owner)] = dict(zip(names, slots.stamps))
        named = []
        for frame in frames:
            known = {**stamps[id(frame.f_globals)], **stamps.get(id(frame), {})}
            named.append([(name, value, known[name]) for name, value in visible(frame).items()])
        for _, value, stamp in (variable for variables in reversed(named) for variable in variables):
            self.objects.watch(value, stamp)
        shown = named[-MAX_FRAMES:]
        return [[(name, self.objects.value(value, stamp)) for name, value, stamp in own] for own in shown]

    def add(self, frame: FrameType, line: int, has_variables: bool = True) -> None:
        frames = list(filter(is_own, callers(frame)))
        # The outermost has the globals, which must stay in view however deep the calls go.
        watched = [*frames[MAX_FRAMES:][-1:], *frames[:MAX_FRAMES][::-1]]
        variables = self.variables(watched) if has_variables else [[] for _ in watched]
        logged: list[Frame] = [
            (own.f_code.co_name, line if own is frame else own.f_lineno, values)
            for own, values in zip(watched[-MAX_FRAMES:], variables)
        ]
        self.log.add(frame.f_code.co_filename[len(FOLDER) :], logged, len(frames))
        self.objects.work += WORK_PER_STEP * len(watched)

    def add_late(self) -> None:
        """Logs the line that has just run, once lines were no longer being logged. A crash changed nothing in it."""
        frame, line = self.place
        if self.is_skipping and frame:
            self.is_skipping, self.log.has_gap = False, True
            self.add(frame, line, self.is_raising)
            self.log.steps[-1].update(printed=self.printed)
            self.log.has_gap = not self.is_raising

    def on_line(self, frame: FrameType) -> None:
        if self.place[0] is frame and is_turn_of_comprehension(frame, self.place[1]):
            return
        self.place = (frame, frame.f_lineno)
        self.is_skipping = self.objects.work > MAX_WORK and self.log.count >= self.log.most and not self.log.is_past_fault()
        if self.is_skipping:
            self.skipped, self.printed = self.skipped + 1, self.log.printed()
        else:
            self.add(frame, frame.f_lineno)

    def on_event(self, frame: FrameType, event: str, _: object) -> Any:
        if not is_own(frame):
            return None
        try:
            self.follow(frame, event)
        except RecursionError:
            raise
        except Exception:  # noqa: BLE001
            # Let through, it would pass for a crash of the program.
            self.is_skipping = False
            self.finish("stopped")
        return self.on_event

    def follow(self, frame: FrameType, event: str) -> None:
        self.flush()
        self.is_raising = event == "exception" or self.is_raising and event == "return"
        caller = frame.f_back if event == "return" and not self.is_raising else None
        if self.log.is_past_fault():
            self.add_late()
        if event == "line":
            self.on_line(frame)
        elif caller and is_own(caller) and not self.is_skipping:
            # The rest of the caller's line may print.
            self.place = (caller, caller.f_lineno)
            self.add(caller, caller.f_lineno)
        elif caller and not self.is_skipping and not any(map(is_own, callers(caller))):
            self.log.last = self.variables([frame])[0]
            if os.path.exists(FOLDER + "gabarito_driver.py"):
                self.log.leave()
        if self.log.has_enough() or self.skipped > MAX_SKIPPED:
            self.finish("stopped")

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
    recorder, ending = Recorder(), "ended"
    sys.settrace(recorder.on_event)
    try:
        runpy.run_path(entry, run_name="__main__")
    except SystemExit:
        pass
    except BaseException as error:  # noqa: BLE001
        sys.settrace(None)
        ending = "crashed"
        recorder.log.crash = f"{type(error).__name__}: {error}"[:200].removesuffix(": ")
    recorder.finish(ending)


main()
