"""Writes our templates into a project. A file that the user wrote or edited is never replaced."""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from supervisor.config import agents_md, envfile
from supervisor.config.hook_settings import Hook, hooks_of, with_hooks
from supervisor.errors import SupervisorError
from supervisor.files import TEMPLATES, template, write_atomically
from supervisor.git import gitignore, sparse
from supervisor.runtimes import claude_settings

TASK_FILE = "tasks.conf"
_EVENT = "PermissionRequest"


@dataclass(frozen=True)
class Scaffolded:
    """What `scaffold` did to each file, by its path in the project."""

    added: list[str]
    updated: list[str]
    edited: list[str]  # the user wrote or changed these, so they were left alone
    ignored: list[str]  # added to .gitignore
    hashes: dict[str, str]  # of each file as we wrote it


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
    ignored = gitignore.ignore(root, [envfile.NAME, TASK_FILE])
    added, updated, edited = [], [], []
    hashes = dict(written)
    for name, text in wanted.items():
        if sparse.is_left_out(root, name):
            continue
        path = root / name
        ours = _hash(text.encode())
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
    """Return the number of dead hooks in the project's Claude settings.

    A dead hook is a `prompt` hook for permission requests: Claude bills for it but ignores its answer.
    """
    settings = claude_settings.read(root / claude_settings.PROJECT)
    return sum(_is_dead(_EVENT, hook) for hook in hooks_of(settings, _EVENT))


def replace_dead_hook(root: Path) -> None:
    """Replace the project's dead hooks, if it has any, with one gatekeeper hook. All other settings stay."""
    if not dead_hooks(root):
        return
    name = claude_settings.PROJECT
    gatekeeper_hooks = json.loads(template(name))["hooks"]
    if text := with_hooks((root / name).read_bytes(), name, gatekeeper_hooks, remove=_is_dead):
        write_atomically(root / name, text)


def _is_dead(event: str, hook: Hook) -> bool:
    return event == _EVENT and hook.get("type") == "prompt"
