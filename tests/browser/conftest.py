import os

import driving
import pytest


@pytest.fixture(scope="module")  # no wider: while Playwright runs, other tests cannot start an event loop
def browser():
    if driving.CHROMIUM is None:
        reason = "The browser tests need chromium, chromium-browser or google-chrome on the PATH."
        if os.environ.get("BOOSTLAB_REQUIRE_BROWSER") == "1":
            pytest.fail(reason, pytrace=False)
        pytest.skip(reason)
    with driving.chromium() as browser:
        yield browser
