"""The merges that need nobody: a clean one, and lines that both sides only added to a memory file."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from supervisor.git import objects
from supervisor.git.command import git_or_none
from supervisor.learnings import MEMORY_FILES


def combine(root: Path, ours: str, theirs: str) -> tuple[str, list[str]]:
    """The merged tree, and the conflicts that are left in it."""
    tree, conflicts = objects.merge_tree(root, ours, theirs)
    if united := united_memory(root, ours, theirs):
        tree = objects.with_files(root, tree, united)
    return tree, [path for path in conflicts if path not in united]


def united_memory(root: Path, ours: str, theirs: str) -> Mapping[str, str]:
    """Also where git sees no conflict, since it would keep a line that both added twice."""
    our, their = (objects.blobs(root, commit, MEMORY_FILES) for commit in (ours, theirs))
    differing = [name for name in our if their.get(name, our[name]) != our[name]]
    fork = git_or_none(root, "merge-base", ours, theirs) if differing else None
    if fork is None:
        return {}
    from supervisor.learnings.union import merge_additions, only_added

    base, united = objects.blobs(root, fork, MEMORY_FILES), {}
    for name in (name for name in differing if base.get(name) not in (our[name], their[name])):
        old, *new = (objects.read_blob(root, side.get(name)) for side in (base, our, their))
        if all(only_added(old, text) for text in new) and (merged := merge_additions(old, *new)):
            united[name] = merged
    return united
