"""Chooses the ignored files that are small enough to keep when their worktree goes."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from supervisor.git.contents import has_own_work

MEGABYTE = 1_000_000
EACH, IN_ALL = 10 * MEGABYTE, 100 * MEGABYTE


def choose(path: Path, ignored: Mapping[str, Sequence[str]]) -> tuple[list[str], dict[str, int]]:
    """The paths to keep, and the size of each that is too large.

    A folder's small files stay or go together, as half of `node_modules` is worse than none.
    """
    kept: list[str] = []
    too_large: dict[str, int] = {}
    groups = []
    for outermost, names in ignored.items():
        sizes = dict(found for name in names for found in _measure(path, name.removesuffix("/")))
        groups.append((sum(size for size in sizes.values() if size <= EACH), outermost, sizes))
    room = IN_ALL
    for small, outermost, sizes in sorted(groups):
        if small <= min(EACH, room):
            room -= small
            kept += [name for name, size in sizes.items() if size <= EACH]
            too_large |= {name: size for name, size in sizes.items() if size > EACH}
        else:
            kept += [name for name in sizes if name.endswith("/")]
            too_large[outermost] = sum(sizes.values())
    return kept, too_large


def _measure(path: Path, name: str) -> Iterator[tuple[str, int]]:
    """Each file with its size. A repository with work of its own is one `name/`, and always fits."""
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
            yield from _measure(path, f"{name}/{each}")
