"""A CSV file in which some cells are changed and every other byte stays as it was."""

import re
from dataclasses import dataclass

SEPARATORS = ",;\t|"
BOM = "\ufeff"


@dataclass
class Line:
    number: int
    raw: list[str]  # the cells as written, quotes and all
    ending: str

    @property
    def cells(self) -> list[str]:
        return [unquoted(cell) for cell in self.raw]

    def __getitem__(self, column: int | None) -> str:
        return unquoted(self.raw[column]) if column is not None and column < len(self.raw) else ""


class Table:
    """The `csv` module would write the quotes and the line ends its own way."""

    def __init__(self, text: str, separator: str) -> None:
        self.separator = separator
        self.start = BOM if text.startswith(BOM) else ""
        plain = rf"[^{separator}\r\n]*"
        cell = re.compile(rf'( *"(?:[^"]|"")*+"{plain}|{plain})([{separator}]|\r*\n|\r|\Z)')
        self.lines: list[Line] = []
        raw, number = [], 1
        for content, ending in cell.findall(text, len(self.start)):
            raw.append(content)
            if ending != separator:
                self.lines.append(Line(number, raw, ending))
                raw, number = [], number + 1 + sum(each.count("\n") for each in raw)

    def put(self, line: Line, column: int, value: str) -> None:
        line.raw += [""] * (column + 1 - len(line.raw))  # some programs leave out empty cells at the end
        needs_quotes = self.separator in value or line.raw[column].startswith('"')
        line.raw[column] = f'"{value}"' if needs_quotes else value

    def text(self) -> str:
        return self.start + "".join(self.separator.join(line.raw) + line.ending for line in self.lines)


def unquoted(cell: str) -> str:
    cell = cell.strip()
    return cell[1:-1].replace('""', '"').strip() if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell
