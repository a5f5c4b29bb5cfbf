"""Runs short-lived programs, and decides which environment variables a child process may inherit.

This is the one gateway for such programs, so that all of them get the same environment and errors.
"""

from __future__ import annotations

import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from supervisor.errors import SupervisorError

# These would aim git at another repository, whatever `-C` says.
_GIT_VARIABLES = (
    "GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE GIT_COMMON_DIR GIT_OBJECT_DIRECTORY GIT_NAMESPACE GIT_PREFIX "
    "GIT_ALTERNATE_OBJECT_DIRECTORIES GIT_GRAFT_FILE GIT_SHALLOW_FILE GIT_IMPLICIT_WORK_TREE"
)
# These describe the agent that ran our command. An agent that we start must not take them for its own.
_AGENT_VARIABLES = (
    "CLAUDECODE CLAUDE_PID CLAUDE_PROJECT_DIR CLAUDE_ENV_FILE CLAUDE_CODE_ENTRYPOINT CLAUDE_CODE_SSE_PORT "
    "CLAUDE_CODE_SESSION_ID CLAUDE_CODE_CHILD_SESSION CLAUDE_CODE_EXECPATH AI_AGENT CLAUDE_EFFORT "
    "CLAUDE_CODE_MESSAGING_SOCKET CLAUDE_CODE_MESSAGING_TOKEN CLAUDE_CODE_CHILD_NOTES_DIR "
    "CLAUDE_CODE_SESSION_ATTENDED CLAUDE_CODE_STARTER_READS_FOLDER_SETTINGS "
    "SUPERVISOR_TASK SUPERVISOR_RUN SUPERVISOR_GATE SUPERVISOR_PORT SUPERVISOR_MAIN SUPERVISOR_WORKTREE"
)
_NOT_INHERITED = frozenset(f"{_GIT_VARIABLES} {_AGENT_VARIABLES} ANTHROPIC_API_KEY".split())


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
    return {name: value for name, value in environment.items() if name not in _NOT_INHERITED}


def python_module(module: str) -> list[str]:
    """Return the command line that runs one of our modules with this Python.

    `-P` keeps the current folder off the import path, as the user's project may have a `supervisor/` too.
    """
    return [sys.executable, "-P", "-X", "utf8", "-m", module]


def run(
    argv: Sequence[str | Path],
    *,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    stdin: str = "",
    timeout: float | None = None,
) -> Finished:
    """Run a program to its end, and return its exit code and output.

    Raises if the program cannot be started or times out, but not if it exits with an error.
    Input and output are passed byte for byte, line ends included. `env` defaults to `inheritable()`.
    """
    try:
        done = subprocess.run(
            argv,
            cwd=cwd,
            env=inheritable() if env is None else env,
            stdin=None if stdin else subprocess.DEVNULL,
            input=os.fsencode(stdin) or None,
            capture_output=True,
            timeout=timeout,
        )
    except subprocess.TimeoutExpired:
        raise SupervisorError(f"{argv[0]} did not answer within {timeout:g} seconds.") from None
    except OSError as error:
        raise SupervisorError(f"Cannot run {argv[0]}: {error}", "Check that it is installed.") from None
    return Finished(done.returncode, os.fsdecode(done.stdout), os.fsdecode(done.stderr))
