"""What the end of an agent's turn means for its task: the gates, a question, a reminder or a retry."""

from __future__ import annotations

import re

from supervisor.files import template
from supervisor.model import KEEPER, Run, State, Task
from supervisor.redaction import without_model_keys
from supervisor.runtimes import outcome
from supervisor.runtimes.base import Signal
from supervisor.runtimes.registry import is_one_turn
from supervisor.store import facts, messages
from supervisor.store.store import Store
from supervisor.tasks import assignment, finished, inbox, leads, lifecycle, questions, retries
from supervisor.tasks.graph import Graph
from supervisor.text import last_line, one_line

# Among `Run.calls`, this stands for the work that goes on in the background after a turn.
BACKGROUND = "background"


def ended(store: Store, task: Task, run: Run, signal: Signal, *, achieved_nothing: bool = False) -> None:
    """Move a task on after its agent's turn has ended with a reply, an error or an interrupt.

    `achieved_nothing` says that tool calls were denied and the worktree is unchanged.
    """
    if signal.kind == "error":
        retries.api_failed(store, task, run, signal)
    elif signal.kind == "replied":
        _replied(store, task, run, signal, achieved_nothing)
    elif not _continue_for_mail(store, task, run):
        questions.ask(store, task, "was interrupted, and waits for your next message")


def expects_to_wake(signal: Signal) -> bool:
    """Whether a reply reads as "I am waiting for my background command", and not as the end of the work.

    The command may be a server, which never ends. So a reply with an outcome or a question does not.
    """
    if signal.kind != "replied" or signal.more or not signal.may_wake:
        return False
    said = outcome.read(signal.text)
    return said.word is None and not _asks(said.result)


def _asks(reply: str) -> bool:
    return bool(re.search(r"[?？](?![\w=])", reply))


def wait_for_background(store: Store, task: Task, run: Run, signal: Signal) -> bool:
    """Keep a task working if its agent waits to be woken, and tell whether it does.

    The reply is kept as the run's `pending_reply`. It ends the turn after all if the agent is never woken.
    """
    if not expects_to_wake(signal):
        return False
    # A lead gives up its slot, which its children may need. It is woken when they end.
    if store.has_children(task) and Graph(store.current_tasks()).unfinished_children(task):
        return False
    said = outcome.read(signal.text)
    for lesson in said.learnings:
        assignment.record_lesson(store, task, lesson)
    store.change_run(run, calls=[BACKGROUND], pending_reply=said.result)
    reason = f"waits for its background work: {last_line(said.result)}"
    store.move(task, State.WORKING, reason, only_from=[State.WORKING, State.WAITING])
    return True


def _replied(store: Store, task: Task, run: Run, signal: Signal, achieved_nothing: bool) -> None:
    said = outcome.read(signal.text)
    store.log(task.name, f"task:{task.name}", "reply", signal.text, run=run.id)
    messages.answer_delivered(store, task, signal.text)
    retries.api_answered(store, task, run)
    if facts.hand_in(task).read(store) == facts.HandIn():
        # We missed the start of this turn, so all files count as the agent's.
        facts.hand_in(task).write(store, None)
    task = store.change(task, crashes=0, throttled=0, nudged=False)
    for lesson in said.learnings:
        assignment.record_lesson(store, task, lesson)
    reminded = _answers_reminder(store, task, signal.text)
    # After a reminder, an agent may reply with the outcome alone, so its earlier account is kept.
    result = f"{task.result or ''}\n\n{said.result}".strip() if reminded else said.result
    if said.word in ("done", "blocked") or is_one_turn(run) or reminded:
        store.change(task, result=result)

    if _continue_for_mail(store, task, run):
        return
    # A lead that cannot answer its child is not blocked itself: that question goes on to the human.
    if said.word == "blocked" and not questions.is_asked(store, task):
        questions.ask(store, task, "is blocked", said.result, one_line(said.result, 120))
    elif leads.wait_for_children(store, task):
        return
    elif signal.more:
        store.change_run(run, calls=[BACKGROUND])
        store.move(task, State.WORKING, "waits for its subagents")
    elif said.word == "done" and achieved_nothing:
        questions.ask(
            store, task, "says it is done, but tool calls were denied and nothing changed", said.result
        )
    elif said.word == "done" and task.planning:
        lifecycle.submit(store, task, plan=result)
    elif said.word == "done":
        lifecycle.submit(store, task)
    else:
        reply = facts.UnclearReply(without_model_keys(said.result), not reminded, is_one_turn(run))
        in_window_asking_nothing = not (reply.is_one_turn or reminded or task.planning or _asks(reply.text))
        if in_window_asking_nothing or finished.recall(store, task):
            # What follows depends on the worktree, and only a job may run git.
            lifecycle.submit(store, task, unclear=reply)
        else:
            _remind_or_ask(store, task, reply, remind=reply.is_one_turn)


def ended_without_outcome(store: Store, task: Task, reply: facts.UnclearReply, *, has_changes: bool) -> None:
    """Move a `checking` task on after an unclear reply, now that we know whether its agent changed files."""
    facts.unclear_reply(task).write(store, None)
    before = finished.recall(store, task)
    if has_changes or not before:
        _remind_or_ask(
            store, task, reply, remind=reply.is_one_turn or (has_changes and not _asks(reply.text))
        )
        return
    # It has only answered a message.
    if _asks(reply.text):
        inbox.post(store, task, inbox.Mail(), reply.text)
    if before.state == State.MERGED or (task.planning and before.state == State.DONE):
        finished.put_back(store, task, before)
    else:
        lifecycle.submit(store, task, result=before.result)


def _remind_or_ask(store: Store, task: Task, reply: facts.UnclearReply, *, remind: bool) -> None:
    if remind and reply.may_remind:
        store.change(task, result=reply.text)
        lifecycle.tell(store, task, KEEPER, "reminder", template("briefs/reminder.md"))
    else:
        what = "has a question" if _asks(reply.text) else "ended its turn with no outcome"
        questions.ask(store, task, what, reply.text, last_line(reply.text), may_be_done=True)


def _continue_for_mail(store: Store, task: Task, run: Run) -> bool:
    """Give the agent another turn if it has an unread message, and tell whether it does.

    The outcome of a turn that has not seen every message does not count.
    """
    unread = messages.undelivered(store, task)
    for message in unread:
        if message.kind == "nudge" and message.state == "open":
            messages.close(store, message)
    if all(message.kind in ("note", "nudge") for message in unread):
        return False
    if is_one_turn(run):
        lifecycle.requeue(store, task)
    else:
        store.move(task, State.WORKING, "has a new message")
    return True


def _answers_reminder(store: Store, task: Task, reply: str) -> bool:
    """Tell whether this is the first reply since a reminder, and if so store it as the answer to that."""
    told = [message for message in messages.history(store, task) if message.kind != "note"]
    if not (told and told[-1].kind == "reminder" and not told[-1].answer):
        return False
    messages.set_answer(store, told[-1], reply or "(nothing)")
    return True
