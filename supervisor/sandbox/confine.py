"""Has the system's sandbox confine a command that we run, and recognises when that has stopped one."""

from __future__ import annotations

import json
import re
import shutil
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Literal

from supervisor.runtimes.base import Confinement

_Access = Literal["write", "read", "none"]

_REFUSED_WRITE = re.compile(r"read-only file ?system|EROFS|Operation not permitted", re.IGNORECASE)
_REFUSED_READ = re.compile("Permission denied|EACCES|No such file|not permitted")


def prefix(limits: Confinement, env: Mapping[str, str]) -> list[str]:
    """Return the words that run the command after them within these limits. The network stays as it is."""
    access: dict[Path, _Access] = {
        **dict.fromkeys(limits.read_only, "read"),
        **dict.fromkeys(limits.writable, "write"),
        **dict.fromkeys(limits.hidden, "none"),
    }
    # In both sandboxes a later rule overrides an earlier one, so a folder comes before what is in it.
    rules = sorted(access.items())
    if sys.platform == "darwin":
        return ["/usr/bin/sandbox-exec", "-p", seatbelt_profile(rules)]
    return [shutil.which("bwrap", path=env.get("PATH")) or "bwrap", *_bubblewrap_options(rules), "--"]


def _bubblewrap_options(rules: list[tuple[Path, _Access]]) -> list[str]:
    # With process ids of its own, a command can neither signal other processes nor read their environment.
    options = [
        "--unshare-pid",
        "--cap-drop",
        "ALL",
        "--ro-bind",
        "/",
        "/",
        "--dev",
        "/dev",
        "--proc",
        "/proc",
    ]
    emptied: list[Path] = []
    for path, access in rules:
        if any(path.is_relative_to(folder) for folder in emptied):
            continue
        if access != "none":
            # Another task's worktree may be removed before this command starts.
            options += ["--bind-try" if access == "write" else "--ro-bind-try", str(path), str(path)]
        elif path.is_dir():
            options += ["--tmpfs", str(path), "--remount-ro", str(path)]
            emptied.append(path)
        else:
            options += ["--ro-bind", "/dev/null", str(path)]
    return options


def seatbelt_profile(rules: list[tuple[Path, _Access]]) -> str:
    """Return the profile for macOS's `sandbox-exec` that gives these paths this access."""
    verbs = {"write": "allow file-write*", "read": "deny file-write*", "none": "deny file-read* file-write*"}
    lines = ["(version 1)", "(allow default)", "(deny file-write*)", '(allow file-write* (subpath "/dev"))']
    for path, access in rules:
        lines.append(f"({verbs[access]} (subpath {json.dumps(str(path), ensure_ascii=False)}))")
    return "\n".join(lines)


def explanation(output: str, limits: Confinement) -> str | None:
    """Return what to tell about a failed command whose output shows that the sandbox stopped it, or None."""
    lines = output.splitlines()
    if any(line.startswith("bwrap: ") for line in lines):
        return "The sandbox could not start. `supervisor doctor` says what it needs."
    causes = []
    if _REFUSED_WRITE.search(output):
        causes.append(
            "The sandbox stopped a write outside the worktree. "
            "If this command must write there, add that folder to `sandbox_write`."
        )
    errors = [line for line in lines if _REFUSED_READ.search(line)]
    causes += [
        f"The sandbox hides {path}, as it may hold keys. If the task needs it, add it to `sandbox_write`."
        for path in limits.hidden
        if any(f"{path.parent.name}/{path.name}" in line for line in errors)
    ]
    return "\n".join(causes) or None
