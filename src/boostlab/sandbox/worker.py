"""One fork: it confines itself, runs a notebook, then answers requests to probe it."""

import contextlib
import json
import os
import pickle
import resource
import signal
import socket
import sys
import tempfile
from pathlib import Path
from types import FrameType
from typing import Any

import psutil

from boostlab.kit.probing import describe_error, probes_in, run_probe
from boostlab.sandbox.confine import Confinement
from boostlab.sandbox.runner import Runner
from boostlab.settings import MB

OPEN_FILES = 64
MOST_CALLS = 12


class Worker:
    def __init__(self, channel: socket.socket, runner: Runner, setup: dict[str, Any]) -> None:
        self.channel, self.runner, self.setup = channel, runner, setup
        self.probes = dict(vars(sys.modules["probes"]))

    def serve(self, home: Path, confinement: Confinement | None) -> None:
        try:
            scratch = self.move_into(home)
        except OSError as error:
            return self.send({"fault": f"There is no room for a scratch folder: {error}"})
        try:
            self.limit_resources()
            if confinement:
                confinement.apply(scratch)
        except Exception as error:
            return self.send({"cannot_confine": f"{type(error).__name__}: {error}"})
        self.send({"pid": os.getpid(), "scratch": str(scratch)})
        requests = self.channel.makefile("rb")
        while True:
            action, arguments = pickle.load(requests)
            getattr(self, action)(**arguments)

    def send(self, message: dict[str, Any]) -> None:
        self.channel.sendall(json.dumps(message).encode() + b"\n")

    def move_into(self, home: Path) -> Path:
        scratch = Path(tempfile.mkdtemp(dir=home))
        os.chdir(scratch)
        tempfile.tempdir = os.environ["HOME"] = os.environ["TMPDIR"] = str(scratch)
        # Last, so that an uploaded numpy.py shadows nothing.
        sys.path.append(str(scratch))
        write_files({name: data for name, data in self.setup["support"].items() if not name.endswith(".py")})
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        nothing = os.open(os.devnull, os.O_RDWR)
        for descriptor in 0, 1, 2:
            os.dup2(nothing, descriptor)
        return scratch

    def limit_resources(self) -> None:
        limits = self.setup["limits"]
        caps = {
            resource.RLIMIT_FSIZE: limits["disk_mb"] * MB,
            resource.RLIMIT_NOFILE: OPEN_FILES,
            resource.RLIMIT_CORE: 0,
        }
        if sys.platform == "linux":
            caps[resource.RLIMIT_AS] = psutil.Process().memory_info().vms + limits["memory_mb"] * MB
        for kind, cap in caps.items():
            _, ceiling = resource.getrlimit(kind)
            cap = cap if ceiling == resource.RLIM_INFINITY else min(cap, ceiling)
            resource.setrlimit(kind, (cap, cap))

    def run(self, files: dict[str, bytes], **notebook: Any) -> None:
        for name in files.keys() - self.setup["support"].keys():
            with contextlib.suppress(OSError):
                write_files({name: files[name]})
        self.send({"uses": self.runner.run(self.send, **notebook)})

    def load_hidden(self, source: str) -> None:
        hidden: dict[str, Any] = {"__name__": "hidden"}
        try:
            exec(compile(source, "hidden.py", "exec"), hidden)
        except Exception as error:
            return self.send({"error": f"{type(error).__name__}: {error}"})
        self.probes |= hidden
        self.send({})

    def describe(self, exercise: str) -> None:
        self.send({"checks": [item.check for item in probes_in(self.probes, exercise)]})

    def probe(self, exercise: str, seed: str, source: str | None) -> None:
        """Probe the notebook's answer, or `source` in its place."""
        namespace = self.runner.namespace
        probes = probes_in(self.probes, exercise)
        if source is not None:
            namespace = {name: value for name, value in namespace.items() if name != exercise}
            try:
                exec(compile(source, exercise, "exec"), namespace)
            except Exception as error:
                failure = describe_error(error, namespace)
                return self.send({"outcomes": {item.check["name"]: failure for item in probes}})
        outcomes = {item.check["name"]: run_probe(item, namespace, seed) for item in probes}
        self.runner.outputs.discard_figures()
        self.send({"outcomes": outcomes})

    def trace(self, exercise: str, check: str, seed: str) -> None:
        namespace = self.runner.namespace
        calls: list[str] = []
        inside = 0

        def on_event(frame: FrameType, event: str, _: Any) -> None:
            nonlocal inside
            if frame.f_globals is namespace and event in ("call", "return"):
                if event == "call" and not inside:
                    given = [f"{name}={value!r}" for name, value in frame.f_locals.items() if name != "self"]
                    calls.append(f"{frame.f_code.co_qualname}({', '.join(given)})")
                inside += 1 if event == "call" else -1

        for item in probes_in(self.probes, exercise):  # all, since one probe may prepare for the next
            sys.setprofile(on_event if item.check["name"] == check else None)
            run_probe(item, namespace, seed)
            sys.setprofile(None)
        self.send({"calls": calls[:MOST_CALLS] + ["…"] * (len(calls) > MOST_CALLS)})


def write_files(files: dict[str, bytes]) -> None:
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content)
