"""A lead gives up its agent and its slot while its children work, and is woken once with their results.

A child's question goes to its lead first, and to the user only if the lead does not settle it.
"""

from collections.abc import Iterable

from supervisor.files import template
from supervisor.model import ACTIVE, HUMAN, KEEPER, PENDING, Cause, QuestionForLead, State, Task
from supervisor.runtimes import outcome
from supervisor.store import messages
from supervisor.store.store import Store
from supervisor.tasks import inbox_items, lifecycle
from supervisor.tasks.graph import Graph, added_by

LEADS_TIME = 1800.0  # seconds that a lead has for an answer


def wait_for_children(store: Store, task: Task) -> bool:
    """Block a task whose turn has ended if it has yet to get a child's result, and tell whether it has."""
    graph = Graph(store.children(task))
    if all(map(_is_reported, graph.late_children(task))) and not graph.unfinished_children(task):
        return False
    store.end_runs(task)
    store.move(task, State.BLOCKED, "waits for its children")
    return True


def report_children(store: Store, task: Task) -> None:
    """Leave a lead one message with the results of the children that have ended since its last turn."""
    # It may have no conversation to go on with: some runtimes keep none, and a transcript can be lost.
    if not any(run.kind == "agent" and run.ended for run in store.runs(task)) and not task.session:
        return
    graph = Graph(store.children(task))
    unfinished = graph.unfinished_children(task)
    ended = [c for c in graph.late_children(task) if c not in unfinished and not _is_reported(c)]
    if ended:
        text = template("briefs/children.md").format(children="\n\n".join(map(_described, ended)))
        messages.to_agent(store, task, KEEPER, "report", text)
    for child in ended:
        store.change(child, handled=child.since)


def _described(child: Task) -> str:
    opening = f'<child name="{child.name}" state="{child.state}">'
    return f"{opening}\n{child.reason}\n\n{child.result or ''}\n</child>"


def _is_reported(child: Task) -> bool:
    return child.handled == child.since


def ask(
    store: Store, task: Task, what: str, said: str = "", excerpt: str = "", *, may_be_done: bool = False
) -> None:
    """Have a task wait for an answer. Its reason has an `excerpt` of what its agent `said`, its item all."""
    reason, text = f"{what}: {excerpt}" if excerpt else what, f"{what}:\n\n{said}" if said else what
    lead = _lead_to_ask(store, task) if said else None
    if lead is None:
        _ask_user(store, task, reason, text, may_be_done)
        return
    store.move(
        task, State.WAITING, f"has asked its lead, {lead.name}: {excerpt or what}", cause=Cause.ASKS_LEAD
    )
    message = template("briefs/question.md").format(child=task.name, text=said)
    number = lifecycle.tell(store, lead, f"task:{task.name}", "question", message)
    store.change(task, question_for_lead=QuestionForLead(number, reason, text, may_be_done))


def _ask_user(store: Store, task: Task, reason: str, text: str, may_be_done: bool) -> None:
    store.move(task, State.WAITING, reason)
    inbox_items.post(store, task, inbox_items.Question(may_be_done), text)


def _lead_to_ask(store: Store, task: Task) -> Task | None:
    """Return the lead that gets a task's next question. It gets one, until the user has written."""
    lead = added_by(store, task)
    if not (lead and lead.runs_agent and lead.state in ACTIVE | PENDING):
        return None
    earlier = task.question_for_lead
    told = messages.history(store, task)
    is_fresh = earlier is None or any(each.sender == HUMAN and each.id > earlier.message for each in told)
    return lead if is_fresh else None


def is_asked(store: Store, lead: Task) -> bool:
    """Whether a child of this task waits for its answer."""
    return any(
        task.cause is Cause.ASKS_LEAD and task.spec.parent == lead.name
        for task in store.tasks_in([State.WAITING])
    )


def pass_on_unsettled(store: Store, tasks: Iterable[Task], now: float) -> None:
    """Put in the inbox each question whose lead has ended its turn, cannot work, or has run out of time."""
    for task in (task for task in tasks if task.cause is Cause.ASKS_LEAD):
        question, lead = task.question_for_lead, store.find(task.spec.parent or "")
        assert question  # it is stored with the task's cause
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
        ending = f", and says:\n\n{remark}" if remark else "."
        text = f"{question.text}\n\nIts lead has not settled this{ending}"
        _ask_user(store, task, question.reason, text, question.may_be_done)
