"""The kinds of inbox item, as one frozen class each.

An item is stored as a message whose `data` has the item's fields, so renaming one takes a migration.
"""

from dataclasses import dataclass
from typing import ClassVar, Literal, TypeVar, get_args

from supervisor.model import Message, State, Subject, Task, with_tuples
from supervisor.store import messages
from supervisor.store.store import Store


@dataclass(frozen=True)
class _OfOneKind:
    """The base of the items that always have the same kind, which each states beside its base."""

    kind: ClassVar[str]

    def __init_subclass__(cls, kind: str) -> None:
        cls.kind = kind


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
    """A commit or a plan is at the gates, and only the user can pass it."""

    subject: Subject

    @property
    def kind(self) -> Literal["plan", "approval"]:
        return "plan" if self.subject.kind == "plan" else "approval"


class DraftApproval(_OfOneKind, kind="approval"):
    """A standing rule, or a task that an agent or the assistant has added, starts only once approved."""


@dataclass(frozen=True)
class Question(_OfOneKind, kind="question"):
    """An agent ended its turn without finishing. The answer is its next message."""

    may_be_done: bool = False  # its agent gave no outcome, so `done` may be the right answer


@dataclass(frozen=True)
class Choice(_OfOneKind, kind="choice"):
    """The reviewer named no winner among competing attempts."""

    among: tuple[str, ...]


@dataclass(frozen=True)
class TaskFailed(_OfOneKind, kind="failure"):
    """A task has failed."""

    at_gates: bool = False  # its agent had finished, so `resume` goes straight to the gates


class Attention(_OfOneKind, kind="attention"):
    """An agent is silent, stalled or behind a dialog, and someone must look at its window."""


class PrerequisiteConflict(_OfOneKind, kind="conflict"):
    """A task cannot start, as the work of its prerequisites conflicts."""


@dataclass(frozen=True)
class NotMerged(_OfOneKind, kind="merge"):
    """A task was taken out of the merge queue without landing."""

    into: str | None
    resumable: bool = False  # the cause lies outside the task's work, so `resume` queues it again
    target_is_red: bool = False  # the target fails the check without the task
    push: bool | None = None  # the merge was asked for with `--push` or `--no-push`
    is_refused: bool = False  # the remote did not take the push


@dataclass(frozen=True)
class StepFailed(_OfOneKind, kind="remote"):
    """A task's work is done, but could not be pushed to its pull request, or synced."""

    command: Literal["pr", "sync"]  # tries again


@dataclass(frozen=True)
class PullRequestFeedback(_OfOneKind, kind="pull_request"):
    """A task's pull request has failed checks or comments. An approval hands them to its agent."""

    ids: tuple[str, ...]


@dataclass(frozen=True)
class BudgetSpent(_OfOneKind, kind="budget"):
    """A budget has stopped a task."""

    owner: str | None = None  # the task whose budget it is; None for the daily budget
    at_gates: bool = False  # as for `TaskFailed`


class BudgetWarning(_OfOneKind, kind="warning"):
    """Most of a budget is spent."""


class Unmeasured(_OfOneKind, kind="unmeasured"):
    """A task has a spending limit, but we cannot tell what its agent spends."""


class Alert(_OfOneKind, kind="alert"):
    """No agent is started until the user has dealt with the cause, such as a refused login."""


class Fault(_OfOneKind, kind="fault"):
    """A step of the keeper keeps failing, and there is no task to halt for it."""


class ClusterNotice(_OfOneKind, kind="cluster"):
    """Checks run on this machine, although a `cluster` is set."""


class IssueNotClosed(_OfOneKind, kind="tracker"):
    """A task is merged, but its tracker has not closed its issue."""


@dataclass(frozen=True)
class RuleFinding(_OfOneKind, kind="finding"):
    """What a firing of a standing rule has to report. It stays open when the rule changes state."""

    quiet: bool = False  # no notification is sent


@dataclass(frozen=True)
class Mail(_OfOneKind, kind="message"):
    """A message to `@human`. It stays open when its task changes state."""

    quiet: bool = False  # no notification is sent


Item = (
    Dialog | Approval | DraftApproval | Question | Choice | TaskFailed | Attention | PrerequisiteConflict
    | NotMerged | StepFailed | PullRequestFeedback | BudgetSpent | BudgetWarning | Unmeasured | Alert | Fault
    | ClusterNotice | IssueNotClosed | RuleFinding | Mail
)  # fmt: skip
OneKind = TypeVar("OneKind", bound=Item)

# The other two classes have several kinds each, and are known by their data.
_BY_KIND = {each.kind: each for each in get_args(Item) if issubclass(each, _OfOneKind)}


def read(message: Message) -> Item:
    """Return the typed item that a message to the user stands for."""
    if "digest" in message.data:
        return Dialog(message.kind, **message.data)
    if "subject" in message.data:
        return Approval(Subject.parse(message.data["subject"]))
    item: Item = _BY_KIND[message.kind](**with_tuples(message.data))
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


def fail(store: Store, task: Task, reason: str, detail: str = "") -> None:
    escalate(store, task, TaskFailed(), reason, detail)


def ask_for_attention(store: Store, task: Task, reason: str) -> None:
    escalate(store, task, Attention(), reason)


def close(store: Store, task: Task | None, *kinds: type[Item]) -> None:
    """Close the open items of these classes about one task or, with None, about no task."""
    for message in messages.inbox(store, task):
        if (task or message.task_id is None) and isinstance(read(message), kinds):
            messages.close(store, message)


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
