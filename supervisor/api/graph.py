"""The task graph: editing it, and finding one's way in it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from supervisor.api import intake, starting, steering
from supervisor.api.project import Project
from supervisor.config.models import needs_model
from supervisor.config.taskfile import make_spec
from supervisor.errors import SupervisorError
from supervisor.keeper import transitions
from supervisor.keeper.teams.family import Family, relink
from supervisor.model import HALTED, LIVE, READY, SUCCEEDED, State, Task

# What may change once a task has started, beside its gates and limits.
_LATE = ("context", "parent", "model", "effort", "delegate")


def edit(project: Project, task: Task, values: Mapping[str, str]) -> Task:
    """Set keys from their texts. An empty text gives a key its default."""
    project.require_owner("edit a task")
    store = project.store
    with store.transaction():
        task = store.task(task.id)
        started = task.worktree is not None or task.state in LIVE
        for key in values:
            if key == "name" or (started and key not in (*intake.GATES_AND_LIMITS, *_LATE)):
                hint = (
                    "Tell its agent with `supervisor send`." if key == "prompt" else "Add a new task instead."
                )
                raise SupervisorError(f"The `{key}` of {task.name} can no longer change.", hint)
        kept = {k: v for k, v in vars(task.spec).items() if k not in values and v not in (None, "", ())}
        others = [other.spec for other in store.tasks() if other.id != task.id]
        spec = make_spec(values, Path(), defaults=kept, stored=others)
        change = intake.Change("updated", spec, task)
        intake.check(project, [change])
        starting.Storing(project, None, task.source).apply([change])
    project.wake()
    return store.task(task.id)


def block(project: Project, task: Task, blockers: Sequence[Task]) -> Task:
    return edit(
        project,
        task,
        {"after": ",".join(dict.fromkeys([*task.spec.after, *(each.name for each in blockers)]))},
    )


def unblock(project: Project, task: Task, blockers: Sequence[str] = ()) -> Task:
    """With no names, from all of its own blockers."""
    own = {name.casefold(): name for name in task.spec.after}
    for name in blockers:
        if own.pop(name.casefold(), None) is None:
            raise SupervisorError(
                f"{task.name} does not come after {name}.", "A parent's blocker is removed there."
            )
    return edit(project, task, {"after": ",".join(own.values()) if blockers else ""})


def delete(project: Project, task: Task) -> None:
    """Only a task with nothing to lose, and on which nothing rests."""
    project.require_owner("delete a task")
    store = project.store
    with store.transaction():
        task = store.task(task.id)
        if task.state in LIVE or (task.worktree and not task.cleaned):
            raise SupervisorError(f"{task.name} has a worktree.", "`supervisor stop` and `clean` it first.")
        for other in store.tasks():
            if other.spec.parent == task.name or other.attempt_of == task.id:
                raise SupervisorError(
                    f"{other.name} is part of {task.name}.", "Delete that first, or move it."
                )
            if task.name in other.spec.after and not (other.cleaned or other.state in SUCCEEDED):
                raise SupervisorError(f"{other.name} comes after {task.name}.", "Unblock it first.")
        store.drop_task(task, project.actor, "deleted")
        for other in store.tasks():
            if task.name in other.after:
                spec = replace(
                    other.spec, after=tuple(name for name in other.spec.after if name != task.name)
                )
                store.change(other, spec=spec, after=[name for name in other.after if name != task.name])
        relink(store)
    project.wake()


def reopen(project: Project, task: Task) -> Task:
    """Put an ended task back on the board as a draft, with its work. That starts nothing."""
    project.require_owner("reopen a task")
    store = project.store
    with store.transaction():
        steering.require_present(task := store.task(task.id))
        if task.state not in SUCCEEDED | HALTED:
            raise SupervisorError(f"{task.name} is {task.state}, so it is open already.")
        store.end_runs(task)
        transitions.renew(store, task)
        store.move(
            task, State.DRAFT, "reopened", actor=project.actor, merge_into=None, claimed_by=None, commit=None
        )
        for parent in Family(store.tasks()).ancestors(task):
            if not parent.spec.prompt:
                store.move(parent, State.QUEUED, READY, actor=project.actor, only_from=SUCCEEDED)
    project.wake()
    return store.task(task.id)


def release(project: Project, task: Task) -> Task:
    """Start a draft."""
    project.require_owner("start a draft")
    store, environment = project.store, steering.renewal(project)
    with store.transaction():
        task = store.task(task.id)
        _require_unheld(project, task)
        if needs_model(task.spec):
            raise SupervisorError(f"{task.name} has no model.", "Give it one, such as sonnet.")
        if task.state is State.DRAFT:
            environment(task)
            transitions.requeue(store, task, project.actor)
    project.wake()
    return store.task(task.id)


def _require_unheld(project: Project, task: Task) -> None:
    if task.spec.is_rule or task.held:
        raise SupervisorError(
            f"{task.name} waits for the user's approval.", f"They run `supervisor approve {task.name}`."
        )


def ready(project: Project) -> list[Task]:
    """The tasks that someone could take on now, the most urgent first."""
    tasks = {task.name: task for task in project.store.tasks()}
    open_tasks = (
        t for t in tasks.values() if t.state in (State.DRAFT, State.QUEUED) and t.runs_agent and not t.held
    )
    found = [
        task
        for task in open_tasks
        if (task.state is State.DRAFT or not task.prepared)
        and all(name in tasks and tasks[name].state in SUCCEEDED for name in task.after)
    ]
    return sorted(found, key=lambda task: (task.spec.priority, task.id))


def claim(project: Project, task: Task | None, who: str) -> Task:
    """Give a ready task, by default the next, to exactly one person or outside agent, with its worktree."""
    project.require_owner("claim a task")
    store, environment = project.store, steering.renewal(project, needs_key=False)
    with store.transaction():
        free = ready(project)
        chosen = next((each for each in free if task is None or each.id == task.id), None)
        if chosen is None:
            now = task and store.task(task.id)
            why = (
                f"{now.name} is not ready: it is {now.state} ({now.reason})." if now else "No task is ready."
            )
            raise SupervisorError(why, "`supervisor task next` shows what is.")
        environment(chosen)
        store.move(chosen, State.STARTING, f"claimed by {who}", actor=project.actor, claimed_by=who)
    project.wake()
    steering.wait_until(project, lambda: store.task(chosen.id).state is not State.STARTING, None)
    if (claimed := store.task(chosen.id)).state is not State.WORKING:
        raise SupervisorError(f"{claimed.name} is {claimed.state}: {claimed.reason}")
    return claimed


def search(project: Project, words: Sequence[str]) -> list[Task]:
    """The tasks whose name, prompt, context, plan or result hold all of the words, in any case."""
    wanted = " ".join(words).casefold().split()

    def text(task: Task) -> str:
        return "\n".join(
            filter(None, [task.name, task.spec.prompt, task.spec.context, task.plan, task.result])
        ).casefold()

    return [task for task in project.store.tasks() if all(map(text(task).__contains__, wanted))]


def progress(project: Project, task: Task | None = None) -> dict[str, Any]:
    """How far the work below a task has come, or all work. Milestones and rules are no work of their own."""
    family = Family(project.store.tasks())
    below = [task, *family.descendants(task)] if task else list(family.by_name.values())
    work = [each for each in below if each.spec.prompt and not each.spec.is_rule and not each.attempt_of]
    costs = [each.cost_usd for each in below if each.cost_usd is not None]
    return {
        "name": task.name if task else None,
        "total": len(work),
        "finished": sum(each.state in SUCCEEDED for each in work),
        "states": dict(Counter(each.state for each in work)),
        "cost_usd": round(sum(costs), 8) if costs else None,
    }
