"""Keeps a project's AGENTS.md in force, by importing it from the `.claude/CLAUDE.md` that we write.

Claude loads AGENTS.md only while a project has no CLAUDE.md, and ours counts as one.
"""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

from supervisor.errors import SupervisorError
from supervisor.files import decode, real_path, write_atomically
from supervisor.learnings import discovery

OUR_FILE = ".claude/CLAUDE.md"


def template_for(root: Path, template: str) -> str:
    """Return our memory file's template, with an import of each AGENTS.md that it would otherwise hide."""
    present = [name for name in discovery.AGENTS_FILES if (root / name).is_file()]
    if (root / "CLAUDE.md").is_file():
        # The project's own CLAUDE.md decides what is loaded, but an update must not take an import away.
        ours = root / OUR_FILE
        imported = discovery.imports(ours.read_text("utf-8", "replace")) if ours.is_file() else []
        present = [name for name in present if _import_path(root, name) in imported]
    return _with_imports(root, template, present)


def hidden(root: Path) -> list[str]:
    """Return the AGENTS.md files that Claude ignores because `.claude/CLAUDE.md` exists."""
    if (root / "CLAUDE.md").is_file() or not (root / OUR_FILE).is_file():
        return []
    return discovery.unloaded_agents_files(root)


def import_line(root: Path, name: str) -> str:
    """Return the line of `.claude/CLAUDE.md` that imports the file `name`."""
    return f"@{_import_path(root, name)}"


def import_hidden(root: Path) -> list[str]:
    """Add an import of each hidden AGENTS.md to `.claude/CLAUDE.md`, and return their names."""
    names, path = hidden(root), real_path(root / OUR_FILE)
    text = _with_imports(root, decode(path.read_bytes(), path), names)
    if not {_import_path(root, name) for name in names} <= set(discovery.imports(text)):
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
