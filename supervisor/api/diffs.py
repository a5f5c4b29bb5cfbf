"""What a task has changed."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from supervisor.api.project import Project
from supervisor.errors import SupervisorError, explained
from supervisor.git import changes, worktrees
from supervisor.git.repository import commit_of
from supervisor.model import Task
from supervisor.text import redact, visible

DIFF_LINES, DIFF_CHARACTERS = 3000, 250_000


@dataclass(frozen=True)
class Changes:
    base: str | None
    files: list[str]
    diff: str


def changes_of(project: Project, name: str, *, stat: bool = False) -> Changes:
    """All that a task has changed since it began. The text is the agent's own, and so not printable."""
    task = project.store.named(name)
    if task.base_commit is None or not (task.worktree or task.cleaned):
        return Changes(task.base_commit, [], "")
    where, tip = _source(project, task)
    return Changes(
        task.base_commit,
        changes.changed_paths(where, task.base_commit, tip=tip),
        changes.diff(where, task.base_commit, tip=tip, stat=stat),
    )


def _source(project: Project, task: Task) -> tuple[Path, str | None]:
    """Its worktree, or failing that the main checkout and its branch's commit."""
    folder = Path(task.worktree or "")
    # In a leftover folder inside the main checkout, git would answer for the main checkout.
    if not task.cleaned and (folder / ".git").is_file() and worktrees.is_filled(folder):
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
    """For a screen: safe, not endless, and a sentence where there is nothing to show."""
    try:
        diff = changes_of(project, name).diff
    except SupervisorError as error:
        return explained(error)
    lines = redact(visible(diff[:DIFF_CHARACTERS].replace("\r\n", "\n"))).split("\n")
    cut = len(lines) > DIFF_LINES or len(diff) > DIFF_CHARACTERS
    return "\n".join([*lines[:DIFF_LINES], *([f"… `supervisor diff {name}` has the rest."] * cut)]).rstrip()
