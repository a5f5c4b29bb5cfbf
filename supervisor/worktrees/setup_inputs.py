"""Finds out which tracked files a `setup` depends on, so that it runs again only when one of them changes.

We set the access time of every tracked file and folder to 0 before it runs. The system then updates the
time of each one that it reads.
"""

from __future__ import annotations

import os
import re
import tempfile
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath

from supervisor import process

# These always count as inputs. Package managers look for them, and a missing file has no access time.
_MANIFESTS = (
    "*.lock *.lockb *-lock.* *-workspace.yaml package.json npm-shrinkwrap.json pyproject.toml uv.toml "
    "setup.py setup.cfg requirements*.txt Pipfile Cargo.toml go.mod go.sum go.work Gemfile composer.json "
    "pom.xml *.gradle *.gradle.kts *akefile .*rc .*rc.yml .*-version .tool-versions .gitmodules"
).split()
_LONGEST_SCRIPT = 100_000  # bytes


@dataclass(frozen=True)
class Inputs:
    """What one run of a `setup` has looked at."""

    files: list[str]  # the tracked files that it read
    folders: dict[str, bool]  # every tracked folder, and whether it listed that; the top is "."
    words: list[str]  # those of its command and its scripts, which may name a file that it only looks for

    def are_touched_by(self, changes: Mapping[str, str]) -> bool:
        """Whether these changes may alter what it does. Each path has git's letter: A, M, D or T."""
        files, words = set(self.files), set(self.words)
        if "git" in words:
            return bool(changes)  # git can give it any file's content without opening that file

        def matters(path: PurePosixPath, letter: str) -> bool:
            if str(path) in files or path.name in words or any(fnmatchcase(path.name, g) for g in _MANIFESTS):
                return True
            if letter == "M":
                return False
            # A test of whether a file exists leaves no trace, and its path may be put together from words.
            folder = next(parent for parent in path.parents if str(parent) in self.folders)
            return self.folders[str(folder)] or not words.isdisjoint([*path.parts, path.stem])

        return any(matters(PurePosixPath(name), letter) for name, letter in changes.items())

    def including(self, earlier: Inputs) -> Inputs:
        """Add the inputs of an earlier run, which this one may have skipped thanks to a build cache."""
        folders = {name: listed or earlier.folders.get(name, False) for name, listed in self.folders.items()}
        return Inputs(sorted({*self.files, *earlier.files}), folders, sorted({*self.words, *earlier.words}))


def folders_of(files: Iterable[str]) -> set[str]:
    """Return all the folders that lead to these files. The top is "."."""
    nearest = {os.path.dirname(name) for name in files}
    return {".", *(str(each) for name in nearest for each in (Path(name), *Path(name).parents))}


def can_be_traced(checkout: Path) -> bool:
    """Whether the checkout's file system records reads. Some never do, and some not for a copy."""
    with tempfile.TemporaryDirectory(prefix=".supervisor-", dir=checkout) as folder:
        file = Path(folder, "probe")
        file.write_text("probe")
        start_tracing(Path(folder), [file.name])
        process.run(["cp", file, f"{file}-copy"])
        os.listdir(folder)
        return _was_read(file) and _was_read(Path(folder))


def start_tracing(checkout: Path, tracked: Collection[str]) -> None:
    """Mark these files, and their folders, as not read."""
    for name in (*tracked, *folders_of(tracked)):
        with suppress(FileNotFoundError):  # a sparse checkout leaves it out
            path = checkout / name
            os.utime(path, ns=(0, path.lstat().st_mtime_ns), follow_symlinks=False)


def traced(checkout: Path, tracked: Collection[str], commands: Sequence[str]) -> Inputs:
    """Return what these commands have looked at since `start_tracing`."""
    folders = {name: _was_read(checkout / name) for name in folders_of(tracked)}
    files = sorted(name for name in tracked if _was_read(checkout / name) or _is_link(checkout / name))
    scripts = [(checkout / name).read_text(errors="replace") for name in files if _is_script(checkout / name)]
    words = {word for text in (*commands, *scripts) for word in re.findall(r"[\w.+@-]+", text)}
    return Inputs(files, folders, sorted(words))


def _was_read(path: Path) -> bool:
    return os.path.lexists(path) and path.lstat().st_atime_ns != 0


def _is_link(path: Path) -> bool:
    """Whether a tracked path is a symlink, a hard link or a submodule, which can be used without a read."""
    return path.is_symlink() or path.is_dir() or (path.exists() and path.stat().st_nlink > 1)


def _is_script(path: Path) -> bool:
    is_program = path.suffix == ".sh" or path.name == "Makefile" or os.access(path, os.X_OK)
    return is_program and path.is_file() and path.stat().st_size < _LONGEST_SCRIPT
