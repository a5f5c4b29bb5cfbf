"""Saves a worktree so that it can be restored after its removal, whatever `git gc` does meanwhile.

Files are copied byte for byte into a private folder and never committed, so no secret becomes reachable from
a ref. One ref protects what is in git already: the commits and the staged content.
"""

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
from supervisor.git import objects, refs, worktree_contents, worktrees
from supervisor.git.invoke import feed_git, git, run_git
from supervisor.git.repository import Repository
from supervisor.git.worktree_contents import Contents

# The entries of a worktree's git directory that are not copied as they are, because a restore makes them
# again. All other entries are state worth saving: the reflog, and an unfinished merge, rebase or bisect.
_NOT_COPIED = re.compile(
    r"HEAD|gitdir|locked|index|sharedindex\..*|.*\.lock|modules|reftable|supervisor\.config"
)
_OBJECT_ID = re.compile(rb"\b(?:[0-9a-f]{40}|[0-9a-f]{64})\b")


@dataclass(frozen=True)
class Checkout:
    """The current state of a registered worktree, which `save` turns into a snapshot."""

    path: Path
    entry: Path  # the worktree's own git directory, under `.git/worktrees/`
    head: str  # the commit that is checked out
    branch: str | None  # None if HEAD is detached
    staged: list[str]  # the staged changes, as `worktree_contents.staged` returns them
    files: Contents | None  # None if the worktree's folder is gone, or its files were never checked out


@dataclass(frozen=True)
class Snapshot:
    """What `unpack` needs to know about a saved worktree, besides the copied files.

    It is stored as `worktree.json` under these field names.
    """

    head: str  # the commit that was checked out
    branch: str | None  # None if HEAD was detached
    entry: str = ""  # the name of the worktree's git directory, under `.git/worktrees/`
    had_files: bool = False  # the worktree's folder existed, with its files checked out
    had_submodules: bool = False  # the worktree had cloned submodules
    staged: list[str] = field(default_factory=list)  # as `worktree_contents.staged` returns them
    differing: list[str] = field(default_factory=list)  # tracked paths that were not as in `head`
    submodules: list[str] = field(default_factory=list)  # those that were copied whole
    # These three are as in `Contents`.
    intended: list[str] = field(default_factory=list)
    skip_worktree: list[str] = field(default_factory=list)
    assume_unchanged: list[str] = field(default_factory=list)


def save(checkout: Checkout, folder: Path, also: Collection[str]) -> None:
    """Copy a worktree's git state, its changed and untracked files, and the paths in `also` into `folder`."""
    path = checkout.path
    files = checkout.files or Contents()
    for source in checkout.entry.iterdir():
        if not _NOT_COPIED.fullmatch(source.name):
            _copy(source, folder / "git" / source.name)
    clones = list(worktree_contents.submodule_clones(checkout.entry))
    # Submodule clones are large and can be made again, so they are saved only if one has work of its own.
    submodule_changed = any(name in files.changed for name in files.submodules)
    keeps_clones = submodule_changed or any(map(worktree_contents.unpushed, clones))
    if clones and keeps_clones:
        _copy(checkout.entry / "modules", folder / "modules")
    submodules = files.submodules if keeps_clones else []
    absent = [name for name in files.skip_worktree + files.assume_unchanged if not _exists_inside(path, name)]
    differing = sorted(
        {*files.changed, *files.hidden, *absent, *map(worktree_contents.name_in, checkout.staged)}
    )
    for name in {*differing, *files.untracked, *submodules, *also}:
        if _exists_inside(path, name):
            _copy(path / name, folder / "files" / name)
    snapshot = Snapshot(
        head=checkout.head,
        branch=checkout.branch,
        entry=checkout.entry.name,
        had_files=checkout.files is not None,
        had_submodules=bool(clones),
        staged=checkout.staged,
        differing=differing,
        submodules=submodules,
        intended=files.intended,
        skip_worktree=files.skip_worktree,
        assume_unchanged=files.assume_unchanged,
    )
    write_atomically(folder / "worktree.json", json.dumps(vars(snapshot), indent=2))


def load(folder: Path) -> Snapshot | None:
    """Return the snapshot that `save` wrote into `folder`, or None if there is none."""
    path = folder / "worktree.json"
    return Snapshot(**json.loads(path.read_bytes())) if path.exists() else None


def pin(root: Path, ref: str, folder: Path, commits: Iterable[str], message: str) -> None:
    """Point `ref` at a new commit that protects a saved worktree's objects from `git gc`.

    The new commit makes `commits` reachable, and every object that the snapshot in `folder` mentions: commits
    as its ancestors, and blobs and trees as entries of its tree. If none of those objects is a commit, no ref
    is made.
    """
    texts = [path.read_bytes() for path in (folder / "git").rglob("*") if path.is_file()]
    mentioned = [object_id.decode() for object_id in _OBJECT_ID.findall(b" ".join(texts))]
    names = {*commits, *mentioned}
    if snapshot := load(folder):
        names |= {snapshot.head, *(line.split()[1] for line in snapshot.staged)}
    found = git(root, "cat-file", "--batch-check=%(objectname) %(objecttype)", stdin="\n".join(names))
    kinds = dict(line.split() for line in found.splitlines())
    parents = [name for name, kind in kinds.items() if kind == "commit"]
    if not parents:
        return
    modes = {"blob": "100644", "tree": "040000"}
    listing = "".join(
        f"{modes[kind]} {kind} {name}\t{name}\n" for name, kind in kinds.items() if kind in modes
    )
    tips = git(root, "merge-base", "--independent", *parents).split()
    tree = git(root, "mktree", stdin=listing)
    refs.set_ref(root, ref, objects.commit_tree(root, tree, tips, f"{message}\n"))


def unpack(repository: Repository, snapshot: Snapshot, folder: Path, path: Path) -> list[str]:
    """Restore the snapshot in `folder` into the registered worktree at `path`, and return any warnings.

    It is safe to call this again after an interruption.
    """
    entry = worktrees.git_dir(path)
    warnings = []
    for source in (folder / "git").glob("*"):
        if source.name == worktrees.PRIVATE_IGNORE_FILE:
            worktrees.ignore_privately(repository, path, source.read_text(errors="replace").splitlines())
        else:
            _copy(source, entry / source.name)
    if (folder / "modules").exists():
        _copy(folder / "modules", entry / "modules")
    worktrees.fill(path, process.inheritable())
    feed_git(path, snapshot.staged, "update-index", "-z", "--index-info")
    for name in snapshot.differing:
        if _exists_inside(path, name):
            erase(path / name)
    if not snapshot.had_files:
        run_git(path, "checkout-index", "--all", "--quiet")
    if snapshot.had_submodules and not snapshot.submodules:
        done = run_git(path, "submodule", "update", "--quiet", "--init", "--recursive")
        if not done.ok:
            warnings.append(f"its submodules could not be checked out: {done.err.strip()}")
    for source in (folder / "files").glob("*"):
        _copy(source, path / source.name)
    for name in snapshot.submodules:
        _relink_submodule(path / name, snapshot.entry, entry.name)
    literal = [f":(literal){name}" for name in snapshot.intended]
    feed_git(path, literal, "add", "--intent-to-add", "-f", "--pathspec-from-file=-", "--pathspec-file-nul")
    feed_git(path, snapshot.skip_worktree, "update-index", "--skip-worktree", "-z", "--stdin")
    feed_git(path, snapshot.assume_unchanged, "update-index", "--assume-unchanged", "-z", "--stdin")
    return warnings


def _relink_submodule(submodule: Path, old: str, new: str) -> None:
    """Rewrite a submodule's `.git` files to name the worktree's git directory `new` instead of `old`.

    A restored worktree gets a new name for its git directory if another worktree has taken the old one.
    """
    if old == new:
        return
    for link in submodule.rglob(".git"):
        if link.is_file():
            link.write_text(link.read_text().replace(f"/worktrees/{old}/", f"/worktrees/{new}/"))


def _exists_inside(path: Path, name: str) -> bool:
    """Return whether `name` exists in the worktree `path` itself, and not only behind a symbolic link."""
    here = path / name
    return os.path.lexists(here) and os.path.realpath(here.parent) == str((path.resolve() / name).parent)


def _copy(source: Path, target: Path) -> None:
    """Copy a file, link or folder over the target. A folder is merged into an existing folder.

    Symbolic links are copied and never followed. Sockets and pipes are skipped, as they have no content.
    """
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
