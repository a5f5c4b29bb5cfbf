"""Runs short-lived programs, and decides which environment variables a child process may inherit.

This is the one gateway for such programs, so that all of them get the same environment and errors. It feeds
a child and reads its output in bounded memory, and without ever blocking for long.
"""

import logging
import os
import selectors
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path

from supervisor.errors import SupervisorError

# These would aim git at another repository, whatever `-C` says.
_GIT_VARIABLES = (
    "GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE GIT_COMMON_DIR GIT_OBJECT_DIRECTORY GIT_NAMESPACE GIT_PREFIX "
    "GIT_ALTERNATE_OBJECT_DIRECTORIES GIT_GRAFT_FILE GIT_SHALLOW_FILE GIT_IMPLICIT_WORK_TREE"
)
# These describe the agent that ran our command. An agent that we start must not take them for its own.
AGENT_VARIABLES = (
    "CLAUDECODE CLAUDE_PID CLAUDE_PROJECT_DIR CLAUDE_ENV_FILE CLAUDE_CODE_ENTRYPOINT CLAUDE_CODE_SSE_PORT "
    "CLAUDE_CODE_SESSION_ID CLAUDE_CODE_CHILD_SESSION CLAUDE_CODE_EXECPATH AI_AGENT CLAUDE_EFFORT "
    "CLAUDE_CODE_MESSAGING_SOCKET CLAUDE_CODE_MESSAGING_TOKEN CLAUDE_CODE_CHILD_NOTES_DIR "
    "CLAUDE_CODE_SESSION_ATTENDED CLAUDE_CODE_STARTER_READS_FOLDER_SETTINGS "
    "SUPERVISOR_TASK SUPERVISOR_RUN SUPERVISOR_GATE SUPERVISOR_PORT SUPERVISOR_MAIN SUPERVISOR_WORKTREE "
    "SUPERVISOR_LAUNCHER SUPERVISOR_CONFINE SUPERVISOR_GIT_CONFIG_COUNT"
).split()
_NOT_INHERITED = frozenset([*_GIT_VARIABLES.split(), *AGENT_VARIABLES, "ANTHROPIC_API_KEY"])


TIMEOUT = 1800.0  # seconds, for a program that is given no other
_NEVER_CANCELLED_WITHIN = 3.0  # seconds; a program that is about to finish anyway is left to do so
_KEPT_OF_STDERR = 1_000_000  # bytes

_STEP = 0.25  # seconds
_log = logging.getLogger("supervisor")

# This thread's timeout, and a function that says whether to cancel its program. `limited` sets them.
_limits: ContextVar[tuple[float, Callable[[], bool]]] = ContextVar("limits", default=(TIMEOUT, lambda: False))
# Whether this thread has the store's write lock, which a slow program would keep from all others.
IN_TRANSACTION = ContextVar("in_transaction", default=False)


class TimedOut(SupervisorError):
    """A program has been ended because it took too long."""


@dataclass(frozen=True)
class Finished:
    """The exit code, stdout and stderr of a program that has ended."""

    code: int
    out: str
    err: str

    @property
    def ok(self) -> bool:
        return self.code == 0


def inheritable(environment: Mapping[str, str] = os.environ) -> dict[str, str]:
    """Return a copy of an environment that is safe to pass to a child process.

    It leaves out the API key, and the variables that tie a process to one repository or agent.
    """
    kept = {name: value for name, value in environment.items() if name not in _NOT_INHERITED}
    if count := environment.get("SUPERVISOR_GIT_CONFIG_COUNT"):
        kept["GIT_CONFIG_COUNT"] = count
    return kept


def git_setting(environment: Mapping[str, str], key: str, value: str) -> dict[str, str]:
    """Return the variables that add one git setting to an environment. `inheritable` takes it out again."""
    count = int(environment.get("GIT_CONFIG_COUNT") or 0)
    return {
        "SUPERVISOR_GIT_CONFIG_COUNT": str(count),
        "GIT_CONFIG_COUNT": str(count + 1),
        f"GIT_CONFIG_KEY_{count}": key,
        f"GIT_CONFIG_VALUE_{count}": value,
    }


def python_module(module: str) -> list[str]:
    """Return the command line that runs one of our modules with this Python.

    `-P` keeps the current folder off the import path, as the user's project may have a `supervisor/` too.
    """
    return [sys.executable, "-P", "-X", "utf8", "-m", module]


def in_shell(command: str) -> list[str]:
    """Return the command line that runs a user's command. With several lines, it stops at a failure."""
    return ["/bin/sh", "-ec" if "\n" in command else "-c", command]


@contextmanager
def limited(timeout: float, is_cancelled: Callable[[], bool]) -> Iterator[None]:
    """Set the default timeout of the programs that this thread runs in the block, and when to cancel them."""
    token = _limits.set((timeout, is_cancelled))
    try:
        yield
    finally:
        _limits.reset(token)


def run(
    argv: Sequence[str | Path],
    *,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    stdin: str = "",
    timeout: float | None = None,
    keep: int | None = None,
    without_terminal: bool = False,
) -> Finished:
    """Run a program to its end, and return its exit code and output.

    Raises if the program cannot be started, times out or is cancelled, but not if it exits with an error.
    Input and output are passed byte for byte, line ends included. `env` defaults to `inheritable()`.
    Of an output of over `keep` bytes, only the start and the end are returned.
    `without_terminal` keeps the program from opening the user's terminal to ask a question.
    """
    if IN_TRANSACTION.get() and _log.handlers:  # only the keeper has a log
        _log.error("%s ran while the store was locked.", argv[0], stack_info=True)
    try:
        child = subprocess.Popen(
            argv, cwd=cwd, env=inheritable() if env is None else env, bufsize=0,
            stdin=subprocess.PIPE if stdin else subprocess.DEVNULL,
            stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=without_terminal,
        )  # fmt: skip
    except OSError as error:
        raise SupervisorError(f"Cannot run {argv[0]}: {error}", "Check that it is installed.") from None
    default_timeout, is_cancelled = _limits.get()
    timeout = timeout or default_timeout
    out, err, waited = _Capture(keep), _Capture(_KEPT_OF_STDERR), 0.0
    with child:
        try:
            for seconds in _exchange(child, os.fsencode(stdin), out, err):
                waited += seconds
                if waited > timeout:
                    raise TimedOut(f"{argv[0]} did not answer within {timeout:g} seconds.", _hint(argv))
                if waited > _NEVER_CANCELLED_WITHIN and is_cancelled():
                    raise SupervisorError(f"{argv[0]} was cancelled.")
        except BaseException:
            _end_with_descendants(child)
            raise
    return Finished(child.returncode, out.text(), err.text())


def _hint(argv: Sequence[str | Path]) -> str:
    return "A hook, a filter or a prompt for a passphrase may be waiting." if argv[0] == "git" else ""


def _end_with_descendants(child: subprocess.Popen[bytes]) -> None:
    """End a child and what it has started. It is asked first, so that git can remove its lock files."""
    import psutil

    if child.poll() is not None:
        return
    family = [psutil.Process(child.pid)]
    family += family[0].children(recursive=True)
    for end in (psutil.Process.terminate, psutil.Process.kill):
        for member in family:
            with suppress(psutil.Error):
                end(member)
        with suppress(subprocess.TimeoutExpired):
            child.wait(2)


class _Capture:
    """The bytes of one stream. Of more than `keep`, only the first and the last half of that are kept."""

    def __init__(self, keep: int | None) -> None:
        self._keep, self._bytes, self._left_out = keep, bytearray(), 0

    def add(self, chunk: bytes) -> None:
        self._bytes += chunk
        if self._keep and len(self._bytes) > 2 * self._keep:
            self._trim(self._keep)

    def _trim(self, keep: int) -> None:
        excess = len(self._bytes) - keep
        del self._bytes[keep // 2 : keep // 2 + excess]
        self._left_out += excess

    def text(self) -> str:
        if self._keep and (self._left_out or len(self._bytes) > self._keep):
            self._trim(self._keep)
            head, tail = bytes(self._bytes[: self._keep // 2]), bytes(self._bytes[self._keep // 2 :])
            return f"{os.fsdecode(head)}\n[{self._left_out:,} bytes are left out here]\n{os.fsdecode(tail)}"
        return os.fsdecode(bytes(self._bytes))


def _exchange(child: subprocess.Popen[bytes], stdin: bytes, out: _Capture, err: _Capture) -> Iterator[float]:
    """Write to a child and read from it until it has exited. After each step, yield the seconds that it took.

    A process that the child has left running may keep the pipes open. It is not waited for.
    """
    assert child.stdout and child.stderr
    unwritten, last, exited = memoryview(stdin), time.monotonic(), None
    with selectors.PollSelector() as selector:
        selector.register(child.stdout, selectors.EVENT_READ, out)
        selector.register(child.stderr, selectors.EVENT_READ, err)
        if child.stdin:
            os.set_blocking(child.stdin.fileno(), False)
            selector.register(child.stdin, selectors.EVENT_WRITE)
        while selector.get_map() and not (exited and last - exited > _STEP):
            for key, _ in selector.select(_STEP):
                if child.stdin and key.fileobj is child.stdin:
                    unwritten = _write_some(key.fd, unwritten)
                    if not unwritten:
                        selector.unregister(child.stdin)
                        child.stdin.close()
                elif chunk := os.read(key.fd, 1 << 16):
                    key.data.add(chunk)  # `data` is the stream's `_Capture`
                else:
                    selector.unregister(key.fileobj)
            began, last = last, time.monotonic()
            if exited is None and child.poll() is not None:
                exited = last
            elif exited is None:
                yield min(last - began, 1.0)  # more than that means that the machine slept
    # The child may have closed its pipes, and still be running.
    while True:
        with suppress(subprocess.TimeoutExpired):
            child.wait(_STEP)
            return
        yield _STEP


def _write_some(descriptor: int, data: memoryview) -> memoryview:
    """Write as much as the pipe takes, and return the rest. Nothing is left if the reader has gone."""
    try:
        return data[os.write(descriptor, data) :]
    except BlockingIOError:
        return data
    except BrokenPipeError:
        return data[:0]
