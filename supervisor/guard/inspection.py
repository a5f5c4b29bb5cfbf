"""Applies the guard's rules to a task's commit."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path

from supervisor.git import diffs, hooks, merged, objects, refs, trees
from supervisor.git.repository import Repository
from supervisor.git.worktrees import pattern_for
from supervisor.guard import debris, protected, undone, work
from supervisor.guard.work import File, Finding
from supervisor.model import Task
from supervisor.store import facts
from supervisor.store.store import Store
from supervisor.worktrees import targets

_EARLIER_VERSIONS = 20  # how many of the branch's earlier commits are compared


def unapproved(store: Store, repository: Repository, task: Task, commit: str) -> list[Finding]:
    """Return what the guard finds in a task's commit, apart from what the human has approved."""
    root, base = repository.root, task.workspace.base
    files = changed_files(root, base, commit)
    checks = [(task.spec.check or "", task.spec.folder or ""), *store.checks()]
    found = [
        *_dropped_commits(store, root, task, commit),
        *_undone(store, root, task, commit, files),
        *in_files(root, base, commit, files),
        *protected.findings(files, protected_globs(repository, task), checks),
    ]
    has_order = facts.pull_request_order(task).read(store)
    if not found and (task.spec.merge == "pr" or task.pull_request or has_order):
        fix = "They are in an earlier commit, which would be pushed too. Rewrite your commits without them."
        found = [Finding(f.what, f.paths, fix, f.version) for f in in_history(root, base, commit)]
    approved = facts.guard_history(task).read(store).approved
    return [finding for finding in found if finding.id not in approved]


def changed_files(root: Path, base: str, commit: str) -> list[File]:
    """Return the files that differ between two commits, with their content."""
    return work.read(root, diffs.between(root, base, commit))


def protected_globs(repository: Repository, task: Task) -> list[str]:
    """Return the globs of the paths that a task may change only with the human's approval."""
    folder = repository.root / hooks.folder(repository)
    in_checkout = folder.is_relative_to(repository.root) and not folder.is_relative_to(
        repository.root / ".git"
    )
    own_hooks = [f"/{folder.relative_to(repository.root)}/"] if in_checkout else []
    # An agent that starts in a folder reads the settings there.
    start = pattern_for(task.spec.folder) if task.spec.folder else None
    settings = [start + glob for glob in protected.ALWAYS if start and glob.startswith("/.claude/")]
    return [*task.spec.protect, *protected.ALWAYS, *own_hooks, *settings]


def in_files(root: Path, base: str, commit: str, files: Sequence[File]) -> list[Finding]:
    """Return the keys and the debris among the files that a commit changes."""
    existing = trees.files(root, base, []) if any(file.is_new for file in files) else []
    has_links = any(file.change.mode == diffs.SUBMODULE for file in files)
    listed = objects.read_blob(root, f"{commit}:.gitmodules") if has_links else ""
    return debris.findings(files, existing, re.findall(r'(?m)^\s*path\s*=\s*"?(.*?)"?\s*$', listed))


def in_history(root: Path, start: str, commit: str) -> list[Finding]:
    """Return the keys and huge files that the commits after `start` have, and the last of them has not."""
    if len(commits := refs.commits_between(root, start, commit)) < 2:
        return []
    changes = diffs.in_commits(root, commits)
    final = {change.blob for change in diffs.between(root, start, commit)}
    passing = [change for change in changes if change.blob and change.blob not in final]
    return debris.unfit_for_history(work.read(root, passing))


def _dropped_commits(store: Store, root: Path, task: Task, commit: str) -> list[Finding]:
    """Return a finding if the commit descends from commits that its target had, and has no longer."""
    target = task.merge_into or task.target
    # The reflog is read first. Otherwise, a commit that lands in between would seem to have been dropped.
    earlier = refs.earlier_tips(root, target) if target else []
    tips = targets.tips(root, task, target)
    if not (target and tips):
        return []
    tip = tips[0]
    family = [task, *store.prerequisites(task)]
    origins = [t.origin for t in family if t.origin and t.target == target and t.spec.base in (None, target)]
    once_there = refs.only_in(root, (*origins, *earlier), tuple(tips))
    if not once_there:
        return []
    dropped = [each for each in refs.commits_not_in(root, commit, tips) if each in once_there]
    for each in family if dropped else []:
        # A merge of their own that the owner has undone may be made again.
        if each.landed and each.origin:
            own = set(refs.commits_between(root, each.origin, each.landed))
            dropped = [one for one in dropped if one not in own]
    # After `git pull --rebase` or an amended message, the target has the same work in other commits.
    if not dropped or any(merged.contains(root, each, dropped[0]) for each in tips):
        return []
    paths = tuple(sorted({change.path for change in diffs.in_commits(root, dropped)}))
    if not paths:
        return []
    fix = f"Move your own commits onto the branch as it is now: `git rebase --onto {tip} {dropped[0]}`."
    return [Finding(f"brings back commits that {target} has dropped", paths, fix, dropped[0])]


def _undone(store: Store, root: Path, task: Task, commit: str, files: Sequence[File]) -> list[Finding]:
    """Return findings if a commit, which changes `files`, takes back work that it has from its target."""
    base, tips = task.workspace.base, targets.tips(root, task, task.merge_into or task.target)
    found = _undone_in(store, root, task, base, files)
    # The base cannot have both sides of a conflict between the local and the remote target.
    forks = refs.fork_points(root, commit, tips) if len(tips) > 1 else []
    conflicts = objects.run_merge_tree(root, forks[0], forks[1]).conflicts if len(forks) > 1 else []
    for fork in forks if conflicts else []:
        unjudged = set(conflicts) - {path for finding in found for path in finding.paths}
        changes = [change for change in diffs.between(root, fork, commit) if change.path in unjudged]
        found += _undone_in(store, root, task, fork, work.read(root, changes))
    return found


def _undone_in(store: Store, root: Path, task: Task, base: str, files: Sequence[File]) -> list[Finding]:
    """Return a finding if the files take back work that reached `base` after the task began."""
    has_landed = any(c and objects.is_ancestor(root, c, base) for c in (task.landed_as, task.landed))
    # It may change what it has landed itself. Its own commit has that, and its merge has others' work too.
    start = (task.landed if has_landed else None) or facts.first_base(task).read(store) or task.workspace.base
    if start == base:
        return []
    tips = refs.earlier_tips(root, task.spec.branch)[:_EARLIER_VERSIONS]
    earlier = [tip for tip in tips if tip != start and not objects.is_ancestor(root, base, tip)]
    paths = undone_paths(root, start, base, files, earlier)
    if paths and not has_landed and (shared := refs.merge_base(root, start, base)) and shared != start:
        # The task began with work that the base has not removed but never had: a prerequisite's, or that
        # of a local or remote target which has diverged from the other.
        since_shared = undone_paths(root, shared, base, files, earlier)
        paths = [path for path in paths if path in since_shared]
    target = task.merge_into or task.target
    if paths and (forks := refs.fork_points(root, base, targets.tips(root, task, target))):
        # The base may also have a prerequisite's early work, which a squash never brought to the target.
        from_target = {path for fork in forks for path in trees.changes(root, start, fork)}
        paths = [path for path in paths if path in from_target]
    if not paths:
        return []
    fix = f"Bring that work back, and keep your own. `git diff {start[:12]} {base[:12]} -- FILE` shows it."
    return [Finding(f"undoes work that reached {target} after it began", tuple(paths), fix, base)]


def undone_paths(
    root: Path, start: str, base: str, files: Sequence[File], earlier: Sequence[str]
) -> list[str]:
    """Return those of a task's files that take back a change between `start` and `base`.

    `earlier` are commits of the task from before it took in `base`.
    """
    own = {file.change.old_path: file for file in files}
    changes = diffs.between(root, start, base)
    added = undone.significant(line for file in files for line in file.added_lines)
    paths = [
        change.path
        for change in changes
        if change.path in own and change.old_path != change.path and own[change.path].path == change.old_path
    ]
    for theirs in work.read(root, [change for change in changes if change.path in own]):
        ours = own[theirs.path]
        is_as_at_start = (
            ours.change.blob == theirs.change.old_blob and ours.change.mode == theirs.change.old_mode
        )
        if is_as_at_start and theirs.change.old_path == theirs.path == ours.path:
            moved = undone.significant(theirs.added_lines)
            if not (moved and moved <= added):
                paths.append(theirs.path)
        elif theirs.text and _undoes_lines(root, theirs, ours, added, earlier):
            paths.append(theirs.path)
    return sorted(set(paths))


def _undoes_lines(root: Path, theirs: File, ours: File, added: set[str], earlier: Sequence[str]) -> bool:
    def hunks(file: File) -> list[diffs.Hunk]:
        if file.change.old_blob and file.change.blob:
            return diffs.hunks(root, file.change.old_blob, file.change.blob)
        return [diffs.Hunk(1, file.old_text.splitlines(), 1, file.text.splitlines())]

    texts = {objects.read_blob(root, f"{commit}:{theirs.path}") for commit in earlier} - {"", theirs.old_text}
    versions = undone.Versions(
        at_start=undone.significant(theirs.old_text.splitlines()),
        now=undone.significant(ours.text.splitlines()),
        elsewhere=added - undone.significant(ours.added_lines),
        earlier=undone.significant("\n".join(texts).splitlines()) if texts else None,
    )
    return undone.undoes(hunks(theirs), hunks(ours), versions)
