"""Applies the guard's rules to a task's commit.

The rules that need git's history are here: a commit may not undo work that reached its target after the task
began, nor bring back commits that the target has dropped. Deleted or skipped tests only warn the reviewers.
"""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from supervisor.git import diffs, hooks, merged, objects, refs, trees
from supervisor.git.repository import Repository
from supervisor.git.worktrees import pattern_for
from supervisor.guard import keys_and_debris, protected_paths
from supervisor.guard.changed_files import ChangedFile, GuardFinding, with_content
from supervisor.model import Task
from supervisor.store import facts
from supervisor.store.store import Store
from supervisor.text import count, some
from supervisor.workspace import targets

_EARLIER_VERSIONS = 20  # how many of the branch's earlier commits are compared

_TEST_FILE = re.compile(r"(?:^|/)(?:tests?|__tests__|spec)/|(?:^|[/._])(?:test|spec)s?[._]|Tests?\.|\.rs$")
# The name of a test in Python, Go, JavaScript, Ruby, Rust or Java.
_TEST_NAME = re.compile(
    r"(?m)^[ \t]*(?:(?:async )?def (test\w*)|func (Test\w*)"
    r"|(?:x?it|x?test)(?:\.\w+)?[( ]['\"`](.{1,200}?)['\"`]"
    r"|(?:#\[(?:\w+::)?test\]|@Test)\s[^(]{0,200}?(\w+)\()"
)
_SKIP = re.compile(
    r"\bmark\.(?:skip|xfail)|\b(?:pytest|unittest)\.(?:skip|xfail)|\bskipTest\(|\bt\.Skip|#\[ignore|@Disabled"
    r"|\b(?:it|test|describe)\.(?:skip|only|todo)\b|\bx(?:it|test|describe)\("
)


def unapproved(store: Store, repository: Repository, task: Task, commit: str) -> list[GuardFinding]:
    """Return what the guard finds in a task's commit, apart from what the user has approved."""
    root, base = repository.root, task.workspace.base
    files = changed_files(root, base, commit)
    checks = [(task.spec.check or "", task.spec.folder or ""), *store.checks()]
    found = [
        *_dropped_commits(store, root, task, commit),
        *_undone(store, root, task, commit, files),
        *in_files(root, base, commit, files),
        *protected_paths.findings(files, _protected_globs(repository, task), checks),
    ]
    has_order = store.task(task.id).pull_request_order
    if not found and (task.spec.merge == "pr" or task.pull_request or has_order):
        fix = "They are in an earlier commit, which would be pushed too. Rewrite your commits without them."
        found = [GuardFinding(f.what, f.paths, fix, f.version) for f in in_history(root, base, commit)]
    approved = facts.guard_history(task).read(store).approved
    return [finding for finding in found if finding.id not in approved]


def changed_files(root: Path, base: str, commit: str) -> list[ChangedFile]:
    """Return the files that differ between two commits, with their content."""
    return with_content(root, diffs.between(root, base, commit))


def _protected_globs(repository: Repository, task: Task) -> list[str]:
    """Return the globs of the paths that a task may change only with the user's approval."""
    root = repository.root
    folder = root / hooks.folder(repository)
    in_checkout = folder.is_relative_to(root) and not folder.is_relative_to(root / ".git")
    own_hooks = [f"/{folder.relative_to(root)}/"] if in_checkout else []
    # An agent that starts in a folder reads the settings there.
    start = pattern_for(task.spec.folder) if task.spec.folder else None
    settings = [start + glob for glob in protected_paths.ALWAYS if start and glob.startswith("/.claude/")]
    return [*task.spec.protect, *protected_paths.ALWAYS, *own_hooks, *settings]


def in_files(root: Path, base: str, commit: str, files: Sequence[ChangedFile]) -> list[GuardFinding]:
    """Return the keys and the debris among the files that a commit changes."""
    existing = trees.files(root, base, []) if any(file.is_new for file in files) else []
    has_links = any(file.change.mode == diffs.SUBMODULE for file in files)
    listed = objects.read_blob(root, f"{commit}:.gitmodules") if has_links else ""
    return keys_and_debris.findings(files, existing, re.findall(r'(?m)^\s*path\s*=\s*"?(.*?)"?\s*$', listed))


def in_history(root: Path, start: str, commit: str) -> list[GuardFinding]:
    """Return the keys and huge files that the commits after `start` have, and the last of them has not."""
    if len(commits := refs.commits_between(root, start, commit)) < 2:
        return []
    changes = diffs.in_commits(root, commits)
    final = {change.blob for change in diffs.between(root, start, commit)}
    passing = [change for change in changes if change.blob and change.blob not in final]
    return keys_and_debris.unfit_for_history(with_content(root, passing))


def _dropped_commits(store: Store, root: Path, task: Task, commit: str) -> list[GuardFinding]:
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
        # A merge of their own that the user has undone may be made again.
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
    return [GuardFinding(f"brings back commits that {target} has dropped", paths, fix, dropped[0])]


def _undone(
    store: Store, root: Path, task: Task, commit: str, files: Sequence[ChangedFile]
) -> list[GuardFinding]:
    """Return findings if a commit, which changes `files`, takes back work that it has from its target."""
    base, tips = task.workspace.base, targets.tips(root, task, task.merge_into or task.target)
    found = _undone_in(store, root, task, base, files)
    # The base cannot have both sides of a conflict between the local and the remote target.
    forks = refs.fork_points(root, commit, tips) if len(tips) > 1 else []
    conflicts = objects.run_merge_tree(root, forks[0], forks[1]).conflicts if len(forks) > 1 else []
    for fork in forks if conflicts else []:
        unjudged = set(conflicts) - {path for finding in found for path in finding.paths}
        changes = [change for change in diffs.between(root, fork, commit) if change.path in unjudged]
        found += _undone_in(store, root, task, fork, with_content(root, changes))
    return found


def _undone_in(
    store: Store, root: Path, task: Task, base: str, files: Sequence[ChangedFile]
) -> list[GuardFinding]:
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
    return [GuardFinding(f"undoes work that reached {target} after it began", tuple(paths), fix, base)]


def undone_paths(
    root: Path, start: str, base: str, files: Sequence[ChangedFile], earlier: Sequence[str]
) -> list[str]:
    """Return those of a task's files that take back a change between `start` and `base`.

    `earlier` are commits of the task from before it took in `base`.
    """
    own = {file.change.old_path: file for file in files}
    changes = diffs.between(root, start, base)
    added = _significant(line for file in files for line in file.added_lines)
    paths = [
        change.path
        for change in changes
        if change.path in own and change.old_path != change.path and own[change.path].path == change.old_path
    ]
    for theirs in with_content(root, [change for change in changes if change.path in own]):
        ours = own[theirs.path]
        is_as_at_start = (
            ours.change.blob == theirs.change.old_blob and ours.change.mode == theirs.change.old_mode
        )
        if is_as_at_start and theirs.change.old_path == theirs.path == ours.path:
            moved = _significant(theirs.added_lines)
            if not (moved and moved <= added):
                paths.append(theirs.path)
        elif theirs.text and _undoes_lines(root, theirs, ours, added, earlier):
            paths.append(theirs.path)
    return sorted(set(paths))


def _undoes_lines(
    root: Path, theirs: ChangedFile, ours: ChangedFile, added: set[str], earlier: Sequence[str]
) -> bool:
    """Whether a task's change to a file takes back part of the target's change to it.

    `theirs` leads from the file as the task first saw it to the target's version, and `ours` from there to
    the task's.
    """

    def hunks(file: ChangedFile) -> list[diffs.Hunk]:
        if file.change.old_blob and file.change.blob:
            return diffs.hunks(root, file.change.old_blob, file.change.blob)
        return [diffs.Hunk(1, file.old_text.splitlines(), 1, file.text.splitlines())]

    texts = {objects.read_blob(root, f"{commit}:{theirs.path}") for commit in earlier} - {"", theirs.old_text}
    versions = _Versions(
        at_start=_significant(theirs.old_text.splitlines()),
        now=_significant(ours.text.splitlines()),
        elsewhere=added - _significant(ours.added_lines),
        earlier=_significant("\n".join(texts).splitlines()) if texts else None,
    )
    own_hunks = hunks(ours)
    return any(_undoes_hunk(hunk, _replacement(hunk, own_hunks), versions) for hunk in hunks(theirs))


@dataclass(frozen=True)
class _Versions:
    """The `_significant` lines that a file has had."""

    at_start: Collection[str]  # as the task first saw it
    now: Collection[str]  # in the task's result
    elsewhere: Collection[str]  # what the task has added to other files, to which lines may have moved
    earlier: Collection[str] | None  # in the task's commits from before it took in the target, if any


def _significant(lines: Iterable[str]) -> set[str]:
    """Return the lines that have a word in them, without their indentation. Conflict markers do not count."""
    return {line.strip() for line in lines if re.search(r"\w", line) and not re.match(r"<{7} |>{7} ", line)}


def _replacement(their_hunk: diffs.Hunk, ours: Sequence[diffs.Hunk]) -> set[str]:
    """Return the lines that the task has put in the place of a hunk of the target's."""
    start, end = their_hunk.new_start, their_hunk.new_start + len(their_hunk.new)
    touching = (hunk for hunk in ours if hunk.old_start <= end and start <= hunk.old_start + len(hunk.old))
    return _significant(line for hunk in touching for line in hunk.new)


def _undoes_hunk(hunk: diffs.Hunk, replacement: set[str], versions: _Versions) -> bool:
    added = {line for line in _significant(hunk.new) if line not in versions.at_start}
    removed = _significant(hunk.old) - _significant(hunk.new)
    if any(line in versions.now or line in versions.elsewhere for line in added):
        return False
    if removed and removed <= replacement:
        return True
    if not added or _is_rewritten_elsewhere(added, versions.elsewhere):
        return False
    if versions.earlier is not None:
        # Lines that neither side had are the work of someone who resolved the conflict.
        return all(line in versions.earlier for line in replacement)
    # With no earlier version of the task's, we go by words: the target's are gone, the old ones back.
    new_words, old_words, present = _words(added) - _words(removed), _words(removed), _words(replacement)
    has_lost_half = bool(new_words) and len(new_words & present) <= len(new_words) / 2
    return has_lost_half and old_words <= present


def _is_rewritten_elsewhere(lines: Collection[str], elsewhere: Collection[str]) -> bool:
    """Whether a longer text has moved to another file in another form, as from reST to Markdown."""
    words = _words(lines)
    return len(words) >= 10 and len(words & _words(elsewhere)) >= 0.9 * len(words)


def _words(lines: Iterable[str]) -> set[str]:
    """Return the words of these lines. A version such as 1.2.3 is one word."""
    return set(re.findall(r"\w+(?:\.\d+)*", " ".join(lines)))


def weakened_test_warnings(files: Sequence[ChangedFile]) -> list[str]:
    """Return a sentence about the tests that are deleted, and one about those that are skipped, if any."""
    tests = [
        file for file in files if _TEST_FILE.search(file.change.old_path) or _TEST_FILE.search(file.path)
    ]
    kept = {name for file in tests if _TEST_FILE.search(file.path) for name in _names(file.text)}
    deleted = [
        f"{n} ({file.change.old_path})" for file in tests for n in _names(file.old_text) if n not in kept
    ]
    skipping = [
        file.path for file in tests if len(_SKIP.findall(file.text)) > len(_SKIP.findall(file.old_text))
    ]
    return [
        *([f"It deletes or renames {count(len(deleted), 'test')}: {some(deleted, 10)}."] if deleted else []),
        *([f"It skips tests in {some(skipping, 10)}."] if skipping else []),
    ]


def _names(text: str) -> list[str]:
    return ["".join(groups) for groups in _TEST_NAME.findall(text)]
