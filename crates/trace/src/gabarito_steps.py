"""Runs inside gdb: follows a C or C++ program, and logs each of its lines with its variables."""

from __future__ import annotations

import os
import re
import sys
import threading
import time
from itertools import islice
from typing import Any

import gdb  # type: ignore

FOLDER = os.path.dirname(os.path.abspath(__file__))
sys.path.insert(0, FOLDER)
sys.dont_write_bytecode = True
from gabarito_log import MOST_FRAMES, MOST_ITEMS, Log, clipped

UNSET = b"\xfe"
# After this long, only the lines that print are logged; after the second, the run is stopped.
DETAILED_SECONDS, MOST_SECONDS = 2.0, 3.0
PRINTS = re.compile(rb"\b(?:f?printf|f?puts|putchar|f?putc|cout|fwrite)\b")


def memory(value: Any, most: int = 1 << 16) -> bytes:
    size = min(value.type.sizeof, most)
    return bytes(gdb.selected_inferior().read_memory(value.address, size)) if value.address and size else b""


def is_character(kind: Any) -> bool:
    kind = kind.strip_typedefs()
    return bool(kind.sizeof == 1 and kind.code in (gdb.TYPE_CODE_INT, gdb.TYPE_CODE_CHAR))


def text(raw: bytes, quote: str = '"') -> str:
    """Up to the zero that ends it, or else as far as it has values."""
    start = raw[:200].split(b"\0")[0]
    known = start.split(UNSET)[0]
    escaped = repr(known.decode("utf-8", "replace"))[1:-1]
    return quote + escaped + quote + ("\u2026?" if len(known) < len(start) else "")


def array(value: Any, kind: Any, depth: int) -> str:
    raw, size = memory(value), kind.target().sizeof
    if is_character(kind.target()):
        return text(raw)
    count = kind.sizeof // size if size else 0
    # A long tail of zeros, or of places with no value, says nothing.
    used = -(-min(len(raw.rstrip(UNSET)), len(raw.rstrip(b"\0"))) // size) if size else 0
    length = min(count if count <= 10 and size <= 8 else used + 1, count, MOST_ITEMS >> depth)
    items = [shown(value[index], depth + 1) for index in range(length)]
    return "[" + ", ".join(items + ([f"\u2026 ({count})"] if length < count else [])) + "]"


def container(printer: Any, depth: int) -> str:
    hint = printer.display_hint() if hasattr(printer, "display_hint") else None
    if not hasattr(printer, "children"):
        plain = printer.to_string()
        if hasattr(plain, "length"):
            return text(bytes(gdb.selected_inferior().read_memory(plain.address, min(plain.length, 200) or 1)))
        return str(plain)
    room = 2 * (MOST_ITEMS >> depth + 1) or 2
    children = [child for _, child in islice(printer.children(), room + 1)]
    items = [shown(child, depth + 1) if isinstance(child, gdb.Value) else str(child) for child in children[:room]]
    if hint == "map":
        items = [f"{key}: {item}" for key, item in zip(items[::2], items[1::2])]
    inside = ", ".join(items + ["\u2026"] * (len(children) > room))
    return f"{{{inside}}}" if hint == "map" else f"[{inside}]"


def shown(value: Any, depth: int = 0) -> str:
    try:
        kind = value.type.strip_typedefs()
        if kind.code in (gdb.TYPE_CODE_REF, gdb.TYPE_CODE_RVALUE_REF):
            return shown(value.referenced_value(), depth)
        raw = memory(value, 4096)
        if raw and not raw.strip(UNSET):
            return "?"
        if kind.code == gdb.TYPE_CODE_FLT:
            return f"{float(value):.{7 if kind.sizeof == 4 else 15}g}"
        if kind.code == gdb.TYPE_CODE_INT:
            return text(raw, "'") if raw and is_character(kind) and (raw >= b" " or raw == b"\n") else str(int(value))
        if depth > 5:
            return "\u2026"
        if kind.code == gdb.TYPE_CODE_ARRAY:
            return array(value, kind, depth)
        if kind.code == gdb.TYPE_CODE_PTR:
            if not int(value):
                return "NULL"
            if is_character(kind.target()):
                return text(bytes(gdb.selected_inferior().read_memory(value, 200)))
            return "\u2192 " + shown(value.dereference(), depth + 1)
        printer = gdb.default_visualizer(value)
        if printer:
            return container(printer, depth)
        if kind.code in (gdb.TYPE_CODE_STRUCT, gdb.TYPE_CODE_UNION):
            fields = [field for field in kind.fields() if hasattr(field, "bitpos") and not field.is_base_class]
            parts = [f"{field.name}: {shown(value[field], depth + 1)}" for field in fields[:MOST_ITEMS]]
            return "{" + ", ".join(parts) + "}"
        return str(value)
    except (gdb.error, ValueError, OverflowError, MemoryError):
        # A wild pointer, or an object that is not constructed yet.
        return "?"


def own_name(symtab: Any) -> str | None:
    name = os.path.normpath(symtab.filename) if symtab else ""
    is_own = name and not os.path.isabs(name) and os.path.isfile(os.path.join(FOLDER, name))
    return name if is_own and not name.startswith("gabarito_") else None


def own_frames() -> list[Any]:
    """Innermost first, and only the first hundred."""
    frames, frame = [], gdb.newest_frame()
    for _ in range(100):
        if frame and own_name(frame.find_sal().symtab):
            frames.append(frame)
        frame = frame and frame.older()
    return frames


class Recorder:
    def __init__(self) -> None:
        self.log, self.start = Log(), time.monotonic()
        self.ending: str | None = None
        self.globals: dict[str, Any] = {}
        self.points: dict[int, tuple[Any, bool]] = {}
        self.wanted: tuple[int, bool] | None = None
        self.place: tuple[int, int, str] = (0, 0, "")
        self.address, self.is_skipping = 0, False
        # For each depth, the variables whose declarations have run.
        self.declared: dict[int, set[tuple[str, int]]] = {}
        self.texts: dict[tuple[str, bytes], str] = {}
        gdb.events.stop.connect(self.on_stop)
        gdb.events.exited.connect(self.on_exit)

    def on_stop(self, event: Any) -> None:
        if isinstance(event, gdb.SignalEvent):
            self.ending = self.ending or "crashed"

    def on_exit(self, _: object) -> None:
        self.ending = self.ending or "ended"

    def value_of(self, symbol: Any, frame: Any) -> str:
        value = symbol.value(frame)
        if value.type.strip_typedefs().code != gdb.TYPE_CODE_ARRAY:
            return clipped(shown(value))
        try:
            key = (symbol.name, memory(value))
        except gdb.error:
            return "?"
        # Arrays are slow to write out, and seldom change. One that leads elsewhere may have changed there.
        if key not in self.texts or "\u2192" in self.texts[key] or "std::" in str(value.type):
            self.texts[key] = clipped(shown(value))
        return self.texts[key]

    def variables(self, frame: Any, line: int, depth: int) -> list[tuple[str, str]]:
        block = frame.block()
        symbols: list[Any] = []
        while block and not block.is_static:
            symbols = [symbol for symbol in block if symbol.is_variable or symbol.is_argument] + symbols
            block = block.superblock
        known = self.declared.get(depth, set())
        symbols = [s for s in symbols if s.is_argument or s.line < line or (s.name, s.line) in known]
        self.declared = {level: names for level, names in self.declared.items() if level < depth}
        self.declared[depth] = {(symbol.name, symbol.line) for symbol in symbols}
        named = {**self.globals, **{symbol.name: symbol for symbol in sorted(symbols, key=lambda s: int(s.line))}}
        shown_names = [name for name in named if name and not name.startswith(("__", "gabarito_"))]
        return [(name, self.value_of(named[name], frame)) for name in shown_names]

    def add(self, frames: list[Any]) -> None:
        place, stack = frames[0].find_sal(), [str(frame.name()) for frame in frames[:MOST_FRAMES]]
        variables = self.variables(frames[0], place.line, len(frames))
        self.log.add(own_name(place.symtab) or "", place.line, variables, stack[::-1], len(frames))

    def on_line(self) -> bool:
        """Logs a step if a line starts here, and says whether `run` has something to do."""
        frames = own_frames()
        if not frames or "~" in str(frames[0].name()):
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
        if len(frames) > 1 and frames[0].older() == frames[1] and frames[1].pc() not in self.points:
            self.wanted = (frames[1].pc(), False)
        return bool(self.ending or self.wanted or self.is_late() and not self.is_skipping)

    def is_late(self) -> bool:
        return time.monotonic() - self.start > DETAILED_SECONDS / (1 + self.log.is_endless)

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
            if symbol.is_variable and own_name(symbol.symtab):
                self.globals[symbol.name] = symbol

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
        self.start = time.monotonic()
        timer = threading.Timer(MOST_SECONDS, self.interrupt, [gdb.selected_inferior().pid])
        timer.daemon = True
        timer.start()
        self.on_line()
        while not self.ending:
            gdb.execute("continue")
            if self.wanted and not self.ending:
                self.watch(*self.wanted)
            self.wanted = None
            if self.is_late() and not self.ending:
                self.skip_to_fault()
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
