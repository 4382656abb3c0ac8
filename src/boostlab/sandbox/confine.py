"""Confine a process with Landlock (files) and seccomp (everything else). Linux only; needs no privileges."""

import ctypes
import errno
import fcntl
import os
import platform
import signal
import socket
import termios
from pathlib import Path
from typing import Any

SYSTEM_FILES = """
    /lib /lib64 /usr/lib /usr/lib64 /usr/share/fonts /usr/local/share/fonts /usr/share/zoneinfo
    /etc/ld.so.cache /etc/localtime /dev/urandom /proc/self /proc/cpuinfo /proc/meminfo /proc/stat
    /sys/devices/system/cpu /sys/fs/cgroup
"""

# All other calls fail. Among them: fork, exec, socket, kill, ptrace, mount, link, chown and io_uring.
ALLOWED_CALLS = """
    read write readv writev pread64 pwrite64 preadv pwritev close lseek dup dup2 dup3 pipe pipe2 sendfile
    stat fstat lstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat
    getdents getdents64 getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2
    ftruncate fsync fdatasync umask
    mmap munmap mremap mprotect brk msync mincore mbind get_mempolicy membarrier
    futex set_robust_list set_tid_address rseq sched_yield sched_getaffinity sched_getparam
    sched_getscheduler getcpu arch_prctl exit exit_group restart_syscall
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigtimedwait sigaltstack pause
    alarm setitimer getitimer nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time times
    poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd2
    sendto recvfrom getsockname getpeername getsockopt shutdown
    getpid gettid getppid getuid geteuid getgid getegid getgroups getpgrp
    getrandom getrusage getrlimit sysinfo uname
"""
# Landlock does not guard these, and copying a file calls them. They report success and do nothing.
IGNORED_CALLS = "chmod fchmod fchmodat utime utimes utimensat listxattr llistxattr flistxattr flock"

CLONE_THREAD = 0x10000
PR_SET_PDEATHSIG = 1
FIRST_PRIVILEGED_ADVICE = 100  # of madvise


class Confinement:
    """Prepared once in the warm process, applied in each fork. Either step raises if the system cannot."""

    def __init__(self, libraries: list[str]) -> None:
        if platform.system() != "Linux":
            raise OSError("only Linux has Landlock")
        import py_landlock

        self.landlock = py_landlock
        self.readable = [Path(path) for path in [*libraries, *SYSTEM_FILES.split()]]
        self.calls = call_filter()
        self.libc = ctypes.CDLL(None)

    def apply(self, scratch: Path) -> None:
        self.libc.prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
        access = self.landlock.AccessFs
        # Not strict: what an older Landlock lacks (network, signals, truncation), the call filter denies.
        rules = self.landlock.Landlock(strict=False)
        for path in filter(Path.exists, self.readable):
            rules.add_path_rule(path, access=access.READ_FILE | (access.READ_DIR if path.is_dir() else 0))
        rules.add_path_rule(os.devnull, access=access.READ_FILE | access.WRITE_FILE)
        rules.allow_read_write(scratch).add_path_rule(scratch, access=access.REFER)
        rules.apply()
        self.calls.load()


def call_filter() -> Any:
    import pyseccomp as seccomp

    calls = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))

    def allow(name: str, position: int, *test: int) -> None:
        calls.add_rule(seccomp.ALLOW, name, seccomp.Arg(position, *test))

    for name in ALLOWED_CALLS.split():
        calls.add_rule(seccomp.ALLOW, name)
    for name in IGNORED_CALLS.split():
        calls.add_rule(seccomp.ERRNO(0), name)
    # Threads, but no processes. clone3 hides its flags from the filter; libc then falls back to clone.
    allow("clone", 0, seccomp.MASKED_EQ, CLONE_THREAD, CLONE_THREAD)
    calls.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")
    # Before Linux 6.2, Landlock lets a read-only open truncate.
    for name, flags in ("open", 1), ("openat", 2):
        allow(name, flags, seccomp.MASKED_EQ, os.O_TRUNC, 0)
        allow(name, flags, seccomp.MASKED_EQ, os.O_ACCMODE, os.O_WRONLY)
        allow(name, flags, seccomp.MASKED_EQ, os.O_ACCMODE, os.O_RDWR)
    allow("prlimit64", 2, seccomp.EQ, 0)  # read limits, never set them
    allow("madvise", 2, seccomp.LT, FIRST_PRIVILEGED_ADVICE)
    allow("socketpair", 1, seccomp.MASKED_EQ, 0xF, socket.SOCK_STREAM)  # asyncio; it reaches nobody else
    allow("fcntl", 1, seccomp.LE, fcntl.F_SETLKW)  # below F_SETOWN, which could signal another process
    allow("fcntl", 1, seccomp.EQ, fcntl.F_DUPFD_CLOEXEC)
    for request in termios.TCGETS, termios.FIOCLEX, termios.FIONCLEX, termios.FIONBIO, termios.FIONREAD:
        allow("ioctl", 1, seccomp.EQ, request)
    return calls
