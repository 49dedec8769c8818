"""Values as both recorders keep them: a tree, in which each part knows the step that last changed it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple

NEVER = -1
MAX_CHARACTERS = 400
# How many items are shown of a list, of a list in that one, and so on.
ROOM = (40, 16, 8, 4, 3, 2)
# Of the items around the one that changed, this many come after it.
AFTER_CHANGE = 2


class Value(NamedTuple):
    """`kind` is "plain", "list", "map", "record" or "pointer"."""

    kind: str
    text: str
    set_at: int = NEVER
    # Each with its index, its key or its field's name.
    items: tuple[tuple[str, Value], ...] = ()
    # How many items there are, with those that are not shown.
    length: int = 0


def plain(text: str, set_at: int = NEVER) -> Value:
    text = text.encode("utf-8", "replace").decode()
    return Value("plain", text if len(text) <= MAX_CHARACTERS else text[: MAX_CHARACTERS - 1] + "\u2026", set_at)


def room_at(depth: int) -> int:
    return ROOM[min(depth, len(ROOM) - 1)]


def window(length: int, changed: int, depth: int) -> list[int]:
    """The indexes to show: the first few, and those around the one that changed last."""
    room = room_at(depth)
    if length <= room or changed < room:
        return list(range(min(length, room)))
    end = min(length, changed + 1 + min(AFTER_CHANGE, room // 4))
    return [*range(room // 2), *range(end - (room - room // 2), end)]


def latest(items: Iterable[tuple[str, Value]], own: int) -> int:
    return max([own, *(item.set_at for _, item in items)])


def fitted(items: list[tuple[str, Value]], write: Callable[[list[tuple[str, Value]]], str]) -> str:
    """The text of as many items as fit. The one that changed last is the last to go."""
    kept = list(items)
    newest = max(kept, key=lambda item: item[1].set_at, default=None)
    while len(text := write(kept)) > MAX_CHARACTERS and len(kept) > 1:
        kept.pop(-2 if kept[-1] is newest else -1)
    return text


def sequence(brackets: str, items: list[tuple[str, Value]], length: int, set_at: int) -> Value:
    """After a gap, an item has its index."""

    def write(kept: list[tuple[str, Value]]) -> str:
        parts, following = [], 0
        for label, item in kept:
            parts.append(item.text if int(label) == following else f"\u2026 [{label}]={item.text}")
            following = int(label) + 1
        parts += [f"\u2026 ({length})"] if following < length else []
        comma = "," if brackets == "()" and length == 1 else ""
        return brackets[0] + ", ".join(parts) + comma + brackets[1]

    return Value("list", fitted(items, write), latest(items, set_at), tuple(items), length)


def mapping(items: list[tuple[str, Value]], length: int, set_at: int) -> Value:
    def write(kept: list[tuple[str, Value]]) -> str:
        more = [f"\u2026 ({length})"] if len(kept) < length else []
        return "{" + ", ".join([f"{key}: {item.text}" for key, item in kept] + more) + "}"

    return Value("map", fitted(items, write), latest(items, set_at), tuple(items), length)


def record(frame: str, sign: str, fields: list[tuple[str, Value]], set_at: int) -> Value:
    """`frame` has a `%` where the fields go, and `sign` stands between a field's name and its value."""

    def write(kept: list[tuple[str, Value]]) -> str:
        more = ["\u2026"] if len(kept) < len(fields) else []
        return frame.replace("%", ", ".join([name + sign + item.text for name, item in kept] + more), 1)

    return Value("record", fitted(fields, write), latest(fields, set_at), tuple(fields), len(fields))


def pointer(target: Value, set_at: int) -> Value:
    return Value("pointer", "\u2192 " + target.text, max(set_at, target.set_at), (("", target),), 1)
