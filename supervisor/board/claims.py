"""Lets a person or an outside agent do a task: `claim` takes one, and `done` sends any task to its gates."""

import time
from collections.abc import Sequence

from supervisor.errors import SupervisorError
from supervisor.model import SUCCEEDED, State, Task
from supervisor.project.project import Project
from supervisor.project.task_environment import EnvironmentRefresher
from supervisor.store import facts, messages
from supervisor.tasks import assignment, lifecycle, readiness
from supervisor.tasks.graph import Graph


def claimable(project: Project, within: Task | None = None) -> list[Task]:
    """Return the tasks that someone could take on now, of all or of a milestone, the most urgent first."""
    board = readiness.read_board(project.store, project.store.tasks())
    return readiness.claimable(board, time.time(), within)


def feedback(project: Project, task: Task) -> str:
    """Return what the gates and the user have to say to whoever has claimed a task."""
    waiting = messages.undelivered(project.store, task) if task.claimed_by else []
    return "\n\n".join(message.text for message in waiting)


def claim(project: Project, task: Task | None, who: str) -> Task:
    """Give a ready task, with its worktree, to exactly one person or outside agent.

    With no task that is the next one, and with a milestone the next one in it.
    """
    store, environment = project.store, EnvironmentRefresher(project, needs_key=False)
    with store.transaction():
        only = task if task and task.spec.prompt else None
        chosen = next((each for each in claimable(project, task) if only is None or each.id == only.id), None)
        if chosen is None:
            why = _why_not_ready(project, store.task(only.id)) if only else "No task is ready."
            raise SupervisorError(why, "`supervisor task next` shows what is.")
        environment.refresh(chosen)
        store.move(chosen, State.STARTING, f"claimed by {who}", actor=project.actor, claimed_by=who)
    project.wait_until(lambda: store.task(chosen.id).state is not State.STARTING)
    claimed = store.task(chosen.id)
    if claimed.state is not State.WORKING:
        raise SupervisorError(f"{claimed.name} is {claimed.state}: {claimed.reason}")
    return claimed


def _why_not_ready(project: Project, task: Task) -> str:
    found = readiness.obstacle(task, readiness.read_board(project.store, project.store.tasks()), time.time())
    if found and found.awaited is readiness.Awaited.PREREQUISITES:
        return f"{task.name} is not ready: it {found.text}."
    return f"{task.name} is not ready: it is {task.state} ({task.reason})."


def done(project: Project, task: Task, *, result: str | None = None, learnings: Sequence[str] = ()) -> Task:
    """Send a task to its gates, whatever its agent last said. For a claimed task, wait for their verdict."""
    store, environment = project.store, EnvironmentRefresher(project, needs_key=False)
    with store.transaction():
        task = store.task(task.id)
        lifecycle.require_not_cleaned(task)
        if task.state in SUCCEEDED:
            return task
        if not task.prepared:
            raise SupervisorError(f"{task.name} has not started, so it has no work to finish.")
        if children := Graph(store.tasks()).unfinished_children(task):
            raise SupervisorError(
                f"Its child {children[0].name} is {children[0].state}.", "Wait for it, or stop it."
            )
        task = store.change(task, result=result or task.result)
        if result:
            lifecycle.forget_finished(store, task)
        for lesson in learnings:
            assignment.record_lesson(store, task, lesson)
        if task.claimed_by:
            for message in messages.undelivered(store, task):
                messages.close(store, message)
        agent = lifecycle.agent_of(store, task)
        if agent and (agent.busy or agent.headless or not agent.last_active):
            store.end_runs(task)
        lifecycle.reset_counters(store, task)
        facts.hand_in(task).write(store, None)  # the caller says that what is in the worktree is the work
        environment.refresh(task)
        lifecycle.submit(
            store, task, project.actor, plan=task.plan or (task.result if task.planning else None)
        )
    project.wait_until(
        lambda: store.task(task.id).state is not State.CHECKING, None if task.claimed_by else 2
    )
    return store.task(task.id)
