"""The inbox and its answers, and messages to agents."""

from __future__ import annotations

import shlex
from dataclasses import dataclass

from supervisor.api import steering, waiting
from supervisor.api.project import Project
from supervisor.errors import SupervisorError
from supervisor.files import template
from supervisor.keeper import transitions
from supervisor.keeper.loop import verdicts
from supervisor.model import HUMAN, PENDING, READY, Event, Message, State, Task
from supervisor.store import messages
from supervisor.text import count, one_line, printable, redact

MAX_MESSAGE = 500 * 1024
_YES_OR_NO = ("permission", "plan", "approval")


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


def inbox(project: Project) -> list[Item]:
    """Oldest first."""
    project.catch_up()
    names = {task.id: task.name for task in project.store.tasks()}
    return [_item(message, names) for message in messages.inbox(project.store)]


def _item(message: Message, names: dict[int, str]) -> Item:
    name = names.get(message.task_id or 0)
    task = shlex.quote(name or "")
    number = f"'#{message.id}'" if str(message.id) in names.values() else message.id
    no = None
    if message.kind in _YES_OR_NO:
        command, no = f"approve {number}", f"supervisor reject {number} WHY"
    elif message.kind == "question":
        command = f"approve {number} ANSWER" if _hook_waits(message) else f"send {task} ANSWER"
    elif message.kind == "merge":
        command = f"merge {task} --into {shlex.quote(message.data['into'] or 'BRANCH')}"
    elif message.kind == "budget":
        command = f"resume {shlex.quote(message.data['of'])} --budget DOLLARS" if name else "start"
    elif message.kind in ("warning", "unmeasured"):
        command, no = "costs" if message.kind == "warning" else "start", f"supervisor reject {number} seen"
    elif message.kind == "failure":
        command, no = f"resume {task}", f"supervisor add --replan {task}"
    else:
        command = {"conflict": f"resume {task}", "alert": "resume --all"}.get(message.kind, f"attach {task}")
    return Item(
        message.id, name, message.kind, message.text, message.at, message.repeats, f"supervisor {command}", no
    )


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
        item = _item(message, {task.id: task.name for task in store.tasks()})
        task = store.task(message.task_id) if message.task_id else None
        if approved and message.kind not in _YES_OR_NO and not (message.kind == "question" and text):
            raise SupervisorError(
                f"#{item.id} is no yes-or-no matter: it is a {item.kind}.", f"Run: {item.command}"
            )
        messages.close(store, message, approved=approved, answer=redact(text))
        verb = "approved" if approved else "rejected"
        store.log(item.task, project.actor, "answer", f"{verb} #{item.id}: {text or one_line(item.text)}")
        if task and "subject" in message.data:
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


def send(project: Project, task: Task, text: str, *, note: bool = False) -> int:
    """Leave text for a task's agent, and return the message's id. Unless it is a note, the agent is woken."""
    if not printable(text).strip():
        raise SupervisorError("The message is empty.", "Say what the agent should know.")
    if len(text.encode(errors="replace")) > MAX_MESSAGE:
        raise SupervisorError("The message is over 500 KB.", "Put it in a file, and send the file's path.")
    store = project.store
    environment = None if note else steering.renewal(project)
    with store.transaction():
        steering.require_present(task := store.task(task.id))
        if environment and not transitions.agent_of(store, task) and task.state not in PENDING:
            project.require_human("restart a task")
            environment(task)
        label = "" if project.actor == HUMAN else f"From the agent of {project.actor} (not from the user):\n"
        message = transitions.tell(store, task, project.actor, "note" if note else "message", label + text)
        if not note and project.actor == HUMAN:
            transitions.renew(store, task)
    project.wake()
    return message


def receipt(project: Project, task: Task, message: int) -> Event | None:
    """The event that says that the agent has this message."""
    found = _events(project, task, "delivered", 0)
    return next((event for event in found if event.data["message"] == message), None)


def await_receipt(project: Project, task: Task, message: int) -> bool:
    """Wait a little, where the agent is free to take the message now."""

    def settled() -> bool:
        now, agent = project.store.task(task.id), transitions.agent_of(project.store, task)
        held = now.state not in (State.STARTING, State.WORKING) and now.reason != READY
        return bool(receipt(project, task, message) or held or (agent and agent.busy))

    steering.wait_until(project, settled, 15)
    return receipt(project, task, message) is not None


def await_reply(project: Project, task: Task, message: int) -> str | None:
    """The agent's reply to a message. None if it can get no further without the human."""

    def replies() -> list[Event]:
        got = receipt(project, task, message)
        return _events(project, task, "reply", got.id) if got else []

    steering.wait_until(project, lambda: replies() or not waiting.moving(project, [task.name]), None)
    return next((event.text for event in replies()), None)


def _events(project: Project, task: Task, kind: str, after: int) -> list[Event]:
    query = "SELECT * FROM events WHERE task = ? AND kind = ? AND id > ? ORDER BY id"
    return [Event(**row) for row in project.store.rows(query, task.name, kind, after)]
