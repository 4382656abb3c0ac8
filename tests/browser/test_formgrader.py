"""An instructor works in Formgrader, started with `jupyter lab` in a course as it is shipped."""

import base64
import io
import re

import pytest
from driving import JupyterLab, enter, menu, tab, wait_for_marks
from nbgrader import api
from notebooks import WRONG_CENTRE, add, edit
from PIL import Image
from playwright.sync_api import expect

from boostlab.files import files_under
from boostlab.report import write_report

pytestmark = pytest.mark.xdist_group("formgrader")

IMAGE = "<img src=x onerror=window.ran=1>"
MARKUP = f"\"'></a></pre></textarea><script>window.ran=1</script>{IMAGE}"


@pytest.fixture(scope="module")
def lab(browser, shared_room, tmp_path_factory):
    home = tmp_path_factory.mktemp("jupyter")
    # Formgrader looks for an exchange, and must not find one that this computer really uses.
    shared_room.configure(f"c.Exchange.root = {str(home / 'no_exchange')!r}")
    with JupyterLab(shared_room.root, home) as lab:
        yield lab


@pytest.fixture
def page(browser, lab):
    with tab(browser, lab) as page:
        yield page


def open_submission(page, lab, room, student):
    with api.Gradebook(room.course.nbgrader.db_url, "boostlab") as gradebook:
        submission = gradebook.find_submission_notebook("stats", "stats", student).id
    page.goto(f"{lab.url}formgrader/submissions/{submission}/")
    wait_for_marks(page)


def open_feedback(page, room, student):
    page.goto((room.root / "feedback" / student / "stats/stats.html").as_uri())


def press(page, button):
    """Press one of Formgrader's buttons, and see that it reports success."""
    button.click()
    expect(page.locator(".modal-title")).to_have_text(re.compile("Success|Error"))
    assert "Success" in page.locator(".modal-title").inner_text(), page.locator(".modal-body").inner_text()


def assert_inert(page):
    expect(page.locator("body")).to_contain_text(IMAGE)
    page.wait_for_load_state("load")
    assert page.evaluate("window.ran") is None
    assert page.locator("[onerror], a[href^='javascript']").count() == 0
    assert not any("window.ran" in script for script in page.locator("script").all_text_contents())


def test_the_menu_leads_to_the_answer_with_its_rubric_and_plot(page, lab, shared_room):
    picture = io.BytesIO()
    Image.new("RGB", (321, 100)).save(picture, "png")
    plot = {
        "output_type": "display_data",
        "data": {"image/png": base64.b64encode(picture.getvalue()).decode()},
    }
    notebook = edit(shared_room.solved(why="They would cancel."), "trial", outputs=[plot])
    shared_room.hand_in("plotter", add(notebook, "And one more thing.", "why", "markdown"))
    shared_room.grade(students=["plotter"])

    page.goto(f"{lab.url}lab")
    menu(page, "Nbgrader", "Formgrader")
    formgrader = page.frame_locator("iframe")
    formgrader.get_by_role("link", name="Manual Grading").click()
    formgrader.locator("a[href$='gradebook/stats']").click()
    formgrader.locator("a[href$='gradebook/stats/stats']").click()
    formgrader.locator("tr", has_text="plotter").get_by_role("link").click()

    for words in "why the distances are squared", "They would cancel.", "one more thing", "Two points for":
        expect(formgrader.get_by_text(words).first).to_be_in_viewport()
    expect(formgrader.locator("#notebook img").first).to_be_in_viewport()
    expect(formgrader.locator("#notebook img").first).to_have_js_property("naturalWidth", 321)


def test_a_mark_a_comment_and_an_override_reach_the_feedback(page, lab, shared_room):
    shared_room.hand_in("ada", shared_room.solved(centre=WRONG_CENTRE, why="They would cancel."))
    shared_room.grade(students=["ada"])
    open_submission(page, lab, shared_room, "ada")
    enter(page, "why", "1.5")
    enter(page, "why-comment", "Say what cancels.")
    enter(page, "test_centre", "2")
    assert page.evaluate("formgrader.loaded"), "the keyboard shortcuts were not set up"

    assert "1 unchanged" in shared_room.run("grade", "stats", "--student", "ada")
    open_feedback(page, shared_room, "ada")
    expect(page.locator(".total")).to_have_text("8.5 / 10")
    expect(page.locator("#why")).to_contain_text("1.5 / 2")
    expect(page.locator("#centre")).to_contain_text("2 / 3")
    expect(page.get_by_text("Say what cancels.")).to_be_visible()
    assert "Two points for" not in page.content()


def test_formgraders_buttons_build_grade_and_write_feedback(page, lab, shared_room):
    page.goto(f"{lab.url}formgrader/manage_assignments")
    press(page, page.locator("td.assign a"))
    assert (shared_room.root / "release/stats/selfcheck/key.json").exists()

    shared_room.hand_in("bea", shared_room.solved(centre=WRONG_CENTRE, why="They would cancel."))
    row = page.locator("tr", has_text="bea")
    page.goto(f"{lab.url}formgrader/manage_submissions/stats")
    press(page, row.locator(".autograde a"))
    assert shared_room.standings()["bea"].so_far == 5

    shared_room.mark("bea", "why", 2, "Just so.")
    page.reload()
    press(page, row.locator(".generate-feedback a"))
    open_feedback(page, shared_room, "bea")
    expect(page.locator(".total")).to_have_text("7 / 10")
    expect(page.get_by_text("Just so.")).to_be_visible()
    for step in "feedback", "release", "autograded":
        for name, content in files_under(shared_room.root / step).items():
            assert b"Two points for" not in content and b"cancel exactly" not in content, name


def test_a_students_markup_stays_text(page, lab, shared_room):
    notebook = shared_room.solved(
        centre=f"{WRONG_CENTRE}  # {MARKUP}",
        spread=f"def spread(values):\n    raise ValueError({MARKUP!r})",
        why=f"{MARKUP}\n\n[link](javascript:window.ran=1) $\\href{{javascript:window.ran=1}}{{x}}$",
    )
    saved = {"text/html": MARKUP, "image/svg+xml": MARKUP, "image/png": MARKUP, "text/plain": MARKUP}
    edit(notebook, "trial", outputs=[{"output_type": "display_data", "data": saved}])
    add(notebook, MARKUP, "intro", "markdown")
    add(notebook, MARKUP, "intro", "raw")
    shows = f"from IPython.display import HTML, display\nprint({MARKUP!r})\ndisplay(HTML({MARKUP!r}))"
    add(notebook, f"{shows}\nraise ValueError({MARKUP!r})", "setup")
    nameless = f'">{IMAGE}'  # with no name in the gradebook, Formgrader shows the id
    for student in "named", nameless:
        shared_room.hand_in(student, notebook)
    shared_room.hand_in("broken", "{", f"{IMAGE}.ipynb")
    shared_room.grade(students=["named", nameless, "broken"])
    with api.Gradebook(shared_room.course.nbgrader.db_url, "boostlab") as gradebook:
        gradebook.update_or_create_student("named", first_name=MARKUP, last_name=MARKUP)

    for student in "named", nameless:
        open_submission(page, lab, shared_room, student)
        assert_inert(page)
    for listing in "gradebook/stats/stats", "manage_submissions/stats", "manage_students":
        page.goto(f"{lab.url}formgrader/{listing}")
        assert_inert(page)
    for student in nameless, "broken":
        open_feedback(page, shared_room, student)
        assert_inert(page)
    page.goto(write_report(shared_room.course, shared_room.assignment).path.as_uri())
    assert_inert(page)
