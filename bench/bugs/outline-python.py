"""Prints the outline of the Python source on standard input. outline.js describes its fields."""

import ast
import json
import sys

OPPOSITES = {
    ast.Eq: "!=",
    ast.NotEq: "==",
    ast.Lt: ">=",
    ast.GtE: "<",
    ast.Gt: "<=",
    ast.LtE: ">",
    ast.Is: "is not",
    ast.IsNot: "is",
    ast.In: "not in",
    ast.NotIn: "in",
}
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)

source = sys.stdin.buffer.read()
# The parser counts columns in bytes, so the lines stay bytes.
lines = source.split(b"\n")
tree = ast.parse(source)


def is_inert(node):
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return is_docstring or isinstance(node, (ast.Import, ast.ImportFrom))


def text_of(node):
    """Gives the node's text, which is whole only if it is on one line."""
    return lines[node.lineno - 1][node.col_offset : node.end_col_offset].decode(errors="replace")


def named_functions(node, names):
    if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
        names = [*names, node.name]
    if isinstance(node, FUNCTIONS):
        first = min(part.lineno for part in [node, *node.decorator_list])
        yield {"name": ".".join(names), "first": first, "last": node.end_lineno}
    for child in ast.iter_child_nodes(node):
        yield from named_functions(child, names)


def code_lines():
    inert = set()
    for node in filter(is_inert, ast.walk(tree)):
        inert.update(range(node.lineno, node.end_lineno + 1))
    for number, line in enumerate(lines, 1):
        if line.strip()[:1] not in (b"", b"#") and number not in inert:
            yield number


def changes_to(node):
    """Gives each change that the node allows, as its kind, the node to replace, and the new text."""
    if isinstance(node, ast.Compare) and len(node.ops) == 1:
        opposite = OPPOSITES[type(node.ops[0])]
        yield "comparison", node, f"{text_of(node.left)} {opposite} {text_of(node.comparators[0])}"
    if isinstance(node, ast.If):
        yield "condition", node.test, f"not ({text_of(node.test)})"
    if isinstance(node, ast.Constant) and isinstance(node.value, int):
        changed = not node.value if isinstance(node.value, bool) else node.value + 1
        yield "constant", node, str(changed)
    if not isinstance(node, ast.stmt) or is_inert(node):
        return
    indent = lines[node.lineno - 1][: node.col_offset].decode()
    if indent.strip():
        return
    yield "comment", node, f"# The order of these steps matters.\n{indent}{text_of(node)}"
    if isinstance(node, ast.Return) and node.value:
        yield "variable", node, f"outcome = {text_of(node.value)}\n{indent}return outcome"


def edits():
    for node in ast.walk(tree):
        for kind, target, replacement in changes_to(node):
            if target.lineno != target.end_lineno:
                continue
            old = lines[target.lineno - 1]
            new = old[: target.col_offset] + replacement.encode() + old[target.end_col_offset :]
            yield {"kind": kind, "line": target.lineno, "text": new.decode(errors="replace")}


outline = {"functions": list(named_functions(tree, [])), "code": list(code_lines()), "edits": list(edits())}
json.dump(outline, sys.stdout)
