"""Small systematic changes to a reference solution: operators, constants, comparisons, dropped lines."""

import ast
import copy
from collections.abc import Iterator

from boostlab.assignment import SOLUTION

OPERATORS: dict[type, type] = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Div,
    ast.Div: ast.Mult,
    ast.FloorDiv: ast.Mult,
    ast.Pow: ast.Mult,
    ast.BitAnd: ast.BitOr,
    ast.BitOr: ast.BitAnd,
    ast.And: ast.Or,
    ast.Or: ast.And,
}
COMPARISONS: dict[type, list[type]] = {
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
}
DROPPABLE = (ast.Assign, ast.AugAssign, ast.AnnAssign, ast.Expr, ast.Return, ast.Break, ast.Continue)


def mutants(source: str) -> dict[str, str]:
    """Mutation -> mutated source, for the solution regions of an answer cell.

    A mutation reads "line as it was => line as it is", so that it survives edits elsewhere in the cell.
    """
    regions = [
        range(source.count("\n", 0, region.start()) + 1, source.count("\n", 0, region.end()) + 2)
        for region in SOLUTION.finditer(source)
    ]
    tree = ast.parse(source)
    original = ast.unparse(tree).split("\n")
    found = {}
    for position, node in enumerate(ast.walk(tree)):
        if any(getattr(node, "lineno", 0) in region for region in regions):
            for replacement in changes(node):
                mutated = replaced(tree, position, replacement)
                for old, new in zip(original, mutated.split("\n"), strict=False):
                    if old != new:
                        name = f"{old.strip()} => {new.strip()}"
                        while name in found:
                            name += " (again)"
                        found[name] = mutated
                        break
    return found


def changes(node: ast.AST) -> Iterator[ast.AST]:
    if isinstance(node, ast.BinOp | ast.AugAssign | ast.BoolOp) and type(node.op) in OPERATORS:
        changed = copy.copy(node)
        changed.op = OPERATORS[type(node.op)]()
        yield changed
    if isinstance(node, ast.Compare):
        for comparison in COMPARISONS[type(node.ops[0])]:
            yield ast.Compare(node.left, [comparison(), *node.ops[1:]], node.comparators)
    if isinstance(node, ast.UnaryOp):
        yield node.operand
    if isinstance(node, ast.Constant):
        if isinstance(node.value, bool):
            yield ast.Constant(not node.value)
        elif isinstance(node.value, int):
            yield ast.Constant(node.value + 1)
        elif isinstance(node.value, float):
            yield ast.Constant(node.value * 2 or 1.0)
    if isinstance(node, DROPPABLE) and not (
        isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    ):
        yield ast.Pass()


def replaced(tree: ast.Module, position: int, replacement: ast.AST) -> str:
    tree = copy.deepcopy(tree)
    target = list(ast.walk(tree))[position]

    class Replace(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> ast.AST:
            return replacement if node is target else self.generic_visit(node)

    return ast.unparse(Replace().visit(tree))
