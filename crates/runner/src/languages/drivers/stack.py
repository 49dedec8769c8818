"""Runs a program with a judge's stack. On Windows only a new thread can have one that large."""

from __future__ import annotations

import os
import runpy
import sys
import threading

FAILURES: list[BaseException] = []


def run() -> None:
    try:
        runpy.run_path(sys.argv[0], run_name="__main__")
    except BaseException as failure:  # noqa: BLE001
        FAILURES.append(failure)


del sys.argv[0]
sys.argv[0] = os.path.normpath(sys.argv[0])
sys.path[0] = os.path.dirname(sys.argv[0])
# The frames of this file and of runpy are not the program's to pay for.
sys.setrecursionlimit(sys.getrecursionlimit() + 8)
threading.stack_size(255 << 20)
thread = threading.Thread(target=run)
thread.start()
thread.join()
if FAILURES:
    raise FAILURES[0]
