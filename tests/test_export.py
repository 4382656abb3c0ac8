"""Grades out: the plain CSV, and each LMS's sheet as people really save it."""

import csv
import io
import shutil
import zipfile

import nbformat
import pytest
from classroom import Classroom
from hypothesis import given, settings
from hypothesis import strategies as st
from lms_files import (
    ABSENT,
    JANE,
    JOSE,
    LATER,
    LMSS,
    WEI,
    Student,
    as_csv,
    attempt,
    collected,
    exported_into,
    plain_rows,
    sheet,
    sheet_rows,
)
from notebooks import WRONG_CENTRE

from boostlab.errors import BoostlabError
from boostlab.lms.export import export
from boostlab.lms.filling import fill
from boostlab.lms.receipt import Receipt
from boostlab.lms.results import Result
from boostlab.lms.roster import Person
from boostlab.lms.sheet import Sheet
from boostlab.lms.simulated import canvas_sheet
from boostlab.lms.table import Table
from boostlab.standing import Standing

CLASS = [JANE, JOSE, ABSENT]
FORMULA = Student(106, "=1+1", "")


def result(lms, student, grade, folder=None, lms_id=""):
    receipt = lms and Receipt(lms, student.name, "", "", "", "")
    return Result(
        Standing(folder or student.folder(lms)), Person(student.name, lms_id), receipt, False, grade
    )


@pytest.fixture(scope="module")
def filled_in(shared_room):
    """Fill a sheet with given results. Return its bytes, and the account of it."""
    assignment, path = shared_room.assignment, shared_room.root / "sheet.csv"

    def filled_in(content, results, column=None, scale=False):
        path.write_bytes(content)
        opened = Sheet(path)
        filled = fill(
            opened, opened.column("stats", ["trees", "ps2_boosting"], column), assignment, results, scale
        )
        return opened.content(), filled

    return filled_in


def with_commas(rows):
    return [
        [cell.replace(".", ",") if cell.replace(".", "").isdigit() else cell for cell in row] for row in rows
    ]


SAVED = {
    "bom_and_crlf": lambda rows: as_csv(rows, "utf-8-sig"),
    "old_mac": lambda rows: as_csv(rows, lineterminator="\r", quoting=csv.QUOTE_ALL),
    "no_last_line_end": lambda rows: as_csv(rows).rstrip(),
    "german_excel": lambda rows: as_csv(with_commas(rows), "cp1252", delimiter=";"),
    "unicode_text": lambda rows: as_csv(rows, "utf-16", delimiter="\t"),
    "big_endian": lambda rows: b"\xfe\xff" + as_csv(rows, "utf-16-be", delimiter="\t"),
    "title": lambda rows: as_csv([["Homework 1"], ["Grades; spring", "2027"], [], *rows]),
    "sep_line": lambda rows: b"sep=,\r\n" + as_csv(rows),
    "empty_rows": lambda rows: as_csv([each for row in rows for each in (row, [], [""] * len(row))]),
    "added_column": lambda rows: as_csv([[*row, "=SUM(A1:A2)"] for row in rows]),
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("lms", LMSS)
def test_only_the_grades_change(filled_in, lms, saved):
    results = [result(lms, JANE, 9.5), result(lms, JOSE, 0)]
    content, filled = filled_in(SAVED[saved](sheet_rows(lms, CLASS)), results)
    assert content == SAVED[saved](sheet_rows(lms, CLASS, {JANE: "9.5", JOSE: "0"}))
    assert (filled.lms, filled.pairing.unmatched, len(filled.pairing.spare_rows)) == (lms, {}, 1)


DIALECTS = st.fixed_dictionaries(
    {
        "delimiter": st.sampled_from(",;\t"),
        "lineterminator": st.sampled_from(["\n", "\r\n"]),
        "quoting": st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
        "encoding": st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    }
)
WORD = st.text("aé李 ,;\t\"\n='0", max_size=6)


@settings(max_examples=120)
@given(
    lms=st.sampled_from(["Canvas", "Moodle", "Blackboard"]),
    dialect=DIALECTS,
    people=st.dictionaries(
        st.integers(1, 99999), st.tuples(WORD, WORD, st.integers(0, 1000)), min_size=1, max_size=5
    ),
)
def test_any_class_round_trips(filled_in, lms, dialect, people):
    grades = {Student(number, first, last): cents / 100 for number, (first, last, cents) in people.items()}
    written = {student: f"{grade:g}" for student, grade in grades.items()}
    before, after = sheet_rows(lms, grades), sheet_rows(lms, grades, written)
    if dialect["delimiter"] == ";":
        before, after = with_commas(before), with_commas(after)
    results = [result(lms, student, grade) for student, grade in grades.items()]
    assert filled_in(as_csv(before, **dialect), results)[0] == as_csv(after, **dialect)


@given(st.text('a,;" \r\n\ufeff', max_size=30), st.sampled_from(",;"))
def test_any_text_is_kept_whole(text, separator):
    assert Table(text, separator).text() == text


@pytest.mark.parametrize("students", [[7], [7, 8]])
@pytest.mark.parametrize(
    ("header", "participant"),
    [
        ("ID,Name,Matrikel,Bewertung,Bestwertung,Geändert (Abgabe),Geändert (Bewertung)", "Teilnehmer/in"),
        ("ID,氏名,番号,評定,最大評点,最終更新日時 (提出),最終更新日時 (評定)", "参加者"),
    ],
)
def test_moodle_in_another_language(filled_in, header, participant, students):
    lines = [f'{participant}{number},Wei Li,00{number},,"10,00",-,-' for number in students]
    text = "\n".join([header, *lines])
    content, filled = filled_in(text.encode(), [result("Moodle", Student(7, "Wei", "Li"), 7.25)])
    assert content.decode() == text.replace("007,,", '007,"7,25",')
    assert filled.column == header.split(",")[3]


def test_a_row_cut_short_is_filled_in_the_right_column(filled_in):
    content, filled = filled_in(b"Student,ID,Section,stats (7)\nJane,101\n", [result("Canvas", JANE, 5)])
    assert content.endswith(b"Jane,101,,5\n")
    assert filled.notes == ["The sheet gives no maximum. The grades are out of 10."]


@pytest.mark.parametrize("lms", LMSS)
def test_another_maximum_is_refused_or_scaled(filled_in, lms):
    results = [result(lms, JANE, 9.5)]
    with pytest.raises(BoostlabError, match="out of 25, and stats is out of 10. Add --scale"):
        filled_in(sheet(lms, CLASS, maximum="25"), results)
    content, _ = filled_in(sheet(lms, CLASS, maximum="25"), results, scale=True)
    assert content == sheet(lms, CLASS, {JANE: "23.75"}, maximum="25")


@pytest.mark.parametrize(
    ("titles", "asked", "chosen"),
    [
        ("Homework 1 (7)", None, "Homework 1 (7)"),
        ("Quiz (6),PS: Stats (7)", None, "PS: Stats (7)"),
        ("HW 1 (6),HW 10 (7)", "hw1", "HW 1 (6)"),
        ("Stats (6),Stats resit (7)", "7", "Stats resit (7)"),
        ("Stats (6),Stats resit (7)", None, None),
        ("Quiz (6),Homework (7)", None, None),
        ("Trees (6)", None, None),
        ("PS 2 (6)", None, None),
        ("Stats (6)", "Exam", None),
    ],
)
def test_the_column_is_never_guessed(filled_in, titles, asked, chosen):
    arguments = f"Student,ID,{titles}\nJane,101\n".encode(), [result("Canvas", JANE, 5)], asked
    if chosen:
        assert filled_in(*arguments)[1].column == chosen
    else:
        with pytest.raises(BoostlabError, match="Choose with --column"):
            filled_in(*arguments)


@pytest.mark.parametrize(
    ("lms", "content", "words"),
    [
        ("Canvas", b"", "is empty"),
        ("Canvas", bytes(range(256)), "not a Canvas"),
        ("Canvas", b"\xff\xfeS\0t", "cut short"),
        ("Canvas", b"PK\3\4", "workbook"),
        ("Canvas", b"Student,ID,stats (7)\n", "lists no students"),
        ("Canvas", b"Student,ID,Section\nJane,101,A\n", "no column for points"),
        ("Canvas", b"Student,ID,stats (7)\nDoe, Jr.,101,\n", "line 2 has more cells"),
        ("Canvas", b'Student,ID,stats (7)\nPoints Possible,,"1,000"\nJane,101,', "plain number"),
        ("Canvas", b"Student,ID,stats (7)\nPoints Possible,,0.00\nJane,101,", "plain number"),
        ("Canvas", sheet("Moodle", CLASS), "it is from Moodle, and the work was collected from Canvas"),
        ("Moodle", sheet("Moodle", [WEI]), "this assignment's own worksheet"),
        ("Moodle", b"Identifier,Grade,Maximum Grade\nP 1,,\nP 101,,20", "out of 20"),
        ("Moodle", b"Identifier,Grade,Scale\nParticipant 101,,Pass", "does not take points"),
        ("Blackboard", b"Username,stats [Total Pts: 10 Percentage] |7\nu_101,", "does not take points"),
        ("Brightspace", b"Username,stats Points Grade,End-of-Line Indicator\n#101,,#", "with Last Name"),
    ],
    ids=lambda value: "sheet" if isinstance(value, bytes) else value,
)
def test_a_sheet_that_cannot_be_filled_is_refused_with_the_cause(filled_in, lms, content, words):
    with pytest.raises(BoostlabError, match=words):
        filled_in(content, [result(lms, JANE, 5)])


@pytest.mark.parametrize(
    ("old", "grade", "new", "note"),
    [
        ("7.00", 7, "7.00", ""),
        ("Needs Grading", 7, "7", ""),
        ("6.5", 7, "7", "7 takes the place of the sheet's '6.5'"),
        ("6.5", None, "6.5", "the sheet's '6.5' is left as it was"),
        ("EX", 7, "EX", "the sheet's 'EX' is left as it was"),
    ],
)
def test_a_value_in_the_cell_is_never_lost_or_kept_silently(filled_in, old, grade, new, note):
    jane = result("Canvas", JANE, grade)
    assert filled_in(sheet("Canvas", CLASS, {JANE: old}), [jane])[0] == sheet("Canvas", CLASS, {JANE: new})
    assert "".join(jane.notes) == note


def test_leading_zeros_tell_students_apart_and_their_loss_is_noted(filled_in):
    results = [
        result("Blackboard", JANE, n, folder) for n, folder in enumerate(["007", "7", "0042", "05", "005"])
    ]
    header = "Username,stats [Total Pts: 10 Score] |7\n"
    content, filled = filled_in(f"{header}7,\n007,\n42,\n5,\n".encode(), results)
    assert content.decode() == f"{header}7,1\n007,0\n42,2\n5,\n"
    assert list(filled.pairing.unmatched) == ["05", "005"]
    assert "has this id as 42" in results[2].notes[0]


def test_ids_that_pandas_saved_as_decimals_are_matched_and_noted(filled_in):
    jane = result("Canvas", JANE, 5)
    assert filled_in(b"Student,ID,stats (7)\nJane,101.0,", [jane])[0].endswith(b"101.0,5")
    assert jane.notes == ["the sheet has this id as 101.0; check that Canvas takes it"]


def test_an_id_of_another_kind_counts_only_for_work_that_came_another_way(filled_in):
    results = [
        result("Canvas", WEI, 1, folder="007105"),
        result(None, JANE, 2, folder="U_101"),
        result("Canvas", JOSE, 3, folder="anon_aB3x9", lms_id="102"),
    ]
    content, filled = filled_in(sheet("Canvas", CLASS), results)
    assert content == sheet("Canvas", CLASS, {JANE: "2", JOSE: "3"})
    assert filled.pairing.unmatched == {"007105": "not in the sheet"}


def test_brightspace_numbers_and_namesakes_are_not_guessed_at(filled_in):
    results = [
        result("Brightspace", JANE, 1, folder="7105"),  # by chance the id of someone else
        result("Brightspace", WEI, 2, folder="1"),
        result("Brightspace", WEI, 3, folder="2"),
    ]
    content, filled = filled_in(sheet("Brightspace", [*CLASS, WEI]), results)
    assert content == sheet("Brightspace", [*CLASS, WEI], {JANE: "1"})
    assert filled.pairing.unmatched == dict.fromkeys("12", "line 5 (u_103) fits another student too")


@pytest.fixture(scope="module")
def graded_once(shared_room):
    room = shared_room
    room.configure("c.Deadlines.due = {'stats': '2027-02-02'}", "c.Deadlines.points_per_day = 0.5")
    collected(
        room,
        attempt("Blackboard", JANE, {"stats.ipynb": room.solved(why="They cancel.")})
        | attempt("Blackboard", JOSE, {"stats.ipynb": room.solved(centre=WRONG_CENTRE)}, LATER)
        | attempt("Blackboard", FORMULA, {"=stats.ipynb": ""}),
    )
    room.grade()
    return room


@pytest.fixture
def graded(graded_once, tmp_path):
    return Classroom(shutil.copytree(graded_once.root, tmp_path / "copy"))


def plain(room, **options):
    export(room.course, room.assignment, room.root / "grades.csv", **options)
    return plain_rows(room.root / "grades.csv")


def test_the_plain_csv_says_why_a_grade_is_empty_and_keeps_text_as_text(graded):
    graded.hand_in("late", graded.solved())
    rows = plain(graded)
    assert (
        ",".join(rows["u_101"]) == "student,name,assignment,grade,maximum,penalty,centre,spread,root,why,note"
    )
    assert ["|".join(row.values()) for row in rows.values()] == [
        "late||stats||10||||||not graded yet: run boostlab grade stats",
        "u_101|Jane Doe, Jr.|stats||10|0|3|4|1||not marked yet: why",
        "u_102|José Núñez-Peña|stats|4.5|10|0.5|0|4|1|0|",
        "u_106|'=1+1|stats||10||||||not graded: =stats.ipynb is empty.",
    ]
    assert [row["grade"] for row in plain(graded, partial=True).values()] == ["", "8", "4.5", ""]


def test_nbgrader_export_writes_the_same_file(graded):
    plain(graded)
    graded.run("export", "--to", "theirs.csv", program="nbgrader")
    assert (graded.root / "theirs.csv").read_bytes() == (graded.root / "grades.csv").read_bytes()


@pytest.mark.parametrize("pages_per_task", [1, 25], ids=["in_forks", "in_one_process"])
def test_marks_reach_the_feedback_without_running_anything(graded, monkeypatch, pages_per_task):
    monkeypatch.setattr("boostlab.lms.refreshing.PAGES_PER_TASK", pages_per_task)
    graded.mark("u_101", "why", 2, "Well put.")
    graded.mark("u_102", "test_centre", 1)
    monkeypatch.setattr("boostlab.sandbox.client.Sandbox.__init__", None)
    assert [row["grade"] for row in plain(graded).values()] == ["10", "5.5", ""]
    with zipfile.ZipFile(graded.root / "grades-feedback.zip") as archive:
        janes, _, ungraded = (archive.read(name).decode() for name in archive.namelist())
    assert janes == graded.feedback("u_101")
    assert "Well put." in janes
    assert "could not be graded" in ungraded


def test_a_broken_resubmission_keeps_the_earlier_grade(graded):
    graded.hand_in("u_102", "<html>")
    graded.grade()
    row = plain(graded)["u_102"]
    assert row["grade"] == "4.5"
    assert "earlier attempt's marks are kept" in row["note"]


def test_a_time_read_in_another_zone_holds_back_the_grade(graded):
    graded.configure("c.Deadlines.timezone = 'Asia/Tokyo'")
    with pytest.raises(BoostlabError, match="read as UTC.*collect the download again"):
        plain(graded)


def test_an_extension_for_nobody_is_named(graded):
    graded.configure("c.Deadlines.extensions = {'stats': {'u102': 1}}")
    (note,) = exported_into(graded, sheet("Blackboard", CLASS))[1].notes
    assert note.endswith("have not handed in: u102.")


def test_nothing_is_overwritten_but_an_earlier_export(graded):
    into = graded.root / "lms.csv"
    into.write_bytes(content := sheet("Blackboard", CLASS))
    (graded.root / "link.csv").symlink_to(into)
    for output, options, words in [
        ("lms.csv", {"into": into}, "would overwrite"),
        ("link.csv", {"into": into}, "would overwrite"),
        ("lms.csv", {}, "add --into"),
        ("gradebook.db", {}, "such as grades.csv"),
        ("out.csv", {"into": graded.root / "missing.csv"}, "There is no file"),
    ]:
        with pytest.raises(BoostlabError, match=words):
            export(graded.course, graded.assignment, graded.root / output, **options)
    assert into.read_bytes() == content


def test_before_grading_it_names_the_step_that_is_missing(room):
    with pytest.raises(BoostlabError, match="First: boostlab collect stats"):
        plain(room)
    room.hand_in("one", "")
    with pytest.raises(BoostlabError, match="run boostlab grade stats"):
        plain(room)


def test_canvas_gets_feedback_under_the_uploads_name_and_of_its_kind(room):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("notes.txt", "")
    entries = attempt("Canvas", JANE, {"stats-1.ipynb": room.solved()})
    entries |= attempt("Canvas", JOSE, {"work.zip": packed.getvalue()})
    collected(room, entries)
    room.grade()
    canvas_sheet("stats", [(101, "Jane Doe")], room.root / "canvas.csv", points=10)
    content, exported = exported_into(room, (room.root / "canvas.csv").read_bytes())
    assert content.endswith(b'"Doe, Jane",101,S0000101,user101,Simulated class,8\n')
    with zipfile.ZipFile(exported.feedback) as archive:
        assert archive.namelist() == list(entries)
        janes, joses = map(archive.read, entries)
    notebook = nbformat.reads(janes.decode(), 4)
    nbformat.validate(notebook)
    assert notebook.cells[0].outputs[0].data["text/html"] == room.feedback("101")
    assert zipfile.ZipFile(io.BytesIO(joses)).read("stats-feedback.html").decode() == room.feedback("102")
