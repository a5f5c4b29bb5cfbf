"""Checks the PermissionRequest hooks in Claude's settings. Ours alone should answer, and once."""

from __future__ import annotations

import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from supervisor.api.doctor.findings import Finding, ok, problem, warning
from supervisor.config import scaffold
from supervisor.files import template
from supervisor.runtimes import claude_settings
from supervisor.text import one_line


def permission_hooks(root: Path | None) -> list[Finding]:
    found = [finding for path in claude_settings.files(root) for finding in _in_file(path, root)]
    return found or [ok("Only the gatekeeper answers permission requests.")]


def _in_file(path: Path, root: Path | None) -> Iterator[Finding]:
    if not path.is_file():
        return
    try:
        hooks = list(_hooks(json.loads(path.read_text(encoding="utf-8-sig"))))
    except ValueError as error:
        yield warning(
            f"{path} is not valid JSON: {error}.", "Correct it. Until then its settings are unused."
        )
        return
    if any(hook.get("type") == "prompt" for hook in hooks):
        yield problem(
            f"{path} has a dead hook: a prompt hook for permissions is billed, but decides nothing.",
            'Remove the PermissionRequest hook with "type": "prompt". Agents get the gatekeeper anyway.',
            partial(_replace_dead, root) if root and path == root / claude_settings.PROJECT else None,
        )
    (ours,) = _hooks(json.loads(template(claude_settings.PROJECT)))
    # Claude runs identical commands once, so copies of ours do no harm.
    others = {str(hook.get("command") or hook.get("url") or ""): hook for hook in hooks}
    for action, hook in others.items():
        if "SUPERVISOR_GATE" in action or "supervisor.gatekeeper" in action:
            if action != ours["command"]:
                yield problem(
                    f"{path} has a doubled hook: `{one_line(action, 80)}` runs the gatekeeper a second time, "
                    "so requests are judged and billed twice.",
                    "Remove that PermissionRequest hook. Agents get the gatekeeper anyway.",
                )
        elif action and not hook.get("async"):
            yield _rival(path, action)


def _rival(path: Path, action: str) -> Finding:
    # What a script or a server answers cannot be known without running it.
    level, does = (problem, "also decides") if "behavior" in action else (warning, "may also decide")
    return level(
        f"{path} has a doubled hook: `{one_line(action, 80)}` {does} the agents' permission requests.",
        "Remove it, or have it print nothing where SUPERVISOR_TASK is set. "
        'If it is a command that only notifies, give it "async": true.',
    )


def _hooks(settings: Any) -> Iterator[dict[str, Any]]:
    match settings:
        case {"hooks": {"PermissionRequest": [*groups]}}:
            for group in groups:
                match group:
                    case {"hooks": [*hooks]}:
                        yield from (hook for hook in hooks if isinstance(hook, dict))


def _replace_dead(root: Path) -> str:
    scaffold.replace_dead_hook(root)
    return f"Replaced the prompt hook in {claude_settings.PROJECT} with the gatekeeper's."
