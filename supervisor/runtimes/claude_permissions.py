"""The permission rules in Claude's settings. They decide which tool calls reach the gatekeeper's hook.

An `ask` rule beats the user's `allow` rules and reaches the hook in every mode but `dontAsk`, where it
denies. A `deny` rule goes past the hook, so it leaves no event and gives the agent no reason.
"""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

_DELETIONS = ("rm:*", "rmdir:*", "unlink:*", "shred:*", "find * -delete*", "git clean:*")
_PUSHES = ("*git push*", "*git * push*", "*git send-pack*")
_OWNER_ONLY = tuple(f"*supervisor* {verb}*" for verb in ("approve", "reject", "merge", "clean"))
_SETTINGS = ("settings.json", "settings.local.json", "hooks/**")


def permission_settings(
    worktree: Path,
    main: Path,
    others: Sequence[Path],
    read_only: bool,
    mode: str,
    *,
    allowed: Collection[str] = (),
) -> dict[str, Any]:
    """Part of the `--settings` JSON. `allowed` is `permissions.allow` from the user's own settings."""
    foreign = [folder for folder in dict.fromkeys((main, *others)) if folder != worktree]
    mentions = [pattern for folder in foreign for pattern in _mentions(folder, worktree)]
    ask = [_rule("Bash", pattern) for pattern in (*_DELETIONS, *_PUSHES, *_OWNER_ONLY, *mentions)]
    edits = [_rule("Edit", pattern) for pattern in _off_limits(worktree, foreign)]
    permissions = {"ask": ask}
    if read_only and (allowed or mode != "plan"):
        # Plan mode stops the file tools itself, but lets through any command that the user's settings allow.
        ask += ["Bash"] if mode == "plan" else ["Bash", "Edit(//**)"]
    if mode == "bypassPermissions" or not {"Bash", "Bash(*)"}.isdisjoint(allowed):
        # Where every command is allowed, no `ask` rule sees `echo x > file`. Only a `deny` rule stops it.
        permissions["deny"] = edits
    else:
        ask += edits
    if mode == "dontAsk" and not read_only:
        permissions["allow"] = ["Bash(git add:*)", "Bash(git commit:*)"]
    # Otherwise a planner's commands go to auto mode's check instead of the hook.
    return {"permissions": permissions, "useAutoModeDuringPlan": False}


def _mentions(folder: Path, worktree: Path) -> list[str]:
    """Patterns for commands that name a folder, as `git -C` and `cd` do, but not `app-login` for `app`."""
    endings = ["", " *"] if worktree.is_relative_to(folder) else ["", " *", "/*"]
    paths = (re.sub(r"[\\*]", r"\\\g<0>", path) for path in (str(folder), os.path.relpath(folder, worktree)))
    return [f"*{path}{ending}" for path in paths for ending in endings]


def _off_limits(worktree: Path, foreign: Sequence[Path]) -> list[str]:
    # These patterns have no exceptions, so a checkout with the worktree inside it cannot be listed.
    checkouts = [f"{_glob(folder)}/**" for folder in foreign if not worktree.is_relative_to(folder)]
    return [*checkouts, *(f"{root}/.claude/{name}" for root in (_glob(worktree), "~") for name in _SETTINGS)]


def _glob(folder: Path) -> str:
    """A gitignore pattern for one absolute path. Claude matches neither `\\?` nor a space before a slash."""
    return "/" + re.sub(r"[*?]|\s(?=/|$)", "?", re.sub(r"[\\\[\]]", r"\\\g<0>", str(folder)))


def _rule(tool: str, pattern: str) -> str:
    return tool + "(" + re.sub(r"[\\()]", r"\\\g<0>", pattern) + ")"
