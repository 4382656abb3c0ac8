"""A term with each LMS, through the commands: download in, grade, mark, resubmit, regrade, sheet out."""

import zipfile

import pytest
from lms_files import ABSENT, JANE, JOSE, LATER, LMSS, OTHER_WEI, WEI, attempt, sheet, zipped
from nbgrader import api
from notebooks import WRONG_CENTRE
from typer.testing import CliRunner

from boostlab.cli import app

CLASS = [JANE, JOSE, WEI, OTHER_WEI, ABSENT]


def boostlab(*arguments):
    return CliRunner().invoke(app, arguments, catch_exceptions=False).output


@pytest.mark.parametrize("lms", LMSS)
def test_a_term(room, lms, monkeypatch):
    monkeypatch.chdir(room.root)
    room.configure(
        "c.Deadlines.timezone = 'America/New_York'",
        "c.Deadlines.due = {'stats': '2027-02-01 23:59'}",
        "c.Deadlines.points_per_day = 1",
    )
    probes = room.root / "checks/stats/probes.py"
    strict = probes.read_text()
    probes.write_text(strict.replace("atol=1e-3", "atol=0.1"))
    nearly_right = room.assignment.answers["root"].solved + "\nroot += 0.05"
    (room.root / "lms.csv").write_bytes(sheet(lms, CLASS))

    def exported(*options):
        printed = boostlab("export", "stats", "-o", "upload.csv", "--into", "lms.csv", *options)
        return (room.root / "upload.csv").read_bytes(), printed

    others = (
        attempt(lms, JANE, {"stats.ipynb": room.solved(why="They cancel.")})
        | attempt(lms, WEI, {"my stats (1).ipynb": room.solved(root=nearly_right)})
        | attempt(lms, OTHER_WEI, {"stats.ipynb": room.blank()})
    )
    first = attempt(lms, JOSE, {"stats.ipynb": room.solved(centre=WRONG_CENTRE, why="Signs.")})
    zipped(room.root / "first.zip", others | first)
    printed = boostlab("collect", "stats", "first.zip")
    assert f"4 students from {lms}: 4 new" in printed
    assert printed.endswith("Next: boostlab grade stats\n")
    assert "4 graded" in boostlab("grade", "stats")

    if lms == "Brightspace":
        content, printed = exported()
        assert content == sheet(lms, CLASS)
        assert "103 (Wei Li): could be line 4 (u_103) or line 5 (u_104)" in printed
        with api.Gradebook(room.course.nbgrader.db_url) as gradebook:
            for student in WEI, OTHER_WEI:
                gradebook.update_or_create_student(student.folder(lms), lms_user_id=student.username)
    content, printed = exported()
    assert content == sheet(lms, CLASS, {WEI: "8", OTHER_WEI: "0"})
    assert printed.count("not marked yet: why") == 2
    assert "Next: finish marking" in printed
    assert exported("--partial")[0] == sheet(lms, CLASS, {JANE: "8", JOSE: "5", WEI: "8", OTHER_WEI: "0"})

    room.mark(JANE.folder(lms), "why", 1.5, "Say why they cancel.")
    room.mark(JOSE.folder(lms), "why", 2)
    assert exported()[0] == sheet(lms, CLASS, {JANE: "9.5", JOSE: "7", WEI: "8", OTHER_WEI: "0"})

    # José hands in again, a day and six minutes late. Only some LMSs put the first attempt in too.
    file = "stats-1.ipynb" if lms == "Canvas" else "stats.ipynb"
    second = attempt(lms, JOSE, {file: room.solved(why="Signs.")}, LATER)
    has_times = lms in ("Blackboard", "Brightspace")
    zipped(room.root / "second.zip", others | second | (first if has_times else {}), LATER)
    assert "0 new, 1 replaced, 3 unchanged" in boostlab("collect", "stats", "second.zip")
    assert "A later attempt is already here" in boostlab("collect", "stats", "first.zip")
    content, printed = exported("--partial")
    assert content == sheet(lms, CLASS, {JANE: "9.5", WEI: "8", OTHER_WEI: "0"})
    assert "changed since it was graded" in printed
    assert "Next: boostlab grade stats" in printed
    assert "1 graded, 3 unchanged" in boostlab("grade", "stats")
    if not has_times:
        content, printed = exported()
        assert content == sheet(lms, CLASS, {JANE: "9.5", JOSE: "10", WEI: "8", OTHER_WEI: "0"})
        assert "4 of 4 submissions have no time" in printed
        assert ("marks it LATE" in printed) == (lms == "Canvas")
        room.hand_in(JOSE.folder(lms), "2027-02-03 00:05 -0500", "timestamp.txt")
        assert "4 unchanged" in boostlab("collect", "stats", "second.zip")

    probes.write_text(strict)
    assert f"{WEI.folder(lms)}: 8 -> 7" in boostlab("grade", "stats")
    content, printed = exported()
    assert content == sheet(lms, CLASS, {JANE: "9.5", JOSE: "8", WEI: "7", OTHER_WEI: "0"})
    assert "LATE" not in printed
    assert "Away" in printed.partition("matched to no submission")[2]
    assert f"Next: in {lms}" in printed

    with zipfile.ZipFile(room.root / "upload-feedback.zip") as archive:
        pages = {name: archive.read(name).decode() for name in archive.namelist()}
    janes = {
        "Canvas": "doejrjane_101_20121260_stats.ipynb",
        "Moodle": "Jane Doe, Jr._101_assignsubmission_file/stats-feedback.html",
        "Blackboard": "PS_1 stats_u_101_attempt_2027-02-01-21-26-00_stats-feedback.html",
        "Brightspace": "101-5550 - Jane Doe, Jr. - Feb 1, 2027 926 PM/stats-feedback.html",
    }[lms]
    assert len(pages) == 4
    assert [name for name, page in pages.items() if "Say why they cancel." in page] == [janes]
