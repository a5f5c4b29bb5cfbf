"""Writes our templates into a project, and takes them back as far as nobody has changed them.

A file that the user wrote or edited is never replaced. Claude loads AGENTS.md only while a project has no
CLAUDE.md, and ours counts as one. So the `.claude/CLAUDE.md` that we write imports the project's AGENTS.md.
"""

import hashlib
import json
import os
import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from supervisor.config import envfile
from supervisor.config.hook_settings import Hook, hooks_of, with_hooks
from supervisor.config.key_sources import TASK_FILE
from supervisor.errors import SupervisorError
from supervisor.files import TEMPLATES, decode, real_path, template, write_atomically
from supervisor.git import gitignore, sparse
from supervisor.learnings import memory_files
from supervisor.runtimes import claude_settings

_EVENT = "PermissionRequest"

OUR_FILE = ".claude/CLAUDE.md"


@dataclass(frozen=True)
class Scaffolded:
    """What `scaffold` did to each file, by its path in the project."""

    added: list[str]
    updated: list[str]
    edited: list[str]  # the user wrote or changed these, so they were left alone
    ignored: list[str]  # added to .gitignore
    hashes: dict[str, str]  # of each file as we wrote it
    had_claude_folder: bool  # the project had a `.claude/` before


def _templates() -> dict[str, str]:
    """Return the text of each template by its path in a project, in the order in which to write them.

    tasks.conf is last: its absence marks a first run, so one that is cut short runs again.
    """
    prompts = sorted(str(path.relative_to(TEMPLATES)) for path in TEMPLATES.glob(".claude/*/*.md"))
    same_path = {name: template(name) for name in (claude_settings.PROJECT, *prompts, TASK_FILE)}
    return {OUR_FILE: template("CLAUDE.md")} | same_path


def scaffold(root: Path, written: Mapping[str, str], *, update: bool = False) -> Scaffolded:
    """Write the templates that the project lacks, and add .env and tasks.conf to its .gitignore.

    `written` has the hash of each file as an earlier call wrote it. With `update`, a file that still has that
    hash is replaced by the current template.
    """
    wanted = _templates()
    wanted[OUR_FILE] = _with_agents_imports(root, wanted[OUR_FILE])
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
    found = []
    for name in (claude_settings.PROJECT, claude_settings.LOCAL):
        settings = claude_settings.read(root / name)
        if any(is_dead(event, hook) for event in (_EVENT, "Stop") for hook in hooks_of(settings, event)):
            found.append(name)
    return found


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


@dataclass(frozen=True)
class Removed:
    files: list[str]
    edited: list[str]  # these stay
    ignored: list[str]  # the lines that were taken out of .gitignore


def remove_scaffolded(root: Path, written: Mapping[str, str], ignored: Collection[str]) -> Removed:
    """Delete the files that still have the hash in `written`, and then our lines in .gitignore.

    A line stays for as long as its file exists, as that may hold a key.
    """
    files, edited = [], []
    for name, digest in written.items():
        path = root / name
        if path.is_file() and not path.is_symlink() and hash_of(path.read_bytes()) == digest:
            path.unlink()
            files.append(name)
            remove_empty_folders(root, name)
        elif os.path.lexists(path):
            edited.append(name)
    gone = [name for name in ignored if not os.path.lexists(root / name)]
    return Removed(files, edited, gitignore.unignore(root, gone))


def remove_empty_folders(root: Path, name: str) -> None:
    """Remove the folders above a file that was just deleted, as far as they are empty."""
    with suppress(OSError):
        for folder in Path(name).parents[:-1]:
            (root / folder).rmdir()


def _with_agents_imports(root: Path, template: str) -> str:
    """Return our memory file's template, with an import of each AGENTS.md that it would otherwise hide."""
    present = [name for name in memory_files.AGENTS_FILES if (root / name).is_file()]
    if (root / "CLAUDE.md").is_file():
        # The project's own CLAUDE.md decides what is loaded, but an update must not take an import away.
        ours = root / OUR_FILE
        imported = memory_files.imports(ours.read_text("utf-8", "replace")) if ours.is_file() else []
        present = [name for name in present if _import_path(root, name) in imported]
    return _with_imports(root, template, present)


def hidden_agents_files(root: Path) -> list[str]:
    """Return the AGENTS.md files that Claude ignores because `.claude/CLAUDE.md` exists."""
    if (root / "CLAUDE.md").is_file() or not (root / OUR_FILE).is_file():
        return []
    return memory_files.unloaded_agents_files(root)


def import_line(root: Path, name: str) -> str:
    """Return the line of `.claude/CLAUDE.md` that imports the file `name`."""
    return f"@{_import_path(root, name)}"


def import_hidden_agents_files(root: Path) -> list[str]:
    """Add an import of each hidden AGENTS.md to `.claude/CLAUDE.md`, and return their names."""
    names, path = hidden_agents_files(root), real_path(root / OUR_FILE)
    text = _with_imports(root, decode(path.read_bytes(), path), names)
    if not {_import_path(root, name) for name in names} <= set(memory_files.imports(text)):
        raise SupervisorError(f"{OUR_FILE} ends inside a code fence, which would hide the import.")
    write_atomically(path, text)
    return names


def _with_imports(root: Path, text: str, names: Sequence[str]) -> str:
    if not names:
        return text
    newline = "\r\n" if "\r\n" in text else "\n"
    gap = newline if text.endswith("\n") else newline * 2
    return text + gap + "".join(import_line(root, name) + newline for name in names)


def _import_path(root: Path, name: str) -> str:
    folder = os.path.dirname(os.path.realpath(root / OUR_FILE))
    return os.path.relpath(os.path.join(os.path.realpath(root), name), folder).replace(" ", "\\ ")
