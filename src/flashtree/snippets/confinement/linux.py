"""Confinement on Linux: Landlock for files, a seccomp allow-list for all else, and a memory cap."""

import ctypes
import ctypes.util
import errno
import os
import resource
import signal
from collections.abc import Iterable
from contextlib import suppress
from functools import partial

# pyseccomp would run `ldconfig` twice to find these, which is slow, and which musl and Nix lack.
_find_library = ctypes.util.find_library
ctypes.util.find_library = {"seccomp": "libseccomp.so.2"}.get  # type: ignore[assignment]
try:
    import pyseccomp as seccomp
finally:
    ctypes.util.find_library = _find_library

# None of these reaches beyond the process, but for `stat`, which imports cannot do without.
_ALWAYS = """
    read readv pread64 write writev lseek _llseek close dup dup2 dup3
    stat lstat fstat newfstatat statx stat64 lstat64 fstat64 fstatat64 getcwd
    brk mmap mmap2 munmap mremap mprotect
    rt_sigaction rt_sigprocmask rt_sigreturn sigreturn sigaltstack setitimer restart_syscall
    clock_gettime clock_gettime64 clock_getres gettimeofday time clock_nanosleep nanosleep
    getrandom getpid gettid getuid geteuid getgid getegid getrusage times uname sysinfo
    sched_getaffinity sched_yield futex futex_time64 exit exit_group
"""
_WITH_LANDLOCK = "getdents64 readlink readlinkat access faccessat faccessat2"
# Before its third version, Landlock lets a file that is opened for reading be truncated.
_CHANGING_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_PATH
# F_GETFD, F_SETFD, F_GETFL, F_DUPFD_CLOEXEC, and the locks with which SQLite reads a file
_HARMLESS_FCNTL = (1, 2, 3, 1030, 5, 6)
_MADV_DONTNEED = 4
_PR_SET_PDEATHSIG, _PR_SET_DUMPABLE = 1, 4
_LOADING_BYTES = 8 * 2**30  # of address space, for libraries that load inside the sandbox
_DENY = seccomp.ERRNO(errno.EPERM)


class Seccomp:
    """The allow-list alone. It lets no file be opened, so only what is loaded can be imported."""

    name = "seccomp"
    opens_files = False

    def __init__(self) -> None:
        self._prctl = ctypes.CDLL(None).prctl
        self._allowed = seccomp.SyscallFilter(_DENY)
        for call in _ALWAYS.split():
            self._allow(call)
        for command in _HARMLESS_FCNTL:
            self._allow("fcntl", seccomp.Arg(1, seccomp.EQ, command))
            self._allow("fcntl64", seccomp.Arg(1, seccomp.EQ, command))
        self._allow("madvise", seccomp.Arg(2, seccomp.EQ, _MADV_DONTNEED))
        self._allow("prlimit64", seccomp.Arg(0, seccomp.EQ, 0))  # its own limits only
        # `cap_memory` needs these calls, and then takes them away.
        self._allow("seccomp")
        self._sealed = seccomp.SyscallFilter(seccomp.ALLOW)
        self._sealed.set_attr(seccomp.Attr.CTL_NNP, 0)  # the first filter has set it
        self._sealed.add_rule(_DENY, "prlimit64", seccomp.Arg(2, seccomp.NE, 0))
        self._sealed.add_rule(_DENY, "seccomp")

    def _allow(self, call: str, *conditions: seccomp.Arg) -> None:
        with suppress(OSError):  # a call that an older libseccomp does not know stays denied
            self._allowed.add_rule(seccomp.ALLOW, call, *conditions)

    def confine(self, readable: Iterable[str]) -> None:
        self._memory_use = os.open("/proc/self/statm", os.O_RDONLY)
        self._prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))
        self._prctl(_PR_SET_DUMPABLE, ctypes.c_ulong(0))  # a crash must write no core file
        self._limit_memory(_LOADING_BYTES)
        self._restrict_files(readable)
        self._allowed.load()

    def cap_memory(self, more_bytes: int) -> None:
        self._limit_memory(more_bytes)
        os.close(self._memory_use)
        self._sealed.load()

    def _limit_memory(self, more_bytes: int) -> None:
        pages = int(os.pread(self._memory_use, 100, 0).split()[0])
        cap = pages * resource.getpagesize() + more_bytes
        limit, _ = resource.getrlimit(resource.RLIMIT_AS)
        cap = cap if limit == resource.RLIM_INFINITY else min(cap, limit)
        resource.setrlimit(resource.RLIMIT_AS, (cap, cap))

    def _restrict_files(self, readable: Iterable[str]) -> None:
        pass


class Landlock(Seccomp):
    """The allow-list, with files opened for reading where Landlock permits."""

    name = "landlock"
    opens_files = True

    def __init__(self) -> None:
        import landlock

        access = landlock.FSAccess
        self._new_ruleset = partial(landlock.Ruleset, access.all())  # `all` fails without Landlock
        self._on_file, self._on_folder = access.READ_FILE, access.READ_FILE | access.READ_DIR
        super().__init__()
        for call in _WITH_LANDLOCK.split():
            self._allow(call)
        self._allow("open", seccomp.Arg(1, seccomp.MASKED_EQ, _CHANGING_FLAGS, 0))
        self._allow("openat", seccomp.Arg(2, seccomp.MASKED_EQ, _CHANGING_FLAGS, 0))

    def _restrict_files(self, readable: Iterable[str]) -> None:
        ctypes.set_errno(0)  # the package takes an earlier call's error for its own
        rules = self._new_ruleset()
        for path in readable:
            rules.allow(path, rules=self._on_folder if os.path.isdir(path) else self._on_file)  # noqa: PTH112
        rules.apply()
        os.close(rules._fd)
