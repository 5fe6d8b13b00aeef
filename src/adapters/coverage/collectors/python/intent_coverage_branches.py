"""Tells which way a step from one line to another went through an `if` or a loop."""
import ast
from io import open

CONDITION = ("the condition was true", "the condition was false")
LOOP = ("the loop went round", "the loop ended")

# For each file, the statement that each line of a branching head belongs to.
heads_by_path = {}


def read_heads(path):
    try:
        with open(path, "rb") as source:
            tree = ast.parse(source.read())
    except Exception:
        return {}
    heads = {}
    for node in ast.walk(tree):
        if isinstance(node, (ast.If, ast.While, ast.For, ast.AsyncFor)):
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
    entered, passed = CONDITION if isinstance(statement, (ast.If, ast.While)) else LOOP
    in_body = statement.lineno < end <= statement.body[-1].end_lineno
    return statement.lineno, entered if in_body else passed
