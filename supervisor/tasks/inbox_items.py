"""The kinds of inbox item, as one frozen class each.

An item is stored as a message with a `kind` and a `data` object. `post` writes those and `read` parses them.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, ClassVar, Literal, TypeVar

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

_WITHOUT_DATA: dict[str, Item] = {
    item.kind: item
    for item in (
        Attention(),
        PrerequisiteConflict(),
        BudgetWarning(),
        Unmeasured(),
        Alert(),
        Fault(),
        ClusterNotice(),
        IssueNotClosed(),
    )
}


def read(message: Message) -> Item:
    """Return the typed item that a message to the human stands for."""
    data = message.data
    match message.kind:
        case kind if "digest" in data:
            return Dialog(kind, data["run"], data["digest"], data.get("key", ""), data.get("command", ""))
        case "plan" | "approval":
            return Approval(Subject.parse(data["subject"])) if "subject" in data else DraftApproval()
        case "question":
            return Question(data.get("done", False))
        case "choice":
            return Choice(tuple(data["among"]))
        case "failure":
            return TaskFailed(data.get("gates", False))
        case "merge":
            is_red, is_refused = data.get("red", False), data.get("refused", False)
            return NotMerged(data["into"], data["again"], is_red, data.get("push"), is_refused)
        case "remote":
            return StepFailed(data["command"])
        case "pull_request":
            return PullRequestFeedback(tuple(data["ids"]))
        case "budget":
            return BudgetSpent(data.get("of"), data.get("gates", False))
        case "finding":
            return RuleFinding(data.get("quiet", False))
        case "message":
            return Mail(data.get("quiet", False))
    return _WITHOUT_DATA[message.kind]


def _data(item: Item) -> dict[str, Any]:
    match item:
        case Dialog(run=run, digest=digest, key=""):
            return {"run": run, "digest": digest}
        case Dialog(run=run, digest=digest, key=key, command=command):
            return {"run": run, "digest": digest, "key": key, "command": command}
        case Approval(subject):
            return {"subject": str(subject)}
        case DraftApproval():
            return {"draft": True}
        case Question(may_be_done=True):
            return {"done": True}
        case Choice(among):
            return {"among": list(among)}
        case TaskFailed(at_gates=True):
            return {"gates": True}
        case NotMerged(into, resumable, target_is_red, push, is_refused):
            flags = {name: True for name, on in (("red", target_is_red), ("refused", is_refused)) if on}
            return {"into": into, "again": resumable, **flags} | ({} if push is None else {"push": push})
        case StepFailed(command):
            return {"command": command}
        case PullRequestFeedback(ids):
            return {"ids": list(ids)}
        case BudgetSpent(str(owner), at_gates):
            return {"gates": at_gates, "of": owner}
        case Mail(quiet=True) | RuleFinding(quiet=True):
            return {"quiet": True}
    return {}


def post(store: Store, task: Task | None, item: Item, text: str) -> Message:
    """Put an item in the inbox. If the same one is open already, count a repeat of that instead."""
    return messages.to_human(store, task, item.kind, text, **_data(item))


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
