"""Reads what Claude Code keeps on disk: its settings, which can overrule the environment, and its state.

This module is Claude's `LocalState`.
"""

import json
import os
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from supervisor.runtimes import json_fields
from supervisor.runtimes.runtime import UserSettings

PROJECT = ".claude/settings.json"  # the settings that a project commits, relative to its root
LOCAL = ".claude/settings.local.json"  # one person's settings for a project
# The folder of the settings that an administrator imposes.
MANAGED = Path("/Library/Application Support/ClaudeCode" if sys.platform == "darwin" else "/etc/claude-code")
# Each of these variables starts Claude without any hooks.
_HOOKLESS_MODES = ("CLAUDE_CODE_SAFE_MODE", "CLAUDE_CODE_SIMPLE")


def read(path: Path) -> dict[str, Any]:
    """Return the JSON object in one of Claude's files.

    Like Claude, this treats a file that is missing, unreadable or malformed as empty.
    """
    try:
        settings = json.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError):
        return {}
    return settings if isinstance(settings, dict) else {}


def files(root: Path | None) -> list[Path]:
    """Return the paths of Claude's settings files, existing or not. Later ones override earlier ones.

    With `root`, a repository's main checkout, that project's files are included.
    """
    user = Path(os.environ.get("CLAUDE_CONFIG_DIR") or Path.home() / ".claude") / "settings.json"
    project = [root / PROJECT, root / LOCAL] if root else []
    return [user, *project, *_managed_files()]


def _managed_files() -> list[Path]:
    """Return the paths of the administrator's settings files. Later ones override earlier ones."""
    parts = sorted((MANAGED / "managed-settings.d").glob("[!.]*.json"))
    return [MANAGED / "managed-settings.json", *parts]


def _managed_switch(key: str) -> str | None:
    """Return `KEY in PATH` if the managed settings switch this key on, and otherwise None."""
    for path in reversed(_managed_files()):
        if key in (settings := read(path)):
            return f"{key} in {path}" if settings[key] is True else None
    return None


def hooks_are_off(root: Path | None, env: Mapping[str, str]) -> str | None:
    """Return the setting that keeps Claude from running our hooks, and where it is set, or None.

    `disableAllHooks` counts only in managed settings, as ours override it anywhere else.
    """
    found = variables(root, env)
    for name in _HOOKLESS_MODES:
        if name in found and is_on(found[name][0]):
            return f"{name} in {found[name][1]}"
    return _managed_switch("disableAllHooks") or _managed_switch("allowManagedHooksOnly")


def rules_are_off() -> str | None:
    """Return the setting that makes Claude ignore our permission rules, and where it is set, or None."""
    return _managed_switch("allowManagedPermissionRulesOnly")


def is_on(value: str) -> bool:
    """Return whether Claude reads this value of an environment variable as "yes"."""
    return value.strip().lower() in ("1", "true", "yes", "on")


def variables(root: Path | None, env: Mapping[str, str] = os.environ) -> dict[str, tuple[str, str]]:
    """Return the environment variables that an agent's Claude will see, each as (value, where it is set).

    The `env` blocks of the settings files override `env`. Empty variables are left out.
    """
    found = {name: (value, "the environment") for name, value in env.items()}
    found.pop("ANTHROPIC_API_KEY", None)  # no agent inherits it
    for path in files(root):
        found |= {
            name: (str(value), str(path)) for name, value in json_fields.mapping(read(path), "env").items()
        }
    return {name: setting for name, setting in found.items() if setting[0]}


def user_settings(root: Path) -> UserSettings:
    """Return what matters to us in all the settings files that apply in the repository at `root`."""
    layers = [read(path) for path in files(root)]

    def listed(*keys: str) -> tuple[str, ...]:
        return tuple(str(each) for layer in layers for each in json_fields.items(layer, *keys))

    return UserSettings(
        allowed=listed("permissions", "allow"),
        status_line=_status_line(layers),
        has_stop_hooks=any(json_fields.value(layer, "hooks", "Stop") for layer in layers),
        has_sandbox=any(json_fields.value(layer, "sandbox", "enabled") for layer in layers),
        unconfined=listed("sandbox", "excludedCommands"),
        writable=listed("sandbox", "filesystem", "allowWrite"),
        project=read(root / PROJECT),
    )


def trusted(root: Path, env: Mapping[str, str]) -> bool | None:
    """Return whether the user has told Claude to trust this repository, and with it all of its worktrees.

    The result is None if Claude has no state file to tell from.
    """
    state = read(Path(env.get("CLAUDE_CONFIG_DIR") or env.get("HOME", "/")) / ".claude.json")
    if not state:
        return None
    return bool(json_fields.value(state, "projects", str(_trust_key(root)), "hasTrustDialogAccepted"))


def _trust_key(root: Path) -> Path:
    """Return the path under which Claude records its trust in the repository's linked worktrees.

    That is the folder around the shared git directory if this is named `.git`, and otherwise that directory.
    """
    if not (root / ".git").is_file():
        return root
    own = root / (root / ".git").read_text().removeprefix("gitdir: ").removesuffix("\n")
    common = (own.parent.parent if (own / "commondir").exists() else own).resolve()
    return common.parent if common.name == ".git" else common


def _status_line(settings: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """Return the `statusLine` setting of the last layer that has one, or an empty dict."""
    found = (layer.get("statusLine") for layer in reversed(settings))
    return next((line for line in found if isinstance(line, dict)), {})


def is_busy(session: str | None, env: Mapping[str, str]) -> bool:
    """Return whether Claude is in mid-turn in the conversation `session`, going by its own status files."""
    return _status(session, env) == "busy"


def shows_dialog(session: str | None, env: Mapping[str, str]) -> bool:
    """Return whether Claude waits at a dialog in the conversation `session`, going by its status files."""
    return _status(session, env) == "waiting"


def _status(session: str | None, env: Mapping[str, str]) -> str:
    """Return the status of the newest process that has had this conversation, or "" if there is none."""
    states = [
        state for state in map(read, _status_folder(env).glob("*.json")) if state.get("sessionId") == session
    ]
    newest = max(states, key=lambda state: json_fields.number(state, "startedAt") or 0, default=None)
    return json_fields.text(newest, "status")


def dialog_is_closed(env: Mapping[str, str]) -> bool:
    """Return whether the Claude process that started a hook has stopped showing its permission dialog.

    `env` is the hook's environment, in which `CLAUDE_PID` names that process. A command that the user
    approves in the window fires no hook until it ends, but Claude's status file says `busy` at once.
    The result is False if that file cannot be read.
    """
    state = read(_status_folder(env) / f"{env.get('CLAUDE_PID')}.json")
    return state.get("status") in ("busy", "idle")


def _status_folder(env: Mapping[str, str]) -> Path:
    """Return the folder in which each Claude process keeps a status file, `PID.json`."""
    config = env.get("CLAUDE_CONFIG_DIR") or Path(env.get("HOME", "~"), ".claude").expanduser()
    return Path(config, "sessions")
