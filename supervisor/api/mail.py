"""Messages to agents and to the human. An agent's text is labelled as its own, and never as the user's."""

from __future__ import annotations

import time
from dataclasses import dataclass

from supervisor.api import authority, steering, waiting
from supervisor.api.project import Project
from supervisor.errors import SupervisorError
from supervisor.files import template
from supervisor.keeper import transitions
from supervisor.model import HUMAN, LIVE, PENDING, READY, Event, Message, State, Task
from supervisor.store import messages
from supervisor.text import printable, redact

MAX_MESSAGE = 500 * 1024
PRIORITIES = ("low", "normal", "high")
WAKES_PER_HOUR = 10  # of one task by another


@dataclass(frozen=True)
class Sent:
    id: int
    task: Task | None  # None for the human
    wakes: bool


def recipients(project: Project, address: str) -> list[Task | None]:
    """A task's name, `@all`, `@ROLE`, `@parent` or `@human`."""
    store, sender = project.store, authority.caller(project)
    if not address.startswith("@") or store.rows("SELECT 1 FROM tasks WHERE name = ?", address):
        return [store.named(address)]
    group = address[1:].lower()
    if group == HUMAN:
        return [None]
    if group == "parent":
        parent = store.named(sender.spec.parent) if sender and sender.spec.parent else None
        if parent is None or not parent.runs_agent:
            raise SupervisorError("There is no parent with an agent to write to.", "Write to @human instead.")
        return [parent]
    others = (task for task in store.tasks() if task.runs_agent and task != sender)
    found: list[Task | None] = [t for t in others if t.state in LIVE | PENDING and group in ("all", t.role)]
    if not found:
        raise SupervisorError(
            f"No unfinished task answers to {address}.", "Use a name, @all, @ROLE, @parent or @human."
        )
    return found


def send(
    project: Project, address: str, text: str, *, priority: str = "normal", reply_to: int | None = None
) -> list[Sent]:
    """`low` is a note, which wakes nobody."""
    if priority not in PRIORITIES:
        raise SupervisorError(f"There is no priority {priority}.", f"Use one of {', '.join(PRIORITIES)}.")
    if not printable(text).strip():
        raise SupervisorError("The message is empty.", "Say what the agent should know.")
    if len(text.encode(errors="replace")) > MAX_MESSAGE:
        raise SupervisorError("The message is over 500 KB.", "Put it in a file, and send the file's path.")
    store, sender = project.store, authority.caller(project)
    targets = recipients(project, address)
    if sender and authority.is_overseer(sender):
        for task in targets:
            if task and not authority.may_steer(project, task):
                raise SupervisorError(f"{task.name} is not among the tasks that you watch.")
            if priority != "low":
                authority.interrupt(project, sender, f"tell {task.name if task else 'the user'}: {text}")
    environment = None if priority == "low" else steering.renewal(project)
    with store.transaction():
        thread = _answer(project, reply_to, text) if reply_to else None
        sent = []
        for task in targets:
            wakes = (
                task is not None and priority != "low" and _may_wake(project, store.task(task.id), priority)
            )
            if task and wakes and environment:
                environment(store.task(task.id))
            sent.append(_post(project, task, text, wakes, priority, thread, reply_to))
    project.wake()
    return sent


def _answer(project: Project, message_id: int, text: str) -> int:
    """Note the reply on the message that it answers, and return their thread."""
    for message in messages.select(project.store, "id = ?", message_id):
        project.store.update("messages", message.id, answer=redact(text))
        if message.kind == "message" and message.recipient == HUMAN and not project.is_agent:
            messages.close(project.store, message)
        return message.thread or message.id
    raise SupervisorError(f"There is no message {message_id}.", "`supervisor log --kind message` lists them.")


def _may_wake(project: Project, task: Task, priority: str) -> bool:
    """An agent wakes only a task that is unfinished, or one below it, and only so often."""
    steering.require_present(task)
    if not task.runs_agent and not task.claimed_by:
        raise SupervisorError(f"{task.name} has no agent of its own.", "Write to one of its children.")
    if not project.is_agent:
        return True
    store = project.store
    finished = transitions.at_gate(store, task) or task.state not in LIVE | PENDING
    if finished and (task.cut_off or not authority.may_steer(project, task)):
        return False
    recent = "task_id = ? AND sender = ? AND kind = 'message' AND abs(at - ?) < 3600"
    wakes = len(messages.select(store, recent, task.id, project.actor, time.time()))
    return wakes < WAKES_PER_HOUR * (2 if priority == "high" else 1)


def _post(
    project: Project,
    task: Task | None,
    text: str,
    wakes: bool,
    priority: str,
    thread: int | None,
    reply_to: int | None,
) -> Sent:
    store, sender = project.store, authority.caller(project)
    if task is None:
        urgent = "URGENT: " if priority == "high" else ""
        quiet = {"quiet": True} if priority == "low" else {}
        number = messages.to_human(store, sender, "message", urgent + text, **quiet).id
    else:
        number = transitions.tell(
            store, task, project.actor, "message" if wakes else "note", text, logged=False
        )
        if sender:
            about = ", ".join(
                [
                    *(["urgent"] if priority == "high" else []),
                    *([f"in reply to #{reply_to}"] if reply_to else []),
                ]
            )
            label = template("briefs/mail.md").format(
                id=number, sender=sender.name, about=about and f" ({about})", text=text
            )
            store.update("messages", number, text=label.strip())
        elif wakes and project.actor == HUMAN:
            transitions.renew(store, task)
    store.update("messages", number, sender=project.actor, thread=thread)
    name, reply = task.name if task else "@human", f" (re #{reply_to})" if reply_to else ""
    line = f"#{number} {sender.name if sender else project.actor} to {name}{reply}: {text}"
    store.log(
        task.name if task else sender.name if sender else None,
        project.actor,
        "message",
        line,
        message=number,
        thread=thread or number,
        priority=priority,
    )
    return Sent(number, task, wakes)


def receipt(project: Project, sent: Sent) -> Event | None:
    """The event that says that the agent has this message."""
    return next(
        (event for event in _events(project, sent, "delivered", 0) if event.data["message"] == sent.id), None
    )


def await_receipt(project: Project, sent: Sent) -> bool:
    """Wait a little, where the agent is free to take the message now."""

    def settled(task: Task) -> bool:
        now, agent = project.store.task(task.id), transitions.agent_of(project.store, task)
        held = now.claimed_by or (now.state not in (State.STARTING, State.WORKING) and now.reason != READY)
        return bool(receipt(project, sent) or held or (agent and agent.busy))

    if (task := sent.task) and sent.wakes:
        steering.wait_until(project, lambda: settled(task), 15)
    return receipt(project, sent) is not None


def await_reply(project: Project, sent: Sent) -> str | None:
    """A reply in its thread, or else the end of the agent's turn. None if there can be neither."""

    def reply() -> str | None:
        got = receipt(project, sent)
        ends = _events(project, sent, "reply", got.id) if got else []
        return _stored(project, sent).answer or next((event.text for event in ends), None)

    def hopeless() -> bool:
        if sent.task is None:
            return _stored(project, sent).state == "closed"
        return not waiting.moving(project, [sent.task.name])

    steering.wait_until(project, lambda: reply() is not None or hopeless(), None)
    # The sender reads it here, so it must not arrive a second time.
    for message in messages.select(
        project.store,
        "thread = ? AND id > ? AND state = 'open'",
        _stored(project, sent).thread or sent.id,
        sent.id,
    ):
        if (
            message.recipient == "agent"
            and (asker := authority.caller(project))
            and message.task_id == asker.id
        ):
            messages.close(project.store, message)
    return reply()


def _stored(project: Project, sent: Sent) -> Message:
    return messages.select(project.store, "id = ?", sent.id)[0]


def _events(project: Project, sent: Sent, kind: str, after: int) -> list[Event]:
    query = "SELECT * FROM events WHERE task = ? AND kind = ? AND id > ? ORDER BY id"
    return [Event(**row) for row in project.store.rows(query, sent.task and sent.task.name, kind, after)]
