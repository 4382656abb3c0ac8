"""The grader's side of the sandbox: start the warm process, and have it fork."""

import contextlib
import json
import os
import pickle
import site
import socket
import subprocess
import sys
import sysconfig
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import boostlab
from boostlab.assignment import Assignment, Kind
from boostlab.errors import BoostlabError, CannotConfine
from boostlab.sandbox.fork import Fork
from boostlab.settings import Limits

INHERITED = (
    "HOME",
    "PATH",
    "TMPDIR",
    "LD_LIBRARY_PATH",
    "XDG_CACHE_HOME",
    "MPLCONFIGDIR",
    "OPENBLAS_CORETYPE",
)
ENVIRONMENT = {
    # After a fork, a thread pool or a process pool hangs. The cores go to other submissions instead.
    "OMP_THREAD_LIMIT": "1",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "JOBLIB_MULTIPROCESSING": "0",
    "LOKY_MAX_CPU_COUNT": "1",
    "MALLOC_ARENA_MAX": "1",
    "OBJC_DISABLE_INITIALIZE_FORK_SAFETY": "YES",
    "MPLBACKEND": "module://boostlab.sandbox.plot_backend",
    "NBGRADER_EXECUTION": "autograde",
    "PYTHONHASHSEED": "0",
    "PYTHONPATH": str(Path(boostlab.__file__).parent.parent),
    "PYTHONUTF8": "1",
}
WAY_FORWARD = (
    "Grade on Linux 5.13 or newer with Landlock and libseccomp (a virtual machine or WSL 2 will do), or pass "
    "--unconfined to run students' code with your own rights."
)


class Sandbox:
    """The warm process of one assignment. It starts loading at once; `fork` waits until it is ready."""

    def __init__(self, assignment: Assignment, limits: Limits, confined: bool = True) -> None:
        if not hasattr(os, "fork"):
            raise BoostlabError("Grading needs Linux or macOS. On Windows, install boostlab inside WSL 2.")
        self.limits = limits
        libraries = library_folders()
        for folder in libraries:
            if confined and assignment.source.is_relative_to(folder):
                raise BoostlabError(
                    f"The course lies inside {folder}, which students' code can read. Move it."
                )
        setup = {
            "confined": confined,
            "libraries": libraries,
            "limits": limits.trait_values(config=True),
            "support": assignment.support_files,
            "probes": assignment.check_source("probes.py"),
            "released": [c.released for c in assignment.cells if c.kind not in (Kind.PROSE, Kind.WRITTEN)],
        }
        environment = {name: os.environ[name] for name in INHERITED if name in os.environ} | ENVIRONMENT
        self.control, theirs = socket.socketpair()
        with theirs:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", "boostlab.sandbox.server", str(theirs.fileno())],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env=environment,
                pass_fds=[theirs.fileno()],
                start_new_session=True,
            )
        self._setup: dict[str, Any] = setup
        self._greeting: dict[str, Any] | None = None
        self._lock = threading.Lock()
        self._feeder = threading.Thread(target=self._feed, daemon=True)
        self._feeder.start()

    def _feed(self) -> None:
        assert self.process.stdin
        with contextlib.suppress(BrokenPipeError), self.process.stdin as pipe:
            pickle.dump(self._setup, pipe)

    @contextlib.contextmanager
    def fork(self, step_seconds: float) -> Iterator[Fork]:
        ours, theirs = socket.socketpair()
        with ours:
            with theirs, self._lock:
                if self._greeting is None:
                    self._greeting = read_greeting(self.control)
                raise_for(self._greeting)
                with contextlib.suppress(OSError):  # the fork's greeting will be missing, and say so
                    socket.send_fds(self.control, [b"f"], [theirs.fileno()])
            greeting = read_greeting(ours)
            raise_for(greeting)
            fork = Fork(ours, greeting["pid"], Path(greeting["scratch"]), self.limits, step_seconds)
            try:
                yield fork
            finally:
                fork.end()

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self.control.shutdown(socket.SHUT_RDWR)
        self.control.close()
        self.process.wait()


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def library_folders() -> list[str]:
    """Where Python's code lies. Not all of the prefix: `share/` holds the installed course's solutions."""
    folders: list[str | Path] = [
        *site.getsitepackages(),
        site.getusersitepackages(),
        sysconfig.get_path("stdlib"),
        Path(sys.base_prefix, "lib"),
        Path(boostlab.__file__).parent,
    ]
    return sorted({str(Path(folder).resolve()) for folder in folders})


def read_greeting(channel: socket.socket) -> dict[str, Any]:
    """The first message, which is sent before any student's code has run."""
    with contextlib.suppress(OSError, ValueError), channel.makefile("rb") as lines:
        return dict(json.loads(lines.readline()))
    return {"fault": "The process that runs notebooks has ended. Is the machine out of memory or disk?"}


def raise_for(greeting: dict[str, Any]) -> None:
    if reason := greeting.get("cannot_confine"):
        raise CannotConfine(f"This system cannot confine students' code ({reason}). {WAY_FORWARD}")
    if fault := greeting.get("fault"):
        raise BoostlabError(f"Notebooks cannot be run.\n{fault}")
