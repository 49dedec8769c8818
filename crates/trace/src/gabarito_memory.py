"""Runs inside gdb: watches the memory of a C or C++ program, and knows the step that last changed each byte."""

from __future__ import annotations

import ctypes
import sys
from bisect import bisect_right
from typing import Any

import gdb  # type: ignore
from gabarito_values import NEVER

# Of a larger array or block, only the start is watched.
MAX_BYTES = 16 << 20
MAX_REGIONS = 3000
# With more changed than this, it is a fill, and its bytes are not told apart.
MAX_CHANGES = 4096
# In the sandbox gdb has no /proc, and reads a word at a time. From this size on, that is too slow.
LARGE = 256
LIBC = ctypes.CDLL(None) if sys.platform == "linux" else None


def read(address: int, size: int) -> bytes:
    process = gdb.selected_inferior()
    if LIBC and size >= LARGE:
        buffer = ctypes.create_string_buffer(size)
        span, one = ctypes.c_size_t * 2, ctypes.c_size_t(1)
        here, there = span(ctypes.addressof(buffer), size), span(address, size)
        if LIBC.process_vm_readv(process.pid, here, one, there, one, ctypes.c_size_t(0)) == size:
            return buffer.raw
    return bytes(process.read_memory(address, size)) if size else b""


class Region:
    """A variable, an allocated block, or an item of a container."""

    def __init__(self, start: int, size: int, step: int, kind: Any = None) -> None:
        self.start, self.size = start, size
        # A variable's type.
        self.kind = kind
        self.data = read(start, min(size, MAX_BYTES))
        self.made_at = step
        self.stamps: dict[int, int] = {}
        self.fills: list[tuple[int, int, int]] = []
        self.version = 0

    def refresh(self, step: int) -> None:
        try:
            data = read(self.start, len(self.data))
        except gdb.error:
            return
        if data == self.data:
            return
        changed = [(0, len(data))]
        for size in (1 << 16, 1024, 32, 1):
            parts = [at for start, end in changed for at in range(start, end, size)]
            if len(parts) > 32 * MAX_CHANGES:
                self.fills += [(start, end, step) for start, end in changed]
                changed = []
            else:
                changed = [(at, min(at + size, len(data))) for at in parts if data[at : at + size] != self.data[at : at + size]]
        for at, _ in changed:
            # Put last, so that the newest are found first.
            self.stamps.pop(at, None)
            self.stamps[at] = step
        self.data = data
        self.version += 1

    def stamp(self, address: int, size: int) -> int:
        """The step that last changed these few bytes."""
        offset = address - self.start
        fills = [step for start, end, step in self.fills if start <= offset < end]
        return max([self.made_at, *fills, *(self.stamps.get(at, NEVER) for at in range(offset, offset + size))])

    def last_change(self, address: int, size: int) -> int:
        """How far past `address` the latest change within `size` bytes of it is."""
        offset = address - self.start
        return next((at - offset for at in reversed(self.stamps) if offset <= at < offset + size), 0)


class Memory:
    """All that is watched."""

    def __init__(self) -> None:
        self.regions: dict[int, Region] = {}
        self.starts: list[int] = []
        self.blocks_seen = 0
        self.step = NEVER

    def start_step(self, previous: int) -> None:
        self.step = previous
        for region in self.regions.values():
            region.refresh(previous)
        self.follow_allocations()

    def follow_allocations(self) -> None:
        """The copy of the program lists each block that it gets or frees. copies.rs has that code."""
        count = int(gdb.lookup_global_symbol("gabarito_block_count").value())
        if count == self.blocks_seen:
            return
        starts, sizes = (gdb.lookup_global_symbol(name).value() for name in ("gabarito_blocks", "gabarito_sizes"))
        room = sizes.type.range()[1] + 1
        for at in range(max(self.blocks_seen, count - room), count):
            start, size = int(starts[at % room]), int(sizes[at % room])
            self.remove(start)
            if start and size:
                self.add(start, size, self.step)
        self.blocks_seen = count

    def at(self, address: int) -> Region | None:
        index = bisect_right(self.starts, address)
        region = self.regions[self.starts[index - 1]] if index else None
        return region if region and address < region.start + region.size else None

    def add(self, start: int, size: int, step: int, kind: Any = None) -> Region | None:
        """Whatever was there before has ended."""
        for other in [at for at in self.starts if at < start + size and start < at + self.regions[at].size]:
            self.remove(other)
        if len(self.regions) >= MAX_REGIONS and kind is None:
            return None
        try:
            region = self.regions[start] = Region(start, size, step, kind)
        except gdb.error:
            return None
        self.starts.insert(bisect_right(self.starts, start), start)
        return region

    def remove(self, start: int) -> None:
        region = self.regions.pop(start, None)
        if region:
            region.version += 1
            self.starts.remove(start)
