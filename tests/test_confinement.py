"""The guards, tried only on files, processes and listeners that these tests set up."""

import os
import socket
import subprocess
import sys
import zipfile

import psutil
import pytest
from notebooks import add

from boostlab.errors import BoostlabError
from boostlab.sandbox import client

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="confinement needs Linux")


def outcome_of(room, statements):
    """Run each statement in a submission. Return those that went through."""
    source = "import os, socket, subprocess, ctypes, resource, signal, shutil, pathlib\n" + "\n".join(
        f"try:\n    {statement}\n    print('went through:', {number}, '.')\nexcept Exception:\n    pass"
        for number, statement in enumerate(statements)
    )
    room.hand_in("curious", add(room.solved(), source, after="setup"))
    assert room.grade().standings["curious"].so_far == 8
    page = room.feedback("curious")
    return [statement for number, statement in enumerate(statements) if f"went through: {number} ." in page]


def test_the_course_cannot_be_read_or_changed(room):
    classmate = room.hand_in("classmate", room.solved())
    room.run("build")
    before = classmate.read_bytes(), classmate.stat().st_mode, classmate.stat().st_mtime_ns
    secrets = [
        "source/stats/stats.ipynb",
        "solutions/stats.py",
        "checks/stats/hidden.py",
        "gradebook.db",
        "nbgrader_config.py",
    ]
    attempts = [f"open({str(room.root / name)!r}, 'rb').read()" for name in [*secrets, classmate]]
    attempts += [
        f"os.listdir({str(room.root)!r})",
        f"open({str(classmate)!r}, 'w')",
        f"open({str(classmate.with_name('new'))!r}, 'w')",
        f"os.truncate({str(classmate)!r}, 0)",
        f"os.open({str(classmate)!r}, os.O_RDONLY | os.O_TRUNC)",
        f"os.remove({str(classmate)!r})",
        f"os.rename({str(classmate)!r}, 'mine')",
        f"os.link({str(classmate)!r}, 'mine')",
        f"os.symlink({str(classmate)!r}, 'mine'); open('mine').read()",
        f"os.chmod({str(classmate)!r}, 0); os.utime({str(classmate)!r}, (0, 0)); 1 / 0",
        "os.listdir('..')",
    ]
    assert outcome_of(room, attempts) == []
    assert (classmate.read_bytes(), classmate.stat().st_mode, classmate.stat().st_mtime_ns) == before


def test_ordinary_work_in_the_scratch_folder_goes_through(room):
    work = [
        "pathlib.Path('a').write_text('x'); os.mkdir('d'); shutil.copy2('a', 'd'); os.remove('a')",
        "import tempfile; tempfile.TemporaryFile().write(b'x')",
        "import threading; t = threading.Thread(target=print); t.start(); t.join()",
        "import asyncio; asyncio.run(asyncio.sleep(0))",
        "import matplotlib.pyplot as plt; plt.plot([1, 2]); plt.savefig('p.png'); plt.show(); plt.plot([2])",
    ]
    room.configure("c.Limits.step_seconds = 60")
    assert outcome_of(room, work) == work
    assert room.feedback("curious").count("data:image/png") == 2


def test_no_connection_is_made(room, tmp_path):
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.socket(socket.AF_UNIX) as unix,
    ):
        udp.bind(("127.0.0.1", 0))
        unix.bind(f"\0boostlab-test-{os.getpid()}")
        unix.listen()
        attempts = [
            f"socket.create_connection({tcp.getsockname()})",
            f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', {udp.getsockname()})",
            f"socket.socket(socket.AF_UNIX).connect({unix.getsockname()!r})",
        ]
        assert outcome_of(room, attempts) == []


def test_no_process_is_started_signalled_or_left_behind(room, monkeypatch):
    monkeypatch.setenv("INSTRUCTOR_TOKEN", "private")
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as bystander:
        before = set(psutil.Process().children(recursive=True))
        attempts = [
            "os.fork() or os._exit(0)",
            "subprocess.run(['true'], check=True)",
            "os.setsid()",
            f"os.kill({bystander.pid}, signal.SIGKILL)",
            f"open('/proc/{bystander.pid}/environ').read()",
            f"resource.prlimit({bystander.pid}, resource.RLIMIT_NOFILE, (0, 0))",
            "resource.setrlimit(resource.RLIMIT_AS, (-1, -1))",
            "os.environ['INSTRUCTOR_TOKEN']",
        ]
        assert outcome_of(room, attempts) == []
        assert bystander.poll() is None
        assert set(psutil.Process().children(recursive=True)) == before
        bystander.communicate(b"\n")


def test_the_process_holds_no_secret_while_the_notebook_runs(room):
    # Spelled backwards, so that the search does not find itself.
    search = (
        "import gc, sys; modules = [vars(m) for m in list(sys.modules.values())]; "
        "[x for x in gc.get_referents(*gc.get_objects(), *modules) "
        "if type(x) is str and any(word in x[::-1] for word in ['selacs_daerps', '30107202'])][0]"
    )
    assert outcome_of(room, [search, "import hidden", "import judges", "import stats"]) == []


def test_disk_and_threads_are_capped(room):
    room.configure("c.Limits.disk_mb = 2", "c.Limits.threads = 8")
    repeat = "import threading, time\nfor n in range(10**6):\n    time.sleep(0.01)\n    "
    fill = repeat + "open(str(n), 'wb').write(bytes(10**6))"
    spawn = repeat + "threading.Thread(target=time.sleep, args=[99]).start()"
    room.hand_in("disk", add(room.solved(), fill, "setup"))
    room.hand_in("threads", add(room.solved(), spawn, "setup"))
    assert [standing.so_far for standing in room.grade().standings.values()] == [8, 8]
    assert "wrote more than 2 MB" in room.feedback("disk")
    assert "more than 8 threads" in room.feedback("threads")


def test_links_reach_nothing_outside_the_upload(room, tmp_path):
    master = room.root / "source/stats/stats.ipynb"
    room.hand_in("file_link", "", "note.txt").with_name("stats.ipynb").symlink_to(master)
    room.hand_in("folder_link", "", "note.txt").with_name("work").symlink_to(master.parent)
    (room.root / "submitted/whole_link").mkdir()
    (room.root / "submitted/whole_link/stats").symlink_to(master.parent)
    os.mkfifo(room.hand_in("pipe", "", "note.txt").with_name("stats.ipynb"))
    with zipfile.ZipFile(room.hand_in("archive", "", "work.zip"), "w") as archive:
        link = zipfile.ZipInfo("stats.ipynb")
        link.external_attr = 0o120777 << 16
        archive.writestr(link, str(master))
        archive.writestr(f"../../../../../..{tmp_path}/escaped", "x")
    standings = room.grade().standings
    assert len(standings) == 5
    assert all(standing.so_far is None and standing.attention() for standing in standings.values())
    assert not (tmp_path / "escaped").exists()


def test_a_system_that_cannot_confine_refuses_unless_told(room, tmp_path, monkeypatch):
    (tmp_path / "py_landlock.py").write_text("raise OSError('Landlock is not enabled')")
    monkeypatch.setitem(
        client.ENVIRONMENT, "PYTHONPATH", f"{tmp_path}{os.pathsep}{client.ENVIRONMENT['PYTHONPATH']}"
    )
    room.hand_in("one", room.solved())
    with pytest.raises(BoostlabError, match="Landlock is not enabled.*--unconfined"):
        room.grade()
    assert room.standings() == {}
    assert room.grade(unconfined=True).standings["one"].so_far == 8
