"""Carries the project's Claude settings to an agent that starts in a `folder`.

Claude finds CLAUDE.md in the folders above it, but reads `.claude/settings.json` only where it starts.
"""

from __future__ import annotations

import re
import shlex
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from supervisor.runtimes import fields
from supervisor.runtimes.claude_permissions import path_rule

# A rule about files, whose pattern is relative to the top. Without a slash it would match at any depth.
_RELATIVE_RULE = re.compile(r"(Read|Edit|Write)\((?!//|~)(?:\.?/|(?=.*/))(.*)\)")


def with_project_settings(ours: Mapping[str, Any], project: Mapping[str, Any], top: Path) -> dict[str, Any]:
    """Return our settings on top of the project's, whose hooks and rules still refer to the worktree's `top`.

    The project's `allow` rules are left out, as Claude takes those only from a folder that the user trusts.
    """
    permissions = {**ours["permissions"], "additionalDirectories": [str(top)]}
    for kind in ("ask", "deny"):
        theirs = [_anchored(str(rule), top) for rule in fields.items(project, "permissions", kind)]
        permissions[kind] = [*permissions.get(kind, []), *theirs]
    hooks, their_hooks = dict(ours["hooks"]), fields.mapping(project, "hooks")
    for event in their_hooks:
        # Our own hook is in the project's settings too, and must not answer twice.
        groups = [group for group in fields.items(their_hooks, event) if group not in hooks.get(event, [])]
        hooks[event] = [*hooks.get(event, []), *(_run_at(group, top) for group in groups)]
    env = {**fields.mapping(project, "env"), **ours.get("env", {})}
    return {**project, **ours, "permissions": permissions, "hooks": hooks, "env": env}


def without_memory_files(settings: Mapping[str, Any], paths: Sequence[Path]) -> dict[str, Any]:
    """Return settings under which Claude does not load these memory files."""
    globs = [re.sub(r"[\\*?\[\](){}!]", r"\\\g<0>", str(path)) for path in paths]
    return {**settings, "claudeMdExcludes": [*fields.items(settings, "claudeMdExcludes"), *globs]}


def _anchored(rule: str, top: Path) -> str:
    relative = _RELATIVE_RULE.fullmatch(rule)
    return path_rule(relative[1], top, relative[2]) if relative else rule


def _run_at(group: Any, top: Path) -> Any:
    """Return a group of hooks whose commands run as if Claude had started at the top."""
    if not isinstance(group, dict):
        return group
    start = f'export CLAUDE_PROJECT_DIR={shlex.quote(str(top))}; cd "$CLAUDE_PROJECT_DIR" || exit 2\n'

    def moved(hook: Any) -> Any:
        command = fields.value(hook, "command")
        # Ours stays as it is, because Claude runs identical commands once.
        if not isinstance(command, str) or "SUPERVISOR_GATE" in command:
            return hook
        return hook | {"command": start + command}

    return group | {"hooks": [moved(hook) for hook in fields.items(group, "hooks")]}
