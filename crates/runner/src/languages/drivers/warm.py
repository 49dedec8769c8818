"""Compiles a program once, and forks for each input. warm.rs has the protocol."""

from __future__ import annotations

import atexit
import gc
import os
import signal
import sys
from types import CodeType, ModuleType

# Importing these changes nothing that a program can see, and takes longer than most programs do.
HARMLESS = "array bisect collections copy decimal fractions functools heapq itertools math operator re string typing"
# No limit causes these. A RecursionError may come from this driver's own frames.
OWN_MAKING = (ArithmeticError, AttributeError, EOFError, LookupError, NameError, TypeError, ValueError)
RAISED = 117


def nameless_file() -> int:
    file = os.open("warm", os.O_RDWR | os.O_CREAT | os.O_EXCL, 0o600)
    os.unlink("warm")
    return file


def run(code: CodeType) -> None:
    main = sys.modules["__main__"] = ModuleType("__main__")
    main.__file__ = code.co_filename
    try:
        exec(code, main.__dict__)  # noqa: S102
    except SystemExit as leaving:
        if leaving.code:
            raise
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    if not sys.stdout.closed:
        sys.stdout.flush()


def serve() -> None:
    milliseconds, kibibytes = map(int, os.environ.pop("GABARITO_WARM").split())
    del sys.argv[0]
    sys.path[0] = os.path.dirname(sys.argv[0])
    with open(sys.argv[0], "rb") as source:
        code = compile(source.read(), sys.argv[0], "exec", dont_inherit=True)
    for name in set(HARMLESS.split()) & set(code.co_names):
        if not os.path.exists(os.path.join(sys.path[0], name + ".py")):
            __import__(name)
    inputs, outputs = os.fdopen(os.dup(0), "rb"), os.dup(1)
    os.dup2(nameless_file(), 0)
    os.dup2(nameless_file(), 1)
    gc.freeze()
    for line in iter(inputs.readline, b""):
        for file in (0, 1):
            os.ftruncate(file, 0)
            os.lseek(file, 0, os.SEEK_SET)
        os.pwrite(0, inputs.read(int(line)), 0)
        if os.fork() == 0:
            signal.setitimer(signal.ITIMER_PROF, milliseconds / 1000)
            code_on_exit = 1
            try:
                run(code)
                code_on_exit = 0
            except OWN_MAKING:
                code_on_exit = RAISED
            finally:
                os._exit(code_on_exit)
        _, status, usage = os.wait4(-1, 0)
        if status not in (0, RAISED << 8) or usage.ru_maxrss > kibibytes or os.listdir():
            return
        printed = os.pread(1, os.fstat(1).st_size, 0)
        os.write(outputs, b"exception\n" if status else b"%d\n%b" % (len(printed), printed))


serve()
