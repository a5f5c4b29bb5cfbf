"""The schema of the `facts` table, which keeps the values that have no table of their own, as JSON.

Every fact is declared here. Keys and field names are part of the stored format, so only a migration changes
them. The facts about one task concern its hand-ins, verdicts and merges. Anything else is a field of `Task`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, TypeVar

from supervisor.model import Task
from supervisor.store.store import Store

T = TypeVar("T")


class Fact(Generic[T]):
    """One stored value. `empty` makes what it reads as until it is written, and `record` is its dataclass."""

    def __init__(self, key: str, empty: Callable[[], T], record: Callable[..., T] | None = None) -> None:
        self._key, self._empty, self._record = key, empty, record

    def read(self, store: Store) -> T:
        stored: T | None = store.fact(self._key)
        if stored is None:
            return self._empty()
        return self._record(**stored) if self._record and isinstance(stored, dict) else stored

    def write(self, store: Store, value: T) -> None:
        store.set_fact(self._key, vars(value) if self._record and value else value)


PerTask = Callable[[Task], Fact[T]]


def _per_task(name: str, empty: Callable[[], T], record: Callable[..., T] | None = None) -> PerTask[T]:
    def of(task: Task) -> Fact[T]:
        return Fact(f"{name}:{task.id}", empty, record)

    return of


def _none() -> None:
    return None


@dataclass(frozen=True)
class Pause:
    """A time in which no new agent is started. Without `until`, it lasts until the user has acted."""

    reason: str
    until: float | None = None
    by_breaker: bool = False  # `spend_breaker` set it, and not an API error
    account: str | None = None  # the one account that it concerns; None for all
    model: str | None = None  # the one model that it concerns; None for all
    alert: int | None = None  # the id of its inbox item

    def applies(self, now: float) -> bool:
        return self.until is None or now < self.until


@dataclass(frozen=True)
class BillingChoice:
    """The choice between `pro` and `api`, where it could not be written to .env."""

    mode: str
    instead_of: str  # what .env said then; once that changes, .env counts again


@dataclass(frozen=True)
class FastForward:
    """A fast-forward of a checkout that has begun and not yet finished."""

    old: str
    new: str
    free: dict[str, str]  # the paths that it may write and that had no work of the user's: A, M or D


@dataclass(frozen=True)
class HandIn:
    """A task's work is committed for its gates. Until its agent resumes, new files are not the agent's."""

    resumed: float | None = None  # when the agent began another turn


@dataclass(frozen=True)
class FinishedState:
    """How a task stood before a message woke it."""

    state: str
    reason: str
    result: str | None
    commit: str | None  # the one that had passed its gates
    head: str | None  # the one that it had handed in


@dataclass(frozen=True)
class UnclearReply:
    """An agent's last message, which has no OUTCOME line."""

    text: str
    may_remind: bool  # the agent has not just been reminded of that line
    is_one_turn: bool  # nobody can see the agent, or type to it


@dataclass(frozen=True)
class Feedback:
    """A task's files at the moment when the user last wrote to its agent."""

    snapshot: str  # a commit that only `Layout.feedback_objects` has
    base: str  # the task's base then


@dataclass(frozen=True)
class MergeRequest:
    """What the user asked for along with a merge."""

    message: str | None = None
    take: list[str] = field(default_factory=list)  # the uncommitted files that are to be committed for it
    push: bool | None = None  # None leaves it to the setting `push`


@dataclass(frozen=True)
class GuardHistory:
    """The ids of the guard's findings about one task, by what has become of them."""

    told: list[str] = field(default_factory=list)  # to its agent
    asked: list[str] = field(default_factory=list)  # of the user, in the latest inbox item
    approved: list[str] = field(default_factory=list)


# The path of the main checkout.
ROOT: Fact[str | None] = Fact("root", _none)
COMMON: Fact[str | None] = Fact("common", _none)  # the git directory, as the last keeper found it
# A random name that tells this store, and copies of it, from any other.
IDENTITY: Fact[str | None] = Fact("identity", _none)
# The time and size of each settings file when its settings were last stored.
SETTINGS_FILES: Fact[dict[str, str]] = Fact("settings_files", dict)
# The `[defaults]` of the settings files, or of a task file that was started since they changed.
DEFAULTS: Fact[dict[str, Any]] = Fact("defaults", dict)
# The keys of each `[runtime NAME]` block, by its name.
RUNTIMES: Fact[dict[str, Mapping[str, Any]]] = Fact("runtimes", dict)
# The hash of each template as `init` wrote it, by which an edited one is recognised.
TEMPLATE_HASHES: Fact[dict[str, str]] = Fact("template_hashes", dict)
BILLING: Fact[BillingChoice | None] = Fact("billing", _none, BillingChoice)
# Whether an agent has got past the question of whether to trust this repository.
TRUSTED: Fact[bool] = Fact("trusted", bool)
# The fields of each `Pause`. Read them with `tasks.pauses`.
PAUSES: Fact[list[dict[str, Any]]] = Fact("pauses", list)
# The amount and the day for which the warning about `daily_budget` was last given.
DAILY_WARNING: Fact[list[float]] = Fact("daily_warning", list)
# When `spend_breaker` last paused the queue.
BREAKER_TRIPPED: Fact[float] = Fact("breaker_tripped", float)
# The reports that the keeper read last, in case it died before deleting their files.
LAST_SPOOL_BATCH: Fact[list[str]] = Fact("last_spool_batch", list)
# For each of the user's own Claude sessions, the newest inbox item that our hook has shown it.
LAST_ITEM_SHOWN: Fact[dict[str, int]] = Fact("last_item_shown", dict)
# The fingerprints of all entries that the user's memory files had at any collection of learnings.
# Git has no history of an untracked file, so only this shows that the user has deleted an entry there.
MEMORY_SEEN: Fact[list[str]] = Fact("memory_seen", list)
# For each merge, as "TASK_ID COMMIT", the latest commit of its target that was seen to still have it.
TIPS_SEEN: Fact[dict[str, str]] = Fact("tips_seen", dict)
# The latest checks that failed, each as its tree and its conditions. Read these two with `flaky_checks`.
CHECK_FAILURES: Fact[list[str]] = Fact("check_failures", list)
# The time and the command of each check that failed and then passed on the same tree.
FLAKES: Fact[list[dict[str, Any]]] = Fact("flakes", list)
# The inbox item about each cause for which checks have run on this machine, although a `cluster` is set.
CLUSTER_NOTICES: Fact[dict[str, int]] = Fact("cluster_notices", dict)
# When the user last read the report, and the checksums of the lessons that it had.
REPORT_SEEN: Fact[float] = Fact("report_seen", float)
LESSONS_SEEN: Fact[list[str]] = Fact("lessons_seen", list)
# The tasks that have recorded lessons since `collect-learnings` or a report last found none of theirs.
LESSON_SOURCES: Fact[list[str]] = Fact("lesson_sources", list)
# The lines that `init` has added to .gitignore.
IGNORED_BY_INIT: Fact[list[str]] = Fact("ignored_by_init", list)
# The port that `ui` last listened on.
UI_PORT: Fact[int] = Fact("ui_port", int)

# The facts that each task has for itself, as in `facts.restarts(task).read(store)`.

# The files that the task's check left in its worktree, each with its modification time.
generated_files: PerTask[dict[str, int]] = _per_task("litter", dict)
# The files that the task's `setup` wrote and git does not ignore, each with a digest of its content.
setup_files: PerTask[dict[str, str]] = _per_task("setup_files", dict)
# The files that a person wrote in the task's worktree, each with its modification time.
owners_files: PerTask[dict[str, int]] = _per_task("owners_files", dict)
hand_in: PerTask[HandIn | None] = _per_task("hand_in", _none, HandIn)
# Read it with `lifecycle.recall_finished`.
finished: PerTask[FinishedState | None] = _per_task("finished", _none, FinishedState)
# The reply for which the task is `checking`, if it is not there because its agent said `done`.
unclear_reply: PerTask[UnclearReply | None] = _per_task("unclear_reply", _none, UnclearReply)
# The commit that the task's gates last began to judge.
handed_in_commit: PerTask[str | None] = _per_task("handed_in", _none)
last_feedback: PerTask[Feedback | None] = _per_task("last_feedback", _none, Feedback)
# The file to which the task's approved plan is still to be written.
plan_file: PerTask[str | None] = _per_task("plan_file", _none)
# Whether all that the task hands in next is its approved plan, which needs no check and no review.
plan_only_commit: PerTask[bool] = _per_task("plan_only", bool)
# The commit that the task's work started from, once its base has moved on from that.
first_base: PerTask[str | None] = _per_task("first_base", _none)
guard_history: PerTask[GuardHistory] = _per_task("guard", GuardHistory, GuardHistory)
# The sentences about the tests that the task's latest commit deletes or skips.
weakened_tests: PerTask[list[str]] = _per_task("weakened_tests", list)
# Whether the task's gates have been edited since its commit passed them.
gates_changed: PerTask[bool] = _per_task("gates_changed", bool)
# How often the task's gates have started over since it last handed in work or was queued for a merge.
restarts: PerTask[int] = _per_task("restarts", int)
merge_request: PerTask[MergeRequest] = _per_task("merge_request", MergeRequest, MergeRequest)
# What is to be merged into the task before its gates: its remote `branch`, its `target`, or both.
sync_steps: PerTask[list[str]] = _per_task("sync", list)
# Whether `sync` has left conflicts to the task's agent since the task was last done.
has_sync_conflicts: PerTask[bool] = _per_task("sync_conflicts", bool)
# The branch that the task was last merged into, such as `main` or `origin/main`.
landed_on: PerTask[str | None] = _per_task("landed_on", _none)
# Whether the user has taken the task's last merge back.
is_undone: PerTask[bool] = _per_task("undone", bool)
# The tracked files that the task's latest check changed while it passed.
changed_by_check: PerTask[list[str]] = _per_task("changed_by_check", list)


def made_on(task: Task, commit: str) -> Fact[str | None]:
    """The commit that the target was at when this commit was made to land the task."""
    return Fact(f"made_on:{commit}:{task.id}", _none)


def merge_commits(task: Task) -> Fact[list[str]]:
    """The commits that were made to land the task's present work, recorded before the target is moved."""
    return Fact(f"landing:{task.id}:{task.commit}", list)


def all_merge_commits(store: Store) -> dict[tuple[int, str | None], list[str]]:
    """Return the `merge_commits` of the tasks that are not merged, by each task's id and commit."""
    key = "'landing:' || id || ':' || [commit]"
    query = f"SELECT id, [commit], value FROM tasks JOIN facts ON key = {key} WHERE state != 'merged'"
    return {(task_id, commit): value[0] for task_id, commit, value in store.rows(query)}


def fast_forward(checkout: Path) -> Fact[FastForward | None]:
    return Fact(f"advancing:{checkout}", _none, FastForward)
