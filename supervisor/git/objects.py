"""Merges and commits made among git's objects alone, so that no checkout is touched."""

from __future__ import annotations

import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from supervisor import process
from supervisor.errors import SupervisorError
from supervisor.git.command import NOBODY, git, git_entries, git_or_none, run_git


def is_ancestor(root: Path, earlier: str, later: str) -> bool:
    return earlier == later or run_git(root, "merge-base", "--is-ancestor", earlier, later).ok


def tree_of(root: Path, commit: str) -> str:
    return git(root, "rev-parse", f"{commit}^{{tree}}")


def merge_tree(root: Path, ours: str, theirs: str) -> tuple[str, list[str]]:
    """The merged tree, and the paths at which it holds a conflict."""
    done = run_git(root, "merge-tree", "--write-tree", "-z", "--name-only", "--no-messages", ours, theirs)
    tree, *conflicts = done.out.rstrip("\0").split("\0")
    if done.code > 1 or not tree:
        raise SupervisorError(f"git cannot merge them: {done.err.strip()}")
    # Some conflicts, such as those of a renamed folder, belong to no path.
    return tree, conflicts or ([] if done.ok else ["."])


def blobs(root: Path, commit: str, names: Sequence[str]) -> dict[str, str]:
    """The blob of each of these paths that is an ordinary file in the commit."""
    listed = (entry.partition("\t") for entry in git_entries(root, "ls-tree", "-z", commit, "--", *names))
    return {name: about.split()[2] for about, _, name in listed if about.startswith("100")}


def read_blob(root: Path, blob: str | None) -> str:
    return run_git(root, "cat-file", "blob", blob).out if blob else ""


def write_blob(root: Path, text: str) -> str:
    return git(root, "hash-object", "-w", "--stdin", stdin=text)


def with_files(root: Path, tree: str, texts: Mapping[str, str]) -> str:
    with tempfile.TemporaryDirectory(prefix="supervisor-") as scratch:
        env = process.inheritable() | {"GIT_INDEX_FILE": f"{scratch}/index"}
        git(root, "read-tree", tree, env=env)
        for name, text in texts.items():
            git(
                root,
                "update-index",
                "--add",
                "--cacheinfo",
                f"100644,{write_blob(root, text)},{name}",
                env=env,
            )
        return git(root, "write-tree", env=env)


def commit_tree(
    root: Path, tree: str, parents: Sequence[str], message: str, env: Mapping[str, str] | None = None
) -> str:
    """With `env` it is the user's commit, signed if they sign. Without, it is only for our own reckoning."""
    signed = env is not None and git_or_none(root, "config", "--bool", "commit.gpgSign") == "true"
    options = [*(word for parent in parents for word in ("-p", parent)), *(["-S"] if signed else [])]
    return git(root, "commit-tree", *options, tree, stdin=message, env=env or process.inheritable() | NOBODY)
