"""Takes back what `init` has added to a project, as far as nobody has changed it."""

from __future__ import annotations

import os
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from supervisor.config import scaffold
from supervisor.git import gitignore


class Removed(NamedTuple):
    files: list[str]
    edited: list[str]  # these stay
    ignored: list[str]  # the lines that were taken out of .gitignore


def remove(root: Path, written: Mapping[str, str], ignored: Collection[str]) -> Removed:
    """Delete the files that still have the hash in `written`, and then our lines in .gitignore.

    A line stays for as long as its file exists, as that may hold a key.
    """
    files, edited = [], []
    for name, digest in written.items():
        path = root / name
        if path.is_file() and not path.is_symlink() and scaffold.hash_of(path.read_bytes()) == digest:
            path.unlink()
            files.append(name)
            remove_empty_folders(root, name)
        elif os.path.lexists(path):
            edited.append(name)
    return Removed(
        files, edited, gitignore.unignore(root, [n for n in ignored if not os.path.lexists(root / n)])
    )


def remove_empty_folders(root: Path, name: str) -> None:
    """Remove the folders above a file that was just deleted, as far as they are empty."""
    with suppress(OSError):
        for folder in Path(name).parents[:-1]:
            (root / folder).rmdir()
