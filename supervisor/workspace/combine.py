"""Merges two commits without a checkout. Lines that both sides added to a memory file do not conflict."""

from collections.abc import Mapping
from pathlib import Path

from supervisor.git import objects, refs
from supervisor.learnings import memory_files
from supervisor.learnings.union import merge_additions, only_added


def combine(root: Path, ours: str, theirs: str) -> tuple[str, list[str]]:
    """Return the merged tree, and the paths that conflict in it."""
    tree, conflicts = objects.merge_tree(root, ours, theirs)
    if memory := merged_memory_files(root, ours, theirs):
        tree = objects.with_files(root, tree, memory)
    return tree, [path for path in conflicts if path not in memory]


def merged_memory_files(root: Path, ours: str, theirs: str) -> Mapping[str, str]:
    """Return the merged text of each memory file to which both sides have only added lines.

    That includes files in which git sees no conflict, since it would keep a line that both added twice.
    """
    names = memory_files.memory_files(root)
    our, their = (objects.blobs(root, commit, names) for commit in (ours, theirs))
    differing = [name for name in our if name in their and their[name] != our[name]]
    fork = refs.merge_base(root, ours, theirs) if differing else None
    if fork is None:
        return {}
    base, texts = objects.blobs(root, fork, names), {}
    for name in differing:
        if base.get(name) in (our[name], their[name]):
            continue  # only one side changed it
        old, *new = (objects.read_blob(root, side.get(name)) for side in (base, our, their))
        if all(only_added(old, text) for text in new) and (merged := merge_additions(old, *new)):
            texts[name] = merged
    return texts
