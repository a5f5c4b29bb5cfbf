"""Gives a run of a task with `sandbox = yes` its limits."""

from __future__ import annotations

from pathlib import Path

from supervisor.git.repository import branches
from supervisor.keeper.jobs import Context
from supervisor.model import RunKind, Task
from supervisor.runtimes.base import Confinement, Launch
from supervisor.sandbox import confine, git_hooks, paths, registries

# Many programs, such as SQLite, do not say that a write was refused.
_RAN_CONFINED = "It ran in the sandbox. If it must write outside the worktree, `sandbox_write` allows that."


def of_agent(context: Context, task: Task, *, read_only: bool) -> Confinement:
    """Return the limits of the commands of a task's agent."""
    spec, repository, env = task.spec, context.repository, context.environment(task)
    limits = paths.for_agent(
        repository, task.workspace.path, spec.sandbox_write, env, targets=_targets(context, task),
        read_only=read_only,
    )  # fmt: skip
    return limits._replace(hosts=(*registries.hosts(repository.root, env), *spec.sandbox_hosts))


def of_reviewer(context: Context, task: Task, worktree: Path) -> Confinement:
    """Return the limits of a task's reviewer, which runs no commands and so only has files hidden from it."""
    env = context.environment(task)
    return Confinement(hidden=paths.secrets(context.repository, worktree, task.spec.sandbox_write, env))


def _targets(context: Context, task: Task) -> list[str]:
    """Return the existing branches on which a task's work lands: its own target, and those of its leads."""
    found, each = [], task
    while True:
        found.append(each.target)
        if not (parent := context.store.named(each.spec.parent) if each.spec.parent else None):
            break
        each = parent
    existing = branches(context.repository.root)
    return [name for name in dict.fromkeys(found) if name and name in existing and name != task.spec.branch]


def of_command(context: Context, task: Task, worktree: Path) -> Confinement:
    """Return the limits of a task's `setup`, check or git hooks in this worktree."""
    return paths.for_command(context.repository, worktree, task.spec.sandbox_write, context.environment(task))


def applied(context: Context, task: Task, kind: RunKind, launch: Launch, worktree: Path) -> Launch:
    """Return the launch of a shell command, confined if the task asks for that."""
    env = context.environment(task)
    if not task.spec.sandbox:
        return launch
    if kind == "commit":
        # These scripts are ours, and only the hooks that they set off are the agent's.
        return launch._replace(env=git_hooks.variables(context.repository, worktree, task.spec, env))
    return launch._replace(argv=[*confine.prefix(of_command(context, task, worktree), env), *launch.argv])


def explanation(context: Context, task: Task, worktree: Path, output: str) -> str:
    """Return what to say about the sandbox after a failed command's output. It is empty without a sandbox."""
    if not task.spec.sandbox:
        return ""
    return confine.explanation(output, of_command(context, task, worktree)) or _RAN_CONFINED
