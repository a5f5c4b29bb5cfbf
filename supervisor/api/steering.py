"""Stops, resumes and finishes tasks."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import replace

from supervisor.api import authority
from supervisor.api.project import Project
from supervisor.errors import SupervisorError
from supervisor.keeper import transitions
from supervisor.keeper.agents import recovery
from supervisor.keeper.teams import leads
from supervisor.keeper.teams.family import Family, share
from supervisor.model import HALTED, HUMAN, LIVE, PENDING, SUCCEEDED, Billing, State, Task
from supervisor.store import environments, messages
from supervisor.text import redact


def stop(project: Project, tasks: Sequence[Task], reason: str = "") -> list[Task]:
    """End the tasks' processes, and wait until they are gone. A finished task stays finished."""
    from supervisor.hosts import processes

    store = project.store
    for task in tasks:
        authority.authorise(project, "stop", task, reason)
    why = ": ".join(
        filter(None, [f"stopped by {'you' if project.actor == HUMAN else project.actor}", reason])
    )
    with store.transaction():
        family = Family(store.tasks())
        # What is below a task stops with it.
        tasks = list({each.id: each for task in tasks for each in (task, *family.descendants(task))}.values())
        for task in tasks:
            store.move(task, State.STOPPED, why, actor=project.actor, only_from=LIVE | PENDING)
            store.change(task, cut_off=False, reopen=False, merge_into=None, claimed_by=None)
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
    project: Project,
    tasks: Sequence[Task],
    *,
    fresh: bool = False,
    budget: float | None = None,
    reason: str = "",
) -> list[Task]:
    """Continue those of the tasks that have halted, and return them. `fresh` starts new conversations."""
    if budget is not None:
        project.require_human("raise a limit")
        if not 0 < budget < math.inf:
            raise SupervisorError(f"{budget} is no budget.", "Give dollars, above 0.")
    for task in tasks:
        if project.is_agent and task.cut_off:
            project.require_human(f"resume {task.name}, which a limit or a crash has stopped")
        authority.authorise(project, "resume", task, reason)
    store = project.store
    environment = renewal(project)
    with store.transaction():
        family = Family(store.tasks())
        tasks = [family.by_name[task.name] for task in tasks]
        tasks = list(
            {each.id: each for t in tasks for each in (t, *(family.tries(t) if t.competing else ()))}.values()
        )
        for task in tasks:
            require_present(task)
            if budget and not task.attempt_of:
                store.change(task, spec=replace(task.spec, budget=budget))
        items = [] if fresh or project.actor != HUMAN else messages.inbox(store)
        merges = {item.task_id: item.data["into"] for item in items if item.data.get("again")}
        resumed = [task for task in tasks if task.id in merges or _halted(project, task, fresh)]
        for task in resumed:
            environment(task)
            if into := merges.get(task.id):
                store.move(task, State.DONE, f"waits to be merged into {into}", actor=HUMAN, merge_into=into)
            elif not fresh and any(item.data.get("gates") for item in messages.inbox(store, task)):
                transitions.submit(store, task, project.actor)  # its agent's part was done
            else:
                transitions.requeue(store, task, project.actor, **({"session": None} if fresh else {}))
            transitions.renew(store, task)
        if project.actor == HUMAN:
            _lift_pause(project, environment)
    project.wake()
    return resumed


def go_on(project: Project, environment: Callable[[Task], None]) -> None:
    """The human has mended what paused the queue. Only the tasks that ran into it start again."""
    for task in project.store.tasks():
        if task.state is State.WAITING and task.cut_off:
            transitions.requeue(project.store, task, project.actor, cut_off=False)
    _lift_pause(project, environment)


def _lift_pause(project: Project, environment: Callable[[Task], None]) -> None:
    # The cure may be a new key.
    for task in project.store.tasks() if recovery.pause_of(project.store) else []:
        if task.state in PENDING:
            environment(task)
    recovery.lift_pause(project.store)


def _halted(project: Project, task: Task, fresh: bool) -> bool:
    lost = transitions.is_homeless(task) or not transitions.agent_of(project.store, task)
    idle = fresh or task.cut_off or task.nudged or lost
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
    problem = SupervisorError("There is no saved environment.", "Run `supervisor` in the repository.")
    try:
        billing = setup.billing(project) if not project.is_agent and project.store.on_disk else None
    except SupervisorError as error:
        billing, problem = None, error
    save = cache(environments.save)

    def renew(task: Task) -> None:
        if billing:
            project.store.change(task, environment=save(layout, billing))
        elif layout.environment(task.environment).exists():
            return
        elif agent := authority.caller(project):
            project.store.change(task, environment=agent.environment)
        else:
            if needs_key and task.spec.uses_claude:
                raise problem
            # Checks and merges need no key. With a blank one, an agent fails and bills no other account.
            project.store.change(task, environment=save(layout, Billing("api", "nobody", " ")))

    return renew


def done(project: Project, task: Task, *, result: str | None = None, learnings: Sequence[str] = ()) -> Task:
    """Send a task to its gates, whatever its agent last said."""
    project.require_owner("declare a task done")
    store, environment = project.store, renewal(project, needs_key=False)
    with store.transaction():
        require_present(task := store.task(task.id))
        if task.state in SUCCEEDED:
            return task
        if not task.prepared:
            raise SupervisorError(f"{task.name} has not started, so it has no work to finish.")
        if children := leads.unsettled(Family(store.tasks()), task):
            raise SupervisorError(
                f"Its child {children[0].name} is {children[0].state}.", "Wait for it, or stop it."
            )
        task = store.change(task, result=redact(result) if result else task.result)
        for lesson in learnings:
            store.add_learning(task.name, lesson)
            share(store, task, lesson)
        for message in messages.undelivered(store, task) if task.claimed_by else []:
            messages.close(store, message)
        agent = transitions.agent_of(store, task)
        if agent and (agent.busy or agent.headless or not agent.active):
            store.end_runs(task)
        transitions.renew(store, task)
        environment(task)
        transitions.submit(
            store, task, project.actor, plan=task.plan or (task.result if task.planning else None)
        )
    project.wake()
    wait_until(
        project, lambda: store.task(task.id).state is not State.CHECKING, None if task.claimed_by else 2
    )
    return store.task(task.id)
