#!/usr/bin/env python3
"""Accepts exactly the ordinary inputs of camisetas."""

import re
import sys


def is_ordinary(text: str) -> bool:
    if not re.fullmatch(r"([1-9][0-9]?\n([A-Z][A-Za-z]*( [A-Z][A-Za-z]*)*\n(branco|vermelho) [PMG]\n)+)+0\n", text):
        return False
    for count, rows in re.findall(r"([0-9]+)\n([^0-9]+)", text):
        lines = rows.splitlines()
        shirts = sorted(zip(lines[1::2], lines[::2]))
        if not int(count) == len(shirts) <= 60 or any(len(name) > 36 for _, name in shirts):
            return False
        # Ignoring case, with or without spaces, must give the same order.
        for (kind, a), (next_kind, b) in zip(shirts, shirts[1:]):
            x, y = a.lower(), b.lower()
            if kind == next_kind and a != b and not (x < y and x.replace(" ", "") < y.replace(" ", "")):
                return False
    return True


sys.exit(42 if is_ordinary(sys.stdin.buffer.read().decode("latin-1")) else 43)
