"""The sliders that all the notebooks share."""

import shutil

import nbformat
from classroom import REPOSITORY
from driving import JupyterLab, code_cell, run_cell, tab, wait_for_kernel
from playwright.sync_api import expect

SOURCE = """import plotstyle
def draw(rounds):
    return plotstyle.plt.figure().suptitle(rounds).figure
plotstyle.explore(draw, rounds=([1, 2, 3], 1))"""


def test_moving_a_slider_redraws_the_one_picture(browser, tmp_path):
    shutil.copy(REPOSITORY / "source/plotstyle.py", tmp_path)
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(SOURCE)], metadata=kernel)
    nbformat.write(notebook, tmp_path / "sliders.ipynb")
    with JupyterLab(tmp_path, tmp_path / "jupyter") as lab, tab(browser, lab) as page:
        page.goto(f"{lab.url}lab/tree/sliders.ipynb")
        wait_for_kernel(page)
        cell = code_cell(page, "plotstyle.explore")
        run_cell(page, cell)
        picture = cell.locator(".jp-OutputArea img")
        before = picture.get_attribute("src")
        cell.locator(".noUi-handle").press("ArrowRight")
        expect(picture).not_to_have_attribute("src", before)
        expect(picture).to_have_count(1)
