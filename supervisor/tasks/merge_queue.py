"""Which tasks are in the merge queue, and which of them land next."""

import shlex
from collections.abc import Collection, Mapping, Sequence

from supervisor.model import ACTIVE, State, Task
from supervisor.store import facts
from supervisor.store.store import Store
from supervisor.tasks import inbox_items
from supervisor.tasks.readiness import before_merge, by_urgency

# What a command needs to repeat a merge that was asked for with this `MergeRequest.push`.
PUSH_FLAGS = {None: "", True: " --push", False: " --no-push"}


def batches(by_name: Mapping[str, Task], size: int, busy: Collection[object] = ()) -> dict[str, list[Task]]:
    """Return the next tasks to land on each target, at most `size`, in their order.

    The most urgent come first, but never before a prerequisite. `busy` has the ids of those that must wait.
    """
    # A lead's branch must not move while the lead is working on it.
    in_use = {task.spec.branch for task in by_name.values() if task.state in ACTIVE and task.prepared}
    queues: dict[str, list[tuple[Task, set[str]]]] = {}
    for task in sorted((task for task in by_name.values() if task.in_merge_queue), key=by_urgency):
        if task.merge_into and task.merge_into not in in_use and task.id not in busy:
            obstacle = before_merge(task, by_name)
            queues.setdefault(task.merge_into, []).append((task, set(obstacle.tasks if obstacle else ())))
    found = {target: _first_of(queue, size) for target, queue in queues.items()}
    return {target: batch for target, batch in found.items() if batch}


def _first_of(queue: Sequence[tuple[Task, set[str]]], size: int) -> list[Task]:
    """Pick from tasks in the order of urgency, each with the names of those that must land before it."""
    chosen: dict[str, Task] = {}
    while len(chosen) < size:
        ready = (task for task, earlier in queue if task.name not in chosen and earlier <= chosen.keys())
        if not (task := next(ready, None)):
            break
        chosen[task.name] = task
    return list(chosen.values())


def split_points(first: int, last: int, width: int) -> list[int]:
    """Return which merges to check next, at most `width`, to find a culprit from `first` to `last`.

    The last is known to fail. The points cut the range into equal parts, so one point halves it.
    """
    length = last - first + 1
    parts = min(width + 1, length)
    return [first + length * part // parts - 1 for part in range(1, parts)]


def enter(store: Store, task: Task, target: str, actor: str) -> None:
    """Put a finished task in the queue for a branch."""
    facts.restarts(task).write(store, 0)
    store.move(task, State.DONE, f"waits to be merged into {target}", actor=actor, merge_into=target)


def _take_out(store: Store, task: Task) -> None:
    store.change(task, merge_into=None, merge_round=0)


def give_up(store: Store, task: Task, reason: str, detail: str = "", *, resumable: bool = False) -> None:
    """Take a task out of the queue unmerged, and tell the user why."""
    push = facts.merge_request(task).read(store).push
    item = inbox_items.NotMerged(store.task(task.id).merge_into, resumable, push=push)
    _take_out(store, task)
    inbox_items.escalate(store, task, item, f"not merged: {reason}", detail)


def give_up_on_refused_push(store: Store, task: Task, said: str) -> None:
    """Take a task out of the queue, as the remote has refused its merge, and suggest a pull request."""
    item = inbox_items.NotMerged(task.merge_into, True, push=True, is_refused=True)
    _take_out(store, task)
    advice = (
        f"If {task.merge_into} is protected, `supervisor pr {shlex.quote(task.name)}` opens a pull request."
    )
    inbox_items.escalate(store, task, item, "not merged: the remote refuses the push", f"{said}\n\n{advice}")


def give_up_on_red_target(store: Store, task: Task, target: str, detail: str) -> None:
    """Take a task out of the queue, as its target fails a check without it. Such tasks share one item."""
    item = inbox_items.NotMerged(target, True, True, facts.merge_request(task).read(store).push)
    reason = f"not merged: {target} fails a check without its work"
    _take_out(store, task)
    if any(other == item for _, other in inbox_items.find(store, inbox_items.NotMerged)):
        store.move(task, State.DONE, reason)
    else:
        inbox_items.escalate(store, task, item, reason, detail)


def record_landed(
    store: Store,
    task: Task,
    work: str | None,
    landed_as: str | None,
    target: str,
    reason: str,
    *,
    branch: str,
) -> None:
    """Record that `target` has the task's commit `work`. `landed_as` is None if it needed no new commit.

    `target` may be on a remote, such as `origin/main`, and `branch` is its name without the remote.
    """
    with store.transaction():
        store.change(task, landed=work, landed_as=landed_as or task.landed_as, merge_round=0)
        facts.merge_request(task).write(store, facts.MergeRequest())
        facts.is_undone(task).write(store, False)
        if landed_as:
            facts.landed_on(task).write(store, target)
        # Work that has only reached another branch settles no issue.
        if task.issue and task.issue.address and branch == task.target:
            store.change(task, issue_is_due=True)
        store.move(task, State.MERGED, reason, only_from=[State.DONE], merge_into=None)


def target_of(store: Store, task: Task) -> str | None:
    """Return the branch that a task is queued or held for, or else the one that it started from."""
    held = [item.into for _, item in inbox_items.find(store, inbox_items.NotMerged, task) if item.into]
    return task.merge_into or (held[-1] if held else task.target)


def was_given_up(store: Store, task: Task) -> bool:
    """Whether the task is waiting because its merge was given up."""
    return task.state is State.WAITING and bool(inbox_items.find(store, inbox_items.NotMerged, task))
