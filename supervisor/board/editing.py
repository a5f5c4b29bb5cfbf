"""Edits, blocks, deletes and reopens stored tasks. Call `delete` and `reopen` inside a transaction."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from supervisor.board import agent_rights, always_allowed, validation
from supervisor.board.reconcile import BlockChange
from supervisor.board.task_writer import TaskWriter
from supervisor.config.keys import TASK_KEYS, AfterStart, key_name
from supervisor.config.taskfile import make_spec
from supervisor.errors import SupervisorError
from supervisor.model import HALTED, LIVE, SUCCEEDED, Kind, Spec, State, Task
from supervisor.project.project import Project
from supervisor.tasks import lifecycle
from supervisor.tasks.graph import Graph, update_prerequisites


def edit(
    project: Project, task: Task, values: Mapping[str, str], sources: Mapping[str, str] | None = None
) -> Task:
    """Set keys from their texts. An empty text gives a key its default.

    `sources` says what has set each key, if that was not `task edit`.
    """
    values = {key_name(key): text for key, text in values.items()}
    agent_rights.require_editable(project, task, values)
    edited = _set_keys(project, task, values, sources)
    project.user.warn(*validation.sandbox_notices(project, [edited.spec]))
    return edited


def edited_spec(project: Project, task: Task, values: Mapping[str, str]) -> Spec:
    """Return what `edit` would make of a task's keys. This changes nothing."""
    return _change(project, task, {key_name(key): text for key, text in values.items()}).spec


def _set_keys(
    project: Project, task: Task, values: Mapping[str, str], sources: Mapping[str, str] | None = None
) -> Task:
    store = project.store
    if task.spec.sandbox or "sandbox" in values:
        # Trying the sandbox runs a program, so it is done before the store is locked.
        validation.check_sandbox(project, [_change(project, task, values)])
    with store.transaction():
        task = store.task(task.id)
        change = _change(project, task, values)
        validation.check(project, [change])
        TaskWriter(project, None, task.source, {task.name: sources} if sources else {}).apply([change])
        if "allow" in values:
            always_allowed.forget(store, task, change.spec.allow)
    return store.task(task.id)


def _change(project: Project, task: Task, values: Mapping[str, str]) -> BlockChange:
    """Return the change that sets these keys. Raises if one of them can no longer change."""
    started = task.worktree is not None or task.state in LIVE
    for key in values:
        is_fixed = key not in TASK_KEYS or TASK_KEYS[key].after_start is AfterStart.FIXED
        if key == "name" or (started and is_fixed):
            hint = "Tell its agent with `supervisor send`." if key == "prompt" else "Add a new task instead."
            raise SupervisorError(f"The `{key}` of {task.name} can no longer change.", hint)
    kept = {k: v for k, v in vars(task.spec).items() if k not in values and v not in (None, "", ())}
    others = [other.spec for other in project.store.tasks() if other.id != task.id]
    return BlockChange("updated", make_spec(values, Path(), defaults=kept, stored=others), task)


def block(project: Project, task: Task, blockers: Sequence[Task]) -> Task:
    """Have a task come after these others too."""
    names = dict.fromkeys([*task.spec.after, *(each.name for each in blockers)])
    return _set_keys(project, task, {"after": ",".join(names)})


def unblock(project: Project, task: Task, blockers: Sequence[str] = ()) -> Task:
    """Take these names, or with none all names, out of the task's `after`."""
    own = {name.casefold(): name for name in task.spec.after}
    for name in blockers:
        if own.pop(name.casefold(), None) is None:
            raise SupervisorError(
                f"{task.name} does not come after {name}.", "A parent's blocker is removed there."
            )
    return _set_keys(project, task, {"after": ",".join(own.values()) if blockers else ""})


def delete(project: Project, task: Task) -> None:
    """Delete a task. Raises if it has a worktree, or if another task is part of it or waits for it."""
    store = project.store
    task = store.task(task.id)
    if task.state in LIVE or (task.worktree and not task.cleaned):
        raise SupervisorError(f"{task.name} has a worktree.", "`supervisor stop` and `clean` it first.")
    for other in store.tasks():
        if other.spec.parent == task.name or other.attempt_of == task.id:
            raise SupervisorError(f"{other.name} is part of {task.name}.", "Delete that first, or move it.")
        if task.name in other.spec.after and not (other.cleaned or other.state in SUCCEEDED):
            raise SupervisorError(f"{other.name} comes after {task.name}.", "Unblock it first.")
    store.drop_task(task, project.actor, "deleted")
    for other in store.tasks():
        if task.name in other.after:
            store.set_keys(other, {"after": tuple(name for name in other.spec.after if name != task.name)})
            store.change(other, after=[name for name in other.after if name != task.name])
    update_prerequisites(store)


def reopen(project: Project, task: Task) -> Task:
    """Put an ended task back on the board as a draft, with its work. That starts nothing."""
    store = project.store
    task = store.task(task.id)
    lifecycle.require_not_cleaned(task)
    if task.state not in SUCCEEDED | HALTED:
        raise SupervisorError(f"{task.name} is {task.state}, so it is open already.")
    store.end_runs(task)
    lifecycle.reset_counters(store, task)
    store.move(
        task, State.DRAFT, "reopened", actor=project.actor, merge_into=None, claimed_by=None, commit=None
    )
    for parent in Graph(store.tasks()).ancestors(task):
        if parent.kind is Kind.MILESTONE:
            store.enqueue(parent, actor=project.actor, only_from=SUCCEEDED)
    return store.task(task.id)
