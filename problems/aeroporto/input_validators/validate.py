#!/usr/bin/env python3
"""Accepts exactly the ordinary inputs of aeroporto."""

import re
import sys


def is_ordinary(text: str) -> bool:
    if not re.fullmatch(r"([NSLO]\n(B[1-9][0-9]*\n)+)+0\n", text):
        return False
    ids = [int(digits) for digits in re.findall(r"B([0-9]+)", text)]
    return len(set(ids)) == len(ids) <= 1000 and max(ids) <= 10**6


sys.exit(42 if is_ordinary(sys.stdin.buffer.read().decode("latin-1")) else 43)
