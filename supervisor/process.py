"""The one gateway for the short-lived programs that we run, and for what they may inherit."""

from __future__ import annotations

import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from supervisor.errors import SupervisorError

# These would aim git at another repository, whatever `-C` says.
_GIT = (
    "GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE GIT_COMMON_DIR GIT_OBJECT_DIRECTORY GIT_NAMESPACE GIT_PREFIX "
    "GIT_ALTERNATE_OBJECT_DIRECTORIES GIT_GRAFT_FILE GIT_SHALLOW_FILE GIT_IMPLICIT_WORK_TREE"
)
# These describe the agent that ran our command, and must not describe the next one.
_AGENT = (
    "CLAUDECODE CLAUDE_PID CLAUDE_PROJECT_DIR CLAUDE_ENV_FILE CLAUDE_CODE_ENTRYPOINT CLAUDE_CODE_SSE_PORT "
    "CLAUDE_CODE_SESSION_ID CLAUDE_CODE_CHILD_SESSION CLAUDE_CODE_EXECPATH AI_AGENT CLAUDE_EFFORT "
    "CLAUDE_CODE_MESSAGING_SOCKET CLAUDE_CODE_MESSAGING_TOKEN CLAUDE_CODE_CHILD_NOTES_DIR "
    "CLAUDE_CODE_SESSION_ATTENDED CLAUDE_CODE_STARTER_READS_FOLDER_SETTINGS "
    "SUPERVISOR_TASK SUPERVISOR_RUN SUPERVISOR_GATE SUPERVISOR_PORT"
)
_NOT_INHERITED = frozenset(f"{_GIT} {_AGENT} ANTHROPIC_API_KEY".split())


@dataclass(frozen=True)
class Finished:
    code: int
    out: str
    err: str

    @property
    def ok(self) -> bool:
        return self.code == 0


def inheritable(environment: Mapping[str, str] = os.environ) -> dict[str, str]:
    """The environment without the API key, and without what ties it to one repository or agent."""
    return {name: value for name, value in environment.items() if name not in _NOT_INHERITED}


def python_module(module: str) -> list[str]:
    """The command for one of our own modules. `-P` keeps a project's `supervisor/` folder off the path."""
    return [sys.executable, "-P", "-X", "utf8", "-m", module]


def run(
    argv: Sequence[str | Path],
    *,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    stdin: str = "",
    timeout: float | None = None,
) -> Finished:
    """Run a program to its end. Its text makes the round trip byte for byte, line ends included."""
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
