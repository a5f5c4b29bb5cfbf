"""Chooses which git-ignored files are small enough to archive when their worktree is removed."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from supervisor.git.nested import has_own_work

MEGABYTE = 1_000_000
EACH = 10 * MEGABYTE  # the most that is kept of one ignored file or folder
IN_ALL = 100 * MEGABYTE  # the most that is kept of one worktree's ignored files together


def choose(path: Path, ignored: Mapping[str, Sequence[str]]) -> tuple[list[str], dict[str, int]]:
    """Return the ignored paths to keep, and the size in bytes of each path that is too large to keep.

    `path` is the worktree, and `ignored` is its `Contents.ignored`. The smallest folders are taken first. A
    folder's small files are kept or dropped together, because half of `node_modules` is worse than none.
    """
    kept: list[str] = []
    too_large: dict[str, int] = {}
    groups = []
    for outermost, names in ignored.items():
        sizes = dict(found for name in names for found in _file_sizes(path, name.removesuffix("/")))
        small_total = sum(size for size in sizes.values() if size <= EACH)
        groups.append((small_total, outermost, sizes))
    room = IN_ALL
    for small_total, outermost, sizes in sorted(groups):
        if small_total <= min(EACH, room):
            room -= small_total
            kept += [name for name, size in sizes.items() if size <= EACH]
            too_large |= {name: size for name, size in sizes.items() if size > EACH}
        else:
            # A nested repository with work of its own is kept whatever its size.
            kept += [name for name in sizes if name.endswith("/")]
            too_large[outermost] = sum(sizes.values())
    return kept, too_large


def _file_sizes(path: Path, name: str) -> Iterator[tuple[str, int]]:
    """Yield each file and empty folder at or under `name` in the worktree `path`, with its size.

    A nested repository with work of its own is yielded as one `name/` of size 0, so that it always fits.
    """
    here = path / name
    if here.is_symlink() or not here.is_dir():
        yield name, here.lstat().st_size
    elif os.path.lexists(here / ".git") and has_own_work(here):
        yield f"{name}/", 0
    else:
        inner = os.listdir(here)
        if not inner:
            yield name, 0
        for each in inner:
            yield from _file_sizes(path, f"{name}/{each}")
