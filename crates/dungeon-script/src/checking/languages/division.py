"""Runs a solution with the `/` of Python 2, which rounds the quotient of two integers down.

It takes the arguments of harness.py, or for a whole program only the file and its folder. It fails at once if
the solution has anything that Python 2 lacks.
"""

from __future__ import annotations

import ast
import os
import sys
from typing import Any

NEWER_SYNTAX = (ast.AnnAssign, ast.AsyncFunctionDef, ast.JoinedStr, ast.NamedExpr, ast.Nonlocal, ast.YieldFrom)
# Importing `division` from `__future__` gives Python 2 the new meaning.
NEWER_NAMES = {"accumulate", "cache", "dataclasses", "division", "lru_cache", "pairwise", "typing"}


class Divisor:
    """Stands on the right of a `/` or a `/=`."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def __rtruediv__(self, dividend: Any) -> Any:
        are_integers = isinstance(dividend, int) and isinstance(self.value, int)
        return dividend // self.value if are_integers else dividend / self.value


def needs_python_3(node: ast.AST) -> bool:
    has_annotation = getattr(node, "annotation", None) or getattr(node, "returns", None)
    imported = {node.name} if isinstance(node, ast.alias) else {getattr(node, "module", None)}
    decorators = [part for each in getattr(node, "decorator_list", []) for part in ast.walk(each)]
    used = {getattr(part, "id", None) or getattr(part, "attr", None) for part in decorators}
    return bool(has_annotation or isinstance(node, NEWER_SYNTAX) or NEWER_NAMES & (imported | used))


def as_divisor(value: ast.expr) -> ast.expr:
    return ast.copy_location(ast.Call(ast.Name("__divisor__", ast.Load()), [value], []), value)


def rewrite(tree: ast.Module, names: dict[str, Any]) -> None:
    names["__divisor__"] = Divisor
    for node in list(ast.walk(tree)):
        if needs_python_3(node):
            raise SyntaxError("this is not Python 2")
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div):
            node.right = as_divisor(node.right)
        elif isinstance(node, ast.AugAssign) and isinstance(node.op, ast.Div):
            node.value = as_divisor(node.value)
    ast.fix_missing_locations(tree)


def run_whole_program(path: str, folder: str) -> None:
    sys.path.append(folder)
    with open(path, "rb") as file:
        tree = ast.parse(file.read())
    names = {"__name__": "__main__", "__file__": os.path.join(folder, os.path.basename(path))}
    rewrite(tree, names)
    exec(compile(tree, path, "exec"), names)


if len(sys.argv) == 3:
    run_whole_program(*sys.argv[1:])
else:
    import harness

    harness.main(rewrite, harness.answer)
