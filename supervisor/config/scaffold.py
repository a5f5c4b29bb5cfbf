"""Writes our templates into a project. A file that the user wrote or edited is never replaced."""

from __future__ import annotations

import hashlib
import json
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from supervisor.config import agents_md, envfile
from supervisor.config.hook_settings import Hook, hooks_of, with_hooks
from supervisor.config.layers import TASK_FILE
from supervisor.errors import SupervisorError
from supervisor.files import TEMPLATES, template, write_atomically
from supervisor.git import gitignore, sparse
from supervisor.runtimes import claude_settings

_EVENT = "PermissionRequest"


class Scaffolded(NamedTuple):
    """What `scaffold` did to each file, by its path in the project."""

    added: list[str]
    updated: list[str]
    edited: list[str]  # the user wrote or changed these, so they were left alone
    ignored: list[str]  # added to .gitignore
    hashes: dict[str, str]  # of each file as we wrote it
    had_claude_folder: bool  # the project had a `.claude/` before


def templates() -> dict[str, str]:
    """Return the text of each template by its path in a project, in the order in which to write them.

    tasks.conf is last: its absence marks a first run, so one that is cut short runs again.
    """
    prompts = sorted(str(path.relative_to(TEMPLATES)) for path in TEMPLATES.glob(".claude/*/*.md"))
    same_path = {name: template(name) for name in (claude_settings.PROJECT, *prompts, TASK_FILE)}
    return {agents_md.OUR_FILE: template("CLAUDE.md")} | same_path


def scaffold(root: Path, written: Mapping[str, str], *, update: bool = False) -> Scaffolded:
    """Write the templates that the project lacks, and add .env and tasks.conf to its .gitignore.

    `written` has the hash of each file as an earlier call wrote it. With `update`, a file that still has that
    hash is replaced by the current template.
    """
    wanted = templates()
    wanted[agents_md.OUR_FILE] = agents_md.template_for(root, wanted[agents_md.OUR_FILE])
    for folder in sorted({(root / name).parent for name in wanted}):
        if os.path.lexists(folder) and not folder.is_dir():
            raise SupervisorError(f"{folder} is not a folder.", "Move it away, and run this again.")
    had_claude_folder = (root / ".claude").is_dir()
    ignored = gitignore.ignore(root, [envfile.NAME, TASK_FILE])
    added, updated, edited = [], [], []
    hashes = dict(written)
    for name, text in wanted.items():
        if sparse.is_left_out(root, name):
            continue
        path = root / name
        ours = hash_of(text.encode())
        found = hash_of(path.read_bytes()) if path.is_file() else None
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
    return Scaffolded(added, updated, edited, ignored, hashes, had_claude_folder)


def hash_of(content: bytes) -> str:
    # git may check a file out with other line ends, which is not an edit.
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()


def dead_hooks(root: Path) -> list[str]:
    """Return the names of the project's Claude settings files that have a dead hook.

    The bash tool left two kinds. Claude bills for a `prompt` hook for permission requests, but ignores its
    answer. And a Stop hook runs `supervisor on-stop`, which we do not have.
    """
    found = {
        name: claude_settings.read(root / name) for name in (claude_settings.PROJECT, claude_settings.LOCAL)
    }
    return [
        name
        for name, settings in found.items()
        if any(is_dead(event, hook) for event in (_EVENT, "Stop") for hook in hooks_of(settings, event))
    ]


def repair_hooks(root: Path) -> list[str]:
    """Take the dead hooks out, and return the files' names. The shared file gets the gatekeeper's hook."""
    names, shared = dead_hooks(root), claude_settings.PROJECT
    for name in names:
        added = json.loads(template(shared))["hooks"] if name == shared else {}
        if text := with_hooks((root / name).read_bytes(), name, added, remove=is_dead):
            write_atomically(root / name, text)
    return names


def is_dead(event: str, hook: Hook) -> bool:
    if event == "Stop":
        return bool(re.search(r"(?:^|[\s/])supervisor(?:\.sh)?[\"']? +on-stop\b", str(hook.get("command"))))
    return event == _EVENT and hook.get("type") == "prompt"
