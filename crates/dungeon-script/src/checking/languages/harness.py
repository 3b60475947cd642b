"""Runs a solution's function on each case. Arguments: its file, folder, class, name and number of parameters."""

from __future__ import annotations
import __future__

import array
import ast
import bisect
import collections
import contextlib
import functools
import importlib
import inspect
import io
import json
import os
import sys
import threading
import traceback
import types
from typing import Any, Callable

PATH, FOLDER, CLASS, NAME, PARAMETERS = sys.argv[1:]
FILE = os.path.basename(PATH)
# What LeetCode imports. `builtins` comes last, to take back `pow`.
MODULES = (
    "string re datetime collections heapq bisect copy math random statistics itertools functools operator io sys json "
    "typing builtins"
).split()
HERE = os.path.dirname(PATH)
# These are copies, so that a solution which reads or closes the standard streams cannot disturb them.
CASES = open(os.dup(0), encoding="ascii")
ANSWERS = open(os.dup(1), "w", buffering=1, encoding="utf-8", errors="replace")
# A call for each cell of the largest grid.
DEEPEST = 40_000
TOO_SHALLOW = f"Python {sys.version.split()[0]} cannot recurse as deep as LeetCode's 3.11, so there is no verdict:\t"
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
    names["__file__"] = os.path.join(FOLDER, FILE)
    # People write both `array(...)` and `array.array(...)`, and Python 3.8 has no `cache`.
    names.update(array=type("array", (array.array,), {"array": array.array}), cache=functools.lru_cache(None))
    for name in MODULES:
        exec(f"from {name} import *", names)
    exec("import " + ", ".join(MODULES), names)
    if "sorted" in source.lower():
        with contextlib.suppress(ImportError):
            exec("from sortedcontainers import *; import sortedcontainers", names)
    return names


def execute(statement: ast.stmt, names: dict[str, Any]) -> None:
    # Annotations are not worked out, so that `list[int]` does no harm in Python 3.8.
    exec(compile(ast.Module([statement], []), FILE, "exec", __future__.annotations.compiler_flag), names)


class Script:
    """An ordinary file. It runs one statement at a time, so that a test of the solution's own stops nothing."""

    def __init__(self) -> None:
        self.faults: list[str] = []
        # The error for each name that an import failed to bind.
        self.missing: dict[str, str] = {}

    def parse(self, source: str) -> ast.Module:
        return ast.parse(source, FILE)

    def load(self, tree: ast.Module, names: dict[str, Any]) -> None:
        has_ended = False
        for statement in tree.body:
            if has_ended and not isinstance(statement, DEFINITIONS):
                continue
            try:
                execute(statement, names)
            except (NoInput, SystemExit):
                has_ended = True
            except ImportError:
                raise
            except Exception as error:
                self.faults = self.faults or [describe(error)]

    def explain(self, error: BaseException) -> str:
        """A name may be unknown only because this machine lacks a module, which is no fault of the solution."""
        for name, cause in self.missing.items():
            if isinstance(error, NameError) and f"'{name}'" in str(error):
                return cause
        return describe(error)


class Notebook(Script):
    """A cell stops at its first error and the others go on, unless the error keeps the function from being defined."""

    def __init__(self, starts: list[int], definition: int) -> None:
        super().__init__()
        self.starts = starts
        self.definition = definition

    def cell_of(self, line: int) -> int:
        return bisect.bisect_right(self.starts, line)

    def fail(self, error: BaseException, line: int) -> None:
        if self.cell_of(line) == self.cell_of(self.definition) and line <= self.definition:
            raise error
        self.faults.append(f"code cell {self.cell_of(line)}: {describe(error)}")

    def parse(self, source: str) -> ast.Module:
        lines = source.split("\n")
        tree = ast.Module([], [])
        for start, end in zip(self.starts, [*self.starts[1:], len(lines) + 1]):
            try:
                tree.body += ast.parse("\n" * (start - 1) + "\n".join(lines[start - 1 : end - 1]), FILE).body
            except SyntaxError as error:
                self.fail(error, start)
        return tree

    def load(self, tree: ast.Module, names: dict[str, Any]) -> None:
        names.update(display=print, __write_module__=write_module)
        stopped: set[int] = set()
        # These cells may well run on the author's machine, so as much of them as possible is run.
        lacks_module: set[int] = set()
        for statement in tree.body:
            cell = self.cell_of(statement.lineno)
            if cell in stopped:
                continue
            try:
                execute(statement, names)
            except (Exception, NoInput, SystemExit) as error:
                self.fail(error, statement.lineno)
                if isinstance(error, ImportError):
                    lacks_module.add(cell)
                    for alias in getattr(statement, "names", []):
                        self.missing[alias.asname or alias.name.split(".")[0]] = describe(error)
                elif cell not in lacks_module:
                    stopped.add(cell)


def write_module(name: str, text: str) -> None:
    """Stands for `%%writefile`, without touching the user's folder."""
    folder = os.path.join(HERE, "written")
    os.makedirs(folder, exist_ok=True)
    with open(os.path.join(folder, f"{name}.py"), "w", encoding="utf-8") as file:
        file.write(text)
    sys.path.insert(0, folder)
    importlib.invalidate_caches()


def choose_loader() -> Script:
    with open(os.path.join(HERE, "cells.json"), encoding="utf-8") as file:
        layout = json.load(file)
    return Notebook(**layout) if layout["starts"] else Script()


def find(names: dict[str, Any]) -> Any:
    return names[NAME] if CLASS == "-" or CLASS not in names else getattr(names[CLASS](), NAME)


def prepare(loader: Script, rewrite: Callable[[ast.Module, dict[str, Any]], None]) -> dict[str, Any] | None:
    with open(PATH, encoding="utf-8") as file:
        source = file.read()
    try:
        tree = loader.parse(source)
        names = given_names(source)
        rewrite(tree, names)
        loader.load(tree, names)
    except BaseException as error:
        say(f"!{describe(error)}\t(in Python {sys.version.split()[0]})")
        return None
    try:
        inspect.signature(find(names)).bind(*range(int(PARAMETERS)))
    except Exception as error:
        given = "the grid and the health" if PARAMETERS == "2" else "the grid alone"
        cause = "" if isinstance(loader, Notebook) else "".join(loader.faults)
        say("!" + (cause or f"`{NAME}` cannot be called with {given}: {describe(error)}"))
        return None
    for fault in loader.faults:
        say(f"~code outside the function failed, and was skipped: {fault}".replace("\t", ": "))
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
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    sys.stdin = io.TextIOWrapper(io.BufferedReader(ClosedInput()))
    sys.stdout = sys.stderr = ANSWERS if "DUNGEON_VERBOSE" in os.environ else open(os.devnull, "w", encoding="utf-8")
    loader = choose_loader()
    names = prepare(loader, rewrite)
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
            said = ("?" + TOO_SHALLOW if is_stopped_short(error) else "!") + loader.explain(error)
        say(said)


def main(rewrite: Callable[[ast.Module, dict[str, Any]], None], call: Callable[[Any, list[Any]], str]) -> None:
    sys.setrecursionlimit(200_000)
    threading.stack_size(250 << 20)
    threading.Thread(target=serve, args=(rewrite, call)).start()


if __name__ == "__main__":
    main(lambda tree, names: None, answer)
