"""Runs a solution's function on each case. Arguments: its file, folder, class, name and number of parameters."""

from __future__ import annotations
import __future__

import array
import ast
import collections
import contextlib
import functools
import inspect
import io
import os
import sys
import threading
import traceback
import types
from typing import Any, Callable

PATH, FOLDER, CLASS, NAME, PARAMETERS = sys.argv[1:]
FILE = os.path.basename(PATH)
# What the judge imports. `builtins` comes last, to take back `pow`.
MODULES = (
    "string re datetime collections heapq bisect copy math random statistics itertools functools operator io sys json "
    "typing builtins"
).split()
CASES, ANSWERS = sys.stdin, sys.stdout
# A call for each cell of the largest grid.
DEEPEST = 40_000
TOO_SHALLOW = f"Python {sys.version.split()[0]} cannot recurse as deep as the judge's 3.11, so there is no verdict:\t"
DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


class NoInput(BaseException):
    """Ends a `main` of the solution's own, which has nothing to read."""


class ClosedInput(io.RawIOBase):
    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        raise NoInput("the function gets its case as arguments, and has no input to read")


def say(text: str) -> None:
    ANSWERS.flush()
    ANSWERS.buffer.write(f"\n@@dungeon {text}\n".encode(errors="replace"))
    ANSWERS.buffer.flush()


def describe(error: BaseException) -> str:
    # Endless recursion leaves 200,000 frames, too many to look up in the source as `extract_tb` does.
    calls = (call for call in traceback.walk_tb(error.__traceback__) if call[0].f_code.co_filename == FILE)
    places = [f"{FILE}:{line}, in {frame.f_code.co_name}" for frame, line in collections.deque(calls, maxlen=3)]
    return "\t".join(places[::-1] + "".join(traceback.format_exception_only(type(error), error)).splitlines())


def given_names(source: str) -> dict[str, Any]:
    module = sys.modules["solution"] = types.ModuleType("solution")
    names = module.__dict__
    # People write both `array(...)` and `array.array(...)`, and Python 3.8 has no `cache`.
    names.update(array=type("array", (array.array,), {"array": array.array}), cache=functools.lru_cache(None))
    for name in MODULES:
        exec(f"from {name} import *", names)
    exec("import " + ", ".join(MODULES), names)
    if "sorted" in source.lower():
        with contextlib.suppress(ImportError):
            exec("from sortedcontainers import *; import sortedcontainers", names)
    return names


def load(tree: ast.Module, names: dict[str, Any]) -> str:
    """Runs one statement at a time, so that a test of the solution's own stops nothing. Gives the first error."""
    has_ended, first = False, ""
    for statement in tree.body:
        if has_ended and not isinstance(statement, DEFINITIONS):
            continue
        try:
            # Annotations are not worked out, so that `list[int]` does no harm in Python 3.8.
            exec(compile(ast.Module([statement], []), FILE, "exec", __future__.annotations.compiler_flag), names)
        except (NoInput, SystemExit):
            has_ended = True
        except ImportError:
            raise
        except Exception as error:
            first = first or describe(error)
    return first


def find(names: dict[str, Any]) -> Any:
    return names[NAME] if CLASS == "-" or CLASS not in names else getattr(names[CLASS](), NAME)


def prepare(rewrite: Callable[[ast.Module, dict[str, Any]], None]) -> dict[str, Any] | None:
    with open(PATH, encoding="utf-8") as file:
        source = file.read()
    try:
        tree, names = ast.parse(source, FILE), given_names(source)
        rewrite(tree, names)
        fault = load(tree, names)
    except BaseException as error:
        say(f"!{describe(error)}\t(in Python {sys.version.split()[0]})")
        return None
    try:
        inspect.signature(find(names)).bind(*range(int(PARAMETERS)))
    except Exception as error:
        given = "the grid and the health" if PARAMETERS == "2" else "the grid alone"
        say("!" + (fault or f"`{NAME}` cannot be called with {given}: {describe(error)}"))
        return None
    if fault:
        say(f"~code outside the function failed, and was passed over: {fault}".replace("\t", ": "))
    return names


def limit_memory() -> None:
    """Then too much is an error with a line, before the process is ended from outside."""
    with contextlib.suppress(ImportError, OSError, ValueError), open("/proc/self/statm") as sizes:
        import resource

        in_use = int(sizes.read().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (in_use + (950 << 20), resource.getrlimit(resource.RLIMIT_AS)[1]))


def deepen() -> None:
    """Python 3.12 and 3.13 count calls through C, as by `@cache`, against a limit that has no setting."""
    if (3, 12) <= sys.version_info < (3, 14):
        with contextlib.suppress(ImportError, AttributeError):
            import ctypes

            leave = ctypes.pythonapi.Py_LeaveRecursiveCall
            for _ in range(4 * DEEPEST):
                leave()


def is_stopped_short(error: BaseException) -> bool:
    """Whether the interpreter gave up at a depth that a right solution may need, and that nobody set."""
    if not isinstance(error, RecursionError) or sys.version_info < (3, 12):
        return False
    depth = sum(1 for _ in traceback.walk_tb(error.__traceback__))
    return 100 < depth < min(DEEPEST, sys.getrecursionlimit()) // 2


def answer(function: Any, arguments: list[Any]) -> str:
    value = function(*arguments)
    return f"the text {value!r}" if isinstance(value, str) else str(value)[:200].replace("\n", " ")


def serve(rewrite: Callable[[ast.Module, dict[str, Any]], None], call: Callable[[Any, list[Any]], str]) -> None:
    sys.path.append(FOLDER)
    sys.stdin = io.TextIOWrapper(io.BufferedReader(ClosedInput()))
    sys.stdout = sys.stderr = ANSWERS if "DUNGEON_VERBOSE" in os.environ else open(os.devnull, "w", encoding="utf-8")
    names = prepare(rewrite)
    if names is None:
        return
    deepen()
    limit_memory()
    say("ready")
    for line in CASES:
        words = line.split()
        numbers: list[Any] = [word if word == "#" else int(word) for word in words]
        rows, cols, health, *cells = numbers
        grid = [cells[row * cols : (row + 1) * cols] for row in range(rows)]
        try:
            said = call(find(names), [grid, health][: int(PARAMETERS)])
        except BaseException as error:
            traceback.clear_frames(error.__traceback__)
            said = ("?" + TOO_SHALLOW if is_stopped_short(error) else "!") + describe(error)
        say(said)


def main(rewrite: Callable[[ast.Module, dict[str, Any]], None], call: Callable[[Any, list[Any]], str]) -> None:
    sys.setrecursionlimit(200_000)
    threading.stack_size(250 << 20)
    threading.Thread(target=serve, args=(rewrite, call)).start()


if __name__ == "__main__":
    main(lambda tree, names: None, answer)
