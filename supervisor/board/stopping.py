"""Stops tasks, and resumes them."""

import math
import shlex
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from supervisor.agents import retries
from supervisor.board import agent_rights, preflight, validation
from supervisor.errors import SupervisorError
from supervisor.hosts import processes
from supervisor.model import HALTED, HUMAN, LIVE, PENDING, Kind, State, Task
from supervisor.project.project import Project
from supervisor.project.task_environment import EnvironmentRefresher
from supervisor.remotes import pull_requests
from supervisor.store.facts import Pause
from supervisor.store.store import Store
from supervisor.tasks import inbox_items, lifecycle, limits, merge_queue, pauses
from supervisor.tasks.graph import Graph
from supervisor.text import some


def stop(project: Project, tasks: Sequence[Task], reason: str = "") -> list[Task]:
    """End the processes of these tasks and their descendants, and wait. A finished task stays finished."""
    for task in tasks:
        agent_rights.authorise(project, "stop", task, reason)
    who = "you" if project.actor == HUMAN else project.actor
    why = f"stopped by {who}: {reason}" if reason else f"stopped by {who}"
    return halt(project, tasks, why, Graph.descendants)


def preview_stop(project: Project, tasks: Sequence[Task], reason: str = "") -> str:
    """Return the question to ask before `stop`."""
    but = ", but its merge is cancelled" if any(task.in_merge_queue for task in tasks) else ""
    return f"Stop {some([task.name for task in tasks], 5)}? Its work is kept{but}."


def halt(
    project: Project, tasks: Sequence[Task], why: str, below: Callable[[Graph, Task], list[Task]]
) -> list[Task]:
    """End the processes of these tasks and of those `below` them, wait, and return them all.

    The caller checks who may do that.
    """
    store = project.store
    with store.transaction():
        tasks = with_related(tasks, partial(below, Graph(store.tasks())))
        for task in tasks:
            store.move(task, State.STOPPED, why, actor=project.actor, only_from=LIVE | PENDING)
            lifecycle.cancel_merge(store, task, project.actor)
            pull_requests.stop_following(store, task)
            store.change(task, interrupted=False, wants_window=False, claimed_by=None)
            store.end_runs(task)
    ids = {task.id for task in tasks}
    if not project.wait_until(lambda: not any(run.task_id in ids for run in store.live_runs()), 60):
        raise SupervisorError("Some processes have not ended yet.", f"See {store.layout.keeper_log}.")
    # What `setup` started, such as a database, was left running when `setup` ended.
    setups = [run for task in tasks for run in store.runs(task) if run.kind == "setup"]
    processes.end([store.layout.run(run.id) for run in setups])
    return [store.task(task.id) for task in tasks]


def with_related(tasks: Iterable[Task], related: Callable[[Task], Iterable[Task]]) -> list[Task]:
    """Return each task followed by those that are `related` to it, all of them once."""
    return list({each.id: each for task in tasks for each in (task, *related(task))}.values())


def without_questions(project: Project, tasks: Sequence[Task]) -> list[Task]:
    """Leave out the tasks that have asked a question, which being told to go on would not answer."""
    asking = inbox_items.asking(project.store)
    return [task for task in tasks if task.id not in asking]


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
        if task.interrupted:
            project.require_owner(f"resume {task.name}, which a limit or a crash has stopped")
        agent_rights.authorise(project, "resume", task, reason)
    validation.require_git()
    if not project.is_agent:  # the tasks that an agent resumes keep their own environment
        preflight.require_tools_for(project, [task.spec for task in tasks if task.state in HALTED])
    store, environment = project.store, EnvironmentRefresher(project)
    with store.transaction():
        graph = Graph(store.tasks())
        tasks = [graph.by_name[task.name] for task in tasks]
        tasks = with_related(tasks, lambda task: graph.attempts(task) if task.competing else ())
        for task in tasks:
            lifecycle.require_not_cleaned(task)
            if budget and not task.attempt_of:
                store.set_keys(task, {"budget": budget})
        resumed = [task for task in tasks if _resume(project, task, fresh, environment)]
        if project.actor == HUMAN:
            _refresh_paused_tasks(store, pauses.read(store), environment)
            pauses.lift_all(store)
    project.user.warn(*filter(None, (_budget_notice(project, task.name) for task in resumed)))
    return resumed


def _budget_notice(project: Project, name: str) -> str | None:
    """Return why a resumed task will stop again at once, if a budget that covers it is spent."""
    task = project.store.named(name)
    limit = limits.spent_budget(project.store, task)
    if limit is None or task.state is State.CHECKING or task.in_merge_queue:
        return None
    if limit.owner is None:
        return f"{name} stays stopped, as {limit} is spent. Raise `daily_budget` in tasks.conf."
    command = f"supervisor resume {shlex.quote(limit.owner.name)} --budget DOLLARS"
    return f"{name} stays stopped, as {limit} is spent. `{command}` raises it."


def _resume(project: Project, task: Task, fresh: bool, environment: EnvironmentRefresher) -> bool:
    """Continue one task at the step where it halted, and tell whether it had halted."""
    store = project.store
    items = [] if fresh else inbox_items.items(store, task)
    targets = [item.into for item in items if isinstance(item, inbox_items.NotMerged) and item.resumable]
    target = targets[-1] if targets and project.actor == HUMAN else None
    if not (target or _has_halted(store, task, fresh)):
        return False
    environment.refresh(task)
    if target:
        merge_queue.enter(store, task, target, HUMAN)
    elif _continues_at_gates(task, items):
        lifecycle.submit(store, task, project.actor)
    else:
        lifecycle.requeue(store, task, project.actor, session=None if fresh else task.session)
    lifecycle.reset_counters(store, task)
    return True


def _continues_at_gates(task: Task, items: Sequence[inbox_items.Item]) -> bool:
    is_only_judged = task.kind is Kind.EXISTING_BRANCH and task.spec.rounds == 1 and not task.session
    if is_only_judged and task.prepared and task.workspace.exists:
        return True
    return any(
        isinstance(item, inbox_items.TaskFailed | inbox_items.BudgetSpent) and item.at_gates for item in items
    )


def _has_halted(store: Store, task: Task, fresh: bool) -> bool:
    if task.state is not State.WAITING:
        return task.state in HALTED
    if fresh:
        return True
    has_no_agent = lifecycle.has_lost_worktree(task) or not lifecycle.agent_of(store, task)
    return (task.interrupted or task.nudged or has_no_agent) and not lifecycle.is_at_gates(store, task)


def resume_after_alert(project: Project, alert: int, environment: EnvironmentRefresher) -> None:
    """Lift the pause behind an alert, as the user has fixed its cause, and queue the tasks it halted."""
    lifted = pauses.lift(project.store, lambda pause: pause.alert == alert)
    retries.continue_after(project.store, lifted, project.actor)
    _refresh_paused_tasks(project.store, lifted, environment)


def _refresh_paused_tasks(store: Store, lifted: Sequence[Pause], environment: EnvironmentRefresher) -> None:
    """Give this command's environment to the tasks that these pauses held, as the fix may be a new key."""
    for task in store.current_tasks() if lifted else ():
        if task.state in PENDING:
            account = pauses.account_of_task(store, task)
            if any(pauses.covers(pause, account, task) for pause in lifted):
                environment.refresh(task)
