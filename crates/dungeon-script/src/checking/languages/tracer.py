"""Answers each case with the solution's tables: each cell's last value, and the line and the time of its writing."""

from __future__ import annotations

import ast
import json
import math
import sys
from types import FrameType
from typing import Any

import harness

MOST_CELLS = 2000


class Log:
    """All that happens in one call. It holds each object, so that no id is used twice."""

    def __init__(self) -> None:
        self.time = 0
        self.held: list[Any] = []
        self.writes: dict[tuple[int, Any], tuple[int, int]] = {}
        self.made: dict[int, int] = {}
        self.variables: dict[str, Any] = {}
        self.returns: dict[str, dict[tuple[int, int], list[Any]] | None] = {}
        self.passes: dict[str, list[list[list[Any]]]] = {}
        self.pass_began: dict[int, int] = {}
        self.calls: list[tuple[Any, list[tuple[str, Any]]]] = []
        self.has_recursed = False

    def tick(self) -> int:
        self.time += 1
        return self.time

    def entry(self, container: Any, key: Any, made: int | None, since: int = 0) -> list[Any]:
        """A value, the line that gave it, and when that was: 0 if it has been there from the first."""
        line, time = self.writes.get((id(container), key), (made, 0))
        return [container[key], line, time] if time > since or since == 0 else [container[key], None, 0]


log = Log()


class Watched:
    """Stands for the container in `container[key] = value` and `container.append(value)`."""

    def __init__(self, container: Any, line: int) -> None:
        self.container, self.line = container, line

    def __getitem__(self, key: Any) -> Any:
        return self.container[key]

    def __setitem__(self, key: Any, value: Any) -> None:
        container = self.container
        if isinstance(container, list) and isinstance(key, slice):
            container[key] = value
            for index in range(*key.indices(len(container))):
                self.note(index)
        elif isinstance(container, (list, dict)):
            place = key + len(container) if isinstance(container, list) and key < 0 else key
            # A write that changes nothing leaves the blame with the one before it.
            is_idle = (id(container), place) in log.writes and isinstance(container, list) and container[key] is value
            container[key] = value
            if not is_idle or log.writes[id(container), place][1] <= max(log.pass_began.values(), default=0):
                self.note(place)
        else:
            container[key] = value

    def append(self, value: Any) -> None:
        self.container.append(value)
        if isinstance(self.container, list):
            self.note(len(self.container) - 1)

    def note(self, key: Any) -> None:
        log.held.append(self.container)
        log.writes[id(self.container), key] = (self.line, log.tick())


def made(value: Any, line: int) -> Any:
    if isinstance(value, (list, dict)):
        log.held.append(value)
        log.made.setdefault(id(value), line)
    return value


def is_number(value: Any) -> bool:
    return isinstance(value, (int, float)) and not isinstance(value, bool)


def end_of_pass(line: int, variables: dict[str, Any], is_first: bool) -> None:
    """A row that is used again and again is a table, with a row for each pass of the outer loop."""
    for name, row in list(variables.items()):
        if isinstance(row, list) and all(map(is_number, row)) and len(row) < 100:
            key, since = f"{name}\n{line}", 0 if is_first else log.pass_began[line]
            entries = [log.entry(row, index, log.made.get(id(row)), since) for index in range(len(row))]
            log.passes[key] = [entries] if is_first else [*log.passes.get(key, [[]]), entries]
    log.pass_began[line] = log.tick()


def call(name: str, *arguments: ast.expr | int) -> ast.Call:
    given = [ast.Constant(own) if isinstance(own, int) else own for own in arguments]
    return ast.Call(ast.Name(f"dungeon_{name}", ast.Load()), given, [])


class Rewriter(ast.NodeTransformer):
    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.ctx, ast.Store):
            node.value = call("watched", node.value, node.lineno)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.func, ast.Attribute) and node.func.attr == "append" and len(node.args) == 1:
            node.func.value = call("watched", node.func.value, node.lineno)
        return node

    def visit_Assign(self, node: ast.Assign | ast.AnnAssign) -> ast.AST:
        self.generic_visit(node)
        if node.value is not None:
            node.value = call("made", node.value, node.lineno)
        return node

    def visit_For(self, node: ast.For | ast.While) -> list[ast.stmt]:
        is_outer = any(isinstance(inner, (ast.For, ast.While)) for own in node.body for inner in ast.walk(own))
        self.generic_visit(node)
        if not is_outer:
            return [node]
        before, after = (ast.Expr(call("end_of_pass", node.lineno, call("locals"), first)) for first in (True, False))
        node.body = [ast.Try(node.body, [], [], [after])]
        return [before, node]

    visit_AnnAssign = visit_Assign
    visit_While = visit_For


def rewrite(tree: ast.Module, names: dict[str, Any]) -> None:
    ast.fix_missing_locations(Rewriter().visit(tree))
    names.update(dungeon_watched=Watched, dungeon_made=made, dungeon_end_of_pass=end_of_pass, dungeon_locals=locals)


def pair(key: Any) -> tuple[int, int] | None:
    is_pair = isinstance(key, tuple) and len(key) == 2 and all(type(part) is int for part in key)
    return key if is_pair else None


def profile(frame: FrameType, event: str, value: Any) -> None:
    """A function of a row and a column is a table too."""
    code = frame.f_code
    if code.co_filename != harness.FILE or code.co_name.startswith("<") or event not in ("call", "return"):
        return
    if event == "call":
        log.has_recursed |= any(outer is code for outer, _ in log.calls)
        log.calls.append((code, [(name, frame.f_locals[name]) for name in code.co_varnames[: code.co_argcount]]))
        return
    arguments = log.calls.pop()[1]
    pairs = [(f"{a}, {b}", (x, y)) for (a, x), (b, y) in zip(arguments, arguments[1:])]
    for names, key in [*arguments, *pairs]:
        table = log.returns.setdefault(f"{code.co_name}({names})", {}) if pair(key) and is_number(value) else None
        # One that gives two values for a cell depends on more than the cell.
        if table is not None and table.setdefault(key, [value, frame.f_lineno, log.tick()])[0] != value:
            log.returns[f"{code.co_name}({names})"] = None
    for name, own in frame.f_locals.items():
        log.variables.setdefault(name, own)
        if name == "self":
            log.variables.update({f"self.{field}": inner for field, inner in getattr(own, "__dict__", {}).items()})


def keys(container: Any) -> list[Any]:
    return list(container) if isinstance(container, dict) else list(range(len(container)))


def cells_of(table: Any, rows: int, cols: int) -> dict[tuple[int, int], list[Any]]:
    """Nested lists or dicts, a dict by pairs, or a flat one of the right length."""
    line, cells = log.made.get(id(table)), {}
    stride = cols + 1 if len(table) == (rows + 1) * (cols + 1) else cols
    is_flat = isinstance(table, dict) or rows > 1 and len(table) in (rows * cols, (rows + 1) * (cols + 1))
    for key in keys(table):
        if type(key) is int and isinstance(table[key], (list, dict)):
            row = table[key]
            cells.update({(key, col): log.entry(row, col, line) for col in keys(row) if type(col) is int})
        elif pair(key) or type(key) is int and is_flat:
            cells[pair(key) or divmod(key, stride)] = log.entry(table, key, line)
    return cells


def described(name: str, kind: str, cells: dict[tuple[int, int], list[Any]]) -> dict[str, Any]:
    def number(value: Any) -> float | None:
        return max(-1e300, min(1e300, value)) if is_number(value) and value == value else None

    rows = [[key, number(value), repr(value)[:14], *writing] for key, (value, *writing) in cells.items()]
    return {"name": name, "kind": kind, "cells": rows}


def trace(function: Any, arguments: list[Any]) -> str:
    global log
    log, rows, cols = Log(), len(arguments[0]), len(arguments[0][0])
    sys.setprofile(profile)
    try:
        answer = function(*arguments)
    finally:
        sys.setprofile(None)
    variables = {
        **log.variables,
        **{name: own for name, own in getattr(function, "__globals__", {}).items() if name not in log.variables},
    }
    tables, seen = [], set()
    for name, table in variables.items():
        if isinstance(table, (list, dict)) and 0 < len(table) < MOST_CELLS and id(table) not in seen:
            seen.add(id(table))
            shares_rows = (
                isinstance(table, list) and len(table) > 1 and isinstance(table[0], list) and table[0] is table[1]
            )
            tables.append(described(name, "shared" if shares_rows else "stored", cells_of(table, rows, cols)))
            tables[-1]["made"] = log.made.get(id(table))
    tables += [described(name, "returned", cells) for name, cells in log.returns.items() if cells]
    for name, passes in log.passes.items():
        cells = {(index, col): entry for index, row in enumerate(passes) for col, entry in enumerate(row)}
        tables.append(described(name, "rolling", cells))
    tables = [table for table in tables if 0 < len(table["cells"]) < MOST_CELLS]
    is_finite = isinstance(answer, (int, float)) and math.isfinite(answer)
    return json.dumps({"answer": float(answer) if is_finite else None, "is_lazy": log.has_recursed, "tables": tables})


harness.main(rewrite, trace)
