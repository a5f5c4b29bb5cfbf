"""Stops, resumes and finishes tasks."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from dataclasses import replace

from supervisor.api.project import Project
from supervisor.errors import SupervisorError
from supervisor.keeper import recovery, transitions
from supervisor.model import HALTED, HUMAN, LIVE, PENDING, SUCCEEDED, Billing, State, Task
from supervisor.store import environments, messages


def stop(project: Project, tasks: Sequence[Task]) -> list[Task]:
    """End the tasks' processes, and wait until they are gone. A finished task stays finished."""
    from supervisor.hosts import processes

    store = project.store
    with store.transaction():
        for task in tasks:
            store.move(task, State.STOPPED, "stopped by you", actor=project.actor, only_from=LIVE | PENDING)
            store.change(task, cut_off=False, reopen=False, merge_into=None)
            store.end_runs(task)
    ids = {task.id for task in tasks}
    if not wait_until(project, lambda: not any(run.task_id in ids for run in store.live_runs()), 60):
        raise SupervisorError("Some processes have not ended yet.", f"See {store.layout.keeper_log}.")
    # What `setup` started is meant to outlive it.
    processes.end(
        [store.layout.run(run.id) for task in tasks for run in store.runs(task) if run.kind == "setup"]
    )
    project.wake()
    return [store.task(task.id) for task in tasks]


def wait_until(project: Project, condition: Callable[[], object], seconds: float | None) -> bool:
    """Wait for the keeper to bring something about, and revive it if it dies meanwhile."""
    began = time.monotonic()
    while not condition():
        waited = time.monotonic() - began
        if seconds is not None and waited > seconds:
            return False
        project.catch_up()
        time.sleep(0.03 if waited < 2 else 0.2)
    return True


def resume(
    project: Project, tasks: Sequence[Task], *, fresh: bool = False, budget: float | None = None
) -> list[Task]:
    """Continue those of the tasks that have halted, and return them. `fresh` starts new conversations."""
    project.require_human("resume a task")
    store = project.store
    environment = renewal(project)
    with store.transaction():
        tasks = [store.task(task.id) for task in tasks]
        for task in tasks:
            require_present(task)
            if budget:
                store.change(task, spec=replace(task.spec, budget=budget))
        resumed = [task for task in tasks if _halted(project, task, fresh)]
        for task in resumed:
            environment(task)
            if not fresh and any(item.data.get("gates") for item in messages.inbox(store, task)):
                transitions.submit(store, task, project.actor)  # its agent's part was done
            else:
                transitions.requeue(store, task, project.actor, **({"session": None} if fresh else {}))
            transitions.renew(store, task)
        if recovery.pause_of(store):
            # The cure may be a new key.
            for task in (task for task in store.tasks() if task.state in PENDING):
                environment(task)
        recovery.lift_pause(store)
    project.wake()
    return resumed


def _halted(project: Project, task: Task, fresh: bool) -> bool:
    idle = fresh or task.cut_off or task.nudged or not transitions.agent_of(project.store, task)
    waits = task.state is State.WAITING and (fresh or not transitions.at_gate(project.store, task))
    return task.state in HALTED or (waits and idle)


def require_present(task: Task) -> None:
    if task.cleaned:
        raise SupervisorError(
            f"{task.name} was cleaned.", f"`supervisor restore {task.name}` brings it back."
        )


def renewal(project: Project, *, needs_key: bool = True) -> Callable[[Task], None]:
    """A function that gives a task this command's environment and key, for use inside a transaction.

    Where this command has no key, or is an agent's, a task keeps what it has.
    """
    from functools import cache

    from supervisor.api import setup

    layout = project.store.layout
    problem = SupervisorError("An agent cannot start another task's agent.", "Ask the user to do it.")
    try:
        billing = setup.billing(project) if project.actor == HUMAN and project.store.on_disk else None
    except SupervisorError as error:
        billing, problem = None, error
    save = cache(environments.save)

    def renew(task: Task) -> None:
        if billing:
            project.store.change(task, environment=save(layout, billing))
        elif not layout.environment(task.environment).exists():
            if needs_key and task.spec.uses_claude:
                raise problem
            # Checks and merges need no key. With a blank one, an agent fails and bills no other account.
            project.store.change(task, environment=save(layout, Billing("api", "nobody", " ")))

    return renew


def done(project: Project, task: Task) -> Task:
    """Send a task to its gates, whatever its agent last said."""
    project.require_human("declare a task done")
    store, environment = project.store, renewal(project, needs_key=False)
    with store.transaction():
        require_present(task := store.task(task.id))
        if task.state in SUCCEEDED:
            return task
        if not task.prepared:
            raise SupervisorError(f"{task.name} has not started, so it has no work to finish.")
        agent = transitions.agent_of(store, task)
        if agent and (agent.busy or agent.headless or not agent.active):
            store.end_runs(task)
        transitions.renew(store, task)
        environment(task)
        transitions.submit(
            store, task, project.actor, plan=task.plan or (task.result if task.planning else None)
        )
    project.wake()
    wait_until(project, lambda: store.task(task.id).state is not State.CHECKING, 2)
    return store.task(task.id)
