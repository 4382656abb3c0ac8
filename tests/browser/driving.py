"""Chromium and JupyterLab, started for one test and cut off from everything else."""

import contextlib
import json
import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import time

from playwright.sync_api import expect, sync_playwright

PATIENCE = 240  # seconds. Everything waits for a condition, so only a failure takes this long.
CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
JUPYTER_FLAGS = [
    "--no-browser",
    "--allow-root",
    "--ip=127.0.0.1",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.news_url=None",
    "--LabApp.extension_manager=readonly",
    "--LanguageServerManager.autodetect=False",
]
LAB_SETTINGS = {
    "apputils-extension/notification": {"checkForUpdates": False, "fetchNews": "false"},
    "extensionmanager-extension/plugin": {"enabled": False},
    # By default, cells out of sight are not in the page.
    "notebook-extension/tracker": {"windowingMode": "none"},
}


@contextlib.contextmanager
def chromium():
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=CHROMIUM, args=CHROMIUM_FLAGS, timeout=PATIENCE * 1000
        )


@contextlib.contextmanager
def tab(browser, server=None, width=1280, height=900, scale=1):
    """A page that can reach files and `server`, and nothing else."""
    with browser.new_context(
        viewport={"width": width, "height": height}, device_scale_factor=scale
    ) as context:
        context.set_default_timeout(PATIENCE * 1000)
        allowed = f"file:|{re.escape(server.url)}" if server else "file:"
        context.route(re.compile(f"^(?!{allowed})"), lambda route: route.abort())
        if server:
            context.request.get(f"{server.url}login?token={server.token}&next=/api")  # sets the cookie
        yield context.new_page()


class JupyterLab:
    """`jupyter lab` in `folder`. Its settings and log are in `home`, and none of the user's are read."""

    def __init__(self, folder, home):
        self.home, self.token = home, secrets.token_hex(16)
        for name, settings in LAB_SETTINGS.items():
            path = home / f"config/lab/user-settings/@jupyterlab/{name}.jupyterlab-settings"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(settings))
        self.environment = os.environ | {
            "JUPYTER_CONFIG_DIR": str(home / "config"),
            "JUPYTER_DATA_DIR": str(home / "data"),
            "JUPYTER_RUNTIME_DIR": str(home / "runtime"),
            "IPYTHONDIR": str(home / "ipython"),
            "JUPYTER_TOKEN": self.token,
        }
        self.folder = folder

    def __enter__(self):
        with socket.create_server(("127.0.0.1", 0)) as unused:
            port = unused.getsockname()[1]  # if it is taken meanwhile, Jupyter picks another
        with (self.home / "log").open("w") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "jupyterlab", *JUPYTER_FLAGS, f"--port={port}"],
                cwd=self.folder,
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        try:
            self.url = self.wait_for_address()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.process.terminate()  # Jupyter then stops its kernels
        try:
            self.process.wait(PATIENCE)
        finally:
            self.process.kill()
            print((self.home / "log").read_text())  # pytest shows it after a failure

    def wait_for_address(self):
        deadline = time.monotonic() + PATIENCE
        while self.process.poll() is None and time.monotonic() < deadline:
            with contextlib.suppress(OSError, ValueError):
                about = json.loads((self.home / f"runtime/jpserver-{self.process.pid}.json").read_text())
                socket.create_connection(("127.0.0.1", about["port"])).close()
                return f"http://127.0.0.1:{about['port']}/"
            time.sleep(0.1)
        raise RuntimeError("JupyterLab did not start.")


def menu(page, *labels):
    page.get_by_role("menubar").get_by_text(labels[0], exact=True).click()
    for label in labels[1:]:
        page.locator(".lm-Menu").get_by_text(label, exact=True).click()


def code_cell(page, code):
    """The cell of the open notebook whose source holds `code`."""
    return page.locator(".jp-CodeCell", has=page.locator(".cm-content", has_text=code))


def select(cell):
    # A click could miss: outputs arrive above the cell and move it.
    cell.locator(".cm-content").focus()
    expect(cell).to_have_class(re.compile("jp-mod-active"))


def run_cell(page, cell, source=None):
    """Type `source` over what a cell holds, and run it."""
    select(cell)
    if source is not None:
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.insert_text(source)
    page.keyboard.press("ControlOrMeta+Enter")


def wait_for_kernel(page):
    expect(page.locator("#jp-main-statusbar")).to_contain_text("| Idle")


def wait_for_marks(page):
    """Until then, Formgrader ignores what is typed."""
    page.wait_for_function("window.formgrader?.grades?.loaded && formgrader.comments.loaded")


def enter(page, field, text):
    """Type into a box of Formgrader's marking page, and wait until it is stored."""
    page.locator(f"#{field}").fill(text)
    with page.expect_response(lambda response: response.request.method == "PUT" and response.ok):
        page.locator(f"#{field}").blur()
