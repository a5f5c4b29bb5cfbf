"""What a task has changed: in all, or since the user last gave its agent feedback."""

import shlex
from dataclasses import dataclass, replace
from pathlib import Path

from supervisor.errors import SupervisorError
from supervisor.git import changes, worktrees
from supervisor.git.repository import commit_of
from supervisor.model import Task
from supervisor.project.project import Project
from supervisor.store import facts
from supervisor.workspace import bases, uncommitted


@dataclass(frozen=True)
class Changes:
    base: str | None
    files: list[str]
    diff: str


def changes_of(project: Project, name: str, *, stat: bool = False, since_feedback: bool = False) -> Changes:
    """Return what a task has changed. The text may have control characters, so do not print it raw."""
    task = project.store.named(name)
    found = comparison(project, task, since_feedback=since_feedback)
    if found is None:
        return Changes(task.base_commit, [], "")
    return Changes(found.base, found.paths(), found.stat() if stat else found.patch(keep=None))


def comparison(project: Project, task: Task, *, since_feedback: bool = False) -> changes.Comparison | None:
    """Return the comparison that gives a task's changes, or None if it has not started."""
    feedback = facts.last_feedback(task).read(project.store) if since_feedback else None
    if since_feedback and feedback is None:
        raise SupervisorError(
            f"You have given {task.name} no feedback on its files.",
            f"`supervisor diff {shlex.quote(task.name)}` shows all of its changes.",
        )
    if task.base_commit is None or not (task.worktree or task.cleaned):
        return None
    where, tip = _source(project, task)
    without = () if tip else uncommitted.of_commands(project.store, task)
    base = bases.current(project.store, project.root, task, tip) if task.worktree else task.base_commit
    whole = changes.Comparison(where, base, tip, without)
    if feedback is None:
        return whole
    trial = _private_objects(project, task)
    # What the task has taken in from its target meanwhile is not its own change.
    then = feedback.snapshot if base == feedback.base else trial.merged_tree(feedback.snapshot, base)
    return replace(whole, base=then, env=trial.env)


def has_feedback(project: Project, task: Task) -> bool:
    return facts.last_feedback(task).read(project.store) is not None


def snapshot(project: Project, task: Task) -> facts.Feedback | None:
    """Save a task's files as they are now, to compare with later. Call it outside a transaction.

    It returns None if they cannot be read, which must not keep the user's message from the agent.
    """
    if task.cleaned or not (task.prepared and task.workspace.exists):
        return None
    try:
        generated = uncommitted.of_commands(project.store, task)
        captured = _private_objects(project, task).capture(task.workspace.path, generated)
        return facts.Feedback(captured.commit, bases.current(project.store, project.root, task))
    except (SupervisorError, OSError):
        return None


def _private_objects(project: Project, task: Task) -> changes.Trial:
    # Uncommitted files may hold secrets, so they stay out of the repository's own objects.
    return changes.trial_in(project.repository, project.store.layout.feedback_objects(task.id))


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
