"""Puts our templates in a project. A file that the user wrote or edited is never replaced."""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from supervisor.config import envfile, gitignore
from supervisor.errors import SupervisorError
from supervisor.files import TEMPLATES, template, write_atomically
from supervisor.runtimes import claude_settings

TASK_FILE = "tasks.conf"
_EVENT = "PermissionRequest"


@dataclass(frozen=True)
class Scaffolded:
    added: list[str]
    updated: list[str]
    edited: list[str]  # they are the user's, and were left alone
    ignored: list[str]  # added to .gitignore
    hashes: dict[str, str]  # of each file as we wrote it


def templates() -> dict[str, str]:
    """Each file's text by its path in a project. tasks.conf is last, so a first run cut short runs again."""
    prompts = sorted(str(path.relative_to(TEMPLATES)) for path in TEMPLATES.glob(".claude/*/*.md"))
    same_path = {name: template(name) for name in (claude_settings.PROJECT, *prompts, TASK_FILE)}
    return {".claude/CLAUDE.md": template("CLAUDE.md")} | same_path


def scaffold(root: Path, written: Mapping[str, str], *, update: bool = False) -> Scaffolded:
    """Add what is missing. With `update`, also refresh the files that still have their `written` hash."""
    wanted = templates()
    for folder in sorted({(root / name).parent for name in wanted}):
        if os.path.lexists(folder) and not folder.is_dir():
            raise SupervisorError(f"{folder} is not a folder.", "Move it away, and run this again.")
    ignored = gitignore.ignore(root, [envfile.NAME, TASK_FILE])
    added, updated, edited, hashes = [], [], [], dict(written)
    for name, text in wanted.items():
        path, ours = root / name, _hash(text.encode())
        found = _hash(path.read_bytes()) if path.is_file() else None
        if not os.path.lexists(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, text)
            added.append(name)
        elif found != ours:
            if found is None or found != written.get(name):
                edited.append(name)
                continue
            if not update:
                continue
            write_atomically(path, text)
            updated.append(name)
        hashes[name] = ours
    return Scaffolded(added, updated, edited, ignored, hashes)


def _hash(content: bytes) -> str:
    # git may check a file out with other line ends, which is not an edit.
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()


def dead_hooks(root: Path) -> int:
    """How many prompt hooks answer permission requests. Claude bills each, and ignores its answer."""
    groups = _groups(claude_settings.read(root / claude_settings.PROJECT))
    return sum(_is_dead(hook) for group in groups for hook in _hooks(group))


def replace_dead_hook(root: Path) -> None:
    """Put the gatekeeper's hook, once, in place of the dead ones. All other settings stay."""
    path = root / claude_settings.PROJECT
    settings = claude_settings.read(path)
    groups = _groups(settings)
    repaired = [group for group in groups if any(map(_is_dead, _hooks(group)))]
    if not repaired:
        return
    for group in repaired:
        group["hooks"] = [hook for hook in group["hooks"] if not _is_dead(hook)]
        if not group["hooks"]:
            groups.remove(group)
    (ours,) = _groups(json.loads(template(claude_settings.PROJECT)))
    if not any(hook.get("command") == ours["hooks"][0]["command"] for g in groups for hook in _hooks(g)):
        groups.append(ours)
    write_atomically(path, json.dumps(settings, indent=2, ensure_ascii=False) + "\n")


def _groups(settings: dict[str, Any]) -> list[Any]:
    return _list_at(settings.get("hooks"), _EVENT)


def _hooks(group: Any) -> list[dict[str, Any]]:
    return [hook for hook in _list_at(group, "hooks") if isinstance(hook, dict)]


def _list_at(value: Any, key: str) -> list[Any]:
    found = value.get(key) if isinstance(value, dict) else None
    return found if isinstance(found, list) else []


def _is_dead(hook: Any) -> bool:
    return isinstance(hook, dict) and hook.get("type") == "prompt"
