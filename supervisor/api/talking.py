"""The inbox, and its answers."""

from __future__ import annotations

import shlex
import time
from dataclasses import dataclass, replace

from supervisor.api import steering
from supervisor.api.project import Project
from supervisor.errors import SupervisorError
from supervisor.files import template
from supervisor.keeper import transitions
from supervisor.keeper.loop import attempts, verdicts
from supervisor.keeper.teams import standing
from supervisor.model import Message, State, Task
from supervisor.store import messages
from supervisor.text import count, one_line, redact

_YES_OR_NO = ("permission", "plan", "approval")
_ACTIONS = dict.fromkeys(_YES_OR_NO, "approve reject") | {
    "question": "answer",
    "choice": "answer",
    "alert": "approve",
    "message": "reply dismiss",
    "failure": "resume dismiss",
    "conflict": "resume",
    "merge": "merge",
    "budget": "raise dismiss",
}


@dataclass(frozen=True)
class Item:
    """Something that needs the human."""

    id: int
    task: str | None
    kind: str
    text: str
    at: float
    repeats: int
    command: str  # answers exactly this item
    alternative: str | None  # says no to it, or plans a failed task anew
    actions: list[str]  # what a screen offers: approve, reject, answer, reply, resume, raise, merge, dismiss


def inbox(project: Project, *, anywhere: bool = False) -> list[Item]:
    """Oldest first. With `anywhere`, the commands work from any folder."""
    project.catch_up()
    names = _names(project)
    items = [_item(message, names) for message in messages.inbox(project.store)]
    program = f"supervisor -C {shlex.quote(str(project.root))}" if anywhere else "supervisor"

    def placed(command: str) -> str:
        return program + command.removeprefix("supervisor")

    return [
        replace(i, command=placed(i.command), alternative=i.alternative and placed(i.alternative))
        for i in items
    ]


def _names(project: Project) -> dict[int, str]:
    asking = "SELECT task_id FROM messages WHERE state != 'closed'"
    # A name of digits could be taken for an item's id.
    query = f"SELECT id, name FROM tasks WHERE id IN ({asking}) OR name NOT GLOB '*[^0-9]*'"
    return dict(map(tuple, project.store.rows(query)))


def _item(message: Message, names: dict[int, str]) -> Item:
    name = names.get(message.task_id or 0)
    task = shlex.quote(name or "")
    number = f"'#{message.id}'" if str(message.id) in names.values() else message.id
    no = None
    if message.kind in _YES_OR_NO:
        command, no = f"approve {number}", f"supervisor reject {number} WHY"
    elif message.kind == "question":
        command = f"approve {number} ANSWER" if _hook_waits(message) else f"send {task} ANSWER"
    elif message.kind == "choice":
        command = f"approve {number} {shlex.quote(message.data['among'][0])}"
    elif message.kind == "alert":
        command = f"approve {number}"
    elif message.kind == "message":
        command, no = (
            f"send {task} --reply {message.id} ANSWER" if name else "log --kind action",
            f"supervisor reject {number} seen",
        )
    elif message.kind == "merge":
        command = f"merge {task} --into {shlex.quote(message.data['into'] or 'BRANCH')}"
    elif message.kind == "budget":
        command = f"resume {shlex.quote(message.data.get('of', name))} --budget DOLLARS" if name else "start"
    elif message.kind in ("warning", "unmeasured"):
        command, no = "costs" if message.kind == "warning" else "start", f"supervisor reject {number} seen"
    elif message.kind == "failure":
        command, no = f"resume {task}", f"supervisor add --replan {task}"
    else:
        command = {"conflict": f"resume {task}"}.get(message.kind, f"attach {task}")
    actions = _ACTIONS.get(message.kind, "dismiss").split()
    # The budget may be that of an ancestor.
    if not name or message.data.get("of", name) != name:
        actions = [action for action in actions if action not in ("reply", "raise")]
    return Item(
        message.id, name, message.kind, message.text, message.at, message.repeats, f"supervisor {command}",
        no, actions,
    )  # fmt: skip


def _hook_waits(message: Message) -> bool:
    return "digest" in message.data


def answer(project: Project, which: str, approved: bool, text: str = "") -> Item:
    """Answer an item, given by its id, or by its task's name while that task has just one."""
    project.require_human("approve or reject")
    store = project.store
    project.catch_up()
    environment = steering.renewal(project)
    with store.transaction():
        message = _find(project, which)
        item = _item(message, _names(project))
        task = store.task(message.task_id) if message.task_id else None
        if not _fits(message, approved, text):
            raise SupervisorError(f"That does not answer #{item.id} ({item.kind}).", f"Run: {item.command}")
        messages.close(store, message, approved=approved, answer=redact(text))
        verb = "approved" if approved else "rejected"
        store.log(item.task, project.actor, "answer", f"{verb} #{item.id}: {text or one_line(item.text)}")
        if message.kind == "alert":
            steering.go_on(project, environment)
        elif task and message.kind == "choice":
            environment(task)
            attempts.take_over(store, task, store.named(text), project.actor, "your choice")
        elif task and message.data.get("draft"):
            if approved:
                environment(task)
                _release(project, task)
        elif task and "subject" in message.data:
            environment(task)
            if approved:
                transitions.submit(store, task, project.actor, approved=message.data["subject"])
            else:
                verdicts.send_back(store, task, project.actor, template("feedback/human.md").format(why=text))
        elif task and _hook_waits(message) and not messages.inbox(store, task):
            store.move(task, State.WORKING, f"you {verb} its {item.kind}", actor=project.actor)
        elif task and message.kind == "question" and not _hook_waits(message):
            environment(task)
            transitions.tell(store, task, project.actor, "message", text)
    project.wake()
    return item


def _fits(message: Message, approved: bool, text: str) -> bool:
    if message.kind == "choice":
        return approved and text in message.data["among"]
    if message.kind == "alert":  # dismissed, it would leave the queue paused with nothing to say so
        return approved
    return not approved or message.kind in _YES_OR_NO or (message.kind == "question" and bool(text))


def _release(project: Project, draft: Task) -> None:
    if draft.spec.is_rule:
        standing.approve(project.store, draft, project.actor, time.time())
    else:
        transitions.requeue(project.store, draft, project.actor, held=False)


def _find(project: Project, which: str) -> Message:
    store = project.store
    number = which.removeprefix("#")
    by_id = [message for message in messages.inbox(store) if str(message.id) == number]
    if number.isdigit() and not any(task.name == which for task in store.tasks()):
        if not by_id:
            raise SupervisorError(
                f"Item {number} is not open. It may have been answered.", "See `supervisor inbox`."
            )
        return by_id[0]
    task = store.named(which)
    if task.state is State.DRAFT and (task.held or task.spec.is_rule) and not messages.inbox(store, task):
        # It was dismissed, or the keeper has yet to ask.
        messages.to_human(store, task, "approval", task.spec.prompt, draft=True)
    found = list({message.id: message for message in [*messages.inbox(store, task), *by_id]}.values())
    if not found:
        raise SupervisorError(
            f"{task.name} waits for no answer: it is {task.state}.", "See `supervisor inbox`."
        )
    if len(found) > 1:
        listed = "\n".join(
            f"  '#{message.id}' {message.kind}: {one_line(message.text, 80)}" for message in found
        )
        raise SupervisorError(f"{which} could mean {count(len(found), 'item')}.", f"Give one id:\n{listed}")
    return found[0]
