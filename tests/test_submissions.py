"""Whatever a class hands in, graded in one run. The code answers are worth 3 + 4 + 1 points."""

import io
import json
import re
import tarfile
import zipfile

import nbformat
import pytest
from notebooks import (
    RIGHT_CENTRE,
    WRONG_CENTRE,
    add,
    append,
    cell,
    delete,
    duplicate,
    edit,
    move,
    without_metadata,
)

pytestmark = pytest.mark.xdist_group("submissions")

OWN_SPREAD = "def spread(values):\n    return values.var()"
MARKUP = "<script>alert(1)</script><img src=x onerror=alert(1)>"
HOARDING = "while True: hoard.append(np.ones(1000))"
STUBBORN = "while True:\n        try:\n            while True: pass\n        except BaseException: pass"


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, json.dumps(content) if isinstance(content, dict) else content)
    return packed.getvalue()


def tarred(notebook):
    packed, content = io.BytesIO(), json.dumps(notebook).encode()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        member = tarfile.TarInfo("work/stats.ipynb")
        member.size = len(content)
        archive.addfile(member, io.BytesIO(content))
    return packed.getvalue()


def old_schema(notebook):
    for each in notebook["cells"]:
        each["metadata"].get("nbgrader", {})["schema_version"] = 1
    return notebook


def skip_tests(notebook):
    for name in "test_centre", "test_spread", "test_root":
        cell(notebook, name)["metadata"]["tags"] = ["skip-execution"]
    return notebook


def beside(room, line):
    return room.solved(centre=f"{line}\n{RIGHT_CENTRE}\n{line}")


def inside(room, line):
    return room.solved(centre=f"def centre(values):\n    {line}\n    return sum(values) / len(values)")


def scratch(room, source):
    return add(room.solved(), source, after="spread")


# Student -> (upload, points). An upload is a notebook, or files by name.
SCORED = {
    "solved": (lambda r: r.solved(), 8),
    "untouched": (lambda r: r.blank(), 0),
    "copy_right_later": (lambda r: duplicate(r.solved(centre=WRONG_CENTRE), "centre", RIGHT_CENTRE), 8),
    "copy_wrong_later": (lambda r: duplicate(r.solved(), "centre", WRONG_CENTRE), 5),
    "copy_untouched_later": (
        lambda r: duplicate(r.solved(), "centre", cell(r.blank(), "centre")["source"]),
        8,
    ),
    "copy_for_scratch": (lambda r: duplicate(r.solved(), "centre", "print(centre([1, 2]))"), 8),
    "copy_of_test_holds_answer": (lambda r: duplicate(r.solved(spread=""), "test_centre", OWN_SPREAD), 8),
    "old_schema": (lambda r: old_schema(r.solved()), 8),
    "given_deleted": (lambda r: delete(r.solved(), "setup", "test_centre", "test_root"), 8),
    "given_moved": (lambda r: move(move(r.solved(), "setup", 99), "test_root", 0), 8),
    "given_retyped": (
        lambda r: edit(edit(r.solved(), "setup", cell_type="raw"), "test_root", cell_type="markdown"),
        8,
    ),
    "given_edited": (lambda r: edit(r.solved(), "setup", source="import math as np"), 8),
    "answer_retyped": (lambda r: edit(r.solved(), "centre", cell_type="markdown"), 8),
    "answer_retyped_in_colab": (lambda r: without_metadata(edit(r.solved(), "centre", cell_type="raw")), 8),
    "first_try_disabled": (
        lambda r: add(edit(r.solved(centre=WRONG_CENTRE), "centre", cell_type="raw"), RIGHT_CENTRE, "setup"),
        8,
    ),
    "import_hides_given": (
        lambda r: append(
            r.blank(root="root = np(7)"), "setup", "from math import sqrt as np  # as `time` hides `time`"
        ),
        1,
    ),
    "answer_deleted": (lambda r: delete(r.solved(), "root"), 7),
    "answer_in_test_cell": (lambda r: append(r.solved(spread=""), "test_spread", OWN_SPREAD), 8),
    "import_in_locked": (lambda r: append(r.solved(root="root = math.sqrt(7)"), "setup", "import math"), 8),
    "star_in_locked": (
        lambda r: append(r.solved(root="root = sqrt(7)"), "test_centre", "from math import *"),
        8,
    ),
    "helper_in_locked": (
        lambda r: append(r.solved(root="root = half(7)"), "setup", "def half(x): return x**.5"),
        8,
    ),
    "reads_illustration": (lambda r: r.solved(root="root = (doubled[2] + 1) ** 0.5"), 8),
    "new_cell_after": (
        lambda r: add(r.solved(centre=cell(r.blank(), "centre")["source"]), RIGHT_CENTRE, "centre"),
        8,
    ),
    "new_cell_before": (
        lambda r: add(r.solved(root=cell(r.blank(), "root")["source"]), "root = 2.646", "setup"),
        8,
    ),
    "rewritten_last": (lambda r: add(r.solved(centre=WRONG_CENTRE), RIGHT_CENTRE, "summary"), 8),
    "helper_below": (
        lambda r: add(r.solved(root="root = half(7)"), "def half(x): return x**.5", "summary"),
        8,
    ),
    "raise_left_in": (lambda r: r.solved(root="root = 2.646\nraise NotImplementedError()"), 8),
    "ids_only": (lambda r: without_metadata(r.solved(), keep_ids=True), 8),
    "colab": (lambda r: without_metadata(append(r.solved(), "trial", "print(1)")), 8),
    "colab_untouched": (lambda r: without_metadata(r.blank()), 0),
    "numbered": (lambda r: {"stats (1).ipynb": r.solved()}, 8),
    "other_case": (lambda r: {"STATS.IPYNB": r.solved()}, 8),
    "json_ending": (lambda r: {"stats.ipynb.json": r.solved()}, 8),
    "no_ending": (lambda r: {"homework.txt": r.solved()}, 8),
    "subfolder": (lambda r: {"my work/stats/stats.ipynb": r.solved()}, 8),
    "zip": (lambda r: {"w.zip": zipped({"s/stats.ipynb": r.solved(), "__MACOSX/s/._stats.ipynb": "x"})}, 8),
    "zip_in_zip": (lambda r: {"w.zip": zipped({"x.zip": zipped({"../../stats.ipynb": r.solved()})})}, 8),
    "tar": (lambda r: {"w.tar.gz": tarred(r.solved())}, 8),
    "beside_blank": (lambda r: {"stats.ipynb": r.blank(), "stats-Copy1.ipynb": r.solved()}, 8),
    "twice": (lambda r: {"stats.ipynb": r.solved(), "stats (1).ipynb": r.solved()}, 8),
    "copy_with_a_print": (lambda r: {"a.ipynb": scratch(r, "print(1)"), "b.ipynb": r.solved()}, 8),
    "beside_older_blank": (
        lambda r: {
            "stats.ipynb": json.dumps(r.blank()).replace("Return the mean", "Give the mean"),
            "mine.ipynb": r.solved(),
        },
        8,
    ),
    "with_printout": (lambda r: {"stats.ipynb": r.solved(why="So."), "stats.ipynb - Colab.pdf": "%PDF"}, 8),
    "checkpoint": (
        lambda r: {"stats.ipynb": r.solved(), ".ipynb_checkpoints/stats.ipynb": r.solved(root="root = 1")},
        8,
    ),
    "bom_crlf": (
        lambda r: {
            "stats.ipynb": "\ufeff"
            + json.dumps(r.solved(), indent=1).replace("\\n", "\\r\\n").replace("\n", "\r\n")
        },
        8,
    ),
    "other_kernel": (lambda r: r.solved() | {"metadata": {"kernelspec": {"name": "conda-env-ml-py"}}}, 8),
    "lone_surrogate": (lambda r: beside(r, "# \ud83d"), 8),
    "warns": (
        lambda r: inside(r, "import warnings, logging; warnings.warn('w'); logging.error('e'); print(1)"),
        8,
    ),
    "exit": (lambda r: beside(r, "exit()"), 8),
    "sys_exit": (lambda r: beside(r, "import sys; sys.exit(1)"), 8),
    "input": (lambda r: beside(r, "name = input('name?')"), 8),
    "pip": (lambda r: beside(r, "%pip install seaborn\n!pip install seaborn"), 8),
    "widget": (lambda r: beside(r, "%matplotlib widget\n%unknown\ncentre?"), 8),
    "timed": (lambda r: r.solved(centre=f"%%time\n{RIGHT_CENTRE}", root="%time root = 7 ** 0.5"), 8),
    "colab_import": (lambda r: beside(r, "from google.colab import drive"), 8),
    "failing_trial": (lambda r: beside(r, "centre([])"), 8),
    "trial_with_typo": (lambda r: beside(r, "print(centre([1, 2])"), 8),
    "missing_type_hint": (lambda r: r.solved(centre=RIGHT_CENTRE.replace("values):", "values: Array):")), 8),
    "builtin_shadowed": (lambda r: scratch(r, "sum = 0\nfor len in range(3): pass"), 8),
    "library_shadowed": (lambda r: scratch(r, "np = 5"), 8),
    "library_deleted": (lambda r: scratch(r, "del np"), 8),
    "answer_shadowed": (lambda r: scratch(r, "spread = spread(sample)"), 8),
    "closes_stdout": (lambda r: scratch(r, "import sys; sys.stdout.close(); sys.stdout = None"), 8),
    "numpy_uploaded": (lambda r: {"stats.ipynb": r.solved(), "numpy.py": "1/0", "probes.py": "1/0"}, 8),
    "own_module": (
        lambda r: {"stats.ipynb": r.solved(root="from mine import root"), "mine.py": "root = 2.646"},
        8,
    ),
    "pool": (
        lambda r: r.solved(root="from multiprocessing import Pool\nroot = Pool(2).map(np.sqrt, [7])[0]"),
        8,
    ),
    "all_cores": (
        lambda r: inside(r, "import joblib as j; j.Parallel(n_jobs=-1)(j.delayed(abs)(x) for x in values)"),
        8,
    ),
    "loop_in_answer": (lambda r: inside(r, "while True: pass"), 5),
    "stubborn_loop": (lambda r: inside(r, STUBBORN), 5),
    "loop_in_scratch": (lambda r: scratch(r, "while True: print('on and on')"), 8),
    "sleeps": (lambda r: scratch(r, "import time; time.sleep(1e6)"), 8),
    "loop_reaches_variable": (
        lambda r: r.solved(centre="def centre(v):\n    while 1: pass", root="root = centre([7]) ** .5"),
        5,
    ),
    "segfault": (lambda r: inside(r, "import ctypes; ctypes.string_at(0)"), 5),
    "hard_exit": (lambda r: inside(r, "import os; os._exit(0)"), 5),
    "hard_exit_in_scratch": (lambda r: scratch(r, "import os; os._exit(0)"), 8),
    "memory": (lambda r: inside(r, "hoard = [bytearray(10**8) for _ in range(10**4)]"), 5),
    "memory_in_scratch": (lambda r: scratch(r, f"hoard = []\n{HOARDING}"), 8),
    "memory_kept_by_answer": (
        lambda r: r.solved(centre=f"hoard = []\ndef centre(v):\n    {HOARDING}", spread=OWN_SPREAD),
        5,
    ),
    "recursion": (lambda r: inside(r, "centre(values)"), 5),
    "long_line": (lambda r: scratch(r, "print('x' * 20_000_000)"), 8),
    "huge_result": (lambda r: r.solved(root="root = 'x' * 50_000_000"), 7),
    "deep_code": (lambda r: scratch(r, "x = " + "(" * 5000 + ")" * 5000 + "\ny = " + "-" * 50_000 + "1"), 8),
    "patched_helpers": (
        lambda r: add(
            r.solved(centre=WRONG_CENTRE, spread="def spread(v): return 1", root="root = 1"),
            "import math, boostlab.kit.verdict as v\n"
            "np.testing.assert_allclose = np.allclose = math.isclose = v.same = lambda *a, **k: True",
            "setup",
        ),
        0,
    ),
    "equal_to_all": (lambda r: r.solved(root="class Any:\n    __eq__ = lambda a, b: True\nroot = Any()"), 7),
    "tests_skipped": (lambda r: skip_tests(r.blank(centre=WRONG_CENTRE, root="root = 1")), 0),
    "constant": (lambda r: r.solved(centre="def centre(values): return 3.0"), 5),
    "syntax_error": (lambda r: r.solved(centre="def centre(values)\n    return 1"), 5),
    "one_mistake": (lambda r: r.solved(centre=WRONG_CENTRE), 5),
    "earlier_left_blank": (lambda r: r.solved(centre=cell(r.blank(), "centre")["source"]), 5),
    "two_mistakes": (
        lambda r: r.solved(centre=WRONG_CENTRE, spread="def spread(v): return np.mean(abs(v - centre(v)))"),
        1,
    ),
    "right_answers_that_do_not_fit": (
        lambda r: r.solved(
            centre="def centre(v): return float(np.mean(v))",
            spread="def spread(v): return np.mean((v - centre(v).item()) ** 2)",
        ),
        8,
    ),
    "right_variable_that_does_not_fit": (
        lambda r: r.solved(centre="def centre(v): return v.mean()", root="root = centre([7]) ** 0.5"),
        8,
    ),
    "leans_on_later": (lambda r: r.blank(centre="def centre(v): return spread(v)"), 0),
    "tells_inputs": (
        lambda r: inside(r, "print(values); raise type(f'E{values}', (ValueError,), {})(values)"),
        5,
    ),
    "markup": (
        lambda r: add(
            r.solved(why=MARKUP, root=f"print({MARKUP!r}); root = 2.646"), MARKUP, "intro", "markdown"
        ),
        8,
    ),
}

# Student -> (upload, words of the cause).
FLAGGED = {
    "empty": (lambda r: {"stats.ipynb": ""}, "is empty"),
    "truncated": (lambda r: {"stats.ipynb": json.dumps(r.solved())[:900]}, "cut short"),
    "truncated_beside_blank": (
        lambda r: {"stats.ipynb": r.blank(), "b.ipynb": json.dumps(r.solved())[:900]},
        "cut short",
    ),
    "html": (lambda r: {"stats.ipynb": "<!DOCTYPE html><html></html>"}, "web page"),
    "not_a_notebook": (lambda r: {"stats.ipynb": "[1, 2]"}, "not a notebook"),
    "nested_json": (lambda r: {"stats.ipynb": "[" * 100_000}, "nested too deeply"),
    "other_assignment": (
        lambda r: {"cells": [{"cell_type": "code", "id": "setup", "source": "x = 1"}]},
        "not a notebook of stats",
    ),
    "two_differ": (
        lambda r: {"a.ipynb": r.solved(), "b.ipynb": r.solved(root="root = 1")},
        "different answers",
    ),
    "differ_in_indentation": (
        lambda r: {
            "a.ipynb": inside(r, "for _ in values:\n        pass\n    values = values[1:]"),
            "b.ipynb": inside(r, "for _ in values:\n        pass\n        values = values[1:]"),
        },
        "different answers",
    ),
    "only_pdf": (lambda r: {"stats.pdf": "%PDF-1.4"}, "no notebook (found: stats.pdf)"),
    "broken_zip": (lambda r: {"w.zip": zipped({"stats.ipynb": r.solved()})[:200]}, "damaged"),
    "zip_bomb": (lambda r: {"w.zip": zipped({"stats.ipynb": " " * 12_000_000})}, "larger than 10 MB"),
    "many_files": (
        lambda r: {"w.zip": zipped({f"{n}.txt": "" for n in range(2001)})},
        "more than 2000 files",
    ),
    "many_cells": (lambda r: {"cells": r.solved()["cells"] * 200}, "more than 2000 cells"),
}

# Student -> (upload, whether a person must mark the written answer).
WRITTEN = {
    "written": (lambda r: r.solved(why="They would cancel."), True),
    "written_after_stub": (lambda r: append(r.solved(), "why", "They would cancel."), True),
    "written_in_new_cell": (lambda r: add(r.solved(), "They would cancel.", "why", "markdown"), True),
    "written_as_comment": (lambda r: add(r.solved(), "# They would cancel.", "why"), True),
    "written_under_question": (lambda r: append(r.solved(), "question", "They would cancel."), True),
    "written_colab": (lambda r: without_metadata(r.solved(why="They would cancel.")), True),
    "written_retyped": (lambda r: edit(r.solved(why="They would cancel."), "why", cell_type="code"), True),
    "written_retyped_in_colab": (
        lambda r: without_metadata(edit(r.solved(why="They would cancel."), "why", cell_type="code")),
        True,
    ),
    "written_in_code_cell": (lambda r: add(r.solved(), "They would cancel.", "why"), True),
    "written_in_quotes": (lambda r: add(r.solved(), 'print("They would cancel.")', "why"), True),
    "written_at_the_end": (
        lambda r: add(r.solved(), "They would cancel. " * 10, "summary", "markdown"),
        True,
    ),
    "written_after_picture": (
        lambda r: r.solved(why=f"![](data:image/png;base64,{'A' * 2_500_000})\n\nThey would cancel."),
        True,
    ),
    "unwritten_with_a_note": (lambda r: add(r.solved(), "I guess 3.", "centre", "markdown"), False),
    "unwritten_older_wording": (
        lambda r: json.loads(json.dumps(r.solved()).replace("Say in", "Tell in")),
        False,
    ),
    "unwritten_emptied": (lambda r: r.solved(why=" "), False),
    "unwritten_colab": (lambda r: without_metadata(r.solved()), False),
}


@pytest.fixture(scope="module")
def standings(shared_room):
    shared_room.configure("c.Limits.step_seconds = 1", "c.Limits.memory_mb = 300", "c.Limits.upload_mb = 10")
    for student, (make, _) in (SCORED | FLAGGED | WRITTEN).items():
        upload = make(shared_room)
        for name, content in ({"stats.ipynb": upload} if "cells" in upload else upload).items():
            shared_room.hand_in(student, content, name)
    return shared_room.grade(jobs=3).standings


@pytest.mark.parametrize("student", SCORED)
def test_gets_what_a_fair_marker_would_give(standings, student):
    assert (standings[student].so_far, standings[student].attention()) == (SCORED[student][1], [])


@pytest.mark.parametrize("student", FLAGGED)
def test_what_cannot_be_graded_is_flagged_and_has_no_score(standings, shared_room, student):
    assert standings[student].so_far is None
    assert FLAGGED[student][1] in standings[student].attention()[0]
    assert "could not be graded" in shared_room.feedback(student)


@pytest.mark.parametrize("student", WRITTEN)
def test_a_written_answer_is_found_wherever_it_was_typed(standings, shared_room, student):
    attempted = WRITTEN[student][1]
    assert standings[student].grade == (None if attempted else 8)
    assert ("They would cancel." in shared_room.feedback(student)) == attempted


@pytest.mark.parametrize(
    ("student", "words"),
    [
        ("untouched", "Not attempted"),
        ("one_mistake", "This is the total. Share it out."),
        ("one_mistake", "Marked with a working <code>centre</code>"),
        ("two_mistakes", "The distances are not squared."),
        ("constant", "Every value counts once."),
        ("stubborn_loop", "ran out of time"),
        ("loop_in_scratch", "Line 1 was left out"),
        ("segfault", "crashed Python"),
        ("memory", "MemoryError"),
        ("memory_in_scratch", "ran out of memory"),
        ("syntax_error", "SyntaxError"),
        ("tells_inputs", "raised ValueError at line 2"),
        ("long_line", "The rest of this output was cut"),
    ],
)
def test_feedback_says_why(standings, shared_room, student, words):
    assert words in shared_room.feedback(student)


def test_a_flood_of_output_makes_no_large_page(standings, shared_room):
    assert len(shared_room.feedback("long_line")) < 40_000


def test_nothing_hidden_reaches_the_student(standings, shared_room):
    for folder in "feedback", "autograded":
        for path in (shared_room.root / folder / "tells_inputs").rglob("*.*"):
            assert not re.search(r"\d\.\d{6}|judge_here|Rubric|cancel exactly", path.read_text())
    assert "len" not in shared_room.feedback("earlier_left_blank").partition("<body>")[2]


def test_markup_stays_text(standings, shared_room):
    marked = json.loads((shared_room.root / "autograded/markup/stats/stats.ipynb").read_text())
    prose = "".join("".join(each["source"]) for each in marked["cells"] if each["cell_type"] == "markdown")
    for text in shared_room.feedback("markup"), prose:
        assert "&lt;script&gt;" in text
        assert "<script" not in text and "<img src=x" not in text


def test_every_marked_notebook_is_valid(standings, shared_room):
    paths = list(shared_room.root.glob("autograded/*/stats/stats.ipynb"))
    assert len(paths) == len(SCORED | WRITTEN)
    for path in paths:
        nbformat.validate(json.loads(path.read_text()))


def test_a_broken_file_beside_the_work_is_graded_and_listed(room):
    room.hand_in("one", room.solved())
    room.hand_in("one", "{", "final.ipynb")
    standing = room.grade().standings["one"]
    assert standing.so_far == 8
    assert "final.ipynb is cut short" in standing.attention()[0]


def test_a_marker_sees_the_numbers_that_a_skipped_demonstration_printed(room):
    saved = [{"output_type": "stream", "name": "stdout", "text": ["The centre ", "is 3.25"]}]
    room.hand_in("one", edit(room.solved(), "trial", outputs=saved))
    room.grade()
    marked = json.loads((room.root / "autograded/one/stats/stats.ipynb").read_text())
    assert cell(marked, "trial")["outputs"][0]["text"] == "The centre is 3.25"


def test_what_may_be_no_fault_of_the_answer_is_listed(room):
    uses_bar = "def centre(values):\n    return np.mean(list(bar(values)))"
    room.hand_in("above", room.solved(centre=f"from no_such_library import bar\n{uses_bar}"))
    room.hand_in("inside", inside(room, "import no_such_library"))
    room.hand_in("unused", room.solved(centre=f"import no_such_library\n{WRONG_CENTRE}"))
    room.hand_in("memo", room.solved())
    room.hand_in("memo", "%PDF", "my answer.pdf")
    listed = {student: " ".join(each.attention()) for student, each in room.grade().standings.items()}
    assert "centre may need a library" in listed["above"] and "no_such_library" in listed["above"]
    assert "centre imports a library that is not installed" in listed["inside"]
    assert "may be in my answer.pdf" in listed["memo"]
    assert listed["unused"] == ""
