"""A student works on the real first assignment in JupyterLab."""

from classroom import REPOSITORY, Classroom
from driving import JupyterLab, code_cell, menu, run_cell, select, tab, wait_for_kernel
from playwright.sync_api import expect

from boostlab.layout import lay_out

NAME, EXERCISE = "ps1_adaboost", "compute_alpha"


def test_a_student_reads_the_hint_fixes_the_answer_submits_and_gets_the_points(browser, tmp_path):
    room, laptop = Classroom(tmp_path / "course", NAME), tmp_path / "laptop"
    lay_out(REPOSITORY, room.root)
    exchange = f"c.Exchange.root = {str(tmp_path / 'exchange')!r}"
    room.configure(exchange)
    room.run("release_assignment", NAME, program="nbgrader")
    laptop.mkdir()
    (laptop / "nbgrader_config.py").write_text(f"{exchange}\nc.CourseDirectory.course_id = 'boostlab'")
    assignment = room.assignment
    mistake = next(each for each in assignment.mistakes if each.exercise == EXERCISE)

    with JupyterLab(laptop, tmp_path / "jupyter") as lab, tab(browser, lab) as page:
        page.goto(f"{lab.url}lab")
        menu(page, "Nbgrader", "Assignment List")
        page.get_by_role("button", name="Fetch", exact=True).click()
        page.locator("#fetched_assignments_list").get_by_text(NAME).first.click()
        page.locator("#fetched_assignments_list .list_item .list_item").get_by_text(NAME).click()
        wait_for_kernel(page)

        answer = code_cell(page, f"def {EXERCISE}(")
        check = code_cell(page, f'selfcheck.check("{EXERCISE}")')
        select(answer)
        menu(page, "Run", "Run All Above Selected Cell")
        run_cell(page, answer, assignment.source_of(mistake))
        run_cell(page, check)
        expect(check.locator(".jp-OutputArea")).to_contain_text(mistake.hint.replace("`", ""))

        run_cell(page, answer, assignment.answers[EXERCISE].solved)
        run_cell(page, check)
        expect(check.locator(".jp-OutputArea")).to_contain_text(f"{EXERCISE}: correct")

        with page.expect_response(
            lambda r: r.request.method == "PUT" and f"contents/{NAME}/" in r.url and r.ok
        ):
            page.keyboard.press("ControlOrMeta+s")
        page.get_by_role("tab", name="Assignments").click()
        page.get_by_role("button", name="Submit", exact=True).click()
        expect(page.locator("#submitted_assignments_list")).to_contain_text(NAME)

    room.run("collect", NAME, program="nbgrader")
    (standing,) = room.grade().standings.values()
    assert standing.marks[EXERCISE].score == standing.grade == assignment.tests[EXERCISE].points
