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
# A line that may begin a statement of its own at the top level.
TOP_LEVEL = re.compile(r"(?!(?:else|elif|except|finally)\b)[^\s#]")
MOST_REPAIRS = 10
LONGEST_REACH = 20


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
    source = WATCHING_MAGIC.sub(r"\1", source)
    errors: list[str] = []
    try:
        try:
            text, tree = parse(source)
        except SyntaxError:
            text, tree = parse(without_broken_blocks(source, errors))
        names = names_in(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        return Prepared(errors=[*errors, f"{type(error).__name__}: {error}"])
    return Prepared([Statement(node, node is tree.body[-1]) for node in tree.body], names, errors)


def parse(source: str) -> tuple[str, ast.Module]:
    try:
        return source, ast.parse(source)
    except SyntaxError:
        # IPython's own syntax. Its translator drops leading blank lines, which would shift line numbers.
        blank = re.match(r"(?:[ \t]*\n)*", source)
        source = (blank[0] if blank else "") + TransformerManager().transform_cell(source)
        return source, ast.parse(source)


def without_broken_blocks(source: str, errors: list[str]) -> str:
    lines = source.split("\n")
    starts = sorted({0, len(lines), *(number for number, line in enumerate(lines) if TOP_LEVEL.match(line))})
    resume = 0
    for position, start in enumerate(starts[:-1]):
        if start < resume:
            continue
        # A string, a bracket or a decorator can carry a statement over what look like later starts.
        ends = starts[position + 1 : position + 1 + LONGEST_REACH]
        resume = next((end for end in ends if not syntax_error(lines[start:end])), 0)
        if not resume and (error := syntax_error(lines[start : ends[0]])):
            number = min(start + (error.lineno or 1), ends[0])
            errors.append(f"{type(error).__name__}: {error.msg}, line {number}: {lines[number - 1].strip()}")
            lines[start : ends[0]] = [""] * (ends[0] - start)
            if len(errors) == MOST_REPAIRS:
                return "\n".join(lines[:start])
    return "\n".join(lines)


def syntax_error(lines: list[str]) -> SyntaxError | None:
    try:
        names_in(parse("\n".join(lines))[0])
    except SyntaxError as error:
        return error
    return None
