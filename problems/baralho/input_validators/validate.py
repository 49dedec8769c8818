#!/usr/bin/env python3
"""Accepts exactly the ordinary inputs of baralho."""

import re
import sys


def is_ordinary(text: str) -> bool:
    if not re.fullmatch(r"[1-9][0-9]*\n([a-z]{1,100}\n)*", text):
        return False
    count, *names = text.split()
    return 2 <= int(count) == len(names) == len(set(names)) <= 300


sys.exit(42 if is_ordinary(sys.stdin.buffer.read().decode("latin-1")) else 43)
