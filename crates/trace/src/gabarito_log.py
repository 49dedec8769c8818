"""The steps that a recorder keeps. log.rs reads what this writes."""

from __future__ import annotations

import json
import os
from collections import deque
from typing import Any

from gabarito_values import Value

# The runner brings back no more.
MAX_BYTES = 4_000_000
# How many steps are kept after the first wrong byte, when not all fit.
AFTER_FAULT = 30
MAX_FRAMES = 12

# A running function's name, its line, and its variables.
Frame = tuple[str, int, list[tuple[str, Value]]]


class Log:
    """The latest steps, each with where the input and the output stood."""

    def __init__(self) -> None:
        self.most, self.wrong_byte, self.is_endless = map(int, os.environ["GABARITO_STEPS"].split())
        self.steps: deque[dict[str, Any]] = deque(maxlen=self.most)
        self.count = self.after_fault = 0
        self.has_gap = False
        self.last: list[tuple[str, Value]] = []
        self.crash = ""
        self.path = os.path.abspath("gabarito.steps")
        # The program may close its own.
        self.stdin, self.stdout = os.dup(0), os.dup(1)

    def printed(self) -> int:
        return os.fstat(self.stdout).st_size

    def is_past_fault(self) -> bool:
        return self.printed() > self.wrong_byte

    def previous_step(self) -> int:
        """The step that made whatever has changed, unless some were left out since."""
        return -1 if self.has_gap else self.count - 1

    def add(self, file: str, frames: list[Frame], depth: int) -> None:
        """`frames` start at the outermost."""
        place = {"file": file, "depth": depth, "gap": self.has_gap}
        streams = {"read": os.lseek(self.stdin, 0, os.SEEK_CUR), "printed": self.printed()}
        self.steps.append({**place, **streams, "frames": frames})
        self.count += 1
        self.after_fault += self.is_past_fault()
        self.has_gap = False

    def leave(self) -> None:
        """The program returns to a driver, so what is printed next is not the last step's doing."""
        if self.steps:
            self.steps[-1].setdefault("until", self.printed())

    def has_enough(self) -> bool:
        return self.count >= self.most and (bool(self.is_endless) or self.after_fault >= AFTER_FAULT)

    def write(self, ending: str) -> None:
        steps = list(self.steps)
        while len(text := self.as_json(steps, ending)) > MAX_BYTES:
            steps = steps[len(steps) // 4 + 1 :]
        with open(self.path, "w", encoding="utf-8") as file:
            file.write(text)

    def as_json(self, steps: list[dict[str, Any]], ending: str) -> str:
        table = Table(self.count - len(steps))
        written = [
            {**step, "frames": [[name, line, table.named(variables)] for name, line, variables in step["frames"]]}
            for step in steps
        ]
        if written and len(written) < self.count:
            written[0]["gap"] = True
        last = table.named(self.last)
        log = {"steps": written, "last": last, "values": table.rows, "ending": ending, "crash": self.crash}
        return json.dumps(log, separators=(",", ":"))


class Table:
    """Each different value once, since most are the same from step to step."""

    def __init__(self, first_step: int) -> None:
        self.first_step = first_step
        self.rows: list[object] = []
        self.by_content: dict[object, int] = {}
        self.by_identity: dict[int, int] = {}

    def named(self, values: list[tuple[str, Value]] | tuple[tuple[str, Value], ...]) -> tuple[tuple[str, int], ...]:
        return tuple((name, self.number(value)) for name, value in values)

    def number(self, value: Value) -> int:
        if id(value) not in self.by_identity:
            set_at = value.set_at - self.first_step if value.set_at >= self.first_step else None
            row = (value.kind, value.text, set_at, self.named(value.items), value.length)
            if row not in self.by_content:
                self.by_content[row] = len(self.rows)
                self.rows.append(row)
            self.by_identity[id(value)] = self.by_content[row]
        return self.by_identity[id(value)]
