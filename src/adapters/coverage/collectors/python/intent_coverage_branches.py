"""Tells which way a step from one line to another went through an `if` or a loop."""
# Use `_ast`, since importing `ast` would shadow a project's own module of that name.
import _ast
from io import open

CONDITION = ("the condition was true", "the condition was false")
LOOP = ("the loop went round", "the loop ended")

# For each file, maps each line in the header of an `if` or a loop to that statement.
heads_by_path = {}


def statements_in(node):
    for field in ("body", "orelse", "handlers", "finalbody", "cases"):
        for child in getattr(node, field, ()):
            yield child
            yield from statements_in(child)


def read_heads(path):
    try:
        with open(path, "rb") as source:
            tree = compile(source.read(), path, "exec", _ast.PyCF_ONLY_AST)
    except Exception:
        return {}
    heads = {}
    for node in statements_in(tree):
        if isinstance(node, (_ast.If, _ast.While, _ast.For, _ast.AsyncFor)):
            heads.update((line, node) for line in range(node.lineno, node.body[0].lineno))
    return heads


def branch_of(path, start, end):
    """The line and the name of the branch that a step took, or None if it took none."""
    if path not in heads_by_path:
        heads_by_path[path] = read_heads(path)
    heads = heads_by_path[path]
    statement = heads.get(start)
    if statement is None or heads.get(end) is statement:
        return None
    entered, passed = CONDITION if isinstance(statement, (_ast.If, _ast.While)) else LOOP
    in_body = statement.lineno < end <= statement.body[-1].end_lineno
    return statement.lineno, entered if in_body else passed
