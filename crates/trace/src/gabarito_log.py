"""The steps that a recorder keeps. recording.rs reads what this writes."""

from __future__ import annotations

import json
import os
from collections import deque

MOST_BYTES = 4_000_000
# How many steps are kept after the first wrong byte, when not all fit.
AFTER_FAULT = 30
MOST_ITEMS = 40
MOST_CHARACTERS = 400
MOST_FRAMES = 12


def clipped(text: str) -> str:
    text = text.encode("utf-8", "replace").decode()
    return text if len(text) <= MOST_CHARACTERS else text[: MOST_CHARACTERS - 1] + "\u2026"


class Log:
    """The latest steps, each with where the input and the output stood."""

    def __init__(self) -> None:
        self.most, self.wrong_byte, self.is_endless = map(int, os.environ["GABARITO_STEPS"].split())
        self.steps: deque[dict[str, object]] = deque(maxlen=self.most)
        self.count = self.after_fault = 0
        self.has_gap = False
        self.last: list[tuple[str, str]] = []
        self.path = os.path.abspath("gabarito.steps")
        # The program may close its own.
        self.stdin, self.stdout = os.dup(0), os.dup(1)

    def printed(self) -> int:
        return os.fstat(self.stdout).st_size

    def is_past_fault(self) -> bool:
        return self.printed() > self.wrong_byte

    def add(self, file: str, line: int, variables: list[tuple[str, str]], stack: list[str], depth: int) -> None:
        place = {"file": file, "line": line, "stack": stack, "depth": depth, "gap": self.has_gap}
        streams = {"read": os.lseek(self.stdin, 0, os.SEEK_CUR), "printed": self.printed()}
        self.steps.append({**place, **streams, "variables": variables})
        self.count += 1
        self.after_fault += self.is_past_fault()
        self.has_gap = False

    def has_enough(self) -> bool:
        return self.count >= self.most and (bool(self.is_endless) or self.after_fault >= AFTER_FAULT)

    def write(self, ending: str) -> None:
        steps = list(self.steps)
        while len(json.dumps(steps)) > MOST_BYTES:
            steps = steps[len(steps) // 4 + 1 :]
        if steps and len(steps) < self.count:
            steps[0]["gap"] = True
        with open(self.path, "w", encoding="utf-8") as file:
            json.dump({"steps": steps, "last": self.last, "ending": ending}, file)
