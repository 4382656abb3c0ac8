"""Which global names a piece of code reads and binds."""

import symtable
from collections.abc import Iterable
from typing import NamedTuple


class Names(NamedTuple):
    reads: frozenset[str]  # but does not bind itself
    binds: frozenset[str]


def names_in(source: str) -> Names:
    top = symtable.symtable(source, "<cell>", "exec")
    reads, binds = set(), set()
    tables = [top]
    while tables:
        table = tables.pop()
        tables += table.get_children()
        for symbol in table.get_symbols():
            if table is top or symbol.is_global():
                if symbol.is_referenced():
                    reads.add(symbol.get_name())
                if symbol.is_assigned() or symbol.is_imported():
                    binds.add(symbol.get_name())
    return Names(frozenset(reads - binds), frozenset(binds))


def reachable(start: Iterable[str], pieces: Iterable[Names]) -> set[str]:
    """`start`, and every name that the pieces which bind those names read, and so on."""
    reads_of: dict[str, list[frozenset[str]]] = {}
    for piece in pieces:
        for name in piece.binds:
            reads_of.setdefault(name, []).append(piece.reads)
    found = set(start)
    pending = list(found)
    while pending:
        for reads in reads_of.get(pending.pop(), []):
            pending += reads - found
            found |= reads
    return found
