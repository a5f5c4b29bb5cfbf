"""Checks the PermissionRequest hooks in Claude Code's settings files.

Only the gatekeeper's hook should answer an agent's permission request, and it should run only once.
"""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from supervisor.api.doctor.findings import Finding, ok, problem, warning
from supervisor.api.runtime_checks import RULES_ARE_OFF
from supervisor.config import scaffold
from supervisor.config.hook_settings import hooks_of
from supervisor.files import template
from supervisor.runtimes import claude_settings
from supervisor.text import one_line


def permission_hooks(root: Path | None) -> list[Finding]:
    """Report the settings that switch ours off, and the hooks that waste money or compete with ours.

    `root` is the main checkout. With None, the settings files of a repository are left out.
    """
    found = [finding for path in claude_settings.files(root) for finding in _check_settings_file(path, root)]
    return [*_switched_off(root), *found] or [ok("Only the gatekeeper answers permission requests.")]


def _switched_off(root: Path | None) -> Iterator[Finding]:
    advice = "Have it removed, or give your tasks another `runtime`."
    if setting := claude_settings.hooks_are_off(root, os.environ):
        yield problem(f"{setting} switches off our hooks, so no Claude agent can start.", advice)
    if setting := claude_settings.rules_are_off():
        yield problem(f"{setting} {RULES_ARE_OFF}", advice)


def _check_settings_file(path: Path, root: Path | None) -> Iterator[Finding]:
    if not path.is_file():
        return
    try:
        hooks = _permission_hooks_in(json.loads(path.read_text(encoding="utf-8-sig")))
    except ValueError as error:
        yield warning(
            f"{path} is not valid JSON: {error}.", "Correct it. Until then its settings are unused."
        )
        return
    # Only the project's own files are ours to repair.
    is_projects = root and any(path == root / name for name in scaffold.dead_hooks(root))
    repair = partial(_repair_dead_hooks, root) if root and is_projects else None
    has_on_stop = any(scaffold.is_dead("Stop", hook) for hook in hooks_of(claude_settings.read(path), "Stop"))
    if any(hook.get("type") == "prompt" for hook in hooks):
        yield problem(
            f"{path} has a dead hook: a prompt hook for permissions is billed, but decides nothing.",
            'Remove the PermissionRequest hook with "type": "prompt". Agents get the gatekeeper anyway.'
            + (" Remove the Stop hook that runs `supervisor on-stop` too." if has_on_stop else ""),
            repair,
        )
    elif repair:
        yield problem(
            f"{path} has a dead hook: it runs `supervisor on-stop`, which fails.",
            "Remove that Stop hook.",
            repair,
        )
    (ours,) = _permission_hooks_in(json.loads(template(claude_settings.PROJECT)))
    # Claude Code runs identical commands only once, so exact copies of our hook do no harm.
    by_action = {str(hook.get("command") or hook.get("url") or ""): hook for hook in hooks}
    for action, hook in by_action.items():
        if "SUPERVISOR_GATE" in action or "supervisor.gatekeeper" in action:
            if action != ours["command"]:
                yield problem(
                    f"{path} has a doubled hook: `{one_line(action, 80)}` runs the gatekeeper a second time, "
                    "so requests are judged and billed twice.",
                    "Remove that PermissionRequest hook. Agents get the gatekeeper anyway.",
                )
        elif action and not hook.get("async"):
            yield _competing_hook_finding(path, action)


def _competing_hook_finding(path: Path, action: str) -> Finding:
    """Report someone else's hook that may answer permission requests too. `action` is its command or URL."""
    # A command that spells out a decision surely answers. A script or a server would have to be run to tell.
    surely_decides = "behavior" in action
    level = problem if surely_decides else warning
    does = "also decides" if surely_decides else "may also decide"
    return level(
        f"{path} has a doubled hook: `{one_line(action, 80)}` {does} the agents' permission requests.",
        "Remove it, or have it print nothing where SUPERVISOR_TASK is set. "
        'If it is a command that only notifies, give it "async": true.',
    )


def _permission_hooks_in(settings: Any) -> list[dict[str, Any]]:
    return hooks_of(settings, "PermissionRequest") if isinstance(settings, dict) else []


def _repair_dead_hooks(root: Path) -> str:
    names = scaffold.repair_hooks(root)
    return f"Took the dead hooks out of {' and '.join(names)}." if names else "Its dead hooks are gone too."
