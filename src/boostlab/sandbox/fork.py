"""Talk to one fork, and stop it when it breaks a limit."""

import contextlib
import json
import os
import pickle
import shutil
import socket
import time
from pathlib import Path
from typing import Any

import psutil

from boostlab.settings import MB, Limits

TICK = 0.1  # seconds between looks at the fork
LARGEST_MESSAGE = 32 * MB
MOST_SCRATCH_FILES = 5000


class Stopped(Exception):
    """A fork broke a limit or died. The message says which, in words for the student."""


class Crashed(Stopped):
    def __init__(self) -> None:
        super().__init__("it crashed Python or ended the process")


class Fork:
    """A running fork. Whatever it sends is a student's word, and is trusted no further."""

    def __init__(
        self, channel: socket.socket, pid: int, scratch: Path, limits: Limits, step_seconds: float
    ) -> None:
        self.channel, self.scratch, self.limits, self.step_seconds = channel, scratch, limits, step_seconds
        self.process = psutil.Process(pid)
        self.buffer = bytearray()
        self.cpu = self.asleep = 0.0
        self.looked = time.monotonic()
        channel.settimeout(TICK)

    @property
    def seconds(self) -> float:
        """Time spent computing or sleeping, as last seen. Waiting for a busy core does not count."""
        return self.cpu + self.asleep

    def update_seconds(self) -> float:
        with contextlib.suppress(psutil.Error):
            self.cpu = sum(self.process.cpu_times()[:2])
        return self.seconds

    def ask(self, action: str, **arguments: Any) -> None:
        request = memoryview(pickle.dumps((action, arguments)))
        start = self.seconds
        while request:
            try:
                request = request[self.channel.send(request) :]
            except TimeoutError:
                self.watch(start)
            except OSError as error:
                raise Crashed from error

    def receive(self) -> dict[str, Any]:
        start, searched = self.seconds, 0
        while (end := self.buffer.find(b"\n", searched)) < 0:
            searched = len(self.buffer)
            if searched > LARGEST_MESSAGE:
                raise Stopped("its result was far too large")
            self.watch(start)
            try:
                chunk = self.channel.recv(1 << 16)
            except TimeoutError:
                continue
            except OSError as error:
                raise Crashed from error
            if not chunk:
                raise Crashed
            self.buffer += chunk
        line = self.buffer[:end]
        del self.buffer[: end + 1]
        try:
            return dict(json.loads(line))
        except (ValueError, TypeError, RecursionError) as error:
            raise Crashed from error

    def watch(self, start: float) -> None:
        if time.monotonic() - self.looked < TICK:
            return
        self.looked, cpu_before = time.monotonic(), self.cpu
        try:
            idle = self.process.status() in (psutil.STATUS_SLEEPING, psutil.STATUS_STOPPED)
            threads = self.process.num_threads()
        except psutil.Error as error:
            raise Crashed from error
        self.update_seconds()
        if idle:  # for one tick at most: the grader itself may have been suspended
            self.asleep += max(0.0, TICK - (self.cpu - cpu_before))
        if self.seconds - start > self.step_seconds:
            raise Stopped("it ran out of time, perhaps in an endless loop")
        if threads > self.limits.threads:
            raise Stopped(f"it started more than {self.limits.threads} threads")
        if too_full(self.scratch, self.limits.disk_mb * MB):
            raise Stopped(f"it wrote more than {self.limits.disk_mb} MB or {MOST_SCRATCH_FILES} files")

    def end(self) -> None:
        with contextlib.suppress(psutil.Error):
            self.process.kill()
        with contextlib.suppress(RecursionError):
            shutil.rmtree(self.scratch, ignore_errors=True)


def too_full(folder: Path, most_bytes: int) -> bool:
    size = count = 0
    pending = [str(folder)]
    try:
        while pending and size <= most_bytes and count <= MOST_SCRATCH_FILES:
            with (
                contextlib.suppress(FileNotFoundError, NotADirectoryError),
                os.scandir(pending.pop()) as entries,
            ):
                for entry in entries:
                    size, count = size + entry.stat(follow_symlinks=False).st_size, count + 1
                    if entry.is_dir(follow_symlinks=False):
                        pending.append(entry.path)
    except OSError:  # a folder that cannot be listed could hide any amount
        return True
    return size > most_bytes or count > MOST_SCRATCH_FILES
