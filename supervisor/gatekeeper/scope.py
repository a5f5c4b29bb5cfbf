"""A permission request, the scope of the agent that makes it, and which checkout a path is in."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from supervisor.gatekeeper import shell

# The tools that write a file, each with the field of its input that names the file.
FILE_TOOLS = {
    "Write": "file_path",
    "Edit": "file_path",
    "MultiEdit": "file_path",
    "NotebookEdit": "notebook_path",
}
SHELL_TOOLS = {"Bash", "Monitor"}


@dataclass(frozen=True)
class PermissionRequest:
    """A tool call that an agent asks permission for, in terms of Claude Code's tools."""

    tool: str
    input: Mapping[str, Any]
    cwd: Path


@dataclass(frozen=True)
class Scope:
    """Where the asking agent may write, and where it may not."""

    worktree: Path  # the task's own
    others: tuple[Path, ...]  # the main checkout and every other worktree
    read_only: bool  # the agent is planning, or its role may not write
    confined: bool = False  # its commands run in the sandbox
    unconfined: tuple[str, ...] = ()  # the `excludedCommands` in the user's settings, which run outside it


def leaves_sandbox(request: PermissionRequest, scope: Scope) -> bool:
    """Return whether a confined agent's request may run outside the sandbox, which holds only commands."""
    if not scope.confined:
        return False
    if request.tool not in SHELL_TOOLS or request.input.get("dangerouslyDisableSandbox"):
        return True
    # Claude's matching is its own, so any command line that names such a program counts.
    programs = (re.split(r"[\s:*]", pattern.strip())[0] for pattern in scope.unconfined)
    return any(program in str(request.input.get("command")) for program in programs)


def casefolded(path: Path) -> Path:
    """Return the path in lower case, because on macOS another case names the same file.

    Use it only for deciding what to deny. Elsewhere, another case is another file, which must not be allowed.
    """
    return Path(str(path).casefold())


def checkout_of(path: Path, scope: Scope) -> Path | None:
    """Return the innermost checkout that contains the path, as worktrees may lie inside the main one."""
    containing = [scope.worktree] if path.is_relative_to(scope.worktree) else []
    containing += [root for root in scope.others if casefolded(path).is_relative_to(casefolded(root))]
    return max(containing, key=lambda root: len(root.parts), default=None)


def in_own_worktree(path: Path | None, scope: Scope) -> bool:
    return path is not None and checkout_of(path, scope) == scope.worktree


def arguments_stay_inside(args: Iterable[str], folder: Path | None, scope: Scope) -> bool:
    """Return whether a command that runs in `folder` would find each argument, as a path, in the worktree."""
    # An option or a setting can carry a path too: `--file=/etc/passwd`, `-f../x`, `PREFIX=/usr`.
    paths = (re.sub(r"^[\w-]+=|^-\w+", "", arg) for arg in args)
    return all(in_own_worktree(shell.locate(os.path.expanduser(path), folder), scope) for path in paths)
