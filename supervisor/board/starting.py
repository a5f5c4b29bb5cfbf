"""Starts the tasks of a task file, or drafts."""

import shlex
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from supervisor.board import editing, preflight, reconcile, validation
from supervisor.board.reconcile import BlockChange, Flags, TaskSource
from supervisor.board.task_writer import TaskWriter
from supervisor.config import key_sources
from supervisor.config.keys import key_name
from supervisor.errors import SupervisorError
from supervisor.model import OWN_ACCOUNTS, Cause, Kind, Spec, State, Task
from supervisor.project import settings
from supervisor.project.project import Project
from supervisor.project.task_environment import EnvironmentRefresher
from supervisor.store import facts
from supervisor.tasks import lifecycle, pauses
from supervisor.tasks.graph import Graph
from supervisor.text import one_line


def start(
    project: Project, source: TaskSource, changes: Sequence[BlockChange], only: Collection[str] = ()
) -> list[BlockChange]:
    """Bring the store in line with a task file, and return what was done with each block.

    `changes` are what `reconcile.compare` has found for the blocks in `only`, or for all.
    """
    validation.require_git()
    validation.check(project, changes, source)
    project = project.created()
    store, file = project.store, source.file
    distinct = [each.spec.name for each in changes if each.action == "typo" and _is_distinct(project, each)]
    specs = [each.spec for each in changes if each.launches or each.spec.name in distinct]
    specs, billing = preflight.prepare(project, specs, gatekeeper=file.settings.gatekeeper)
    if billing is OWN_ACCOUNTS and any(each.spec.uses_claude for each in changes):
        billing = preflight.choose_billing(project)  # the tasks that it leaves alone get this environment too
    # An edited task that has started launches nothing now, but its sandbox changes all the same.
    edited = [each.spec for each in changes if each.action == "updated" and not each.launches]
    project.user.warn(*validation.sandbox_notices(project, edited))
    preflight.offer_hook_repair(project)
    models = {spec.name: spec.model for spec in specs}
    # Compared again under the lock, so that two commands at the same moment start nothing twice.
    with store.transaction():
        changes = [_with_answers(each, models, distinct) for each in reconcile.compare(project, source, only)]
        store.set_settings(file.settings)
        settings.remember_runtimes(store, file.runtimes)
        facts.DEFAULTS.write(store, dict(file.defaults))
        pauses.lift_all(store)
        TaskWriter(project, billing, source.path, file.sources).apply(changes)
    return changes


def _is_distinct(project: Project, change: BlockChange) -> bool:
    """Ask whether a prompt that looks like the correction of a started task is meant as a new task."""
    assert change.task
    return project.user.confirm(
        f"“{one_line(change.spec.prompt, 60)}” is nearly the prompt of {change.task.name}, which has started."
        " Pay for a second agent?"
    )


def _with_answers(
    change: BlockChange, models: Mapping[str, str | None], distinct: Collection[str]
) -> BlockChange:
    spec = replace(change.spec, model=change.spec.model or models.get(change.spec.name))
    if change.action == "typo" and spec.name in distinct:
        return BlockChange("new", spec)
    return replace(change, spec=spec)


def describe(change: BlockChange) -> str:
    """Return what a start does with one block, in words that follow its name."""
    if change.task is None:
        return "new"
    name, state = shlex.quote(change.task.name), "cleaned" if change.task.cleaned else change.task.state
    state = "discarded" if change.task.cause is Cause.DISCARDED else state
    again = f" `supervisor resume {name}` continues it." if state in ("failed", "stopped") else ""
    prompt = change.spec.prompt
    send = f"supervisor send {name} " + (f"-- {shlex.quote(prompt)}" if len(prompt) < 2000 else "TEXT")
    return {
        "new": f"was {state}, so its new prompt starts over from its base",
        "stays": f"unchanged, and still {state}",
        "updated": f"updated ({state}).{again}",
        "dropped": "dropped, as its block is gone and it had not started",
        "left": f"left alone ({state}).{again}",
        "resumed": "resumed, as it was cut off",
        "follow-up": "its new prompt runs as a follow-up on the same branch",
        "reported": f"is {state}, so its new prompt was not sent. To send it: {send}",
        "typo": f"skipped, as it looks like a correction of {name}. Give it a `name` to start it, or: {send}",
    }[change.action]


def summarise(changes: Sequence[BlockChange]) -> str:
    """Return a line for each block of a stored task, and say so if the start has left them all alone."""
    lines = [f"{each.spec.name}: {describe(each)}" for each in changes if each.action != "new" or each.task]
    if all(change.action == "left" for change in changes):
        lines.append("Nothing new to start. Add a [task], or give one a new prompt.")
    return "\n".join(lines)


def drafts_of(project: Project, task: Task) -> list[Task]:
    """Return the drafts that starting a task stands for: itself, or those below it if it is a milestone.

    Of a milestone's, those that need the user's approval are left out.
    """
    below = [] if task.spec.prompt else Graph(project.store.tasks()).descendants(task)
    ready = [
        each for each in below if each.state is State.DRAFT and each.runs_agent and not each.needs_approval
    ]
    return [each for each in ready if not each.cleaned] or [task] * (task.state is State.DRAFT)


def start_drafts(project: Project, tasks: Sequence[Task], flags: Flags | None = None) -> list[Task]:
    """Queue the drafts among these tasks and in these milestones, all or none, and return them all.

    They get the keys that `flags` set, and the model that the user picks for those that lack one.
    """
    named, tasks = tasks, [each for task in tasks for each in drafts_of(project, task) or [task]]
    for task in tasks:
        if task.kind is Kind.RULE or task.needs_approval:
            raise SupervisorError(
                f"{task.name} needs the user's approval.", f"They run `supervisor approve {task.name}`."
            )
        if task.state is not State.DRAFT:
            project.user.warn(f"{task.name} is {task.state}, and no draft, so it is left alone.")
    drafts, flags = [task for task in tasks if task.state is State.DRAFT], flags or Flags()
    validation.require_git()
    specs = [with_flags(project, task, flags) for task in drafts]
    validation.require_sandbox(project, specs)
    specs, _ = preflight.prepare(project, specs, one_model=True)
    store, environment = project.store, EnvironmentRefresher(project)
    where_set = {"headless": "--headless"} | {key_name(key): key_sources.SET for key in flags.overrides}
    with store.transaction():
        for task, spec in zip(drafts, specs, strict=True):
            picked = {"model": spec.model} if spec.model and spec.model != task.spec.model else {}
            if values := _values(flags) | picked:
                editing.edit(project, task, values, where_set)
            if (task := store.task(task.id)).state is State.DRAFT:
                environment.refresh(task)
                lifecycle.requeue(store, task, project.actor)
    return [store.task(task_id) for task_id in dict.fromkeys(task.id for task in (*named, *tasks))]


def with_flags(project: Project, task: Task, flags: Flags) -> Spec:
    """Return the keys that a draft would start with. This changes nothing."""
    values = _values(flags)
    spec = editing.edited_spec(project, task, values) if values else task.spec
    return replace(spec, model=spec.model or flags.model)


def _values(flags: Flags) -> dict[str, str]:
    """Return the task keys that `--set` and `--headless` give, as text."""
    return dict(flags.overrides) | ({"headless": "yes"} if flags.headless else {})
