"""Reads Claude Code's own settings, which can overrule the environment."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

PROJECT = ".claude/settings.json"
_MANAGED = "/Library/Application Support/ClaudeCode" if sys.platform == "darwin" else "/etc/claude-code"


def read(path: Path) -> dict[str, Any]:
    """One file's settings. Like Claude, we take none from a file that cannot be read."""
    try:
        settings = json.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError):
        return {}
    return settings if isinstance(settings, dict) else {}


def files(root: Path | None) -> list[Path]:
    """The settings files, weakest first. Without a root, those of no project."""
    user = Path(os.environ.get("CLAUDE_CONFIG_DIR") or Path.home() / ".claude") / "settings.json"
    project = [root / PROJECT, root / ".claude/settings.local.json"] if root else []
    return [user, *project, Path(_MANAGED, "managed-settings.json")]


def variables(root: Path | None) -> dict[str, tuple[str, str]]:
    """The variables that an agent's Claude will see, each with its value and where it is set."""
    found = {name: (value, "the environment") for name, value in os.environ.items()}
    found.pop("ANTHROPIC_API_KEY", None)  # no agent inherits it
    for path in files(root):
        block = read(path).get("env")
        if isinstance(block, dict):
            found |= {name: (str(value), str(path)) for name, value in block.items()}
    return {name: setting for name, setting in found.items() if setting[0]}


def layers(root: Path) -> list[dict[str, Any]]:
    """The settings themselves, weakest first."""
    return [read(path) for path in files(root)]


def allowed(settings: Sequence[Mapping[str, Any]]) -> list[str]:
    """The permission rules by which the user lets tool calls through unasked."""
    blocks = [layer.get("permissions") for layer in settings]
    return [str(rule) for block in blocks if isinstance(block, dict) for rule in block.get("allow") or []]


def trusted(root: Path, env: Mapping[str, str]) -> bool | None:
    """Whether Claude trusts this repository, and so all its worktrees. None if it keeps no record."""
    state = read(Path(env.get("CLAUDE_CONFIG_DIR") or env.get("HOME", "/")) / ".claude.json")
    projects = state.get("projects")
    project = projects.get(str(root)) if isinstance(projects, dict) else None
    return isinstance(project, dict) and bool(project.get("hasTrustDialogAccepted")) if state else None


def status_line(settings: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    found = (layer.get("statusLine") for layer in reversed(settings))
    return next((line for line in found if isinstance(line, dict)), {})


def has_hook(settings: Sequence[Mapping[str, Any]], event: str) -> bool:
    return any(isinstance(hooks := layer.get("hooks"), dict) and hooks.get(event) for layer in settings)


def is_busy(session: str | None, env: Mapping[str, str]) -> bool:
    """Whether, by its own status file, the newest Claude of a conversation is still in a turn."""
    folder = Path(env.get("CLAUDE_CONFIG_DIR") or Path(env.get("HOME", "/"), ".claude")) / "sessions"
    states = [state for state in map(read, folder.glob("*.json")) if state.get("sessionId") == session]
    return bool(states) and max(states, key=lambda state: state.get("startedAt", 0)).get("status") == "busy"
