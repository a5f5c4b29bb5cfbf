"""A child's question goes to its lead first, and to the human only if the lead does not settle it."""

from __future__ import annotations

from collections.abc import Iterable

from supervisor.files import template
from supervisor.model import ACTIVE, ASKS_LEAD, HUMAN, PENDING, State, Task
from supervisor.runtimes import outcome
from supervisor.store import facts, messages
from supervisor.store.store import Store
from supervisor.tasks import inbox, lifecycle
from supervisor.tasks.graph import added_by

LEADS_TIME = 1800.0  # seconds that a lead has for an answer


def ask(
    store: Store, task: Task, what: str, said: str = "", excerpt: str = "", *, may_be_done: bool = False
) -> None:
    """Have a task wait for an answer. Its reason has an `excerpt` of what its agent `said`, its item all."""
    reason, text = f"{what}: {excerpt}" if excerpt else what, f"{what}:\n\n{said}" if said else what
    lead = lead_to_ask(store, task) if said else None
    if lead is None:
        _ask_human(store, task, reason, text, may_be_done)
        return
    store.move(task, State.WAITING, f"{ASKS_LEAD}{lead.name}: {excerpt or what}")
    message = template("briefs/question.md").format(child=task.name, text=said)
    number = lifecycle.tell(store, lead, f"task:{task.name}", "question", message)
    facts.question_for_lead(task).write(store, facts.QuestionForLead(number, reason, text, may_be_done))


def _ask_human(store: Store, task: Task, reason: str, text: str, may_be_done: bool) -> None:
    store.move(task, State.WAITING, reason)
    inbox.post(store, task, inbox.Question(may_be_done), text)


def lead_to_ask(store: Store, task: Task) -> Task | None:
    """Return the lead that gets a task's next question. It gets one, until the human has written."""
    lead = added_by(store, task)
    if not (lead and lead.runs_agent and lead.state in ACTIVE | PENDING):
        return None
    earlier = facts.question_for_lead(task).read(store)
    told = messages.history(store, task)
    is_fresh = earlier is None or any(each.sender == HUMAN and each.id > earlier.message for each in told)
    return lead if is_fresh else None


def is_asked(store: Store, lead: Task) -> bool:
    """Whether a child of this task waits for its answer."""
    return any(task.asks_lead and task.spec.parent == lead.name for task in store.tasks_in([State.WAITING]))


def pass_on_unsettled(store: Store, tasks: Iterable[Task], now: float) -> None:
    """Put in the inbox each question whose lead has ended its turn, cannot work, or has run out of time."""
    for task in (task for task in tasks if task.asks_lead):
        question, lead = facts.question_for_lead(task).read(store), store.find(task.spec.parent or "")
        assert question  # it is stored with the task's reason
        message = messages.find(store, question.message)
        is_unread = message is not None and message.state != "closed"
        is_at_it = lead and (
            lead.state in {*ACTIVE, State.QUEUED} or (lead.state is State.BLOCKED and is_unread)
        )
        if is_at_it and message and not message.answer and now - task.since < LEADS_TIME:
            continue
        if message and is_unread:
            messages.close(store, message)
        remark = outcome.read(message.answer).result if message else ""
        text = f"{question.text}\n\nIts lead has not settled this" + (
            f", and says:\n\n{remark}" if remark else "."
        )
        _ask_human(store, task, question.reason, text, question.may_be_done)
