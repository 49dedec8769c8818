"""Watching a Python program's objects for changes. None of its own methods is called, as that could change what it does."""

from __future__ import annotations

import operator
from collections import deque
from itertools import islice
from typing import Any

from gabarito_values import NEVER, Value, mapping, plain, record, sequence, window

BRACKETS: list[tuple[Any, str]] = [(list, "[]"), (deque, "[]"), (tuple, "()"), (set, "{}"), (frozenset, "{}")]
PLAIN = (int, float, bool, complex, range, str, bytes, type(None))
# How many items are looked at in one step, and in one container.
MAX_WATCHED, MAX_ITEMS = 40_000, 20_000
MAX_DEPTH = 16


def plain_text(value: Any) -> str:
    kind = type(value)
    if kind is int and value.bit_length() > 1200:
        return f"({value.bit_length()} bits)"
    if kind in (str, bytes):
        return repr(value[:400])
    return repr(value) if kind in PLAIN or kind.__module__ in ("decimal", "fractions") else f"<{kind.__name__}>"


def content(value: Any) -> tuple[list[Any] | None, list[Any], int] | None:
    """A container's keys if it has any, its first items, and its length."""
    if isinstance(value, dict):
        return list(islice(dict.keys(value), MAX_ITEMS)), list(islice(dict.values(value), MAX_ITEMS)), dict.__len__(value)
    for base, _ in BRACKETS:
        if isinstance(value, base):
            return None, list(islice(base.__iter__(value), MAX_ITEMS)), base.__len__(value)
    if type(value).__module__ == "__main__" and type(value).__dictoffset__ and not isinstance(value, type):
        return content(object.__getattribute__(value, "__dict__"))
    return None


class Slots:
    """Places that hold objects, and the step at which each got its own."""

    def __init__(self, owner: object, step: int) -> None:
        # Kept, so that no other object gets its identity.
        self.owner = owner
        self.keys: list[Any] | None = None
        self.items: list[Any] = []
        self.stamps: list[int] = []
        self.length = 0
        # When it was made, or last lost an item.
        self.set_at = step
        self.has_containers = False

    def update(self, keys: list[Any] | None, items: list[Any], step: int) -> bool:
        """Says whether anything changed."""
        is_same = len(items) == len(self.items) and all(map(operator.is_, items, self.items))
        if is_same and all(map(operator.is_, keys or (), self.keys or ())):
            self.keys = keys
            return False
        old_keys = range(len(self.items)) if self.keys is None else map(id, self.keys)
        new_keys = range(len(items)) if keys is None else map(id, keys)
        known = {key: (item, stamp) for key, item, stamp in zip(old_keys, self.items, self.stamps)}
        self.stamps = [known[key][1] if key in known and known[key][0] is item else step for key, item in zip(new_keys, items)]
        if len(items) < len(self.items):
            self.set_at = step
        self.keys, self.items = keys, items
        self.has_containers = not set(map(type, items)).issubset(PLAIN)
        return True


class Objects:
    """The containers that the program's variables lead to."""

    def __init__(self) -> None:
        self.known: dict[int, Slots] = {}
        self.seen: dict[int, Slots] = {}
        # For each container seen in this step, when it or anything in it last changed.
        self.changed_at: dict[int, int] = {}
        self.drawn: dict[tuple[int, int], Value] = {}
        self.step = NEVER
        self.watched = 0
        # How many items have been looked at in all.
        self.work = 0

    def start_step(self, previous: int) -> None:
        self.known, self.seen, self.changed_at = self.seen, {}, {}
        self.step, self.watched = previous, 0

    def watch(self, value: object, stamp: int, depth: int = 0) -> int:
        """Looks for changes in an object whose place was set at `stamp`. Gives the step of the last."""
        key = id(value)
        if key in self.changed_at:
            return self.changed_at[key]
        found = None if type(value) in PLAIN or depth > MAX_DEPTH or self.watched > MAX_WATCHED else content(value)
        if found is None:
            return stamp
        keys, items, length = found
        self.watched += len(items)
        self.work += len(items) // 20 + 1
        # One that only now comes into view was not made by the last step.
        step = self.step if key in self.known or stamp == self.step else NEVER
        slots = self.seen[key] = self.known.get(key) or Slots(value, step)
        if slots.update(keys, items, step) or slots.length != length:
            self.drawn.clear()
        slots.length = length
        self.changed_at[key] = max(slots.set_at, max(slots.stamps, default=NEVER))
        if slots.has_containers:
            inner = [self.watch(item, own, depth + 1) for item, own in zip(items, slots.stamps)]
            self.changed_at[key] = max(self.changed_at[key], *inner)
        return self.changed_at[key]

    def value(self, value: Any, stamp: int, depth: int = 0, around: tuple[int, ...] = ()) -> Value:
        """What to show of an object that has been watched in this step."""
        slots = self.seen.get(id(value))
        if id(value) in around or slots is None and content(value) is not None:
            return plain("\u21ba" if id(value) in around else "\u2026")
        if slots is None:
            return plain(plain_text(value), stamp)
        key = (id(value), depth)
        if key not in self.drawn or around and type(value).__module__ == "__main__":
            self.drawn[key] = self.container(value, slots, depth, (*around, id(value)))
        return self.drawn[key]

    def container(self, value: Any, slots: Slots, depth: int, around: tuple[int, ...]) -> Value:
        is_record = slots.keys is not None and not isinstance(value, dict)
        stamps = [max(own, self.changed_at.get(id(item), NEVER)) for item, own in zip(slots.items, slots.stamps)]
        shown = window(len(stamps), stamps.index(max(stamps)) if stamps else 0, 1 if is_record else depth)
        self.work += len(shown)
        # A chain of nodes is not a deeper and deeper table, but it has to end.
        inner = depth + 1 if not is_record or len(around) > MAX_DEPTH // 2 else depth
        if depth > 5:
            return plain("\u2026", self.changed_at[id(value)])
        items = [(at, self.value(slots.items[at], slots.stamps[at], inner, around)) for at in shown]
        if slots.keys is not None and is_record:
            fields = [(str(slots.keys[at]), item) for at, item in items]
            return record(type(value).__name__ + "(%)", "=", fields, slots.set_at)
        if slots.keys is not None:
            return mapping([(key_text(slots.keys[at]), item) for at, item in items], slots.length, slots.set_at)
        brackets = next(brackets for base, brackets in BRACKETS if isinstance(value, base))
        if brackets == "{}" and not items:
            return plain("set()", slots.set_at)
        listed = sequence(brackets, [(str(at), item) for at, item in items], slots.length, slots.set_at)
        # A set's items have no places to draw.
        return plain(listed.text, listed.set_at) if brackets == "{}" else listed


def key_text(key: object) -> str:
    if type(key) is tuple:
        return "(" + ", ".join(map(key_text, key[:8])) + ("," if len(key) == 1 else "") + ")"
    return plain_text(key)
