"""Runs a Python program until one of its functions is called while it is still running."""

from __future__ import annotations

import os
import runpy
import sys
import threading
from types import CodeType, FrameType

FOLDER = os.path.dirname(os.path.abspath(__file__)) + os.sep
# For each running frame: its thread, its code, and the functions that it wraps.
running: dict[FrameType, tuple[int, CodeType, list[int]]] = {}


def wrapped_functions(frame: FrameType) -> list[int]:
    """One decorator on two functions makes two functions with the same code."""
    values = [frame.f_locals.get(name) for name in frame.f_code.co_freevars]
    return [id(value) for value in values if callable(value)]


def on_event(frame: FrameType, event: str, _: object) -> None:
    code = frame.f_code
    path = code.co_filename[len(FOLDER) :]
    is_function = code.co_name == "<lambda>" or not code.co_name.startswith("<")
    if not code.co_filename.startswith(FOLDER) or path.startswith("gabarito_") or not is_function:
        return
    if event == "return":
        running.pop(frame, None)
    elif event == "call":
        call = (threading.get_ident(), code, wrapped_functions(frame))
        if call in list(running.values()):
            os.write(2, f"\ngabarito-saw {code.co_firstlineno} {path}\n".encode())
            os._exit(0)
        running[frame] = call


with open(FOLDER + "gabarito.entry", encoding="utf-8") as name:
    entry = os.path.normpath(FOLDER + name.read())
sys.path[0] = os.path.dirname(entry)
# Deep recursion is often given a thread of its own.
threading.setprofile(on_event)
sys.setprofile(on_event)
runpy.run_path(entry, run_name="__main__")
