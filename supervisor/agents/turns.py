"""What the end of an agent's turn means for its task: the gates, a question, a reminder or a retry."""

import re

from supervisor.agents import retries
from supervisor.files import template
from supervisor.model import KEEPER, Run, Spec, State, Task
from supervisor.redaction import without_model_keys
from supervisor.runtimes import outcome
from supervisor.runtimes.registry import is_one_turn
from supervisor.runtimes.runtime import Signal
from supervisor.store import facts, messages
from supervisor.store.store import Store
from supervisor.tasks import assignment, inbox_items, lifecycle
from supervisor.tasks.graph import Graph
from supervisor.teams import leads
from supervisor.text import last_line, one_line

# Among `Run.calls`, this stands for the work that goes on in the background after a turn.
BACKGROUND = "background"
_PLAN = re.compile(r"(?i)(?<![^\W\d_])plans?(?![^\W\d_])")  # with no letter on either side


def ended(store: Store, task: Task, run: Run, signal: Signal, *, achieved_nothing: bool = False) -> None:
    """Move a task on after its agent's turn has ended with a reply, an error or an interrupt.

    `achieved_nothing` says that tool calls were denied and the worktree is unchanged.
    """
    if signal.kind == "error":
        retries.api_failed(store, task, run, signal)
    elif signal.kind == "replied":
        _replied(store, task, run, signal, achieved_nothing)
    elif not _continue_for_mail(store, task, run):
        leads.ask(store, task, "was interrupted, and waits for your next message")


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
    if Graph(store.children(task)).unfinished_children(task):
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
    # A lead that cannot answer its child is not blocked itself: that question goes on to the user.
    if said.word == "blocked" and not leads.is_asked(store, task):
        leads.ask(store, task, "is blocked", said.result, one_line(said.result, 120))
    elif leads.wait_for_children(store, task):
        return
    elif signal.more:
        store.change_run(run, calls=[BACKGROUND])
        store.move(task, State.WORKING, "waits for its subagents")
    elif said.word == "done" and achieved_nothing:
        leads.ask(store, task, "says it is done, but tool calls were denied and nothing changed", said.result)
    elif said.word == "done" and task.planning:
        lifecycle.submit(store, task, plan=result)
    elif said.word == "done":
        lifecycle.submit(store, task)
    else:
        reply = facts.UnclearReply(without_model_keys(said.result), not reminded, is_one_turn(run))
        in_window_asking_nothing = not (reply.is_one_turn or reminded or task.planning or _asks(reply.text))
        if in_window_asking_nothing or lifecycle.recall_finished(store, task):
            # What follows depends on the worktree, and only a job may run git.
            lifecycle.submit(store, task, unclear=reply)
        else:
            _remind_or_ask(store, task, reply, seems_done=False)


def ended_without_outcome(store: Store, task: Task, reply: facts.UnclearReply, *, has_changes: bool) -> None:
    """Move a `checking` task on after an unclear reply, now that we know whether its agent changed files."""
    facts.unclear_reply(task).write(store, None)
    before = lifecycle.recall_finished(store, task)
    if has_changes or not before:
        _remind_or_ask(store, task, reply, seems_done=has_changes and not _asks(reply.text))
        return
    # It has only answered a message.
    if _asks(reply.text):
        inbox_items.post(store, task, inbox_items.Mail(), reply.text)
    if before.state == State.MERGED or (task.planning and before.state == State.DONE):
        lifecycle.put_back_finished(store, task, before)
    else:
        lifecycle.submit(store, task, result=before.result)


def _remind_or_ask(store: Store, task: Task, reply: facts.UnclearReply, *, seems_done: bool) -> None:
    if (seems_done or reply.is_one_turn) and reply.may_remind:
        store.change(task, result=reply.text)
        lifecycle.tell(store, task, KEEPER, "reminder", template("briefs/reminder.md"))
    else:
        what = "has a question" if _asks(reply.text) else "ended its turn with no outcome"
        leads.ask(store, task, what, reply.text, last_line(reply.text), may_be_done=True)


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


def accept_plan(store: Store, task: Task, *, in_window: bool = False) -> None:
    """Have an approved plan built: by the tasks that come after it or, if there are none, by its planner."""
    lifecycle.forget_finished(store, task)
    has_builders = any(task.name in other.after and not other.cleaned for other in store.current_tasks())
    file = None if task.attempt_of else plan_file(task.spec, has_builders=has_builders)
    facts.plan_file(task).write(store, file)
    if file and has_builders:
        store.end_runs(task)
        facts.plan_only_commit(task).write(store, True)
        lifecycle.submit(store, task, building=True, round=0, result=task.result or task.plan)
        return
    if task.attempt_of or has_builders:
        store.end_runs(task)
        store.move(task, State.DONE, "its plan is approved", commit=task.base_commit, round=0)
        return
    store.change(task, building=True, round=0)
    # A sandbox keeps the worktree read-only for as long as the planner's process lives.
    if in_window and not task.spec.sandbox:
        store.move(task, State.WORKING, "builds its plan")
    elif task.spec.sandbox or not lifecycle.answer_plan_dialog(store, task, approved=True):
        # The agent that runs now is read-only, so a new one must build the plan.
        store.end_runs(task)
        lifecycle.tell(store, task, KEEPER, "feedback", template("feedback/build.md").strip())


def plan_file(spec: Spec, *, has_builders: bool) -> str | None:
    """Return the Markdown file of a planner's `produces` that its approved plan is written to, if any.

    A planner that builds its own plan may produce other documents too, so there it needs the word `plan`.
    """
    named = (path.removeprefix("/") for path in spec.produces if not set(path) & set("*?[!"))
    documents = (path for path in named if path.casefold().endswith(".md"))
    return next((path for path in documents if has_builders or _PLAN.search(path)), None)
