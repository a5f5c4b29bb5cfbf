"""A checkout that is used for one check after another, and keeps only what cannot change a verdict.

It keeps the untracked files that `setup` wrote, for as long as they and its inputs are unchanged, and the
folders that declare themselves a cache with a `CACHEDIR.TAG`. All other untracked files are deleted.

The inputs of `setup` are the tracked files that it read. To find them, we set the access time of every
tracked file and folder to 0 before it runs. The system then updates the time of each one that is read.
"""

from __future__ import annotations

import json
import os
import re
import stat
import tempfile
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath

from supervisor import process
from supervisor.errors import SupervisorError
from supervisor.files import erase, write_atomically
from supervisor.git import index, trees

# The stamps of a plain folder and of a cache folder. A file's stamp is its time, size and mode.
_FOLDER, _CACHE = "folder", "cache"

# These always count as inputs. Package managers look for them, and a missing file has no access time.
_MANIFESTS = (
    "*.lock *.lockb *-lock.* *-workspace.yaml package.json npm-shrinkwrap.json pyproject.toml uv.toml "
    "setup.py setup.cfg requirements*.txt Pipfile Cargo.toml go.mod go.sum go.work Gemfile composer.json "
    "pom.xml *.gradle *.gradle.kts *akefile .*rc .*rc.yml .*-version .tool-versions .gitmodules"
).split()
_LONGEST_SCRIPT = 100_000  # bytes


@dataclass(frozen=True)
class _Record:
    """The latest `setup` of a checkout."""

    key: str  # stands for all that it depends on outside the tracked files
    tree: str
    outputs: dict[str, str]  # each untracked path after it, with the file's time and size
    inputs: _Inputs | None  # None if the file system cannot tell
    is_reusable: bool


class WarmCheckout:
    """The checkout at `path`, whose latest `setup` is described in the file `record`."""

    def __init__(self, path: Path, record: Path) -> None:
        self._path, self._file = path, record

    def tidy(self) -> bool:
        """Delete what checks and hooks have left, and tell whether the files of `setup` are unchanged."""
        record = self._read()
        outputs = record.outputs if record else {}
        present = _untracked(self._path)
        _delete(self._path, present, keep={*outputs, *_caches(present)})
        return all(present.get(name) == stamp for name, stamp in outputs.items())

    def reuse(self, key: str, tree: str) -> bool:
        """Tidy the checkout, whose tracked files are those of `tree`, and tell whether its `setup` holds."""
        record = self._read()
        if not (record and record.is_reusable and record.key == key):
            return False
        try:
            changes = trees.changes(self._path, record.tree, tree)
        except SupervisorError:  # `git gc` has deleted the earlier tree
            return False
        if changes and (record.inputs is None or record.inputs.are_touched_by(changes)):
            return False
        return self.tidy()

    @contextmanager
    def setting_up(self, key: str, tree: str, commands: Sequence[str]) -> Iterator[None]:
        """Delete the files of the last `setup`, and record the block, which runs `commands`, as the next."""
        path, earlier = self._path, self._read()
        earlier = earlier if earlier and earlier.key == key else None
        self.forget()
        present = _untracked(path)
        caches = _caches(present) if earlier else set()
        _delete(path, present, keep=caches)
        tracked = index.tracked(path)
        is_traced = bool(commands) and can_be_traced(path)
        if is_traced:
            _start_tracing(path, tracked)
        yield
        inputs = _traced_inputs(path, tracked, commands) if is_traced else None
        if inputs and caches and earlier and earlier.inputs:
            inputs = inputs.including(earlier.inputs)
        # A `setup` that edits tracked files must run each time, as the next checkout overwrites its edits.
        is_reusable = not index.refresh_and_compare(path)
        self._write(_Record(key, tree, _untracked(path), inputs, is_reusable))

    def require_new_setup(self) -> None:
        """Make `reuse` return False. Call it if `setup` has started a process, such as a database."""
        if record := self._read():
            self._write(_Record(record.key, record.tree, {}, record.inputs, is_reusable=False))

    def forget(self) -> None:
        """Have the next `setting_up` delete every untracked file, caches too."""
        self._file.unlink(missing_ok=True)

    def _read(self) -> _Record | None:
        try:
            fields = json.loads(self._file.read_bytes())
            return _Record(**fields | {"inputs": fields["inputs"] and _Inputs(**fields["inputs"])})
        except (FileNotFoundError, ValueError, TypeError, KeyError):  # another version may have written it
            return None

    def _write(self, record: _Record) -> None:
        write_atomically(self._file, json.dumps(vars(record), default=asdict))


def _untracked(checkout: Path) -> dict[str, str]:
    """Return each untracked path with its stamp, a folder before its content. Caches are not entered."""
    files = set(index.tracked(checkout))
    tracked = files | _folders_of(files)
    found: dict[str, str] = {}
    folders = [""]
    for folder in folders:  # the list grows
        for entry in list(os.scandir(checkout / folder)):
            name, status = folder + entry.name, entry.stat(follow_symlinks=False)
            is_folder = stat.S_ISDIR(status.st_mode)
            if name == ".git" or (name in tracked and not is_folder):
                continue
            if name not in tracked:
                kind = _CACHE if is_folder and _is_cache(entry.path) else _FOLDER
                found[name] = kind if is_folder else f"{status.st_mtime_ns} {status.st_size} {status.st_mode}"
            if is_folder and found.get(name) != _CACHE:
                folders.append(f"{name}/")
    return found


def _is_cache(folder: str) -> bool:
    # A virtual environment has the tag too, but a package that is left in it could make a check pass.
    return os.path.isfile(f"{folder}/CACHEDIR.TAG") and not os.path.exists(f"{folder}/pyvenv.cfg")


def _caches(untracked: dict[str, str]) -> set[str]:
    return {name for name, stamp in untracked.items() if stamp == _CACHE}


def _delete(checkout: Path, untracked: Collection[str], *, keep: set[str]) -> None:
    """Delete the untracked paths, but for those to `keep` and the folders that lead to them."""
    if not (unwanted := set(untracked) - keep):
        return
    unwanted -= _folders_of(keep)
    for name in unwanted:
        if os.path.dirname(name) not in unwanted:
            erase(checkout / name)


@dataclass(frozen=True)
class _Inputs:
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

    def including(self, earlier: _Inputs) -> _Inputs:
        """Add the inputs of an earlier run, which this one may have skipped thanks to a build cache."""
        folders = {name: listed or earlier.folders.get(name, False) for name, listed in self.folders.items()}
        return _Inputs(sorted({*self.files, *earlier.files}), folders, sorted({*self.words, *earlier.words}))


def _folders_of(files: Iterable[str]) -> set[str]:
    """Return all the folders that lead to these files. The top is "."."""
    nearest = {os.path.dirname(name) for name in files}
    return {".", *(str(each) for name in nearest for each in (Path(name), *Path(name).parents))}


def can_be_traced(checkout: Path) -> bool:
    """Whether the checkout's file system records reads. Some never do, and some not for a copy."""
    with tempfile.TemporaryDirectory(prefix=".supervisor-", dir=checkout) as folder:
        file = Path(folder, "probe")
        file.write_text("probe")
        _start_tracing(Path(folder), [file.name])
        process.run(["cp", file, f"{file}-copy"])
        os.listdir(folder)
        return _was_read(file) and _was_read(Path(folder))


def _start_tracing(checkout: Path, tracked: Collection[str]) -> None:
    """Mark these files, and their folders, as not read."""
    for name in (*tracked, *_folders_of(tracked)):
        with suppress(FileNotFoundError):  # a sparse checkout leaves it out
            path = checkout / name
            os.utime(path, ns=(0, path.lstat().st_mtime_ns), follow_symlinks=False)


def _traced_inputs(checkout: Path, tracked: Collection[str], commands: Sequence[str]) -> _Inputs:
    """Return what these commands have looked at since `_start_tracing`."""
    folders = {name: _was_read(checkout / name) for name in _folders_of(tracked)}
    files = sorted(name for name in tracked if _was_read(checkout / name) or _is_link(checkout / name))
    scripts = [(checkout / name).read_text(errors="replace") for name in files if _is_script(checkout / name)]
    words = {word for text in (*commands, *scripts) for word in re.findall(r"[\w.+@-]+", text)}
    return _Inputs(files, folders, sorted(words))


def _was_read(path: Path) -> bool:
    return os.path.lexists(path) and path.lstat().st_atime_ns != 0


def _is_link(path: Path) -> bool:
    """Whether a tracked path is a symlink, a hard link or a submodule, which can be used without a read."""
    return path.is_symlink() or path.is_dir() or (path.exists() and path.stat().st_nlink > 1)


def _is_script(path: Path) -> bool:
    is_program = path.suffix == ".sh" or path.name == "Makefile" or os.access(path, os.X_OK)
    return is_program and path.is_file() and path.stat().st_size < _LONGEST_SCRIPT
