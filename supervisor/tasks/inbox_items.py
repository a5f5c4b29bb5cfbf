"""The kinds of inbox item, as one frozen class each.

An item is stored as a message whose `data` has the item's fields, so renaming one takes a migration.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar, Literal, TypeVar, get_args

from supervisor.model import Message, State, Subject, Task
from supervisor.store import messages
from supervisor.store.store import Store


@dataclass(frozen=True)
class _WithoutFields:
    """The base of the items that have no fields. It is quicker to define than a dataclass for each."""


@dataclass(frozen=True)
class Dialog:
    """An agent waits in our permission hook for the answer to a request, a plan or a question."""

    kind: str  # permission, plan or question
    run: int
    digest: str  # identifies the tool call that asked
    key: str = ""  # for a permission: what identical requests share (see `gatekeeper.allowed`)
    command: str = ""  # the request's exact command, if it is one that could be added to the task's `allow`


@dataclass(frozen=True)
class Approval:
    """A commit or a plan is at the gates, and only the human can pass it."""

    subject: Subject

    @property
    def kind(self) -> Literal["plan", "approval"]:
        return "plan" if self.subject.kind == "plan" else "approval"


class DraftApproval(_WithoutFields):
    """A standing rule, or a task that an agent or the assistant has added, starts only once approved."""

    kind: ClassVar[str] = "approval"


@dataclass(frozen=True)
class Question:
    """An agent ended its turn without finishing. The answer is its next message."""

    kind: ClassVar[str] = "question"
    may_be_done: bool = False  # its agent gave no outcome, so `done` may be the right answer


@dataclass(frozen=True)
class Choice:
    """The reviewer named no winner among competing attempts."""

    kind: ClassVar[str] = "choice"
    among: tuple[str, ...]


@dataclass(frozen=True)
class TaskFailed:
    """A task has failed."""

    kind: ClassVar[str] = "failure"
    at_gates: bool = False  # its agent had finished, so `resume` goes straight to the gates


class Attention(_WithoutFields):
    """An agent is silent, stalled or behind a dialog, and someone must look at its window."""

    kind: ClassVar[str] = "attention"


class PrerequisiteConflict(_WithoutFields):
    """A task cannot start, as the work of its prerequisites conflicts."""

    kind: ClassVar[str] = "conflict"


@dataclass(frozen=True)
class NotMerged:
    """A task was taken out of the merge queue without landing."""

    kind: ClassVar[str] = "merge"
    into: str | None
    resumable: bool = False  # the cause lies outside the task's work, so `resume` queues it again
    target_is_red: bool = False  # the target fails the check without the task
    push: bool | None = None  # the merge was asked for with `--push` or `--no-push`
    is_refused: bool = False  # the remote did not take the push


@dataclass(frozen=True)
class StepFailed:
    """A task's work is done, but could not be pushed to its pull request, or synced."""

    kind: ClassVar[str] = "remote"
    command: Literal["pr", "sync"]  # tries again


@dataclass(frozen=True)
class PullRequestFeedback:
    """A task's pull request has failed checks or comments. An approval hands them to its agent."""

    kind: ClassVar[str] = "pull_request"
    ids: tuple[str, ...]


@dataclass(frozen=True)
class BudgetSpent:
    """A budget has stopped a task."""

    kind: ClassVar[str] = "budget"
    owner: str | None = None  # the task whose budget it is; None for the daily budget
    at_gates: bool = False  # as for a `Failure`


class BudgetWarning(_WithoutFields):
    """Most of a budget is spent."""

    kind: ClassVar[str] = "warning"


class Unmeasured(_WithoutFields):
    """A task has a spending limit, but we cannot tell what its agent spends."""

    kind: ClassVar[str] = "unmeasured"


class Alert(_WithoutFields):
    """No agent is started until the human has dealt with the cause, such as a refused login."""

    kind: ClassVar[str] = "alert"


class Fault(_WithoutFields):
    """A step of the keeper keeps failing, and there is no task to halt for it."""

    kind: ClassVar[str] = "fault"


class ClusterNotice(_WithoutFields):
    """Checks run on this machine, although a `cluster` is set."""

    kind: ClassVar[str] = "cluster"


class IssueNotClosed(_WithoutFields):
    """A task is merged, but its tracker has not closed its issue."""

    kind: ClassVar[str] = "tracker"


@dataclass(frozen=True)
class RuleFinding:
    """What a firing of a standing rule has to report. It stays open when the rule changes state."""

    kind: ClassVar[str] = "finding"
    quiet: bool = False  # no notification is sent


@dataclass(frozen=True)
class Mail:
    """A message to `@human`. It stays open when its task changes state."""

    kind: ClassVar[str] = "message"
    quiet: bool = False  # no notification is sent


Item = (
    Dialog | Approval | DraftApproval | Question | Choice | TaskFailed | Attention | PrerequisiteConflict
    | NotMerged | StepFailed | PullRequestFeedback | BudgetSpent | BudgetWarning | Unmeasured | Alert | Fault
    | ClusterNotice | IssueNotClosed | RuleFinding | Mail
)  # fmt: skip
OneKind = TypeVar("OneKind", bound=Item)

# The other two classes have several kinds each, and are known by their data.
_BY_KIND = {each.kind: each for each in get_args(Item) if each not in (Dialog, Approval)}


def read(message: Message) -> Item:
    """Return the typed item that a message to the human stands for."""
    if "digest" in message.data:
        return Dialog(message.kind, **message.data)
    if "subject" in message.data:
        return Approval(Subject.parse(message.data["subject"]))
    fields = {key: tuple(value) if isinstance(value, list) else value for key, value in message.data.items()}
    item: Item = _BY_KIND[message.kind](**fields)
    return item


def post(store: Store, task: Task | None, item: Item, text: str) -> Message:
    """Put an item in the inbox. If the same one is open already, count a repeat of that instead."""
    data = {key: list(value) if isinstance(value, tuple) else value for key, value in vars(item).items()}
    data.pop("kind", None)
    if isinstance(item, Approval):
        data["subject"] = str(item.subject)
    return messages.to_human(store, task, item.kind, text, **data)


def escalate(store: Store, task: Task, item: Item, reason: str, detail: str = "") -> None:
    """Post an item, and move its task to `failed` for a failure or to `waiting` for anything else."""
    with store.transaction():
        store.move(task, State.FAILED if isinstance(item, TaskFailed) else State.WAITING, reason)
        post(store, task, item, f"{reason}\n\n{detail}".strip())


def items(store: Store, task: Task) -> list[Item]:
    """Return a task's open items, oldest first."""
    return [read(message) for message in messages.inbox(store, task)]


def asking(store: Store) -> set[int | None]:
    """Return the ids of the tasks that have a question in the inbox."""
    return {message.task_id for message in messages.inbox(store) if message.kind == Question.kind}


def find(store: Store, kind: type[OneKind], task: Task | None = None) -> list[tuple[Message, OneKind]]:
    """Return the open items of one class, about one task or all, each with its message."""
    pairs = ((message, read(message)) for message in messages.inbox(store, task))
    return [(message, item) for message, item in pairs if isinstance(item, kind)]
