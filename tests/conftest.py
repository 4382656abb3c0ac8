import os
import shutil
import sys
from pathlib import Path

# As the command line does: this optional parser takes over a second to import.
sys.modules["rfc3987_syntax"] = None
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"

import pytest  # noqa: E402
from classroom import REPOSITORY, Classroom  # noqa: E402
from hypothesis import HealthCheck, settings  # noqa: E402

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def new_tiny_course(folder):
    shutil.copytree(REPOSITORY / "tests/tiny", folder)
    for name in "nbgrader_config.py", "nbgrader_config.json":
        shutil.copy(REPOSITORY / name, folder)
    return Classroom(folder)


@pytest.fixture
def room(tmp_path):
    """A course with one assignment, `stats`: centre (3), spread (4), root (1), why (2, written)."""
    return new_tiny_course(tmp_path / "course")


@pytest.fixture(scope="module")
def shared_room(tmp_path_factory):
    return new_tiny_course(tmp_path_factory.mktemp("shared") / "course")
