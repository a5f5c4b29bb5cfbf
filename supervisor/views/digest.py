"""The report: what waits for the user, and what has landed, failed and been learned since they looked."""

import time
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from supervisor.errors import SupervisorError
from supervisor.gates import task_diff
from supervisor.git.changes import Comparison
from supervisor.inbox import answers
from supervisor.learnings import collect
from supervisor.model import (
    ACTIVE,
    HALTED,
    HUMAN,
    PENDING,
    SUCCEEDED,
    Cause,
    Kind,
    Run,
    State,
    Task,
    checksum,
)
from supervisor.project.project import Project
from supervisor.redaction import redact
from supervisor.remotes import publishing
from supervisor.spend import totals
from supervisor.store import facts, messages, spend
from supervisor.tasks import readiness
from supervisor.text import count, one_line, printable
from supervisor.views import listing

TITLES = {"needs_you": "Needs you", "ready": "Ready", "landed": "Landed", "failed": "Failed or stopped"}


@dataclass(frozen=True)
class DiffSize:
    files: int
    added: int
    removed: int

    def __str__(self) -> str:
        return f"{count(self.files, 'file')} +{self.added} -{self.removed}" if self.files else "no changes"


@dataclass(frozen=True)
class GateResult:
    """The result of a check, or of one reviewer."""

    run: int
    passed: bool
    summary: str


@dataclass(frozen=True)
class Row:
    """One task in the report."""

    name: str
    state: str
    reason: str
    cause: Cause | None
    result: str | None  # its agent's own account
    diff: DiffSize | None
    check: GateResult | None
    reviews: list[GateResult]
    warnings: list[str]
    pull_request: str | None
    cost_usd: float | None
    cost: str  # the same in words: `?` if it is unknown, and with `+` if part of it is
    inbox: list[answers.InboxEntry]

    @property
    def account(self) -> str:
        """Its result, unless one of its inbox items has that already."""
        result = self.result or ""
        return "" if any(result in item.text for item in self.inbox) else result

    @property
    def remark(self) -> str:
        """Its reason, unless that only repeats its result or an inbox item."""
        return "" if self.inbox or self.cause is Cause.FINISHED else self.reason


@dataclass(frozen=True)
class LessonRow:
    source: str
    text: str


@dataclass(frozen=True)
class Report:
    """What `report --json` prints. `TITLES` names its lists of tasks."""

    since: float | None  # None if the user has never looked
    until: float
    needs_you: list[Row]
    ready: list[Row]
    landed: list[Row]
    failed: list[Row]
    inbox: list[answers.InboxEntry]  # the items that concern no single task
    lessons: list[LessonRow]
    lessons_waiting: int  # those that earlier reports have shown too
    running: int
    pending: int
    cost_usd: float  # the known part of what was spent in this time

    def sections(self) -> list[tuple[str, list[Row]]]:
        """Return the title and the rows of each list of tasks that has any."""
        return [(title, rows) for key, title in TITLES.items() if (rows := getattr(self, key))]

    @property
    def is_empty(self) -> bool:
        return not (self.sections() or self.inbox or self.lessons)


def build(project: Project, since: float | None = None, *, anywhere: bool = False) -> Report:
    """Return the report from a moment on, by default the user's last look. This does not count as a look.

    With `anywhere`, the commands of its inbox items work from any folder.
    """
    store, until = project.store, time.time()
    tasks, items = listing.tasks(project, cleaned=True), answers.entries(project, anywhere=anywhere)
    seen_lessons = facts.LESSONS_SEEN.read(store) if since is None else []
    since = (facts.REPORT_SEEN.read(store) or None) if since is None else since
    partly_unknown = totals.partly_unknown(project)
    rows: dict[str, list[Row]] = {key: [] for key in TITLES}
    for task in tasks:
        own_items = [item for item in items if item.task == task.name]
        if section := _section(task, own_items, since or 0):
            rows[section].append(_row(project, task, own_items, partly_unknown))
        if own_items and _section(task, [], since or 0) == "landed":  # this is its only report as that
            rows["landed"].append(_row(project, task, [], partly_unknown))
    lessons = _lessons(project)
    return Report(
        since=since,
        until=until,
        inbox=[item for item in items if item.task is None],
        lessons=[lesson for lesson in lessons if checksum(lesson.text) not in seen_lessons],
        lessons_waiting=len(lessons),
        running=sum(task.state in ACTIVE for task in tasks),
        pending=sum(task.state in PENDING and task.kind is not Kind.RULE for task in tasks),
        cost_usd=round(spend.since(store, since or 0), 8),
        **rows,
    )


def as_data(report: Report) -> dict[str, Any]:
    return asdict(report, dict_factory=lambda fields: {k: v for k, v in fields if k != "cause"})


def mark_seen(project: Project, until: float, lessons: Sequence[LessonRow] | None = None) -> None:
    """Record that the user has read the report up to a moment, with these lessons or else all."""
    store = project.store
    if project.actor != HUMAN or not store.on_disk:
        return
    read = [checksum(lesson.text) for lesson in (_lessons(project) if lessons is None else lessons)]
    with store.transaction():
        facts.REPORT_SEEN.write(store, min(time.time(), max(0.0, until)))
        facts.LESSONS_SEEN.write(store, list(dict.fromkeys([*facts.LESSONS_SEEN.read(store), *read])))


def ready_around(project: Project, task: Task | None) -> list[str]:
    """Return the other tasks whose finished work or plan waits for the user, starting with the next one."""
    store = project.store
    held = {m.task_id for m in messages.inbox(store) if m.kind in ("approval", "plan", "merge")}
    ready = [
        each
        for each in store.tasks_in([State.DONE, State.WAITING])
        if each.id in held or (_is_ready(each) and readiness.has_work(each) and not each.in_merge_queue)
    ]
    here = task.id if task else 0
    return [each.name for each in sorted(ready, key=lambda each: each.id < here) if each.id != here]


def _is_ready(task: Task) -> bool:
    return task.is_work and task.state is State.DONE and not task.cleaned


def _section(task: Task, items: Sequence[answers.InboxEntry], since: float) -> str | None:
    """Return which list a task is in. Work that still waits for the user is in every report."""
    is_new = task.since > since
    if task.state is State.FAILED and items:
        return "failed"
    if items or (task.state is State.WAITING and task.cause is not Cause.ASKS_LEAD):
        return "needs_you"
    if _is_ready(task) and (is_new or readiness.has_work(task)):
        return "ready"
    if not is_new or task.kind is Kind.MILESTONE or task.attempt_of or task.cause is Cause.DISCARDED:
        return None
    if task.state is State.MERGED:
        return "landed"
    return "failed" if task.state in HALTED and not task.cleaned else None


def _row(
    project: Project, task: Task, items: list[answers.InboxEntry], partly_unknown: Collection[str]
) -> Row:
    check, reviews = verdicts(project, task)
    conflicts = [f"It conflicts with {each['task']}." for each in task.overlaps if each["conflict"]]
    return Row(
        name=task.name,
        state=task.state,
        reason=task.reason,
        cause=task.cause,
        result=task.result and redact(printable(task.result)),
        diff=_diff_size(project, task),
        check=check,
        reviews=reviews,
        warnings=[*publishing.warnings(project.store, task), *conflicts],
        pull_request=task.pull_request,
        cost_usd=task.cost_usd,
        cost=totals.of_task(task, partly_unknown),
        inbox=items,
    )


def verdicts(project: Project, task: Task) -> tuple[GateResult | None, list[GateResult]]:
    """Return the result of a task's latest check, and the latest one of each reviewer."""
    runs = [run for run in project.store.runs(task) if run.summary]
    checks = [run for run in runs if run.kind in ("check", "merge")]
    reviews = {run.role: run for run in runs if run.kind == "review"}
    return _verdict(checks[-1]) if checks else None, [_verdict(run) for run in reviews.values()]


def _verdict(run: Run) -> GateResult:
    # A failed command's output follows its first line.
    summary = run.summary if run.kind == "review" else run.summary.partition("\n")[0]
    return GateResult(run.id, run.passed, one_line(summary))


def _diff_size(project: Project, task: Task) -> DiffSize | None:
    with suppress(SupervisorError):  # its worktree or its commits are gone
        if task.state in SUCCEEDED and task.commit and task.base_commit:
            return _size_between(project.root, task.base_commit, task.commit)
        if comparison := task_diff.comparison(project, task):
            return _size(comparison)
    return None


@lru_cache(maxsize=1024)
def _size_between(root: Path, base: str, commit: str) -> DiffSize:
    return _size(Comparison(root, base, commit))


def _size(comparison: Comparison) -> DiffSize:
    files = comparison.files()
    return DiffSize(len(files), sum(file.added for file in files), sum(file.removed for file in files))


def _lessons(project: Project) -> list[LessonRow]:
    if project.actor != HUMAN:
        return []
    try:
        pending = collect.unanswered(project.store, project.repository)
        found = [(each.source, each.added) for each in pending.lessons]
    except SupervisorError:  # the project has no memory file to compare them with
        found = [(each.source, each.text) for each in project.store.learnings() if each.status == "new"]
    return [LessonRow(source, redact(printable(text)).removeprefix("- ")) for source, text in found]
