"""Runs a solution's function on each case. Arguments: its file, its name, its number of parameters."""

import collections
import contextlib
import io
import os
import sys
import threading
import traceback
import types
from typing import Any

# What the judge imports. `builtins` comes last, to take back `pow`.
MODULES = "string re collections heapq bisect copy math random itertools functools operator sys typing builtins"


class NoInput(BaseException):
    """Ends a `main` of the solution's own, which has nothing to read."""


class ClosedInput(io.RawIOBase):
    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        raise NoInput("the function gets its case as arguments, and has no input to read")


def describe(error: BaseException, file: str) -> str:
    # Endless recursion leaves 200,000 frames, too many to look up in the source as `extract_tb` does.
    calls = (call for call in traceback.walk_tb(error.__traceback__) if call[0].f_code.co_filename == file)
    places = [f"{file}:{line}, in {frame.f_code.co_name}" for frame, line in collections.deque(calls, maxlen=3)]
    return "!" + "\t".join(places + "".join(traceback.format_exception_only(type(error), error)).splitlines())


def load(path: str, file: str) -> dict[str, Any]:
    module = sys.modules["solution"] = types.ModuleType("solution")
    for name in MODULES.split():
        exec(f"from {name} import *", module.__dict__)
    exec("import " + ", ".join(MODULES.split()), module.__dict__)
    with open(path, encoding="utf-8") as source, contextlib.suppress(NoInput, SystemExit):
        exec(compile(source.read(), file, "exec"), module.__dict__)
    return module.__dict__


def serve(path: str, name: str, parameters: str) -> None:
    file = os.path.basename(path)
    cases, answers = sys.stdin, sys.stdout
    sys.stdin = io.TextIOWrapper(io.BufferedReader(ClosedInput()))
    sys.stdout = open(os.devnull, "w", encoding="utf-8")

    def say(text: str) -> None:
        answers.buffer.write(f"\n@@dungeon {text}\n".encode(errors="replace"))
        answers.buffer.flush()

    try:
        names = load(path, file)
    except BaseException as error:
        return say(describe(error, file))
    say("ready")
    for line in cases:
        rows, cols, health, *cells = map(int, line.split())
        grid = [cells[row * cols : (row + 1) * cols] for row in range(rows)]
        try:
            is_method = hasattr(names.get("Solution"), name)
            function = getattr(names["Solution"](), name) if is_method else names[name]
            answer = function(*(grid, health)[: int(parameters)])
            say(f"the text {answer!r}" if isinstance(answer, str) else str(answer)[:200].replace("\n", " "))
        except BaseException as error:
            say(describe(error, file))


sys.setrecursionlimit(200_000)
threading.stack_size(250 << 20)
threading.Thread(target=serve, args=sys.argv[1:]).start()
