"""The same as harness.py, for Python 2, whose types can only be comments."""

import ast
import importlib
import os
import sys
import threading
import traceback

PATH, FOLDER, CLASS, NAME, PARAMETERS = sys.argv[1:]
FILE = os.path.basename(PATH)
MODULES = "string re datetime collections heapq bisect copy math random itertools functools operator io sys json array"
CASES = os.fdopen(os.dup(0))
ANSWERS = sys.stdout


def say(text):  # type: (str) -> None
    ANSWERS.write("\n@@dungeon " + text + "\n")
    ANSWERS.flush()


def describe():  # type: () -> str
    kind, error, calls = sys.exc_info()
    places = [FILE + ":" + str(call[1]) for call in traceback.extract_tb(calls) if call[0] == FILE]
    return "\t".join(places[:-4:-1] + "".join(traceback.format_exception_only(kind, error)).splitlines())


def serve():  # type: () -> None
    sys.path.append(FOLDER)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    sys.stdin = open(os.devnull)
    sys.stdout = sys.stderr = ANSWERS if "DUNGEON_VERBOSE" in os.environ else open(os.devnull, "w")
    names = vars(type(sys)("solution")).copy()
    for name in MODULES.split():
        exec("from " + name + " import *", names)
    names.update({name: importlib.import_module(name) for name in MODULES.split()}, pow=pow, open=open)
    names["__file__"] = os.path.join(FOLDER, FILE)
    try:
        with open(PATH, "rb") as source:
            # A byte order mark says that it is UTF-8, and moves no line.
            tree = ast.parse(b"\xef\xbb\xbf" + source.read().replace(b"\r\n", b"\n") + b"\n", FILE)
    except SyntaxError:
        return say("!" + describe())
    future = [node for node in tree.body if isinstance(node, ast.ImportFrom) and node.module == "__future__"]
    statements = tree.body
    for statement in statements:
        tree.body = [node for node in statements if node in future or node is statement]
        try:
            exec(compile(tree, FILE, "exec"), names)
        except ImportError:
            return say("!" + describe())
        except (EOFError, SystemExit):
            pass
        except Exception:
            say("~code outside the function failed, and was skipped: " + describe().replace("\t", ": "))
    say("ready")
    for line in iter(CASES.readline, ""):
        words = line.split()
        cells = [word if word == "#" else int(word) for word in words[3:]]
        grid = [cells[first : first + int(words[1])] for first in range(0, len(cells), int(words[1]))]
        try:
            function = names[NAME] if CLASS == "-" else getattr(names[CLASS](), NAME)
            value = function(*[grid, int(words[2])][: int(PARAMETERS)])
            say("the text " + repr(value) if isinstance(value, str) else str(value)[:200].replace("\n", " "))
        except BaseException:
            say("!" + describe())


sys.setrecursionlimit(200000)
threading.stack_size(250 << 20)
threading.Thread(target=serve).start()
