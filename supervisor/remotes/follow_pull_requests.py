"""Follows finished tasks' pull requests on their forge.

`Poller` decides when to ask about each. `_refresh` reads how one stands and acts on that, which includes
turning its failed checks and comments into feedback.
"""

import time
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from supervisor import process
from supervisor.errors import SupervisorError, explained
from supervisor.forges.forge import Check, Forge, ForgeComment, PullRequest
from supervisor.git import merged, objects, refs, transfer
from supervisor.git.remotes import RemoteBranch, Remotes
from supervisor.git.repository import commit_of
from supervisor.jobs.context import Context, JobKey, Superseded
from supervisor.model import KEEPER, PullRequestRecord, State, Task
from supervisor.remotes import pull_requests
from supervisor.remotes.forge_access import ForgeRemote
from supervisor.remotes.pull_requests import Point
from supervisor.store import facts
from supervisor.tasks import inbox_items, lifecycle, merge_queue
from supervisor.text import exact_line, exact_tail, printable
from supervisor.workspace import task_refs

MAX_LOGS = 5  # of the checks that fail at once
JOB: JobKey = ("forge", 0)
SHORTEST_PAUSE = 5.0  # seconds, for each pull request that is watched
LONGEST_PAUSE = 300.0
MAX_FAILURES = 300  # in a row, which takes about a day


def _refresh(context: Context, task: Task, logs: dict[str, str]) -> bool:
    """Ask the forge about a finished task's pull request, and tell whether anything has changed."""
    store, root = context.store, context.repository.root
    known = _record(context, task)
    site = ForgeRemote.of(root, Remotes(root), known.remote, _environment(context, task))
    request = site.forge.pull_request(known.number)
    record = site.record(request, known)
    if request.state == "merged":
        _on_merged(context, task, site, request, record)
    elif request.state == "closed":
        with context.deciding(task):
            store.log(task.name, KEEPER, "closed", f"{record.url} was closed without a merge")
            pull_requests.deliver_feedback(store, task, [])
            _store(context, task, replace(record, is_watched=False))
    else:
        record, checks = _unstacked(context, site, record), site.forge.checks(request)
        found = _feedback(site.forge, request, checks, store.task(task.id).feedback_history.told, logs)
        _on_open(context, task, replace(record, checks=dict(Counter(c.state for c in checks))), found)
    return _record(context, task) != known


def _record_failure(context: Context, task: Task, why: str, *, is_last: bool) -> None:
    """Show that a pull request could not be read. After the last try, stop watching it and tell the user."""
    store, url = context.store, task.pull_request or ""
    with suppress(Superseded), context.deciding(task):
        record = _record(context, task)
        if not record.error:
            store.log(task.name, KEEPER, "forge", f"cannot read {url}: {why}")
        if is_last:
            record = replace(record, is_watched=False)
            text = f"{url} is no longer watched, as it could not be read for a day: {why}"
            inbox_items.post(store, task, inbox_items.StepFailed("pr"), text)
        _store(context, task, replace(record, error=why))


def _record(context: Context, task: Task) -> PullRequestRecord:
    """Return what the store has now about a watched task's pull request."""
    if record := context.store.task(task.id).pull_request_record:
        return record
    raise Superseded


def _environment(context: Context, task: Task) -> dict[str, str]:
    """Return the task's saved environment. One that was cleaned and restored has none, and gets ours."""
    is_saved = context.layout.environment(task.environment).exists()
    return context.environment(task) if is_saved else process.inheritable()


def _store(context: Context, task: Task, record: PullRequestRecord) -> None:
    """Store a record that has changed. The store stays untouched otherwise, so that no screen redraws."""
    store = context.store
    if record != _record(context, task):
        store.change(task, pull_request_record=record)
    if not task.in_merge_queue:
        summary = pull_requests.summary(record, task.name, task.commit)
        store.move(task, State.DONE, summary, only_from=[State.DONE])


def _on_open(context: Context, task: Task, record: PullRequestRecord, found: list[Point]) -> None:
    store = context.store
    with context.deciding(task):
        follows = task.spec.follow and not store.task(task.id).feedback_history.is_stopped
        newly_needs_sync = record.needs_sync and not _record(context, task).needs_sync
        _store(context, task, record)
        if newly_needs_sync and follows:
            facts.sync_steps(task).write(store, ["branch", "target"])
            lifecycle.submit(store, task)
        else:
            pull_requests.deliver_feedback(store, task, found)


def _unstacked(context: Context, site: ForgeRemote, record: PullRequestRecord) -> PullRequestRecord:
    """Retarget a stacked pull request once its prerequisite has landed."""
    before = context.store.find(record.stacked_on) if record.stacked_on else None
    its = before.pull_request_record if before else None
    if not (before and its and its.state == "merged"):
        return record
    # The forge does this itself if the merged branch was deleted, and a person may have chosen another base.
    base = its.base if record.base == its.branch else record.base
    if base != record.base:
        site.forge.retarget(record.number, base)
    root, landed_as = context.repository.root, before.landed_as
    is_rewritten = bool(landed_as and its.pushed and not objects.is_ancestor(root, its.pushed, landed_as))
    return replace(record, base=base, stacked_on=its.stacked_on, needs_sync=is_rewritten)


def _on_merged(
    context: Context, task: Task, site: ForgeRemote, request: PullRequest, record: PullRequestRecord
) -> None:
    store, root, env = context.store, context.repository.root, _environment(context, task)
    before = store.find(record.stacked_on) if record.stacked_on else None
    its = before.pull_request_record if before else None
    if before and its and its.branch == request.base:
        # It went into its prerequisite's branch, so it lands only with that.
        its_head = its.head if commit_of(root, its.head) else None
        is_in = its_head and task.commit and merged.contains(root, its_head, task.commit)
        if before.state is not State.MERGED or not is_in:
            with context.deciding(task):
                _store(context, task, replace(record, is_watched=its.is_watched))
            return
        landed_as, branch = before.landed_as, RemoteBranch(site.name, its.base)
    else:
        landed_as, branch = request.merged_as, RemoteBranch(site.name, request.base)
    tip = transfer.fetch(root, branch, env)
    transfer.fetch_ref(
        root, site.name, site.forge.head_ref(request.number), task_refs.pull_request(task), env
    )
    if landed_as is None or not commit_of(root, landed_as):
        landed_as = request.head if tip and objects.is_ancestor(root, request.head, tip) else tip
    landed = [each for each in (task, *store.prerequisites(task)) if _has_landed(context, each, request, tip)]
    reason = f"merged into {branch}: pull request {record.url}"
    with context.deciding(task):
        pull_requests.deliver_feedback(store, task, [])
        _store(context, task, replace(record, is_watched=False))
        if task not in landed and record.pushed:
            store.change(task, landed=record.pushed, landed_as=landed_as)
        for each in landed:
            if each is task or not (each.pull_request or store.has_moved_on(each)):
                merge_queue.record_landed(
                    store, each, each.commit, landed_as, str(branch), reason, branch=branch.branch
                )
    context.layout.look_request.touch()  # others may be stacked on it


def _has_landed(context: Context, task: Task, request: PullRequest, tip: str | None) -> bool:
    """Whether a merged pull request had all of a finished task's work."""
    root = context.repository.root
    if task.state is not State.DONE or task.commit in (None, task.base_commit):
        return False
    # The user may have committed on its branch since it was done.
    works = filter(None, {task.commit, refs.branch_tip(root, task.spec.branch)})
    # Where someone has rebased the pull request's branch, only the content can tell.
    return all(
        objects.is_ancestor(root, work, request.head) or (tip and merged.contains(root, tip, work))
        for work in works
    )


def _feedback(
    forge: Forge, request: PullRequest, checks: Sequence[Check], told: Collection[str], logs: dict[str, str]
) -> list[Point]:
    """Return the failed checks, and the comments of people with write access, that are not `told`."""
    failed = [check for check in checks if check.state == "failed" and f"check {check.id}" not in told]
    for check in failed[:MAX_LOGS]:
        if check.id not in logs:
            logs[check.id] = ""
            with suppress(SupervisorError):  # the name of the check is still worth passing on
                logs[check.id] = exact_tail(printable(forge.log_of(check)), 100, 8000)
    points = [_of_check(check, logs.get(check.id, "")) for check in failed]
    points += [_of_comment(each, request) for each in forge.comments(request.number) if each.can_write]
    return [point for point in points if point.id not in told]


def _of_check(check: Check, log: str) -> Point:
    name = exact_line(check.name, 100)
    ending = f"The end of its log:\n{log}" if log else "Its log is not available."
    return Point(f"check {check.id}", f"{name} failed", f"The check {name} failed ({check.url}). {ending}")


def _of_comment(comment: ForgeComment, request: PullRequest) -> Point:
    label = f"{comment.author} {'requests changes' if comment.requests_changes else 'commented'}"
    # Once a pull request is approved, what is said in its conversation is mostly thanks.
    needs_action = comment.requests_changes or bool(comment.path) or request.review != "approved"
    return Point(f"comment {comment.id}", label, comment.describe(), needs_action)


@dataclass
class Schedule:
    """When one pull request is looked at. The pause doubles for as long as nothing changes."""

    since: float  # of its task; a task that is done anew starts a new schedule
    last: float = -LONGEST_PAUSE
    pause: float = 0.0
    failures: int = 0
    logs: dict[str, str] = field(default_factory=dict)  # by check, so that each is downloaded only once

    def is_due(self, now: float, shortest: float) -> bool:
        return now - self.last >= min(max(self.pause, shortest), LONGEST_PAUSE)

    def record(self, now: float, *, has_changed: bool) -> None:
        longer = min(max(2 * self.pause, SHORTEST_PAUSE), LONGEST_PAUSE)
        self.last, self.pause = now, SHORTEST_PAUSE if has_changed else longer


class Poller:
    """Looks at the pull requests one after another, in one job."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._schedules: dict[int, Schedule] = {}

    def tick(self, watched: Sequence[Task]) -> None:
        """Start a job for the pull requests that are due."""
        if JOB in self._context.jobs or not watched:
            return
        known, now = self._schedules, time.monotonic()
        self._schedules = {
            task.id: known[task.id] if task.id in known and known[task.id].since == task.since
            else Schedule(task.since, now - LONGEST_PAUSE)
            for task in watched
        }  # fmt: skip
        if (wanted := self._context.layout.look_request).exists():
            wanted.unlink()
            for schedule in self._schedules.values():
                schedule.pause = 0
        shortest = SHORTEST_PAUSE * len(watched)
        if due := [task for task in watched if self._schedules[task.id].is_due(now, shortest)]:
            self._context.spawn([JOB], partial(self._look_at, due))

    def _look_at(self, tasks: Sequence[Task]) -> None:
        for task in tasks:
            schedule, has_changed = self._schedules[task.id], False
            try:
                has_changed = _refresh(self._context, task, schedule.logs)
                schedule.failures = 0
            except Superseded:
                pass
            except (SupervisorError, OSError) as error:
                schedule.failures += 1
                is_last = schedule.failures >= MAX_FAILURES
                _record_failure(self._context, task, explained(error), is_last=is_last)
            finally:
                schedule.record(time.monotonic(), has_changed=has_changed)
