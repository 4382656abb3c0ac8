"""Find, in what is about to be handed out, anything that students must not have."""

import json
import re
from collections.abc import Iterable, Iterator

from boostlab.assignment import HIDDEN_TESTS, SOLUTION, Assignment
from boostlab.kit.plain import leaves

SHORTEST_LINE = 14  # non-blank characters; shorter lines such as `return self` give nothing away
SHORTEST_SENTENCE = 40
ENOUGH_DIGITS = 9  # so many do not occur by chance, even in a number below 1
IMPORT = re.compile(r"\s*(import|from) \w")


def secret_lines(assignment: Assignment) -> Iterator[tuple[str, str]]:
    """Each (what it is, text) that no release may contain."""
    for name, cell in assignment.answers.items():
        for region in SOLUTION.finditer(cell.source):
            yield from long_enough(f"the solution of {name}", region[2].split("\n"), SHORTEST_LINE)
    for cell in assignment.tests.values():
        for region in HIDDEN_TESTS.finditer(cell.source):
            yield from long_enough(f"the hidden test {cell.name}", region[1].split("\n"), SHORTEST_LINE)
    for name, cell in assignment.written.items():
        sentences = re.split(r"\n|\*\*|(?<=[.:]) ", cell.source)
        yield from long_enough(f"the model answer or rubric of {name}", sentences, SHORTEST_SENTENCE)
    for file in "hidden.py", "judges.py":
        definitions = re.findall(r"^def [a-z]\w*\(.*", assignment.check_source(file), re.M)
        yield from long_enough(f"checks/{assignment.name}/{file}", definitions, SHORTEST_LINE)


def long_enough(what: str, lines: Iterable[str], shortest: int) -> Iterator[tuple[str, str]]:
    return (
        (what, line.strip()) for line in lines if len(squeezed(line)) >= shortest and not IMPORT.match(line)
    )


def secret_numbers(what: str, value: object, decimals: Iterable[int]) -> Iterator[tuple[str, str]]:
    """The spellings of a value's numbers that are too long to occur by chance."""
    for number in leaves(value):
        for places in decimals if isinstance(number, float) else []:
            text = f"{abs(number):.{places}f}"
            if len(text.replace(".", "").strip("0")) >= min(places + 1, ENOUGH_DIGITS):
                yield what, text


def find_leaks(
    files: dict[str, bytes], secrets: Iterable[tuple[str, str]], numbers: Iterable[tuple[str, str]]
) -> list[str]:
    texts = {name: readable(name, content) for name, content in files.items()}
    squeezed_texts = {name: squeezed(text) for name, text in texts.items()}
    numerals = {name: set(re.findall(r"\d+\.\d+", text)) for name, text in texts.items()}
    leaks = [(n, what, line) for what, line in secrets for n in texts if squeezed(line) in squeezed_texts[n]]
    leaks += [(name, what, number) for what, number in numbers for name in texts if number in numerals[name]]
    return [f"{name} holds part of {what}: {text}" for name, what, text in dict.fromkeys(leaks)]


def readable(name: str, content: bytes) -> str:
    if name.endswith((".ipynb", ".json")):
        return " ".join(map(str, leaves(json.loads(content))))
    return content.decode(errors="replace")


def squeezed(text: str) -> str:
    return "".join(text.split())
