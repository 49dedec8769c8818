"""Runs inside gdb: what to show of a value of C or C++."""

from __future__ import annotations

from itertools import islice
from typing import Any

import gdb  # type: ignore
from gabarito_memory import Memory, Region, read
from gabarito_values import NEVER, Value, mapping, plain, pointer, record, room_at, sequence, window

# What copies.rs fills memory with until it is given a value.
UNSET = b"\xfe"
MAX_TEXT = 200
MAX_DEPTH = 5
# How many pointers are followed from one variable.
MAX_NODES = 24
MAX_FIELDS = 40
# An array of no more numbers than this is shown whole, whatever is in it.
SHORT = 10


def is_character(kind: Any) -> bool:
    kind = kind.strip_typedefs()
    return bool(kind.sizeof == 1 and kind.code in (gdb.TYPE_CODE_INT, gdb.TYPE_CODE_CHAR))


def quoted(raw: bytes, quote: str = '"') -> str:
    """Up to the zero that ends it, or else as far as it has values."""
    start = raw[:MAX_TEXT].split(b"\0")[0]
    known = start.split(UNSET)[0]
    escaped = repr(known.decode("utf-8", "replace"))[1:-1]
    return quote + escaped + quote + ("\u2026?" if len(known) < len(start) else "")


class Viewer:
    """Draws one variable, and notes which memory that took."""

    def __init__(self, memory: Memory) -> None:
        self.memory = memory
        self.used: dict[Region, int] = {}
        self.nodes_left = MAX_NODES
        self.work = 0

    def region(self, address: int, size: int, born: int = NEVER) -> Region | None:
        """What is not watched yet, such as a map's node, is from now on."""
        region = self.memory.at(address) or self.memory.add(address, size, born)
        if region:
            self.used[region] = region.version
        return region

    def stamp(self, address: int, size: int) -> int:
        region = self.region(address, size)
        return region.stamp(address, min(size, MAX_TEXT)) if region else NEVER

    def view(self, value: Any, depth: int = 0, around: tuple[int, ...] = ()) -> Value:
        self.work += 1
        try:
            return self.of_type(value, value.type.strip_typedefs(), depth, around)
        except (gdb.error, ValueError, OverflowError, MemoryError):
            # A wild pointer, or an object that is not constructed yet.
            return plain("?")

    def of_type(self, value: Any, kind: Any, depth: int, around: tuple[int, ...]) -> Value:
        if kind.code in (gdb.TYPE_CODE_REF, gdb.TYPE_CODE_RVALUE_REF):
            return self.view(value.referenced_value(), depth, around)
        if not value.address:
            return plain(str(value))
        address = int(value.address)
        if kind.code == gdb.TYPE_CODE_ARRAY:
            size = kind.target().sizeof
            return self.array(address, kind.target(), kind.sizeof // size if size else 0, depth, around)
        raw = read(address, min(kind.sizeof, 4096))
        stamp = self.stamp(address, kind.sizeof)
        if raw and not raw.strip(UNSET):
            return plain("?")
        if kind.code == gdb.TYPE_CODE_FLT:
            return plain(f"{float(value):.{7 if kind.sizeof == 4 else 15}g}", stamp)
        if kind.code == gdb.TYPE_CODE_INT:
            is_legible = is_character(kind) and (b" " <= raw < b"\x7f" or raw == b"\n")
            return plain(quoted(raw, "'") if is_legible else str(int(value)), stamp)
        if kind.code == gdb.TYPE_CODE_PTR:
            return self.pointee(value, kind.target(), stamp, depth, around)
        if depth > MAX_DEPTH:
            return plain("\u2026", stamp)
        printer = gdb.default_visualizer(value)
        if printer:
            return self.container(value, printer, stamp, depth)
        if kind.code in (gdb.TYPE_CODE_STRUCT, gdb.TYPE_CODE_UNION):
            fields = [field for field in kind.fields() if hasattr(field, "bitpos") and not field.is_base_class]
            own = [(str(field.name), self.view(value[field], depth, (*around, address))) for field in fields[:MAX_FIELDS]]
            return record("{%}", ": ", own, NEVER)
        return plain(str(value), stamp)

    def text(self, address: int, room: int) -> Value:
        raw = read(address, min(room, MAX_TEXT))
        stamp = self.stamp(address, min(len(raw), len(raw.split(b"\0")[0]) + 1))
        return plain("?") if raw and not raw.strip(UNSET) else plain(quoted(raw), stamp)

    def array(self, address: int, item: Any, length: int, depth: int, around: tuple[int, ...], is_full: bool = False) -> Value:
        """Unless it `is_full`, a long tail of zeros or of places with no value is left out."""
        size = item.sizeof
        region = self.region(address, size * length)
        if is_character(item):
            return self.text(address, length)
        if depth > MAX_DEPTH or not region or not size:
            return plain("\u2026" if length else "[]")
        raw = region.data[address - region.start :][: size * length]
        used = -(-min(len(raw.rstrip(UNSET)), len(raw.rstrip(b"\0"))) // size)
        if raw and not used and raw.startswith(UNSET):
            return plain("?")
        changed = region.last_change(address, size * length) // size
        shown = length if is_full or length <= SHORT and size <= 8 else min(length, max(used, changed + 1) + 1)
        first = gdb.Value(address).cast(item.pointer())
        items = [(str(at), self.view((first + at).dereference(), depth + 1, around)) for at in window(shown, changed, depth)]
        return sequence("[]", items, length, NEVER)

    def extent(self, address: int, item: Any) -> int:
        """How many items a pointer leads to: all those of a block, an array or a row that it is the start of."""
        region = self.memory.at(address)
        if not region or not item.sizeof:
            return 1
        kind, offset = region.kind, address - region.start
        if kind is None:
            return 1 if offset else region.size // int(item.sizeof)
        while kind.strip_typedefs().code == gdb.TYPE_CODE_ARRAY and kind.strip_typedefs().target().sizeof:
            inner = kind.strip_typedefs().target()
            if inner.sizeof == item.sizeof:
                return 1 if offset else int(kind.sizeof // inner.sizeof)
            kind, offset = inner, offset % inner.sizeof
        return 1

    def pointee(self, value: Any, item: Any, stamp: int, depth: int, around: tuple[int, ...]) -> Value:
        address = int(value)
        if not address:
            return plain("NULL", stamp)
        if is_character(item):
            region = self.memory.at(address)
            return self.text(address, region.start + region.size - address if region else MAX_TEXT)
        length = self.extent(address, item)
        if length > 1:
            return self.array(address, item, length, depth, around)
        self.nodes_left -= 1
        if address in around or self.nodes_left < 0:
            return pointer(plain("\u21ba" if address in around else "\u2026"), stamp)
        return pointer(self.view(value.dereference(), depth, around), stamp)

    def container(self, value: Any, printer: Any, stamp: int, depth: int) -> Value:
        """One of the standard library's. What it gained in the step that changed it was set then."""
        born = stamp if stamp == self.memory.step else NEVER
        kind = value.type.strip_typedefs().unqualified()
        if str(kind).startswith("std::vector<") and str(kind.template_argument(0)) not in ("bool", "char"):
            start, end, last = (value["_M_impl"][name] for name in ("_M_start", "_M_finish", "_M_end_of_storage"))
            if not 0 <= int(end - start) <= int(last - start):
                return plain("?")
            if start == end:
                return sequence("[]", [], 0, stamp)
            known = self.memory.at(int(start))
            if not known or (known.start, known.size) != (int(start), int(last) - int(start)):
                self.memory.add(int(start), int(last) - int(start), born)
            listed = self.array(int(start), kind.template_argument(0), int(end - start), depth, (), is_full=True)
            return listed._replace(set_at=max(listed.set_at, stamp))
        if not hasattr(printer, "children"):
            text = printer.to_string()
            if not hasattr(text, "length"):
                return plain(str(text), stamp)
            letters = self.text(int(text.address), int(text.length)) if text.length else plain('""')
            return letters._replace(set_at=max(letters.set_at, stamp))
        return self.children(printer, stamp, born, depth)

    def children(self, printer: Any, stamp: int, born: int, depth: int) -> Value:
        is_map = hasattr(printer, "display_hint") and printer.display_hint() == "map"
        room = room_at(depth + is_map) * (1 + is_map)
        children = [child for _, child in islice(printer.children(), 50 * room)]
        items = []
        for child in children[:room]:
            is_stored = isinstance(child, gdb.Value) and child.address
            if is_stored:
                self.region(int(child.address), child.type.sizeof, born)
            items.append(self.view(child, depth + 1) if is_stored else plain(str(child)))
        if is_map:
            return mapping([(key.text, item) for key, item in zip(items[::2], items[1::2])], len(children) // 2, stamp)
        return sequence("[]", [(str(at), item) for at, item in enumerate(items)], len(children), stamp)
