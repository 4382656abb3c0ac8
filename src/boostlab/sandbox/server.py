"""The warm process: it imports the libraries once, then forks for each run. It sees only public material."""

import contextlib
import gc
import importlib
import json
import os
import pickle
import signal
import socket
import sys
import tempfile
import traceback
from pathlib import Path
from typing import Any

from boostlab.sandbox.confine import Confinement
from boostlab.sandbox.runner import Runner
from boostlab.sandbox.statements import prepare
from boostlab.sandbox.worker import Worker


def main() -> None:
    control = socket.socket(fileno=int(sys.argv[1]))
    home = tempfile.TemporaryDirectory(prefix="boostlab-", ignore_cleanup_errors=True)
    try:
        serve(control, Path(home.name))
    finally:
        # The grader has finished or died. Take the forks and their files along.
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        with contextlib.suppress(OSError):
            os.killpg(0, signal.SIGTERM)
        with contextlib.suppress(RecursionError):
            home.cleanup()
        os.killpg(0, signal.SIGKILL)


def serve(control: socket.socket, home: Path) -> None:
    setup = pickle.load(sys.stdin.buffer)
    try:
        confinement = Confinement([*setup["libraries"], str(home / "support")]) if setup["confined"] else None
    except Exception as error:
        control.sendall(json.dumps({"cannot_confine": f"{type(error).__name__}: {error}"}).encode() + b"\n")
        return
    try:
        runner = warm_up(setup, home / "support")
    except Exception:
        control.sendall(json.dumps({"fault": traceback.format_exc(limit=-2)}).encode() + b"\n")
        return
    control.sendall(b"{}\n")

    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    gc.freeze()  # a collection would touch, and so copy, every page in each fork
    while descriptors := socket.recv_fds(control, 1, 1)[1]:
        with socket.socket(fileno=descriptors[0]) as channel:
            if os.fork() == 0:
                try:
                    control.close()
                    Worker(channel, runner, setup).serve(home, confinement)
                finally:
                    os._exit(0)


def warm_up(setup: dict[str, Any], support: Path) -> Runner:
    for name, content in (setup["support"] | {"probes.py": setup["probes"].encode()}).items():
        (support / name).parent.mkdir(parents=True, exist_ok=True)
        (support / name).write_bytes(content)
    sys.path.insert(0, str(support))
    os.chdir(support)
    sys.modules["selfcheck"] = importlib.import_module("boostlab.kit")
    runner = Runner(support, setup["limits"])
    for source in setup["released"]:
        for statement in prepare(source).statements:
            if statement.is_import:
                exec(statement.compiled("<warm-up>"), {})
    getattr(importlib.import_module("probes"), "warm_up", lambda: None)()
    runner.outputs.discard_figures()
    return runner


if __name__ == "__main__":
    main()
