"""Forks Python for each input, just before it would run the program. warm.rs has the protocol.

Python imports this file by itself, as `sitecustomize`. Each child returns from that import, so the
interpreter starts the program, and ends it, exactly as in an ordinary run.
"""

import _signal  # type: ignore[import-not-found,unused-ignore]
import gc
import os
import sys
import time

# Importing these changes nothing that a program can see, and takes longer than most programs do.
HARMLESS = "array bisect collections copy decimal fractions functools heapq itertools math operator re string typing"


def hide_driver() -> None:
    """Leaves the search path as an ordinary run has it, and imports the `sitecustomize` that this one hid."""
    own_folder, _, other_folders = os.environ.pop("PYTHONPATH").partition(os.pathsep)
    if other_folders:
        os.environ["PYTHONPATH"] = other_folders
    sys.path.remove(own_folder)
    driver = sys.modules.pop("sitecustomize")
    try:
        __import__("sitecustomize")
    except ImportError:
        # The import that is under way expects to find a module there.
        sys.modules["sitecustomize"] = driver


def import_ahead(program: str) -> None:
    """Imports, once for all inputs, those harmless modules that the program would."""
    with open(program, encoding="utf-8", errors="replace") as source:
        imports = [line for line in source if line.startswith(("import ", "from "))]
    words = " ".join(imports).replace(",", " ").split()
    before = set(sys.modules)
    for name in HARMLESS.split():
        if name in words:
            __import__(name)
    # An ordinary run would import the student's own `operator.py` instead.
    own_names = {name.partition(".")[0] for name in os.listdir(os.path.dirname(program))}
    if own_names & (set(sys.modules) - before):
        os._exit(0)


def spare_loaded_modules() -> None:
    """Keeps each child from taking apart, as it ends, what was loaded before it began. That is half of a short run."""
    kept: list[object] = [dict(vars(module)) for name, module in sys.modules.items() if name not in ("sys", "__main__")]
    # A frozen cycle is never collected.
    kept.append(kept)
    gc.freeze()
    # The program's own globals must be collected, so that its destructors run.
    main = type(sys)("__main__")
    vars(main).update(vars(sys.modules["__main__"]))
    sys.modules["__main__"] = main


def replace_with_file(descriptor: int, content: bytes, access: int) -> None:
    """The file is a new one, since a process that an earlier run left may still write to the last."""
    with open("warm", "xb") as file:
        file.write(content)
    opened = os.open("warm", access)
    os.unlink("warm")
    os.dup2(opened, descriptor)
    os.close(opened)


def has_ended_well(child: int, seconds: float, kibibytes: int) -> bool:
    start = time.monotonic()
    _, status, usage = os.wait4(child, 0)
    is_slow = usage.ru_utime + usage.ru_stime > seconds or time.monotonic() - start > 5 * seconds
    return status == 0 and not is_slow and usage.ru_maxrss <= kibibytes and not os.listdir()


def serve() -> None:
    """Returns only in a child."""
    milliseconds, kibibytes = map(int, os.environ.pop("GABARITO_WARM").split())
    os.environ.pop("GABARITO_ONCE", None)
    seconds = milliseconds / 1000
    hide_driver()
    import_ahead(sys.argv[0])
    spare_loaded_modules()
    # Unbuffered, so that closing them in a child moves nothing.
    with open(os.dup(0), "rb", buffering=0) as inputs, open(os.dup(1), "wb", buffering=0) as outputs:
        outputs.write(b"gabarito warm\n")
        for length in iter(inputs.readline, b""):
            replace_with_file(0, inputs.read(int(length)), os.O_RDONLY)
            replace_with_file(1, b"", os.O_RDWR)
            child = os.fork()
            if child == 0:
                _signal.setitimer(_signal.ITIMER_PROF, seconds)
                return
            if not has_ended_well(child, seconds, kibibytes):
                break
            printed = os.pread(1, os.fstat(1).st_size, 0)
            outputs.write(b"%d\n%b" % (len(printed), printed))
    os._exit(0)


try:
    serve()
except Exception:  # noqa: BLE001
    # Python would go on to run the program, on the whole batch of inputs.
    os._exit(1)
