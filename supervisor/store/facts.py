"""The schema of the `facts` table, which keeps the values that have no table of their own, as JSON.

Every fact is declared here. Keys and field names are part of the stored format, so they never change.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, Literal, TypeVar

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


def _none() -> None:
    return None


@dataclass(frozen=True)
class Pause:
    """A time in which no new agent is started. Without `until`, it lasts until the human has acted."""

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
class RuleHistory:
    """What a standing rule remembers between the keeper's passes."""

    last: float = 0.0  # the time of its latest firing, or of its approval
    cursor: int = 0  # the id of the latest event that it has seen
    pending: list[str] = field(default_factory=list)  # the triggers since its latest firing
    fired: list[float] = field(default_factory=list)  # the times of its firings in the last hour
    count: int = 0  # the number in the name of its latest firing
    asked: str = ""  # the subject that the human was last asked to approve


@dataclass(frozen=True)
class Removal:
    """How far the latest `clean` or `restore` of a task has got."""

    step: Literal["removing", "removed", "restoring"]
    number: int  # of its snapshot in the archive
    tip: str | None  # the branch's commit, if the branch was ours to delete
    entry: str | None  # the name of the worktree's git directory, if the worktree was ours to delete
    too_large: dict[str, int]  # the ignored paths that were not archived, with their sizes in bytes
    forced: bool = True  # the snapshot may be the only copy of some work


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
    """A task's files at the moment when the human last wrote to its agent."""

    snapshot: str  # a commit that only `Layout.feedback_objects` has
    base: str  # the task's base then


@dataclass(frozen=True)
class QuestionForLead:
    """A child's question, with what the inbox gets if its lead does not settle it."""

    message: int  # the id of the message to the lead
    reason: str
    text: str
    may_be_done: bool


@dataclass(frozen=True)
class IssueLink:
    """The issue that a task was made from. `trackers.Tracker` explains the first two fields."""

    tracker: str
    address: str
    id: str


@dataclass(frozen=True)
class MergeRequest:
    """What the user asked for along with a merge."""

    message: str | None = None
    take: list[str] = field(default_factory=list)  # the uncommitted files that are to be committed for it
    push: bool | None = None  # None leaves it to the setting `push`


@dataclass(frozen=True)
class PullRequestOrder:
    """What the user asked for with `pr`."""

    title: str | None = None
    is_draft: bool = False


@dataclass(frozen=True)
class PullRequestRecord:
    """A task's pull request, as we last saw it."""

    number: int
    url: str
    remote: str  # the remote of the repository that it is against
    base: str  # the branch that it is against
    source: str  # the remote, or else the URL, that its commits are pushed to
    branch: str  # their branch there
    head: str  # its latest commit
    state: str = "open"  # open, merged or closed
    is_draft: bool = False
    is_watched: bool = True  # the keeper asks the forge about it
    pushed: str | None = None  # the task's commit that it last got
    stacked_on: str | None = None  # the prerequisite whose branch it is against
    needs_sync: bool = False  # it shows commits of a prerequisite that has landed as other commits
    checks: dict[str, int] = field(default_factory=dict)  # how many have failed, are pending and have passed
    review: str | None = None  # approved, or changes requested
    error: str | None = None  # why the latest look at it failed


@dataclass(frozen=True)
class FeedbackHistory:
    """What has become of the failed checks and the comments of a task's pull request, by their ids."""

    told: list[str] = field(default_factory=list)  # to its agent
    shown: list[str] = field(default_factory=list)  # to the human
    rounds: int = 0  # how often `follow` has sent the task back to its agent
    push_fix: bool = False  # the human has handed feedback to the agent, whose fix is to be pushed
    is_stopped: bool = False  # `stop` has suspended `follow` until the task is next done


@dataclass(frozen=True)
class GuardHistory:
    """The ids of the guard's findings about one task, by what has become of them."""

    told: list[str] = field(default_factory=list)  # to its agent
    asked: list[str] = field(default_factory=list)  # of the human, in the latest inbox item
    approved: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class AllowedRequests:
    """The keys of one task's permission requests that need no new answer, by who has allowed them."""

    by_model: list[str] = field(default_factory=list)
    by_human: list[str] = field(default_factory=list)


# The path of the main checkout.
ROOT: Fact[str | None] = Fact("root", _none)
COMMON: Fact[str | None] = Fact("common", _none)  # the git directory, as the last keeper found it
# A random name that tells this store, and copies of it, from any other.
IDENTITY: Fact[str | None] = Fact("identity", _none)
# The time and size of each settings file when its settings were last stored.
SETTINGS_FILES: Fact[dict[str, str]] = Fact("settings_files", dict)
# The `[defaults]` of the settings files, or of a task file that was started since they changed.
DEFAULTS: Fact[dict[str, Any]] = Fact("defaults", dict)
# The command of each `[runtime NAME]` block.
RUNTIME_COMMANDS: Fact[dict[str, str]] = Fact("runtimes", dict)
# The names in the `env` of each `[runtime NAME]` block.
RUNTIME_VARIABLES: Fact[dict[str, list[str]]] = Fact("runtime_variables", dict)
# The hash of each template as `init` wrote it, by which an edited one is recognised.
TEMPLATE_HASHES: Fact[dict[str, str]] = Fact("templates", dict)
BILLING: Fact[BillingChoice | None] = Fact("billing", _none, BillingChoice)
# Whether an agent has got past the question of whether to trust this repository.
TRUSTED: Fact[bool] = Fact("trusted", bool)
# The fields of each `Pause`. Read them with `tasks.pauses`.
PAUSES: Fact[list[dict[str, Any]]] = Fact("pauses", list)
# A single pause of the whole queue, which a store may have from an earlier version.
PAUSE: Fact[Pause | None] = Fact("pause", _none, Pause)
# When `spend_breaker` last paused the queue.
BREAKER_TRIPPED: Fact[float] = Fact("breaker", float)
# The reports that the keeper read last, in case it died before deleting their files.
LAST_SPOOL_BATCH: Fact[list[str]] = Fact("spool", list)
# For each of the user's own Claude sessions, the newest inbox item that our hook has shown it.
LAST_ITEM_SHOWN: Fact[dict[str, int]] = Fact("told", dict)
# The fingerprints of all entries that the user's memory files had at any collection of learnings.
# Git has no history of an untracked file, so only this shows that the user has deleted an entry there.
MEMORY_SEEN: Fact[list[str]] = Fact("memory_held", list)
# For each merge, as "TASK_ID COMMIT", the latest commit of its target that was seen to still have it.
TIPS_SEEN: Fact[dict[str, str]] = Fact("tips_seen", dict)
# The latest checks that failed, each as its tree and its conditions. Read these two with `flaky_checks`.
CHECK_FAILURES: Fact[list[str]] = Fact("check_failures", list)
# The time and the command of each check that failed and then passed on the same tree.
FLAKES: Fact[list[dict[str, Any]]] = Fact("flakes", list)
# The inbox item about each cause for which checks have run on this machine, although a `cluster` is set.
CLUSTER_NOTICES: Fact[dict[str, int]] = Fact("cluster_notices", dict)
# When the human last read the report, and the checksums of the lessons that it had.
REPORT_SEEN: Fact[float] = Fact("report_seen", float)
LESSONS_SEEN: Fact[list[str]] = Fact("lessons_seen", list)
# The tasks that have recorded lessons since `collect-learnings` or a report last found none of theirs.
LESSON_SOURCES: Fact[list[str]] = Fact("lesson_sources", list)
# The ids of the merged tasks whose issues are still to be closed. `Store.needs_keeper` reads this key too.
ISSUES_TO_CLOSE: Fact[list[int]] = Fact("issues_to_close", list)
# The lines that `init` has added to .gitignore.
IGNORED_BY_INIT: Fact[list[str]] = Fact("ignored_by_init", list)
# The port that `ui` last listened on.
UI_PORT: Fact[int] = Fact("ui_port", int)


def rule_history(rule: Task) -> Fact[RuleHistory]:
    return Fact(f"rule:{rule.id}", RuleHistory, RuleHistory)


def removal(task: Task) -> Fact[Removal | None]:
    return Fact(f"removal:{task.id}", _none, Removal)


def generated_files(task: Task) -> Fact[dict[str, int]]:
    """The files that the task's check left in its worktree, each with its modification time."""
    return Fact(f"litter:{task.id}", dict)


def setup_files(task: Task) -> Fact[dict[str, str]]:
    """The files that the task's `setup` wrote and git does not ignore, each with a digest of its content."""
    return Fact(f"setup_files:{task.id}", dict)


def setup_is_due(task: Task) -> Fact[bool]:
    """Whether the task's `setup` must run again in the worktree that it has."""
    return Fact(f"setup_is_due:{task.id}", bool)


def sources(task: Task) -> Fact[dict[str, str]]:
    """Where each of the task's keys was set, such as `.supervisor.conf`."""
    return Fact(f"sources:{task.id}", dict)


def owners_files(task: Task) -> Fact[dict[str, int]]:
    """The files that a person wrote in the task's worktree, each with its modification time."""
    return Fact(f"owners_files:{task.id}", dict)


def hand_in(task: Task) -> Fact[HandIn | None]:
    return Fact(f"hand_in:{task.id}", _none, HandIn)


def finished(task: Task) -> Fact[FinishedState | None]:
    """Read it with `lifecycle.recall_finished`."""
    return Fact(f"finished:{task.id}", _none, FinishedState)


def unclear_reply(task: Task) -> Fact[UnclearReply | None]:
    """The reply for which the task is `checking`, if it is not there because its agent said `done`."""
    return Fact(f"unclear_reply:{task.id}", _none, UnclearReply)


def handed_in_commit(task: Task) -> Fact[str | None]:
    """The commit that the task's gates last began to judge."""
    return Fact(f"handed_in:{task.id}", _none)


def before_discard(task: Task) -> Fact[list[str]]:
    """The state and the reason that a discarded task had."""
    return Fact(f"before_discard:{task.id}", list)


def overridden_keys(task: Task) -> Fact[dict[str, str]]:
    """The `prompt` and `branch` in the task's block, where starting over may have given it others."""
    return Fact(f"overridden_keys:{task.id}", dict)


def last_feedback(task: Task) -> Fact[Feedback | None]:
    return Fact(f"last_feedback:{task.id}", _none, Feedback)


def question_for_lead(task: Task) -> Fact[QuestionForLead | None]:
    return Fact(f"question_for_lead:{task.id}", _none, QuestionForLead)


def is_reported(firing: Task) -> Fact[bool]:
    """Whether a firing has been done before, so that its result has had its chance to reach the inbox."""
    return Fact(f"is_reported:{firing.id}", bool)


def follow_ups(task: Task) -> Fact[list[str]]:
    """The names of the drafts that the task's agent has proposed."""
    return Fact(f"follow_ups:{task.id}", list)


def issue(task: Task) -> Fact[IssueLink | None]:
    return Fact(f"issue:{task.id}", _none, IssueLink)


def plan_file(task: Task) -> Fact[str | None]:
    """The file to which the task's approved plan is still to be written."""
    return Fact(f"plan_file:{task.id}", _none)


def plan_only_commit(task: Task) -> Fact[bool]:
    """Whether all that the task hands in next is its approved plan, which needs no check and no review."""
    return Fact(f"plan_only:{task.id}", bool)


def first_base(task: Task) -> Fact[str | None]:
    """The commit that the task's work started from, once its base has moved on from that."""
    return Fact(f"first_base:{task.id}", _none)


def guard_history(task: Task) -> Fact[GuardHistory]:
    return Fact(f"guard:{task.id}", GuardHistory, GuardHistory)


def allowed_requests(task: Task) -> Fact[AllowedRequests]:
    """Read it with `gatekeeper.allowed`."""
    return Fact(f"allowed_requests:{task.id}", AllowedRequests, AllowedRequests)


def added_to_allow(task: Task) -> Fact[list[str]]:
    """The commands that `approve --always` has put in the task's `allow`, and that no task file has."""
    return Fact(f"added_to_allow:{task.id}", list)


def weakened_tests(task: Task) -> Fact[list[str]]:
    """The sentences about the tests that the task's latest commit deletes or skips."""
    return Fact(f"weakened_tests:{task.id}", list)


def gates_changed(task: Task) -> Fact[bool]:
    """Whether the task's gates have been edited since its commit passed them."""
    return Fact(f"gates_changed:{task.id}", bool)


def restarts(task: Task) -> Fact[int]:
    """How often the task's gates have started over since it last handed in work or was queued for a merge."""
    return Fact(f"restarts:{task.id}", int)


def runs_counted_since(task: Task) -> Fact[float]:
    """When the human last gave the task a new allowance of paid runs."""
    return Fact(f"runs_counted_since:{task.id}", float)


def merge_request(task: Task) -> Fact[MergeRequest]:
    return Fact(f"merge_request:{task.id}", MergeRequest, MergeRequest)


def sync_steps(task: Task) -> Fact[list[str]]:
    """What is to be merged into the task before its gates: its remote `branch`, its `target`, or both."""
    return Fact(f"sync:{task.id}", list)


def has_sync_conflicts(task: Task) -> Fact[bool]:
    """Whether `sync` has left conflicts to the task's agent since the task was last done."""
    return Fact(f"sync_conflicts:{task.id}", bool)


def start_warning(task: Task) -> Fact[str | None]:
    """Why the task could not start from the present tip of its remote branch."""
    return Fact(f"start_warning:{task.id}", _none)


def pull_request_order(task: Task) -> Fact[PullRequestOrder | None]:
    return Fact(f"pull_request_order:{task.id}", _none, PullRequestOrder)


def pull_request(task: Task) -> Fact[PullRequestRecord | None]:
    """Version 0.1 stored only `Task.pull_request`. `Store.watched_tasks` reads this key too."""
    return Fact(f"pull_request:{task.id}", _none, PullRequestRecord)


def feedback_history(task: Task) -> Fact[FeedbackHistory]:
    return Fact(f"feedback:{task.id}", FeedbackHistory, FeedbackHistory)


def landed_on(task: Task) -> Fact[str | None]:
    """The branch that the task was last merged into, such as `main` or `origin/main`."""
    return Fact(f"landed_on:{task.id}", _none)


def made_on(task: Task, commit: str) -> Fact[str | None]:
    """The commit that the target was at when this commit was made to land the task."""
    return Fact(f"made_on:{commit}:{task.id}", _none)


def is_undone(task: Task) -> Fact[bool]:
    """Whether the owner has taken the task's last merge back."""
    return Fact(f"undone:{task.id}", bool)


def changed_by_check(task: Task) -> Fact[list[str]]:
    """The tracked files that the task's latest check changed while it passed."""
    return Fact(f"changed_by_check:{task.id}", list)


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


def budget_warning(owner: Task | None) -> Fact[list[float]]:
    """The amount and the day for which a budget's warning was last given. None is the daily budget."""
    return Fact(f"warned:{owner.id if owner else 'daily'}", list)


def overlap_warning(one: Task, other: Task) -> Fact[bool]:
    """Whether the agents of two tasks have been told that they change the same files."""
    return Fact(f"warned {one.id} {other.id}", bool)
