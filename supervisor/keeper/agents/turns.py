"""What the end of an agent's turn means for its task."""

from __future__ import annotations

from supervisor.files import template
from supervisor.keeper import transitions
from supervisor.keeper.agents import recovery
from supervisor.keeper.teams import family, leads
from supervisor.model import KEEPER, Run, State, Task
from supervisor.runtimes import outcome
from supervisor.runtimes.base import Signal
from supervisor.runtimes.registry import is_one_turn
from supervisor.store import messages
from supervisor.store.store import Store
from supervisor.text import last_line, one_line, redact


def ended(store: Store, task: Task, run: Run, signal: Signal, *, in_vain: bool = False) -> None:
    """`in_vain`: tool calls were denied, and the worktree shows no work."""
    if signal.kind == "error":
        recovery.api_failed(store, task, signal)
    elif signal.kind == "replied":
        _replied(store, task, run, signal, in_vain)
    elif not _has_mail(store, task, run):
        messages.escalate(store, task, "question", "was interrupted, and waits for your next message")


def _replied(store: Store, task: Task, run: Run, signal: Signal, in_vain: bool) -> None:
    said = outcome.read(signal.text)
    store.log(task.name, f"task:{task.name}", "reply", signal.text)
    recovery.api_works(store)
    task = store.change(task, crashes=0, throttled=0, nudged=False)
    for lesson in said.learnings:
        store.add_learning(task.name, lesson)
        family.share(store, task, lesson)
    reminded = is_one_turn(run) and _was_reminded(store, task)
    # After a reminder, an agent may add nothing but the outcome to what it has said.
    result = f"{task.result or ''}\n\n{said.result}".strip() if reminded else said.result
    if said.word in ("done", "blocked") or is_one_turn(run):
        store.change(task, result=redact(result))
    if _has_mail(store, task, run) or (said.word != "blocked" and leads.rest(store, task)):
        return
    if signal.more and said.word != "blocked":
        store.change_run(run, calls=["background"])
        store.move(task, State.WORKING, "waits for its subagents")
    elif said.word == "done" and in_vain:
        reason = "says it is done, but tool calls were denied and nothing changed"
        messages.escalate(store, task, "question", reason, said.result)
    elif said.word == "done":
        transitions.submit(store, task, **({"plan": redact(result)} if task.planning else {}))
    elif said.word == "blocked":
        messages.escalate(store, task, "question", f"is blocked: {one_line(said.result, 120)}", said.result)
    elif is_one_turn(run) and not reminded:
        transitions.tell(store, task, KEEPER, "reminder", template("briefs/reminder.md"))
    else:
        last = last_line(said.result)
        messages.escalate(store, task, "question", f"ended its turn with no outcome: {last}", said.result)


def _has_mail(store: Store, task: Task, run: Run) -> bool:
    """A turn that has not seen every message concludes nothing."""
    unread = messages.undelivered(store, task)
    for nudge in (message for message in unread if message.kind == "nudge" and message.state == "open"):
        messages.close(store, nudge)
    if all(message.kind in ("note", "nudge") for message in unread):
        return False
    if is_one_turn(run):
        transitions.requeue(store, task)
    else:
        store.move(task, State.WORKING, "has a new message")
    return True


def _was_reminded(store: Store, task: Task) -> bool:
    told = messages.select(store, "task_id = ? AND recipient = 'agent' AND kind != 'note'", task.id)
    return bool(told) and told[-1].kind == "reminder"
