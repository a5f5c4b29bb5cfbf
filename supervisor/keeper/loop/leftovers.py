"""The first gate: a task's work is committed on its branch, with the repository's hooks and signing."""

from __future__ import annotations

import os
import re
import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from supervisor.git import locks
from supervisor.git.command import git, git_entries, run_git
from supervisor.git.repository import current_branch
from supervisor.git.worktrees import git_dir
from supervisor.keeper import commands
from supervisor.keeper.context import Context
from supervisor.keeper.loop import memory
from supervisor.keeper.loop.verdicts import Rejected
from supervisor.model import Task
from supervisor.store.store import Store
from supervisor.text import one_line


def commit(context: Context, task: Task) -> str:
    """Returns the commit that holds it all."""
    worktree = Path(str(task.worktree))
    if current_branch(worktree) != task.spec.branch:
        raise Rejected("left its branch", "branch", branch=task.spec.branch)
    commands.end_earlier(context, task, "commit")
    locks.await_free(context.repository, worktree, task.spec.branch, clear=True)
    _require_resolved(task, worktree)
    memory.stage_lessons(worktree, context.layout.seeds(task.id))
    merging = (git_dir(worktree) / "MERGE_HEAD").exists()
    if merging or uncommitted(context.store, task):
        context.say(task, "committing what was left uncommitted")
        add = [
            "git",
            "add",
            "--all",
            "--",
            ".",
            *(f":(exclude,literal){name}" for name in _litter(context.store, task)),
        ]
        message = (
            ["--no-edit"] if merging else ["-m", one_line(task.spec.prompt.strip().partition("\n")[0], 72)]
        )
        staged = "false" if merging else "git diff --cached --quiet"
        script = f"{shlex.join(add)} && {{ {staged} || git commit {shlex.join(message)}; }}"
        subject = os.urandom(4).hex()
        if failure := commands.shell(
            context, task, "commit", subject, script, worktree, task.spec.check_timeout
        ):
            raise Rejected("its work could not be committed", "commit", failure=failure)
        if left := uncommitted(context.store, task):
            raise Rejected("its work could not be committed", "commit", failure="\n".join(["", *left[:50]]))
    return git(worktree, "rev-parse", "HEAD")


def uncommitted(store: Store, task: Task) -> list[str]:
    litter = set(_litter(store, task))
    return [name for name in _status(task) if name not in litter]


def _status(task: Task) -> list[str]:
    status = "status --porcelain -z --untracked-files=all --no-renames --ignore-submodules=untracked"
    return [entry[3:] for entry in git_entries(Path(str(task.worktree)), *status.split())]


def _require_resolved(task: Task, worktree: Path) -> None:
    unmerged = {entry.partition("\t")[2] for entry in git_entries(worktree, "ls-files", "-z", "--unmerged")}
    if task.merge_round:
        # Against the base, as the agent may have committed the markers.
        found = run_git(worktree, "diff", "--name-only", "-z", "-G^<{7} ", str(task.base_commit), "--")
        unmerged |= set(filter(None, found.out.split("\0")))
    marked = [name for name in sorted(unmerged) if _has_markers(worktree / name)]
    # Without markers (a binary file, or one that a side deleted), only the agent's `git add` shows a choice.
    untouched = [name for name in sorted(unmerged) if _never_marked(worktree, name)]
    if left := marked or untouched:
        raise Rejected(
            "left a conflict unresolved", "unresolved", files="\n".join(f"- {name}" for name in left)
        )


def _has_markers(path: Path) -> bool:
    return path.is_file() and bool(re.search(rb"^<{7} .*^>{7} ", path.read_bytes(), re.MULTILINE | re.DOTALL))


def _never_marked(worktree: Path, name: str) -> bool:
    sides = [
        entry.split()[1]
        for entry in git_entries(worktree, "ls-files", "-z", "--unmerged", "--", f":(literal){name}")
    ]
    return run_git(worktree, "hash-object", "--", name).out.strip() in sides


@contextmanager
def noting_litter(context: Context, task: Task) -> Iterator[None]:
    """What a check writes is not the task's work, for as long as nobody touches it again."""
    yield
    found = {name: _stamp(task, name) for name in _status(task)[:1000]}
    context.store.set_fact(f"litter:{task.id}", {name: stamp for name, stamp in found.items() if stamp})


def _litter(store: Store, task: Task) -> list[str]:
    noted = store.fact(f"litter:{task.id}", {})
    return [name for name, stamp in noted.items() if _stamp(task, name) == stamp]


def _stamp(task: Task, name: str) -> int | None:
    path = Path(str(task.worktree), name)
    return path.lstat().st_mtime_ns if os.path.lexists(path) else None
