"""nbgrader's own exchange, from the release to the feedback in a student's folder."""

import json

import pytest
from nbgrader import apps
from notebooks import WRONG_CENTRE
from traitlets.config import Config

from boostlab.build import build
from boostlab.settings import load_config

APPS = {
    "release_assignment": apps.ReleaseAssignmentApp,
    "fetch_assignment": apps.FetchAssignmentApp,
    "submit": apps.SubmitApp,
    "collect": apps.CollectApp,
    "fetch_feedback": apps.FetchFeedbackApp,
}


@pytest.fixture
def nbgrader(room, tmp_path, monkeypatch):
    """Run an nbgrader command in this process: as a student at home, or else as the instructor."""
    (tmp_path / "exchange").mkdir()
    room.configure(
        f"c.Exchange.root = {str(tmp_path / 'exchange')!r}", "c.ExchangeCollect.check_owner = False"
    )

    def nbgrader(command, student=None):
        folder, config = room.root, load_config(room.root)
        if student:
            folder = tmp_path / student
            folder.mkdir(exist_ok=True)
            exchange = {"root": str(tmp_path / "exchange"), "cache": str(folder / "cache")}
            config = Config(Exchange=exchange, CourseDirectory={"course_id": "boostlab"})
            monkeypatch.setattr("nbgrader.utils.get_osusername", lambda: student)
        with monkeypatch.context() as patch:
            patch.chdir(folder)
            app = APPS[command](config=config)
            app.initialize(["stats"])
            try:
                app.start()
            finally:
                app.deinit_logging()
        return folder / "stats"

    return nbgrader


def test_from_release_to_feedback(room, nbgrader, tmp_path):
    def submit(student, text):
        (tmp_path / student / "stats/stats.ipynb").write_text(text)
        nbgrader("submit", student)

    def latest_feedback(student):
        return max(nbgrader("fetch_feedback", student).glob("feedback/*/stats.html")).read_text()

    room.configure("c.Deadlines.due = {'stats': '2020-01-01'}", "c.Deadlines.points_per_day = 0.0001")
    build(room.course, room.assignment)
    nbgrader("release_assignment")
    for student in "ada", "bob":
        assert (nbgrader("fetch_assignment", student) / "selfcheck/key.json").exists()
    submit("ada", json.dumps(room.solved(centre=WRONG_CENTRE, why="They cancel.")))
    submit("bob", "")
    nbgrader("collect")
    assert room.grade().standings["ada"].earned == 5

    submit("ada", json.dumps(room.solved(why="They cancel.")))
    nbgrader("collect")
    room.hand_in("by_email", room.solved())
    ada = room.grade().standings["ada"]
    assert ada.earned == 8
    assert ada.penalty > 0

    room.mark("ada", "why", 2, "Well put.")
    printed = room.run("release_feedback", "stats", program="nbgrader")
    assert "by_email: the work did not come through the exchange" in printed
    assert "Well put." in latest_feedback("ada")
    assert "stats.ipynb is empty" in latest_feedback("bob")
