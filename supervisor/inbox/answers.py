"""Lists the inbox with the command that answers each item, and acts on the user's answers."""

import shlex
import time
from dataclasses import dataclass
from typing import NamedTuple, assert_never

from supervisor.board import always_allowed, stopping
from supervisor.errors import SupervisorError
from supervisor.files import template
from supervisor.gates import task_diff, verdicts
from supervisor.model import Kind, Message, State
from supervisor.project.project import Project
from supervisor.project.task_environment import EnvironmentRefresher
from supervisor.remotes import pull_requests
from supervisor.store import facts, messages
from supervisor.tasks import inbox_items, lifecycle, merge_queue
from supervisor.teams import attempts, standing_rules
from supervisor.text import count, one_line, printable


@dataclass(frozen=True)
class InboxEntry:
    """An inbox item as the user sees it, and as `inbox --json` prints it."""

    id: int
    task: str | None
    kind: str
    text: str
    at: float
    repeats: int
    command: str  # answers exactly this item
    alternative: str | None  # says no to it, plans a failed task anew, or declares the task done
    # What a screen offers: approve, always, reject, answer, done, reply, resume, raise, merge, dismiss.
    actions: list[str]

    @property
    def title(self) -> str:
        return f"#{self.id} {self.kind}" + (f" from the task {self.task}" if self.task else "")


@dataclass(frozen=True)
class AlwaysAnswer(InboxEntry):
    """A permission request that has just been approved with `--always`."""

    added: str | None  # the command that is now in the task's `allow`
    outcome: str  # a sentence that says so


class _Answers(NamedTuple):
    """The ways to answer an item. Each command line is given without its leading `supervisor`."""

    actions: str
    command: str
    alternative: str | None = None


def entries(project: Project, *, anywhere: bool = False) -> list[InboxEntry]:
    """Return the open items, oldest first. With `anywhere`, their commands work from any folder."""
    project.catch_up()
    names = messages.names_in_inbox(project.store)
    program = f"supervisor -C {shlex.quote(str(project.root))}" if anywhere else "supervisor"
    return [_entry(message, names, program) for message in messages.inbox(project.store)]


def _entry(message: Message, names: dict[int, str], program: str = "supervisor") -> InboxEntry:
    name = names.get(message.task_id or 0)
    # A task whose name is all digits could be taken for an item's id.
    number = f"'#{message.id}'" if str(message.id) in names.values() else str(message.id)
    actions, command, alternative = _answers(message, name, number)
    return InboxEntry(
        message.id, name, message.kind, message.text, message.at, message.repeats, f"{program} {command}",
        alternative and f"{program} {alternative}", actions.split(),
    )  # fmt: skip


def _answers(message: Message, name: str | None, number: str) -> _Answers:
    task, dismiss = shlex.quote(name or ""), f"reject {number} seen"
    match item := inbox_items.read(message):
        case inbox_items.Dialog(kind="question"):
            return _Answers("answer", f"approve {number} ANSWER")
        case inbox_items.Dialog(key=key) if key:
            return _Answers("approve always reject", f"approve {number}", f"reject {number} WHY")
        case inbox_items.Dialog() | inbox_items.Approval() | inbox_items.DraftApproval():
            return _Answers("approve reject", f"approve {number}", f"reject {number} WHY")
        case inbox_items.Question(may_be_done=True):
            return _Answers("answer done", f"send {task} ANSWER", f"done {task}")
        case inbox_items.Question():
            return _Answers("answer", f"send {task} ANSWER")
        case inbox_items.Choice(among):
            return _Answers("answer", f"approve {number} {shlex.quote(among[0])}")
        case inbox_items.Alert():
            return _Answers("approve", f"approve {number}")
        case inbox_items.Mail():
            if name is None:
                return _Answers("dismiss", "log --kind action", dismiss)
            return _Answers("reply dismiss", f"send {task} --reply {message.id} ANSWER", dismiss)
        case inbox_items.NotMerged(into, resumable, push=push, is_refused=is_refused):
            flag = merge_queue.PUSH_FLAGS[push]
            again = f"merge {task} --into {shlex.quote(into or 'BRANCH')}{flag}"
            # A screen's merge has no flag, and `resume` repeats the merge as it was asked for.
            action = "resume" if flag and resumable else "merge"
            return _Answers(action, f"pr {task}", again) if is_refused else _Answers(action, again)
        case inbox_items.StepFailed(command):
            return _Answers("dismiss", f"{command} {task}", dismiss)
        case inbox_items.PullRequestFeedback():
            return _Answers("approve dismiss", f"approve {number}", dismiss)
        case inbox_items.BudgetSpent(owner):
            if name is None:
                return _Answers("dismiss", "start")
            # A screen can raise only the task's own budget, and this may be an ancestor's.
            actions = "raise dismiss" if owner in (None, name) else "dismiss"
            return _Answers(actions, f"resume {shlex.quote(owner or name)} --budget DOLLARS")
        case inbox_items.BudgetWarning():
            return _Answers("dismiss", "costs", dismiss)
        case inbox_items.Unmeasured():
            return _Answers("dismiss", "start", dismiss)
        case inbox_items.TaskFailed():
            return _Answers("resume dismiss", f"resume {task}", f"add --replan {task}")
        case inbox_items.PrerequisiteConflict():
            return _Answers("resume", f"resume {task}")
        case inbox_items.Attention():
            return _Answers("dismiss", f"attach {task}")
        case inbox_items.RuleFinding():
            return _Answers("dismiss", f"show {task}", dismiss)
        case inbox_items.IssueNotClosed():
            return _Answers("dismiss", dismiss)
        case inbox_items.Fault() | inbox_items.ClusterNotice():
            return _Answers("dismiss", "doctor", dismiss)
    assert_never(item)


def answer(
    project: Project, which: str, approved: bool, text: str = "", *, always: bool = False
) -> InboxEntry:
    """Answer an item, given by its id, or by its task's name while that task has just one.

    With `always`, approve a permission request for the rest of its task, and return an `AlwaysAnswer`.
    """
    store, environment = project.store, EnvironmentRefresher(project)
    feedback = _snapshot_if_feedback(project, which, approved)
    with store.transaction():
        message = _find(project, which)
        item, entry = inbox_items.read(message), _entry(message, messages.names_in_inbox(store))
        if not _is_an_answer(item, approved, text):
            hint = f"Run: {entry.command}"
            if "done" in entry.actions:
                hint += f"\nOr, if its work is finished: {entry.alternative}"
            raise SupervisorError(f"That does not answer #{entry.id} ({entry.kind}).", hint)
        if always:
            entry = _approve_always(project, message, entry)
        messages.close(store, message, approved=approved)
        messages.set_answer(store, message, text)
        verb = "approved" if approved else "rejected"
        about = text or one_line(messages.outline(entry.kind, entry.text))
        store.log(entry.task, project.actor, "answer", f"{verb} #{entry.id}: {about}", item=entry.id)
        if isinstance(item, inbox_items.Alert):
            stopping.resume_after_alert(project, message.id, environment)
        elif message.task_id:
            _act(project, message, approved, text, environment)
            if feedback:
                facts.last_feedback(store.task(message.task_id)).write(store, feedback)
    return entry


def _snapshot_if_feedback(project: Project, which: str, approved: bool) -> facts.Feedback | None:
    """Record a task's files, if this answer sends its agent back to work with the user's words."""
    message = _find(project, which)
    item = inbox_items.read(message)
    is_rejection = isinstance(item, inbox_items.Approval) and not approved
    if message.task_id and (is_rejection or isinstance(item, inbox_items.Question)):
        return task_diff.snapshot(project, project.store.task(message.task_id))
    return None


def _approve_always(project: Project, message: Message, entry: InboxEntry) -> AlwaysAnswer:
    item = inbox_items.read(message)
    if not (isinstance(item, inbox_items.Dialog) and item.key and message.task_id):
        why = "can be approved only once" if entry.kind == "permission" else "is no permission request"
        raise SupervisorError(
            f"#{entry.id} ({entry.kind}) {why}, so `--always` does not apply.", f"Run: {entry.command}"
        )
    task = project.store.task(message.task_id)
    if added := always_allowed.allow_always(project.store, task, item, project.actor):
        outcome = f"Added `{added}` to the `allow` of {task.name}. It may run that with more arguments too."
    else:
        outcome = f"{task.name} may repeat exactly this request. Nothing was added to its `allow`."
    return AlwaysAnswer(**vars(entry), added=added, outcome=outcome)


def _is_an_answer(item: inbox_items.Item, approved: bool, text: str) -> bool:
    match item:
        case inbox_items.Choice(among):
            return approved and text in among
        case inbox_items.Alert():
            return approved  # dismissing it would leave the queue paused, with nothing to say so
        case inbox_items.Question() | inbox_items.Dialog(kind="question"):
            return not approved or bool(printable(text).strip())
        case (
            inbox_items.Dialog()
            | inbox_items.Approval()
            | inbox_items.DraftApproval()
            | inbox_items.PullRequestFeedback()
        ):
            return True
    return not approved  # any other item can only be dismissed


def _act(
    project: Project, message: Message, approved: bool, text: str, environment: EnvironmentRefresher
) -> None:
    """Move a task on after the answer to one of its items."""
    assert message.task_id
    store, actor, task = project.store, project.actor, project.store.task(message.task_id)
    match inbox_items.read(message):
        case inbox_items.Choice():
            environment.refresh(task)
            attempts.take_over(store, task, store.named(text), actor, "your choice")
        case inbox_items.DraftApproval() if approved:
            environment.refresh(task)
            if task.kind is Kind.RULE:
                standing_rules.approve(store, task, actor, time.time())
            else:
                lifecycle.requeue(store, task, actor, needs_approval=False)
        case inbox_items.DraftApproval():
            reason = f"rejected: {text}" if text else "rejected"
            store.move(task, State.DRAFT, reason, actor=actor, only_from=[State.DRAFT])
        case inbox_items.Approval(subject):
            environment.refresh(task)
            if approved:
                verdicts.approve(store, task, subject, actor)
            else:
                lifecycle.cancel_merge(store, task, actor)
                if subject.kind == "guard":
                    text += f"\n\nThis is about what the guard found: your work {task.reason}."
                verdicts.send_back(store, task, actor, template("feedback/human.md").format(why=text))
        case inbox_items.Dialog(kind) if not messages.inbox(store, task):
            # The permission hook reads the answer from the closed item.
            store.move(
                task, State.WORKING, f"you {'approved' if approved else 'rejected'} its {kind}", actor=actor
            )
        case inbox_items.PullRequestFeedback(ids) if approved:
            lifecycle.require_not_cleaned(task)
            environment.refresh(task)
            pull_requests.hand_over_as_approved(store, task, ids, message.text, text, actor)
        case inbox_items.Question():
            environment.refresh(task)
            lifecycle.tell(store, task, actor, "message", text)


def _find(project: Project, which: str) -> Message:
    store, number = project.store, which.removeprefix("#")
    by_id = [message for message in messages.inbox(store) if str(message.id) == number]
    if number.isdigit() and not store.find(which):
        if not by_id:
            raise SupervisorError(
                f"Item {number} is not open. It may have been answered.", "See `supervisor inbox`."
            )
        return by_id[0]
    task = store.named(which)
    awaits_approval = task.state is State.DRAFT and (task.needs_approval or task.kind is Kind.RULE)
    if awaits_approval and not messages.inbox(store, task):
        # Its item was dismissed, or the keeper has yet to post it.
        inbox_items.post(store, task, inbox_items.DraftApproval(), task.spec.prompt)
    found = list({message.id: message for message in [*messages.inbox(store, task), *by_id]}.values())
    if not found:
        raise SupervisorError(
            f"{task.name} waits for no answer: it is {task.state}.", "See `supervisor inbox`."
        )
    if len(found) > 1:
        listed = "\n".join(f"  '#{each.id}' {each.kind}: {one_line(each.text, 80)}" for each in found)
        raise SupervisorError(f"{which} could mean {count(len(found), 'item')}.", f"Give one id:\n{listed}")
    return found[0]
