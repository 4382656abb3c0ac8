"""Split a cell into statements that can fail one at a time."""

import __future__

import ast
import functools
import re
from dataclasses import dataclass, field
from types import CodeType
from typing import cast

from IPython.core.inputtransformer2 import TransformerManager

from boostlab.names import Names, names_in

# Cell magics that only watch their cell run.
WATCHING_MAGIC = re.compile(r"\A(\s*(?:#.*\n\s*)*)%%(?:time|timeit|capture|prun)\b.*")
# A line that begins a statement of its own at the top level.
TOP_LEVEL = re.compile(r"(?!(?:else|elif|except|finally)\b)[^\s#)\]}]")
MOST_REPAIRS = 5


@dataclass(frozen=True)
class Statement:
    node: ast.stmt
    is_last: bool

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, ast.Import | ast.ImportFrom)

    @property
    def binds(self) -> frozenset[str]:
        return names_in(ast.unparse(self.node)).binds

    def compiled(self, file: str) -> CodeType:
        """Code for `eval`. The cell's last expression gives its value, as in Jupyter."""
        if self.is_last and isinstance(self.node, ast.Expr):
            return compile(ast.Expression(self.node.value), file, "eval")
        # Type hints are never evaluated, so one that names a missing import costs nothing.
        flags: int = __future__.annotations.compiler_flag
        return cast(CodeType, compile(ast.Module([self.node], []), file, "exec", flags))


@dataclass
class Prepared:
    statements: list[Statement] = field(default_factory=list)
    names: Names = Names(frozenset(), frozenset())
    errors: list[str] = field(default_factory=list)

    @property
    def imported(self) -> set[str]:
        nodes = [item.node for item in self.statements if isinstance(item.node, ast.Import | ast.ImportFrom)]
        return {alias.asname or alias.name.partition(".")[0] for node in nodes for alias in node.names}


@functools.cache
def prepare(source: str) -> Prepared:
    """Parse a cell. A block with a syntax error is reported and left out; the others stay."""
    prepared = Prepared()
    lines = WATCHING_MAGIC.sub(r"\1", source).split("\n")
    for _ in range(MOST_REPAIRS):
        try:
            text, tree = parse("\n".join(lines))
            prepared.names = names_in(text)
        except SyntaxError as error:
            number = min(error.lineno or 1, len(lines))
            prepared.errors.append(
                f"{type(error).__name__}: {error.msg}, line {number}: {lines[number - 1].strip()}"
            )
            blank_block(lines, number - 1)
        except (ValueError, RecursionError, MemoryError) as error:
            prepared.errors.append(f"{type(error).__name__}: this cell cannot be read as Python")
            break
        else:
            prepared.statements = [Statement(node, node is tree.body[-1]) for node in tree.body]
            break
    return prepared


def parse(source: str) -> tuple[str, ast.Module]:
    try:
        return source, ast.parse(source)
    except SyntaxError:
        # IPython's own syntax. Its translator drops leading blank lines, which would shift line numbers.
        blank = re.match(r"(?:[ \t]*\n)*", source)
        source = (blank[0] if blank else "") + TransformerManager().transform_cell(source)
        return source, ast.parse(source)


def blank_block(lines: list[str], index: int) -> None:
    starts = [number for number, line in enumerate(lines) if TOP_LEVEL.match(line)]
    first = max((number for number in starts if number <= index), default=0)
    end = min((number for number in starts if number > index), default=len(lines))
    lines[first:end] = [""] * (end - first)
