"""A checkout that is used for one check after another, and keeps only what cannot change a verdict.

It keeps the untracked files that `setup` wrote, for as long as they and its inputs are unchanged, and the
folders that declare themselves a cache with a `CACHEDIR.TAG`. All other untracked files are deleted.
"""

from __future__ import annotations

import json
import os
import stat
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path

from supervisor.errors import SupervisorError
from supervisor.files import erase, write_atomically
from supervisor.git import index, trees
from supervisor.worktrees import setup_inputs
from supervisor.worktrees.setup_inputs import Inputs

# The stamps of a plain folder and of a cache folder. A file's stamp is its time, size and mode.
_FOLDER, _CACHE = "folder", "cache"


@dataclass(frozen=True)
class _Record:
    """The latest `setup` of a checkout."""

    key: str  # stands for all that it depends on outside the tracked files
    tree: str
    outputs: dict[str, str]  # each untracked path after it, with the file's time and size
    inputs: Inputs | None  # None if the file system cannot tell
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
        self._file.unlink(missing_ok=True)
        present = _untracked(path)
        caches = _caches(present) if earlier else set()
        _delete(path, present, keep=caches)
        tracked = index.tracked(path)
        is_traced = bool(commands) and setup_inputs.can_be_traced(path)
        if is_traced:
            setup_inputs.start_tracing(path, tracked)
        yield
        inputs = setup_inputs.traced(path, tracked, commands) if is_traced else None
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
            return _Record(**fields | {"inputs": fields["inputs"] and Inputs(**fields["inputs"])})
        except (FileNotFoundError, ValueError, TypeError, KeyError):  # another version may have written it
            return None

    def _write(self, record: _Record) -> None:
        write_atomically(self._file, json.dumps(vars(record), default=asdict))


def _untracked(checkout: Path) -> dict[str, str]:
    """Return each untracked path with its stamp, a folder before its content. Caches are not entered."""
    files = set(index.tracked(checkout))
    tracked = files | setup_inputs.folders_of(files)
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
    unwanted -= setup_inputs.folders_of(keep)
    for name in unwanted:
        if os.path.dirname(name) not in unwanted:
            erase(checkout / name)
