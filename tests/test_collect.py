"""Downloads as the LMSs write them, and as they reach an instructor's disk."""

import datetime as dt
import errno
import io
import shutil
import stat
import struct
import sys
import unicodedata
import zipfile
import zlib
from pathlib import Path

import pytest
from classroom import REPOSITORY
from hypothesis import given, settings
from hypothesis import strategies as st
from lms_files import JANE, JOSE, LATER, LMSS, ON_TIME, OTHER_WEI, WEI, Student, attempt, collected, zipped

from boostlab.commands import lms as commands
from boostlab.deadlines import parse_time
from boostlab.errors import BoostlabError
from boostlab.files import files_under
from boostlab.gradebook import Gradebook
from boostlab.lms import download
from boostlab.lms.collect import collect
from boostlab.lms.download import Member
from boostlab.lms.file_names import BLACKBOARD_NOTE, recognise
from boostlab.lms.placing import Outcome
from boostlab.lms.roster import add_names, read_roster
from boostlab.lms.simulated import canvas_download
from boostlab.simulate import handed_in


def submitted(room, student):
    files = files_under(room.root / "submitted" / student / "stats")
    return {name: content.decode() for name, content in files.items() if name != BLACKBOARD_NOTE}


def work(room, student):
    return {name: text for name, text in submitted(room, student).items() if name != "timestamp.txt"}


def read(entries):
    return recognise(
        [Member(path, 1, True, lambda text=text: io.BytesIO(text.encode())) for path, text in entries.items()]
    )


def names(room):
    with Gradebook(room.course, room.assignment) as gradebook:
        return {student: person.name for student, person in read_roster(gradebook).items()}


@pytest.mark.parametrize(
    ("path", "lms", "student", "file", "when"),
    [
        ("doejane_12_34_1_2_ps.ipynb", "Canvas", "12", "1_2_ps.ipynb", ""),
        ("doe--jane_late_12_34_ps.ipynb", "Canvas", "12", "ps.ipynb", ""),
        ("van_der_berg3_LATE_12_34_ps_LATE.ipynb", "Canvas", "12", "ps_LATE.ipynb", ""),
        ("20271234_12_34_ps.ipynb", "Canvas", "12", "ps.ipynb", ""),
        ("李伟_12_34_ps.ipynb", "Canvas", "12", "ps.ipynb", ""),
        ("LATE_anon_aB3x9_34_ps.ipynb", "Canvas", "anon_aB3x9", "ps.ipynb", ""),
        ("doejane_12_text.html", "Canvas", "12", "text.html", ""),
        ("hw_1_2_all/doejane_12_34_ps.ipynb", "Canvas", "12", "ps.ipynb", ""),
        ("Jane Doe_12_assignsubmission_file_/ps_1_2_a.ipynb", "Moodle", "12", "ps_1_2_a.ipynb", ""),
        ("Jane Doe_12_assignsubmission_file_ps_1_2_a.ipynb", "Moodle", "12", "ps_1_2_a.ipynb", ""),
        ("all/Group_2-Jane Doe_12_assignsubmission_file/a/b.py", "Moodle", "12", "a/b.py", ""),
        ("Jane Doe_12_assignsubmission_onlinetext/onlinetext.html", "Moodle", "12", "onlinetext.html", ""),
        ("PS_1_2_0012_attempt_2027-02-01-21-26-05_a_b.py", "Blackboard", "0012", "a_b.py", "21:26:05"),
        (
            "12-9 - Ann - Marie Lee - Feb 1, 2027 1205 AM/a - b.py",
            "Brightspace",
            "12",
            "a - b.py",
            "00:05:00",
        ),
        ("12-9 - Jane Doe - Feb 1, 2027 926\u202fPM - a - b.py", "Brightspace", "12", "a - b.py", "21:26:00"),
        ("12-9 - Jane Doe - 1 February, 2027 2126/a.py", "Brightspace", "12", "a.py", "21:26:00"),
    ],
)
def test_a_file_name_says_whose_it_is(path, lms, student, file, when):
    found, (piece,) = read({path: ""})
    assert (found, piece.student, piece.file) == (lms, student, file)
    assert (piece.when and str(parse_time(piece.when, "UTC"))) == (when and f"2027-02-01 {when}")
    assert piece.late == ("late_" in piece.prefix.lower())


NAME = st.from_regex(r"[A-Za-zéØ李][a-zé李0-9'.]{0,6}([ _-][A-Za-z][a-z0-9]{0,2})?", fullmatch=True)
FILE = st.from_regex(r"([0-9]{1,3}_|[a-zé]{1,3}[ _.-]| - |\(1\)){0,5}[a-z]\.ipynb", fullmatch=True)
MINUTE = st.datetimes(dt.datetime(2020, 1, 1), dt.datetime(2040, 1, 1)).map(
    lambda moment: moment.replace(second=0, microsecond=0)
)


@settings(max_examples=80)
@given(
    st.sampled_from(LMSS),
    st.dictionaries(st.integers(1, 10**9), st.tuples(NAME, NAME, FILE, MINUTE), min_size=1, max_size=3),
)
def test_every_name_is_read_back(lms, students):
    entries, expected = {}, set()
    for number, (first, last, file, when) in students.items():
        student = Student(number, first, last)
        entries |= attempt(lms, student, {file: ""}, when)
        expected.add((student.folder(lms), file, when if lms in ("Blackboard", "Brightspace") else ""))
    found, pieces = read(entries)
    assert found == lms
    assert expected == {
        (piece.student, piece.file, piece.when and parse_time(piece.when, "UTC"))
        for piece in pieces
        if piece.file != BLACKBOARD_NOTE
    }


def test_blackboard_usernames_are_found_without_its_notes():
    entries = {f"PS_1_{user}_attempt_2027-02-01-21-26-05_a.py": "" for user in ["j_doe", "a.b@uni.edu"]}
    assert [piece.student for piece in read(entries)[1]] == ["j_doe", "a.b@uni.edu"]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_blackboards_note_says_where_the_title_ends(ending):
    note = f"Nom: José (Pepe) Núñez (j_nunez){ending}Travail: PS 1 (stats)"
    (piece,) = read({"PS_1_j_nunez_attempt_2027-02-01-21-26-05.txt": note})[1]
    assert (piece.student, piece.name) == ("j_nunez", "José (Pepe) Núñez")


def test_two_people_under_one_brightspace_number_stay_two():
    entries = {f"9-{number} - {name} - Feb 1, 2027 926 PM/a.py": "" for number, name in enumerate("AB")}
    assert [piece.student for piece in read(entries)[1]] == ["9-0", "9-1"]


@pytest.mark.parametrize("lms", LMSS)
def test_namesakes_accents_and_junk_in_a_zip_and_in_its_folder(room, lms, tmp_path):
    entries = {"__MACOSX/._doe_1_2_a.ipynb": "", ".DS_Store": "", "Thumbs.db": "", "my notes.docx": ""}
    for student in JOSE, WEI, OTHER_WEI:
        entries |= attempt(lms, student, {"stats.ipynb": student.username, "données.py": "x"})
    if lms == "Brightspace":
        entries["index.html"] = ""
    found = collected(room, entries)
    assert (found.lms, [path for path, _ in found.unplaced]) == (lms, ["my notes.docx"])
    for student in JOSE, WEI, OTHER_WEI:
        assert work(room, student.folder(lms)) == {"stats.ipynb": student.username, "données.py": "x"}
    assert names(room)[JOSE.folder(lms)] == ("núñezpeñajosé" if lms == "Canvas" else JOSE.name)

    decomposed = {unicodedata.normalize("NFD", f"all/{path}"): text for path, text in entries.items()}
    shutil.unpack_archive(zipped(tmp_path / "safari.zip", decomposed), tmp_path / "unpacked")
    again = collect(room.course, room.assignment, tmp_path / "unpacked")
    assert (list(again.outcomes.values()), again.names) == ([Outcome.UNCHANGED] * 3, found.names)


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_names_in_a_zip_that_does_not_state_its_encoding(room, tmp_path, encoding):
    name = "José".encode(encoding)
    path = zipped(tmp_path / "a.zip", {f"{'X' * len(name)}_7_assignsubmission_file/a.py": ""})
    path.write_bytes(path.read_bytes().replace(b"X" * len(name), name))
    assert collect(room.course, room.assignment, path).names == {"7": "José"}


def test_a_name_given_in_a_zips_unicode_field(room, tmp_path):
    plain, full = (f"{name}_7_assignsubmission_file/a.py" for name in ("Lukasz", "Łukasz"))
    field = struct.pack("<BL", 1, zlib.crc32(plain.encode())) + full.encode()
    entry = zipfile.ZipInfo(plain)
    entry.extra = struct.pack("<HH", 0x7075, len(field)) + field
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr(entry, "")
    read = "Łukasz" if sys.version_info >= (3, 12) else "Lukasz"
    assert collect(room.course, room.assignment, tmp_path / "a.zip").names == {"7": read}


def test_a_student_with_one_name_is_not_taken_for_a_hidden_file(room):
    collected(room, attempt("Moodle", Student(7, ".", "Sukarno"), {"a.ipynb": "mine"}))
    assert work(room, "7") == {"a.ipynb": "mine"}


def test_a_name_that_a_person_entered_stays(room):
    with Gradebook(room.course, room.assignment) as gradebook:
        add_names(gradebook, {"101": "Jane Doe"})
    collected(room, attempt("Canvas", JANE, {"a.ipynb": ""}))
    assert names(room) == {"101": "Jane Doe"}


@pytest.mark.parametrize("lms", LMSS)
def test_the_latest_attempt_counts_whole_and_the_earlier_is_kept(room, lms):
    student = JANE.folder(lms)
    first = attempt(lms, JANE, {"stats.ipynb": "first", "old.py": ""})
    second = attempt(lms, JANE, {"stats.ipynb": "second"}, LATER)
    assert collected(room, first).outcomes == {student: Outcome.NEW}
    assert collected(room, second, LATER).outcomes == {student: Outcome.REPLACED}
    assert collected(room, first, LATER).outcomes == {student: Outcome.OLDER}
    assert work(room, student) == {"stats.ipynb": "second"}
    assert collected(room, first, force=True).outcomes == {student: Outcome.REPLACED}
    kept = room.root / "submitted" / student / ".replaced/stats"
    assert [(kept / f"{number}/stats.ipynb").read_text() for number in (1, 2)] == ["first", "second"]
    assert room.course.students("stats") == [student]


@pytest.mark.parametrize("lms", LMSS)
def test_an_earlier_download_that_comes_second_undoes_nothing(room, lms):
    collected(room, attempt(lms, JANE, {"stats.ipynb": "second"}, LATER), LATER)
    collected(room, attempt(lms, JANE, {"stats.ipynb": "first"}) | attempt(lms, WEI, {"a.ipynb": "only"}))
    assert work(room, JANE.folder(lms)) == {"stats.ipynb": "second"}
    assert work(room, WEI.folder(lms)) == {"a.ipynb": "only"}


def test_brightspace_attempts_are_ordered_by_time_and_not_by_name(room):
    entries = {}
    for when in dt.datetime(2027, 1, 9, 9, 5), dt.datetime(2027, 2, 1, 12, 5), dt.datetime(2027, 2, 1, 13, 0):
        entries |= attempt(
            "Brightspace", JANE, {"a.ipynb" if when.hour < 13 else "a.pdf": str(when.hour)}, when
        )
    ((_, note),) = collected(room, entries).notes
    assert work(room, "101") == {"a.pdf": "13"}
    assert "latest attempt has no notebook" in note


def test_a_brightspace_date_that_cannot_be_read_is_not_guessed(room):
    entries = {f"{id_}-9 - A{id_} - {day} févr. 2027 21 h 26/a.ipynb": "" for id_, day in ["11", "21", "22"]}
    found = collected(room, entries)
    assert list(found.outcomes) == ["1"]
    assert "cannot be read" in found.notes[0][1]
    assert [path[0] for path, why in found.unplaced if "latest is not known" in why] == ["2", "2"]


def test_canvas_counters_are_taken_off_and_the_later_upload_wins(room):
    files = {"stats.ipynb": "old", "stats-1.ipynb": "new", "tools-2.py": "", "fig-1.png": "", "fig-2.png": ""}
    ((_, note),) = collected(room, attempt("Canvas", JANE, files)).notes
    assert work(room, "101") == {"stats.ipynb": "new", "tools.py": "", "fig-1.png": "", "fig-2.png": ""}
    assert "_stats.ipynb was left out" in note


def test_a_rerun_keeps_an_instructors_repairs(room):
    entries = attempt("Blackboard", JANE, {"a.ipynb": "a", "b.ipynb": "b"})
    collected(room, entries)
    (room.root / "submitted/u_101/stats/b.ipynb").unlink()
    room.hand_in("u_101", "2027-02-01 10:00 UTC", "timestamp.txt")
    collected(room, {path: text.replace("Needs Grading", "9.5") for path, text in entries.items()})
    assert submitted(room, "u_101") == {"a.ipynb": "a", "timestamp.txt": "2027-02-01 10:00 UTC"}


def test_work_that_was_put_there_by_hand_is_kept(room):
    room.hand_in("101", "by email")
    collected(room, attempt("Canvas", JANE, {"stats.ipynb": "uploaded"}))
    assert (room.root / "submitted/101/.replaced/stats/1/stats.ipynb").read_text() == "by email"


@pytest.mark.parametrize("lms", LMSS)
def test_only_the_lms_says_when_it_was_handed_in(room, lms):
    entries = attempt(lms, JANE, {"timestamp.txt": "2020-01-01 00:00", "TIMESTAMP.TXT": "2020"}, LATER)
    collected(room, entries)
    room.configure("c.Deadlines.timezone = 'America/New_York'")
    found = collected(room, entries)
    files = submitted(room, JANE.folder(lms))
    expected = "2027-02-03 05:05:00 UTC" if lms in ("Blackboard", "Brightspace") else None
    assert files.pop("timestamp.txt", None) == expected
    assert sorted(files.values()) == ["2020", "2020-01-01 00:00"]
    assert all(name.startswith("other-") for name in files)
    assert found.late_without_time == (["101"] if lms == "Canvas" else [])


def test_no_path_or_link_leads_out(room, tmp_path):
    outside = tmp_path / "outside"
    outside.mkdir()
    (room.root / "submitted").mkdir()
    (room.root / "submitted/3").symlink_to(outside)
    entries = {
        "A_1_assignsubmission_file/../../../../outside/a.py": "a",
        "/B_2_assignsubmission_file/..\\..\\b.py": "b",
        "C_3_assignsubmission_file/c.py": "c",
        f"D_4_assignsubmission_file/{'d' * 300}.py": "d",
    }
    path = zipped(tmp_path / "a.zip", entries)
    with zipfile.ZipFile(path, "a") as archive:
        link = zipfile.ZipInfo("A_1_assignsubmission_file/link.py")
        link.external_attr = stat.S_IFLNK << 16
        archive.writestr(link, str(outside))
    found = collect(room.course, room.assignment, path)
    assert (work(room, "1"), work(room, "2")) == ({"outside/a.py": "a"}, {"b.py": "b"})
    assert [path[0] for path, _ in found.unplaced] == ["A", "C", "D"]

    folder = tmp_path / "unpacked"
    folder.mkdir()
    (folder / "PS_.._attempt_2027-02-01-21-26-05_a.py").write_text("a")
    (folder / "PS_x_attempt_2027-02-01-21-26-05_a.py").symlink_to(room.root / "nbgrader_config.py")
    found = collect(room.course, room.assignment, folder)
    assert (found.outcomes, len(found.unplaced), list(outside.iterdir())) == ({}, 2, [])


@pytest.mark.parametrize(("setting", "value"), [("upload_mb", 0.001), ("files", 1)])
def test_an_upload_over_a_limit_is_named_and_collected_once_that_is_raised(room, setting, value):
    entries = attempt("Moodle", JANE, {"a.ipynb": "x" * 2000, "b.py": ""}) | attempt("Moodle", WEI, {"a": ""})
    room.configure(f"c.Limits.{setting} = {value}")
    assert [f"c.Limits.{setting}" in why for _, why in collected(room, entries).unplaced] == [True, True]
    assert (list(work(room, "101")), list(work(room, "103"))) == (["too-large-to-collect.txt"], ["a"])
    room.configure(f"c.Limits.{setting} = 5")
    collected(room, entries)
    assert list(work(room, "101")) == ["a.ipynb", "b.py"]


def test_a_damaged_entry_costs_one_student_nothing(room, tmp_path):
    collected(room, attempt("Canvas", JANE, {"a.ipynb": "first"}))
    entries = attempt("Canvas", JANE, {"a.ipynb": "second"}, LATER) | attempt("Canvas", WEI, {"a.ipynb": ""})
    path = zipped(tmp_path / "a.zip", entries)
    path.write_bytes(path.read_bytes().replace(b"second", b"sec0nd"))
    found = collect(room.course, room.assignment, path)
    assert (found.outcomes, work(room, "101")) == ({"103": Outcome.NEW}, {"a.ipynb": "first"})
    assert "damaged" in found.unplaced[0][1]


@pytest.mark.parametrize("renames", [0, 1])
def test_a_run_that_was_stopped_loses_nothing_and_the_next_finishes(room, monkeypatch, renames):
    collected(room, attempt("Canvas", JANE, {"a.ipynb": "first"}))
    second = attempt("Canvas", JANE, {"a.ipynb": "second"}, LATER)
    steps = [Path.rename] * renames

    def rename(path, target):
        if not steps:
            raise OSError(errno.EIO, "stopped")
        return steps.pop()(path, target)

    with monkeypatch.context() as killed, pytest.raises(OSError, match="stopped"):
        killed.setattr(Path, "rename", rename)
        killed.setattr(shutil, "rmtree", lambda *_, **__: None)  # a killed process tidies nothing
        collected(room, second)
    collected(room, second)
    copies = {path.read_text(): path.parent.name for path in room.root.glob("submitted/**/a.ipynb")}
    assert copies == {"first": "1", "second": "stats"}


def test_another_assignments_download_is_refused(room, tmp_path):
    for name in "ps1_adaboost", "ps2_gradient_boosting":
        shutil.copytree(REPOSITORY / "source" / name, room.root / "source" / name)
    course, path = room.course, tmp_path / "a.zip"
    first, second = course.assignment("ps1_adaboost"), course.assignment("ps2_gradient_boosting")
    stray = (1, "Jane Doe", handed_in(second, {}))
    canvas_download(second.name, [stray], path)
    with pytest.raises(BoostlabError, match="belong to ps2_gradient_boosting, not to ps1_adaboost"):
        collect(course, first, path)
    canvas_download(first.name, [stray, (2, "Wei Li", handed_in(first, {}))], path)
    assert collect(course, first, path).students(Outcome.NEW) == ["1", "2"]


def test_what_is_not_a_download_is_refused_with_the_cause(room, tmp_path, monkeypatch):
    whole = zipped(tmp_path / "whole.zip", attempt("Canvas", JANE, {"a.ipynb": "", "b.py": ""}, ON_TIME))
    (tmp_path / "cut.zip").write_bytes(whole.read_bytes()[:-30])
    monkeypatch.setattr(download, "MOST_FILES", 1)
    for path, words in [
        (tmp_path / "missing.zip", "There is no file or folder"),
        (tmp_path / "cut.zip", "cut short"),
        (zipped(tmp_path / "empty.zip", {}), "holds no files"),
        (zipped(tmp_path / "handout.zip", {"stats/stats.ipynb": ""}), "holds stats/stats.ipynb"),
        (whole, "more than 1 files"),
    ]:
        with pytest.raises(BoostlabError, match=words):
            collect(room.course, room.assignment, path)
    assert not (room.root / "submitted").exists()


def test_the_command_names_late_students_and_stray_files(room, monkeypatch, capsys):
    monkeypatch.chdir(room.root)
    entries = attempt("Canvas", WEI, {"a.ipynb": ""}, LATER) | {"\x1b[2Jnotes.txt": ""}
    commands.collect("stats", zipped(room.root / "a.zip", entries))
    printed = capsys.readouterr().out
    assert "submitted/<student>/stats/timestamp.txt:\n  103 (liwei)\n" in printed
    assert "could not be placed:\n  ?[2Jnotes.txt: " in printed
