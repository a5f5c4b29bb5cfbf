"""What a task has changed."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from supervisor.api.project import Project
from supervisor.errors import SupervisorError, explained
from supervisor.git import changes, worktrees
from supervisor.git.repository import commit_of
from supervisor.model import Task
from supervisor.text import visible
from supervisor.worktrees import bases, uncommitted

DIFF_LINES, DIFF_CHARACTERS = 3000, 250_000


@dataclass(frozen=True)
class Changes:
    base: str | None
    files: list[str]
    diff: str


def changes_of(project: Project, name: str, *, stat: bool = False, keep: int | None = None) -> Changes:
    """Return all that a task has changed. The text may have control characters, so do not print it raw."""
    task = project.store.named(name)
    if task.base_commit is None or not (task.worktree or task.cleaned):
        return Changes(task.base_commit, [], "")
    where, tip = _source(project, task)
    without = () if tip else uncommitted.of_commands(project.store, task)
    base = bases.current(project.root, task, tip) if task.worktree else task.base_commit
    return Changes(
        base,
        changes.changed_paths(where, base, tip=tip, without=without),
        changes.diff(where, base, tip=tip, stat=stat, without=without, keep=keep),
    )


def _source(project: Project, task: Task) -> tuple[Path, str | None]:
    """Return where to read a task's work: its worktree, or else the main checkout and its branch's commit."""
    folder = Path(task.worktree) if task.worktree else None
    # In a leftover folder inside the main checkout, git would answer for the main checkout.
    if folder and not task.cleaned and (folder / ".git").is_file() and worktrees.is_filled(folder):
        return folder, None
    if tip := commit_of(project.root, f"refs/heads/{task.spec.branch}"):
        return project.root, tip
    raise SupervisorError(
        f"{task.name} has neither a worktree nor its branch {task.spec.branch}.",
        f"`supervisor restore {task.name}` brings them back."
        if task.cleaned
        else f"`supervisor show {task.name}` says what became of it.",
    )


def readable_diff(project: Project, name: str) -> str:
    """Return a task's diff for a screen, cut to a limit, or else why there is none."""
    try:
        diff = changes_of(project, name, keep=changes.LONGEST_DIFF).diff
    except SupervisorError as error:
        return explained(error)
    lines = visible(diff[:DIFF_CHARACTERS].replace("\r\n", "\n")).split("\n")
    cut = len(lines) > DIFF_LINES or len(diff) > DIFF_CHARACTERS
    notice = [f"… `supervisor diff {name}` has the rest."] if cut else []
    return "\n".join(lines[:DIFF_LINES] + notice).rstrip()
