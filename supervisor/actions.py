"""The list of actions, who may take each, and the one wrapper around them. Every shell calls these.

The action `batch` applies several others, all or none. In it, `$0` names the task of the first, and so on.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from supervisor import process
from supervisor.archive.saved_work import ArchiveReport
from supervisor.board import adding, claims, cleaning, discarding, editing, from_issues, starting, stopping
from supervisor.board.reconcile import BlockChange
from supervisor.config.values import as_texts
from supervisor.errors import SupervisorError
from supervisor.inbox import answers, mail
from supervisor.landing import queueing
from supervisor.model import LIVE, PENDING, Task
from supervisor.project.project import Project
from supervisor.remotes import publishing, syncing
from supervisor.text import count, some
from supervisor.views import listing

P = ParamSpec("P")
T = TypeVar("T")

MAX_OPERATIONS = 500
OPERATIONS = ("add", "edit", "block", "unblock", "delete", "reopen", "start")
_ARGUMENTS_THAT_NAME_TASKS = ("task", "parent", "after", "by")


class Who(Enum):
    """Who may take an action. Each includes those above it."""

    USER = auto()
    ASSISTANT = auto()  # the user's own agent, through MCP
    AGENT = auto()  # a task's agent, within the limits that the action itself sets


class Previewed(Exception):
    """Ends an action after its preview, as the user has asked for no more. Its text is the question."""


@dataclass(frozen=True)
class Action(Generic[P, T]):
    """One change that a shell can ask for. Its notices and its summary go to `project.user`."""

    run: Callable[Concatenate[Project, P], T]
    who: Who
    name: str  # as in "An agent cannot ..."
    summary: Callable[[Project, T], str]  # says what was done
    # Warns of what the user should know first, and returns the question that a screen asks, or "".
    preview: Callable[Concatenate[Project, P], str] | None = None
    # Returns the tasks that it may have started, so that the user hears what they start from.
    started: Callable[[T], Sequence[str]] | None = None
    # Whether all of it is one transaction. An action that runs programs must not hold the store's lock
    # meanwhile, so it opens a transaction of its own around its writes.
    is_atomic: bool = False

    def __call__(self, project: Project, *args: P.args, **options: P.kwargs) -> T:
        if self.who is Who.USER:
            project.require_human(self.name)
        elif self.who is Who.ASSISTANT:
            project.require_owner(self.name)
        project.catch_up()
        question = self.preview(project, *args, **options) if self.preview else ""
        if project.user.only_previews:
            raise Previewed(question)
        project = project.created() if self.is_atomic else project
        first_event = project.store.last_event()
        with project.store.transaction() if self.is_atomic else nullcontext():
            result = self.run(project, *args, **options)
        # A batch does the rest for its parts. `store.in_transaction` would count another thread's too.
        if not process.IN_TRANSACTION.get():
            self._finish(project.reopened(), result, first_event)
        return result

    def _finish(self, project: Project, result: T, first_event: int) -> None:
        """Wake the keeper, and tell the user what has come of the action."""
        store, user = project.store, project.user
        project.wake()
        for event in store.events(first_event):
            is_cancelled = (event.kind, event.actor) == ("cancelled", project.actor)
            task = store.find(event.task) if is_cancelled and event.task else None
            # A task that was discarded or started over has nothing left to merge.
            if task and not task.cleaned and task.created <= event.at:
                user.warn(f"{task.name}: {event.text}. `supervisor merge` queues it again.")
        tasks = filter(None, map(store.find, self.started(result) if self.started else ()))
        user.warn(
            *syncing.notices_at_start(project, [task for task in tasks if task.state in LIVE | PENDING])
        )
        user.summary = self.summary(project, result)


def _names(tasks: Task | Sequence[Task]) -> list[str]:
    return [tasks.name] if isinstance(tasks, Task) else [task.name for task in tasks]


def _saying(text: str) -> Callable[[Project, Task | Sequence[Task]], str]:
    """Return a summary that puts the names of the action's tasks into `text`."""
    return lambda _, tasks: (
        text.format(some(names, 10)) if (names := _names(tasks)) else "Nothing has changed."
    )


def _states(_: Project, tasks: Task | Sequence[Task]) -> str:
    listed = [tasks] if isinstance(tasks, Task) else tasks
    return "\n".join(f"{task.name}: {task.state} ({task.reason})" for task in listed)


def _delivered(project: Project, sent: Sequence[mail.Sent]) -> str:
    return "\n".join(mail.describe_delivery(project, each) for each in sent)


def _restored(_: Project, report: ArchiveReport) -> str:
    return report.describe("restored", "brought back")


def _added(_: Project, task: Task) -> str:
    if task.needs_approval:
        return f"{task.name} waits for approval."
    return f"Saved {task.name} as a draft." if task.state == "draft" else f"Added {task.name}."


def _file_started(_: Project, changes: Sequence[BlockChange]) -> str:
    new = [change.spec.name for change in changes if change.action == "new"]
    return f"Added {some(new, 10)}." if new else starting.summarise(changes)


def _stopped(_: Project, tasks: Sequence[Task]) -> str:
    lines = (
        f"{t.name}: {t.state}" + ("" if t.state == "stopped" else ", and nothing of it runs") for t in tasks
    )
    return "\n".join(lines) or "There are no tasks to stop."


def _comes_after(_: Project, task: Task) -> str:
    return f"{task.name}: comes after {', '.join(task.after) or 'nothing'}"


def _cleaned(verb: str) -> Callable[[Project, Sequence[cleaning.CleanOutcome]], str]:
    return lambda _, outcomes: "\n".join(each.describe(verb) for each in outcomes if each.result != "refused")


def _answered(_: Project, item: answers.InboxEntry) -> str:
    return item.outcome if isinstance(item, answers.AlwaysAnswer) else f"Answered {item.title}."


start_file = Action(
    starting.start, Who.USER, "start a task file", _file_started,
    started=lambda changes: [change.spec.name for change in changes if change.launches],
)  # fmt: skip
start_drafts = Action(starting.start_drafts, Who.ASSISTANT, "start a draft", _states, started=_names)
add = Action(adding.add, Who.AGENT, "add a task", _added, started=_names)
add_issues = Action(
    from_issues.add, Who.ASSISTANT, "add tasks from issues", _saying("Added {}."), from_issues.preview, _names
)
edit = Action(editing.edit, Who.ASSISTANT, "edit a task", _saying("Changed {}."))
block = Action(editing.block, Who.ASSISTANT, "edit a task", _comes_after)
unblock = Action(editing.unblock, Who.ASSISTANT, "edit a task", _comes_after)
delete = Action(editing.delete, Who.ASSISTANT, "delete a task", lambda *_: "Deleted.", is_atomic=True)
reopen = Action(
    editing.reopen, Who.ASSISTANT, "reopen a task", _saying("{} is a draft again."), is_atomic=True
)
claim = Action(claims.claim, Who.ASSISTANT, "claim a task", _saying("{} is yours."))
done = Action(claims.done, Who.ASSISTANT, "declare a task done", _states)
send = Action(mail.send, Who.AGENT, "send a message", _delivered)
answer = Action(answers.answer, Who.USER, "approve or reject", _answered)
stop = Action(stopping.stop, Who.AGENT, "stop a task", _stopped, stopping.preview_stop)
resume = Action(stopping.resume, Who.AGENT, "resume a task", _saying("Resumed {}."), started=_names)
sync = Action(syncing.request, Who.USER, "sync a task", lambda _, results: syncing.summarise(results))
merge = Action(queueing.request, Who.USER, "merge", _saying("In the merge queue: {}."), queueing.preview)
pr = Action(
    publishing.request, Who.USER, "open a pull request", _saying("{} will be pushed."), queueing.preview_pr
)
redo = Action(discarding.redo, Who.USER, "redo a task", _saying("{} starts over."), started=_names)
discard = Action(discarding.discard, Who.USER, "discard a task", _cleaned("discarded"))
clean = Action(cleaning.clean, Who.USER, "clean tasks", _cleaned("cleaned"))
clean_all = Action(cleaning.clean_all, Who.USER, "clean tasks", _cleaned("cleaned"))
clean_history = Action(cleaning.clean_history, Who.USER, "clean tasks", lambda _, deleted: deleted.describe())
restore = Action(discarding.restore, Who.USER, "restore tasks", _restored, discarding.preview_restore)


def _apply_batch(project: Project, operations: Sequence[Mapping[str, Any]]) -> list[listing.TaskInfo | None]:
    """Return each operation's task as it left it, or None for a `delete`."""
    if len(operations) > MAX_OPERATIONS:
        raise SupervisorError(f"A batch may have {MAX_OPERATIONS} operations.", "Split it.")
    results: list[listing.TaskInfo | None] = []
    for number, operation in enumerate(operations):
        try:
            arguments = dict(operation)
            for key in arguments.keys() & _ARGUMENTS_THAT_NAME_TASKS:
                arguments[key] = _resolved(arguments[key], results)
            task = _apply_one(project, arguments)
        except SupervisorError as error:
            message = f"Operation {number} failed, so none was applied: {error.message}"
            raise SupervisorError(message, error.hint) from None
        results.append(listing.describe(task) if task else None)
    return results


batch = Action(
    _apply_batch, Who.AGENT, "apply a batch",
    lambda _, results: f"Applied {count(len(results), 'operation')}.",
    started=lambda results: [task["name"] for task in results if task], is_atomic=True,
)  # fmt: skip


def _resolved(value: Any, results: Sequence[listing.TaskInfo | None]) -> Any:
    if isinstance(value, list):
        return [_resolved(each, results) for each in value]
    if not (isinstance(value, str) and re.fullmatch(r"\$\d{1,4}", value)):
        return value
    if int(value[1:]) < len(results) and (result := results[int(value[1:])]):
        return result["name"]
    raise SupervisorError(f"{value} is no earlier result.", "Operations count from $0.")


def _apply_one(project: Project, arguments: dict[str, Any]) -> Task | None:
    kind = arguments.pop("op", None)
    if kind not in OPERATIONS:
        raise SupervisorError(f"There is no operation {kind}.", f"`op` is one of {', '.join(OPERATIONS)}.")
    if kind == "add":
        draft = arguments.pop("draft", False) is True
        return add(project, adding.NewTask.from_keys(project, arguments, draft=draft))
    name = arguments.pop("task", None)
    if not isinstance(name, str):
        raise SupervisorError(f"`{kind}` needs a `task`.", "Give its name, or an earlier result such as $0.")
    task = project.store.named(name)
    if kind == "edit" and "name" not in arguments:
        return edit(project, task, as_texts(arguments, none=""))
    by = arguments.pop("by", []) if kind in ("block", "unblock") else []
    blockers = [str(each) for each in by] if isinstance(by, list) else [str(by)]
    if arguments:
        raise SupervisorError(f"`{kind}` takes no `{min(arguments)}`.")
    match kind:
        case "block":
            return block(project, task, [project.store.named(each) for each in blockers])
        case "unblock":
            return unblock(project, task, blockers)
        case "reopen":
            return reopen(project, task)
        case "start":
            return start_drafts(project, [task])[0]
    delete(project, task)
    return None
