"""Downloads and grade sheets as each LMS writes them, for simulated students."""

import csv
import datetime as dt
import io
import json
import re
import zipfile
from dataclasses import dataclass

from boostlab.lms.collect import collect
from boostlab.lms.export import export

LMSS = ["Canvas", "Moodle", "Blackboard", "Brightspace"]
ON_TIME = dt.datetime(2027, 2, 1, 21, 26)
LATER = dt.datetime(2027, 2, 3, 0, 5)


@dataclass(frozen=True)
class Student:
    number: int
    first: str
    last: str

    @property
    def name(self):
        return f"{self.first} {self.last}"

    @property
    def username(self):
        return f"u_{self.number}"

    def folder(self, lms):
        return self.username if lms == "Blackboard" else str(self.number)


JANE, JOSE = Student(101, "Jane", "Doe, Jr."), Student(102, "José", "Núñez-Peña")
WEI, OTHER_WEI, ABSENT = Student(103, "Wei", "Li"), Student(104, "Wei", "Li"), Student(105, "=1+1", "Away")


def attempt(lms, student, files, when=ON_TIME):
    """One attempt's entries in a download: path -> content."""
    entries = {}
    if lms == "Blackboard":
        stem = f"PS_1 stats_{student.username}_attempt_{when:%Y-%m-%d-%H-%M-%S}"
        entries[f"{stem}.txt"] = f"Name: {student.name} ({student.username})\r\nCurrent Grade: Needs Grading"
    for number, (file, content) in enumerate(files.items()):
        if lms == "Canvas":
            squeezed = re.sub(r"\W", "", student.last + student.first).lower()
            late = "_LATE" if when >= LATER else ""
            path = f"{squeezed}{late}_{student.number}_{int(f'{when:%m%d%H%M}0') + number}_{file}"
        elif lms == "Moodle":
            path = f"{student.name}_{student.number}_assignsubmission_file/{file}"
        elif lms == "Blackboard":
            path = f"{stem}_{file}"
        else:
            clock = f"{when:%I%M %p}".lstrip("0")
            path = (
                f"{student.number}-5550 - {student.name} - {when:%b} {when.day}, {when.year} {clock}/{file}"
            )
        entries[path] = json.dumps(content) if isinstance(content, dict) else content
    return entries


def zipped(path, entries, when=ON_TIME):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in entries.items():
            archive.writestr(zipfile.ZipInfo(name, when.timetuple()[:6]), content)
    return path


def collected(room, entries, when=ON_TIME, **options):
    return collect(room.course, room.assignment, zipped(room.root / "download.zip", entries, when), **options)


def sheet_rows(lms, students, grades=None, maximum="10"):
    """The sheet's cells, with `grades` by student in the assignment's column."""
    grades = grades or {}
    if lms == "Canvas":
        header = [
            "Student",
            "ID",
            "SIS User ID",
            "SIS Login ID",
            "Section",
            "Quiz (6)",
            "Stats (7)",
            "Final Score",
        ]
        above = [header, ["    Points Possible", "", "", "", "", "5.00", f"{maximum}.00", "(read only)"]]
    elif lms == "Moodle":
        header = ["Identifier", "Full name", "Email address", "Status", "Grade", "Maximum Grade"]
        above = [[*header, "Last modified (submission)", "Last modified (grade)", "Feedback comments"]]
    elif lms == "Blackboard":
        header = ["Last Name", "First Name", "Username", "Student ID", "Total [Total Pts: up to 15 Score] |5"]
        above = [[*header, f"PS_1 stats [Total Pts: {maximum} Score] |7"]]
    else:
        column = f"Stats Points Grade <Numeric MaxPoints:{maximum} Weight:20>"
        above = [["OrgDefinedId", "Username", "Last Name", "First Name", column, "End-of-Line Indicator"]]
    return above + [sheet_row(lms, student, grades.get(student, ""), maximum) for student in students]


def sheet_row(lms, student, grade, maximum):
    last, first, username, sis = student.last, student.first, student.username, f"007{student.number}"
    if lms == "Canvas":
        return [f"{last}, {first}", str(student.number), sis, username, "A", "4.50", grade, "90"]
    if lms == "Moodle":
        person = [f"Participant {student.number}", student.name, f"{username}@example.edu"]
        return [*person, "Submitted", grade, f"{maximum}.00", "Monday, 1 February", "-", 'Two\n"lines"']
    if lms == "Blackboard":
        return [last, first, username, sis, "4.50", grade]
    return [f"#{sis}", f"#{username}", last, first, grade, "#"]


def as_csv(rows, encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def sheet(lms, students, grades=None, maximum="10"):
    """The sheet's bytes, in the LMS's own dialect."""
    rows = sheet_rows(lms, students, grades, maximum)
    if lms == "Blackboard":
        return as_csv(rows, "utf-16", delimiter="\t", quoting=csv.QUOTE_ALL, lineterminator="\n")
    return as_csv(rows, "utf-8-sig" if lms == "Moodle" else "utf-8")


def exported_into(room, content, **options):
    """The filled-in sheet's bytes, and what the export had to say."""
    into, output = room.root / "lms.csv", room.root / "upload.csv"
    into.write_bytes(content)
    exported = export(room.course, room.assignment, output, into=into, **options)
    assert into.read_bytes() == content
    return output.read_bytes(), exported


def plain_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}
