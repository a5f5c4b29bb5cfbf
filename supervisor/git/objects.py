"""Reads, merges and writes blobs, trees and commits without touching any checkout."""

import os
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from supervisor import process
from supervisor.errors import SupervisorError
from supervisor.git import index
from supervisor.git.invoke import INTERNAL_IDENTITY, git, git_entries, git_or_none, run_git


@dataclass(frozen=True)
class TreeMerge:
    """What `git merge-tree` made of two commits."""

    tree: str | None  # with conflict markers, if any; None if git failed, as for unrelated histories
    clean: bool  # git merged the commits without a conflict
    conflicts: list[str]  # paths; can be empty without `clean`, as a renamed folder's conflict has no path
    error: str  # what git printed on stderr


def is_ancestor(root: Path, earlier: str, later: str) -> bool:
    """Return whether the commit `earlier` is `later` itself or one of its ancestors."""
    return earlier == later or run_git(root, "merge-base", "--is-ancestor", earlier, later).ok


def tree_of(root: Path, commit: str) -> str:
    """Return the id of a commit's tree."""
    return git(root, "rev-parse", f"{commit}^{{tree}}")


def run_merge_tree(
    root: Path, ours: str, theirs: str, *, config: Sequence[str] = (), env: Mapping[str, str] | None = None
) -> TreeMerge:
    """Merge two commits with `git merge-tree`, and return the result, even if git fails.

    `config` is a list of `-c` options for git.
    """
    options = ("--write-tree", "-z", "--name-only", "--no-messages")
    done = run_git(root, *config, "merge-tree", *options, ours, theirs, env=env)
    tree, *conflicts = done.out.rstrip("\0").split("\0")
    # Git exits with 1 for a conflict, but also for some failures, after which it prints no tree.
    if done.code > 1 or not tree:
        return TreeMerge(tree=None, clean=False, conflicts=[], error=done.err.strip())
    return TreeMerge(tree=tree, clean=done.ok, conflicts=conflicts, error=done.err.strip())


def merge_tree(root: Path, ours: str, theirs: str) -> tuple[str, list[str]]:
    """Merge two commits, and return the merged tree and the paths that conflict. Raises if git fails.

    The list is empty only for a clean merge: a conflict that belongs to no path is listed as ".".
    """
    merge = run_merge_tree(root, ours, theirs)
    if merge.tree is None:
        raise SupervisorError(f"git cannot merge them: {merge.error}")
    if merge.clean:
        return merge.tree, []
    return merge.tree, merge.conflicts or ["."]


def blobs(root: Path, commit: str, names: Sequence[str]) -> dict[str, str]:
    """Return the blob id, by path, of each path in `names` that is a regular file in the commit."""
    listed = (entry.partition("\t") for entry in git_entries(root, "ls-tree", "-z", commit, "--", *names))
    return {name: about.split()[2] for about, _, name in listed if about.startswith("100")}


def read_blob(root: Path, blob: str | None) -> str:
    """Return the text of a blob, or "" if `blob` is None or git cannot read it."""
    return run_git(root, "cat-file", "blob", blob).out if blob else ""


def write_blob(root: Path, text: str) -> str:
    """Store the text as a blob, and return the blob's id."""
    return git(root, "hash-object", "-w", "--stdin", stdin=text)


def with_files(root: Path, tree: str, texts: Mapping[str, str]) -> str:
    """Return the id of a copy of `tree` in which each path in `texts` is a file with the given text."""
    with index.temporary(process.inheritable()) as env:
        git(root, "read-tree", tree, env=env)
        for name, text in texts.items():
            entry = f"100644,{write_blob(root, text)},{name}"
            git(root, "update-index", "--add", "--cacheinfo", entry, env=env)
        return git(root, "write-tree", env=env)


def with_files_of(root: Path, tree: str, commit: str, names: Sequence[str]) -> str:
    """Return the id of a copy of `tree` in which these paths are as in a commit, which may lack them."""
    if not names:
        return tree
    with index.temporary(process.inheritable()) as env:
        git(root, "read-tree", tree, env=env)
        index.reset_entries(root, commit, names, env)
        return git(root, "write-tree", env=env)


def commit_tree(
    root: Path, tree: str, parents: Sequence[str], message: str, env: Mapping[str, str] | None = None
) -> str:
    """Create a commit of `tree` and return its id. No branch moves.

    With `env`, the user's environment, the user is the author, and the commit is signed if `commit.gpgSign`
    is set. Without `env`, it is an unsigned internal commit whose author is "supervisor".
    """
    options = [word for parent in parents for word in ("-p", parent)]
    if env is not None and git_or_none(root, "config", "--bool", "commit.gpgSign") == "true":
        options.append("-S")
    env = env or process.inheritable() | INTERNAL_IDENTITY
    return git(root, "commit-tree", *options, tree, stdin=message, env=env)


def merge_preferring_theirs(checkout: Path, base: str, ours: str, theirs: str) -> str | None:
    """Return a text with both sides' changes, and `theirs` where they conflict. None if git cannot merge."""
    with tempfile.TemporaryDirectory(prefix="supervisor-") as scratch:
        paths = [Path(scratch, name) for name in ("ours", "base", "theirs")]
        for path, text in zip(paths, (ours, base, theirs), strict=True):
            path.write_bytes(os.fsencode(text))
        done = run_git(checkout, "merge-file", "--theirs", *map(str, paths))
        return os.fsdecode(paths[0].read_bytes()) if done.ok else None
