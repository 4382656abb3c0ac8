"""The reference solutions as one importable module."""

import ast

from boostlab.assignment import Assignment, Kind
from boostlab.names import names_in, reachable


def reference_module(assignment: Assignment) -> str:
    """The answer cells as typed, after those imports and given statements that they need."""
    pieces = []
    imports: list[ast.Import | ast.ImportFrom] = []
    for cell in assignment.cells:
        if cell.kind is Kind.ANSWER:
            pieces.append(cell.solved)
        elif cell.kind is Kind.GIVEN:
            lines = cell.source.split("\n")
            for statement in parsed(assignment, cell.name, cell.source).body:
                if isinstance(statement, ast.Import | ast.ImportFrom):
                    imports.append(statement)
                else:
                    first = min(
                        node.lineno for node in [statement, *getattr(statement, "decorator_list", [])]
                    )
                    pieces.append("\n".join(lines[first - 1 : statement.end_lineno]))
    for cell in assignment.answers.values():
        parsed(assignment, cell.name, cell.solved)

    names = [names_in(piece) for piece in pieces]
    needed = reachable(assignment.answers, names)
    for statement in imports:
        statement.names = [a for a in statement.names if (a.asname or a.name.partition(".")[0]) in needed]
    header = (
        f'"""The reference for {assignment.name}. `boostlab build` generates it from the master notebook."""'
    )
    head = "\n".join([header, "", *(ast.unparse(statement) for statement in imports if statement.names)])
    body = [piece for piece, found in zip(pieces, names, strict=True) if found.binds & needed]
    return "\n\n\n".join([head, *body]) + "\n"


def parsed(assignment: Assignment, name: str, source: str) -> ast.Module:
    try:
        return ast.parse(source)
    except SyntaxError as error:
        raise assignment.fault(
            f"cell {name} is not plain Python: line {error.lineno}: {error.msg}"
        ) from error
