"""Runs a program with a judge's stack and locale. On Windows only a new thread can have a stack that large."""

from __future__ import annotations

import _locale
import os
import runpy
import sys
import threading

FAILURES: list[BaseException] = []
SET_LOCALE = _locale.setlocale


def set_judge_s_locale(category: int, locale: str | None = None, /) -> str:
    """A judge has no language's locale. The empty name asks for the user's own."""
    if locale is None:
        return SET_LOCALE(category)
    if locale in ("", "C", "POSIX") or locale.startswith("C."):
        return SET_LOCALE(category, "C")
    # Many do have English.
    if locale.startswith("en_"):
        return SET_LOCALE(category, locale)
    raise _locale.Error("unsupported locale setting")  # type: ignore[attr-defined]


def run() -> None:
    try:
        runpy.run_path(sys.argv[0], run_name="__main__")
    except BaseException as failure:  # noqa: BLE001
        FAILURES.append(failure)


_locale.setlocale = set_judge_s_locale
# Some versions import this module as they start, and it keeps the function under a name of its own.
if "locale" in sys.modules:
    vars(sys.modules["locale"])["_setlocale"] = set_judge_s_locale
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
