"""Saves a worktree so that it can be made again, whatever `git gc` does meanwhile.

Files are copied byte for byte into a private folder, so no secret ever lies under a ref. One ref
holds what is in git already: the commits and the staged content.
"""

from __future__ import annotations

import json
import os
import re
import shutil
import stat
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from supervisor import process
from supervisor.files import erase, is_folder, write_atomically
from supervisor.git import contents, worktrees
from supervisor.git.command import NOBODY, git, run_git
from supervisor.git.contents import Contents
from supervisor.git.repository import Repository

_IGNORE_FILE = "supervisor.ignore"
# What is made anew for a worktree. The rest of its git directory is state: reflog, merge, rebase, bisect.
_REMADE = re.compile(r"HEAD|gitdir|locked|index|sharedindex\..*|.*\.lock|modules|reftable|supervisor\.config")


@dataclass(frozen=True)
class Checkout:
    """A registered worktree as it was found."""

    path: Path
    entry: Path  # its own git directory
    head: str
    branch: str | None
    staged: list[str]
    files: Contents | None  # None where its folder is gone or was never filled


@dataclass(frozen=True)
class Snapshot:
    head: str
    branch: str | None
    entry: str = ""  # the name of its git directory
    had_files: bool = False
    had_submodules: bool = False
    staged: list[str] = field(default_factory=list)
    differing: list[str] = field(default_factory=list)  # tracked paths that were not as in `head`
    submodules: list[str] = field(default_factory=list)  # those that were copied whole
    intended: list[str] = field(default_factory=list)
    skip_worktree: list[str] = field(default_factory=list)
    assume_unchanged: list[str] = field(default_factory=list)


def save(checkout: Checkout, folder: Path, also: Collection[str]) -> None:
    """Copy a worktree's state, its changed and untracked files, and the paths in `also`."""
    path, files = checkout.path, checkout.files or Contents()
    for source in checkout.entry.iterdir():
        if not _REMADE.fullmatch(source.name):
            _copy(source, folder / "git" / source.name)
    clones = list(contents.submodule_repositories(checkout.entry))
    # Clones that hold nothing of their own are large, and can be made again.
    keeps_clones = not set(files.changed).isdisjoint(files.submodules) or any(map(contents.unpushed, clones))
    if clones and keeps_clones:
        _copy(checkout.entry / "modules", folder / "modules")
    submodules = files.submodules if keeps_clones else []
    absent = [name for name in files.skip_worktree + files.assume_unchanged if not _holds(path, name)]
    differing = sorted({*files.changed, *files.hidden, *absent, *map(contents.name_in, checkout.staged)})
    for name in {*differing, *files.untracked, *submodules, *also}:
        if _holds(path, name):
            _copy(path / name, folder / "files" / name)
    snapshot = Snapshot(
        checkout.head, checkout.branch, checkout.entry.name, checkout.files is not None, bool(clones),
        checkout.staged, differing, submodules, files.intended, files.skip_worktree, files.assume_unchanged,
    )  # fmt: skip
    write_atomically(folder / "worktree.json", json.dumps(vars(snapshot), indent=2))


def load(folder: Path) -> Snapshot | None:
    path = folder / "worktree.json"
    return Snapshot(**json.loads(path.read_bytes())) if path.exists() else None


def pin(root: Path, ref: str, folder: Path, commits: Iterable[str], message: str) -> None:
    """Keep these commits from `git gc`, and every object that the saved state mentions."""
    texts = [path.read_bytes() for path in (folder / "git").rglob("*") if path.is_file()]
    names = {
        *commits,
        *map(bytes.decode, re.findall(rb"\b(?:[0-9a-f]{40}|[0-9a-f]{64})\b", b" ".join(texts))),
    }
    if snapshot := load(folder):
        names |= {snapshot.head, *(line.split()[1] for line in snapshot.staged)}
    found = git(root, "cat-file", "--batch-check=%(objectname) %(objecttype)", stdin="\n".join(names))
    kinds = dict(line.split() for line in found.splitlines())
    parents = [name for name, kind in kinds.items() if kind == "commit"]
    if not parents:
        return
    modes = {"blob": "100644", "tree": "040000"}
    tree = "".join(f"{modes[kind]} {kind} {name}\t{name}\n" for name, kind in kinds.items() if kind in modes)
    tips = git(root, "merge-base", "--independent", *parents).split()
    commit = git(
        root, "commit-tree", "--no-gpg-sign", "-m", message, *(word for tip in tips for word in ("-p", tip)),
        git(root, "mktree", stdin=tree), env=process.inheritable() | NOBODY,
    )  # fmt: skip
    git(root, "update-ref", ref, commit)


def unpack(repository: Repository, snapshot: Snapshot, folder: Path, path: Path) -> list[str]:
    """Fill a registered worktree as it was saved, and return any warnings. Safe to do again."""
    entry, warnings = worktrees.git_dir(path), []
    for source in (folder / "git").glob("*"):
        if source.name == _IGNORE_FILE:
            worktrees.ignore_privately(repository, path, source.read_text(errors="replace").splitlines())
        else:
            _copy(source, entry / source.name)
    if (folder / "modules").exists():
        _copy(folder / "modules", entry / "modules")
    worktrees.fill(path, process.inheritable())
    _feed(path, snapshot.staged, "update-index", "-z", "--index-info")
    for name in snapshot.differing:
        if _holds(path, name):
            erase(path / name)
    if not snapshot.had_files:
        run_git(path, "checkout-index", "--all", "--quiet")
    if snapshot.had_submodules and not snapshot.submodules:
        done = run_git(path, "submodule", "update", "--quiet", "--init", "--recursive")
        warnings += [] if done.ok else [f"its submodules could not be checked out: {done.err.strip()}"]
    for source in (folder / "files").glob("*"):
        _copy(source, path / source.name)
    for name in snapshot.submodules:
        _relink(path / name, snapshot.entry, entry.name)
    literal = [f":(literal){name}" for name in snapshot.intended]
    _feed(path, literal, "add", "--intent-to-add", "-f", "--pathspec-from-file=-", "--pathspec-file-nul")
    _feed(path, snapshot.skip_worktree, "update-index", "--skip-worktree", "-z", "--stdin")
    _feed(path, snapshot.assume_unchanged, "update-index", "--assume-unchanged", "-z", "--stdin")
    return warnings


def _feed(path: Path, lines: list[str], *args: str) -> None:
    if lines:
        git(path, *args, stdin="\0".join([*lines, ""]))


def _relink(submodule: Path, old: str, new: str) -> None:
    """A submodule names the worktree's git directory, whose old name another worktree may have taken."""
    for link in submodule.rglob(".git") if old != new else []:
        if link.is_file():
            link.write_text(link.read_text().replace(f"/worktrees/{old}/", f"/worktrees/{new}/"))


def _holds(path: Path, name: str) -> bool:
    """Whether the path exists in the worktree itself, and not merely behind a link."""
    here = path / name
    return os.path.lexists(here) and os.path.realpath(here.parent) == str((path.resolve() / name).parent)


def _copy(source: Path, target: Path) -> None:
    """Lay a file or a folder over the target. Links are never followed; sockets and pipes hold nothing."""
    mode = source.lstat().st_mode
    if not (stat.S_ISDIR(mode) and is_folder(target)):
        erase(target)
    target.parent.mkdir(parents=True, exist_ok=True)
    if stat.S_ISDIR(mode):
        target.mkdir(stat.S_IMODE(mode) | 0o700, exist_ok=True)
        for inner in source.iterdir():
            _copy(inner, target / inner.name)
    elif stat.S_ISREG(mode) or stat.S_ISLNK(mode):
        shutil.copy2(source, target, follow_symlinks=False)
