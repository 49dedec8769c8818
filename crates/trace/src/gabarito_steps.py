"""Runs inside gdb: follows a C or C++ program, and logs each of its lines with its variables."""

from __future__ import annotations

import os
import re
import sys
import threading
from typing import Any

import gdb  # type: ignore

FOLDER = os.path.dirname(os.path.abspath(__file__))
sys.path.insert(0, FOLDER)
sys.dont_write_bytecode = True
from gabarito_log import MAX_FRAMES, Frame, Log
from gabarito_memory import Memory, Region
from gabarito_types import Viewer
from gabarito_values import NEVER, Value, plain

# After this many steps, only the lines that print are logged. It is a count, so any machine keeps the same.
MAX_DETAILED_STEPS = 2000
# For this long the program then runs at full speed, to reach its failure.
SECONDS_TO_FAULT = 3.0
MAX_CALLS = 100
PRINTS = re.compile(rb"\b(?:f?printf|f?puts|putchar|f?putc|cout|fwrite)\b")


def own_name(symtab: Any) -> str | None:
    name = os.path.normpath(symtab.filename) if symtab else ""
    is_own = name and not os.path.isabs(name) and os.path.isfile(os.path.join(FOLDER, name))
    return name if is_own and not name.startswith("gabarito_") else None


def is_of_driver(frame: Any) -> bool:
    symtab = frame and frame.find_sal().symtab
    return bool(symtab) and "gabarito_driver" in symtab.filename


def own_frames() -> list[Any]:
    """Innermost first."""
    frames, frame = [], gdb.newest_frame()
    for _ in range(MAX_CALLS):
        if frame and own_name(frame.find_sal().symtab):
            frames.append(frame)
        frame = frame and frame.older()
    return frames


class Variable:
    """One variable, from its declaration to the end of its block."""

    def __init__(self, value: Any, memory: Memory, step: int) -> None:
        self.memory, self.pointer = memory, value.address
        # A reference, like a constant that has no address, has no memory of its own to watch.
        is_reference = value.type.code in (gdb.TYPE_CODE_REF, gdb.TYPE_CODE_RVALUE_REF)
        is_stored = value.address and value.type.sizeof and not is_reference
        self.region = memory.add(int(value.address), value.type.sizeof, step, value.type) if is_stored else None
        self.shown = plain("?") if value.address else plain(str(value))
        self.used: dict[Region, int] = {}

    def view(self) -> Value:
        """It is drawn again only if some memory that it leads to has changed."""
        if self.pointer and (not self.used or any(region.version != seen for region, seen in self.used.items())):
            viewer = Viewer(self.memory)
            self.shown, self.used = viewer.view(self.pointer.dereference()), viewer.used
        return self.shown

    def end(self) -> None:
        if self.region and self.memory.at(self.region.start) is self.region:
            self.memory.remove(self.region.start)


class Call:
    """A function that is running."""

    def __init__(self, name: str) -> None:
        self.name, self.line = name, 0
        # The last line of its text that it has started. What is declared below that has no value, even if in scope.
        self.furthest = 0
        self.variables: dict[tuple[str, int], Variable] = {}

    def enter_line(self, frame: Any, memory: Memory, was_followed: bool) -> None:
        line, block = frame.find_sal().line, frame.block()
        self.furthest = max(self.furthest, self.line if was_followed else line)
        self.line = line
        symbols: list[Any] = []
        while block and not block.is_static:
            symbols += [symbol for symbol in block if symbol.is_variable or symbol.is_argument]
            block = block.superblock
        earlier, self.variables = self.variables, {}
        for symbol in sorted(symbols, key=lambda symbol: int(symbol.line)):
            key = (symbol.name, symbol.line)
            is_declared = symbol.is_argument or symbol.line < line and symbol.line <= self.furthest
            if key in earlier:
                self.variables[key] = earlier.pop(key)
            elif is_declared and is_shown(symbol.name):
                self.variables[key] = Variable(symbol.value(frame), memory, memory.step)
        for variable in earlier.values():
            variable.end()

    def end(self) -> None:
        for variable in self.variables.values():
            variable.end()


def is_shown(name: str | None) -> bool:
    return bool(name) and not str(name).startswith(("__", "gabarito_"))


class Recorder:
    def __init__(self) -> None:
        self.log, self.memory = Log(), Memory()
        self.ending: str | None = None
        self.globals: dict[str, Variable] = {}
        self.points: dict[int, tuple[Any, bool]] = {}
        self.wanted: tuple[int, bool] | None = None
        self.place: tuple[int, int, str] = (0, 0, "")
        self.address, self.is_skipping = 0, False
        # Outermost first.
        self.calls: list[Call] = []
        gdb.events.stop.connect(self.on_stop)
        gdb.events.exited.connect(self.on_exit)

    def on_stop(self, event: Any) -> None:
        if isinstance(event, gdb.SignalEvent) and not self.ending:
            self.ending, self.log.crash = "crashed", event.stop_signal

    def on_exit(self, _: object) -> None:
        self.ending = self.ending or "ended"

    def follow_calls(self, frames: list[Any]) -> None:
        """`frames` start at the outermost."""
        # Very deep, the depth no longer tells one call from another.
        is_lost = self.log.has_gap or len(frames) >= MAX_CALLS - 10
        kept = 0
        while not is_lost and kept < min(len(frames), len(self.calls)) and self.calls[kept].name == frames[kept].name():
            kept += 1
        while len(self.calls) > kept:
            self.calls.pop().end()
        if is_lost:
            self.memory.step = NEVER
        self.calls += [Call(str(frame.name())) for frame in frames[kept:]]
        for depth in range(max(min(kept, len(frames) - 1), len(frames) - MAX_FRAMES, 0), len(frames)):
            self.calls[depth].enter_line(frames[depth], self.memory, not is_lost and depth == len(frames) - 1)

    def add(self, frames: list[Any]) -> None:
        self.memory.start_step(self.log.previous_step())
        self.follow_calls(frames[::-1])
        logged: list[Frame] = []
        for call in self.calls[-MAX_FRAMES:]:
            own = {name: variable for (name, _), variable in call.variables.items()}
            named = {**self.globals, **own} if call is self.calls[-1] else own
            logged.append((call.name, call.line, [(name, variable.view()) for name, variable in named.items()]))
        self.log.add(own_name(frames[0].find_sal().symtab) or "", logged, len(frames))

    def on_line(self) -> bool:
        """Logs a step if a line starts here, and says whether `run` has something to do."""
        frames = own_frames()
        if not frames:
            self.leave()
            return False
        if "~" in str(frames[0].name()):
            return False
        place, address = (frames[0].find_sal().line, len(frames), frames[0].name()), frames[0].pc()
        # A jump back within one line is another turn of a loop.
        if place != self.place or address <= self.address:
            self.log.has_gap = self.is_skipping
            self.add(frames)
        self.place, self.address = place, address
        if self.log.has_enough() or self.is_skipping and self.log.is_past_fault():
            self.ending = "stopped"
        # The rest of a caller's line may print, and no line starts where a call returns.
        caller = frames[0].older()
        is_followed = caller in frames[1:2] or len(frames) == 1 and is_of_driver(caller)
        if is_followed and caller.pc() not in self.points:
            self.wanted = (caller.pc(), False)
        return bool(self.ending or self.wanted or self.is_late() and not self.is_skipping)

    def leave(self) -> None:
        """A function has returned to a driver."""
        self.log.leave()
        self.place = (0, 0, "")
        self.follow_calls([])

    def is_late(self) -> bool:
        return self.log.count >= MAX_DETAILED_STEPS

    def watch(self, address: int, prints: bool) -> None:
        if address not in self.points:
            self.points[address] = (LinePoint(f"*{address}", internal=True), prints)

    def watch_file(self, name: str) -> None:
        try:
            symtab = gdb.decode_line(f"'{os.path.basename(name)}':1")[1][0].symtab
            table = list(symtab.linetable())
        except (gdb.error, TypeError):
            return
        with open(os.path.join(FOLDER, name), "rb") as source:
            printing = {number for number, line in enumerate(source, 1) if PRINTS.search(line)}
        for entry in table:
            block = gdb.block_for_pc(entry.pc)
            # At a function's first address, its arguments are not in place yet.
            if entry.line and block and not block.is_static and not (block.function and block.start == entry.pc):
                self.watch(entry.pc, entry.line in printing)
        for symbol in [*symtab.global_block(), *symtab.static_block()]:
            if symbol.is_variable and own_name(symbol.symtab) and is_shown(symbol.name):
                self.globals[symbol.name] = Variable(symbol.value(), self.memory, NEVER)

    def skip_to_fault(self) -> None:
        self.is_skipping = True
        if self.log.is_endless or self.log.is_past_fault():
            self.ending = self.ending or "stopped"
        for point, prints in self.points.values():
            point.enabled = prints and self.log.wrong_byte < 2**31 - 1

    def interrupt(self, process: int) -> None:
        self.ending = self.ending or "stopped"
        os.kill(process, 2)

    def run(self) -> None:
        for setting in ("startup-with-shell off", "auto-load safe-path /", "breakpoint always-inserted on"):
            gdb.execute("set " + setting)
        gdb.execute("tbreak main")
        gdb.execute("run")
        if self.ending:
            return
        for folder, _, names in os.walk(FOLDER):
            for name in names:
                if re.search(r"(?i)\.(?:c|cc|cpp|cxx|h|hpp)$", name) and "gabarito_" not in folder[len(FOLDER) :] + name:
                    self.watch_file(os.path.join(folder, name))
        timer = threading.Timer(SECONDS_TO_FAULT, self.interrupt, [gdb.selected_inferior().pid])
        timer.daemon = True
        self.on_line()
        while not self.ending:
            gdb.execute("continue")
            if self.wanted and not self.ending:
                self.watch(*self.wanted)
                self.points[self.wanted[0]][0].enabled = not self.is_skipping
            self.wanted = None
            if self.is_late() and not self.ending and not self.is_skipping:
                self.skip_to_fault()
                timer.start()
        timer.cancel()
        frames = own_frames() if self.ending == "crashed" else []
        if frames and (self.is_skipping or self.place[0] != frames[0].find_sal().line):
            self.log.has_gap = self.is_skipping
            self.add(frames)


class LinePoint(gdb.Breakpoint):  # type: ignore[misc]
    """One at the start of each line is many times as fast as stepping, which goes through the libraries too."""

    def stop(self) -> bool:
        return recorder.on_line()


recorder = Recorder()
try:
    recorder.run()
finally:
    recorder.log.write(recorder.ending or "stopped")
