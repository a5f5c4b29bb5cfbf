"""What a gate's verdict does to the task. Each function is one step inside a transaction."""

from __future__ import annotations

from supervisor.files import template
from supervisor.keeper import transitions
from supervisor.model import KEEPER, State, Task
from supervisor.store import messages
from supervisor.store.store import Store
from supervisor.text import count, gist


class Rejected(Exception):
    """A gate said no. `brief` names the feedback in templates/feedback/, and `details` fill it in."""

    def __init__(self, reason: str, brief: str, **details: str) -> None:
        super().__init__(reason)
        self.reason = reason
        self.feedback = template(f"feedback/{brief}.md").strip().format(**details)


class Undecided(Exception):
    """Only the human can pass this commit or plan."""

    def __init__(self, subject: str, reason: str, text: str) -> None:
        super().__init__(reason)
        self.subject, self.reason, self.text = subject, reason, text


def reject(store: Store, task: Task, rejection: Rejected) -> None:
    tries = task.round + 1
    store.change(task, round=tries)
    store.log(task.name, KEEPER, "rejected", f"try {tries} of {task.spec.rounds}: {rejection.reason}")
    # The agent may mend what lies outside the commit, so a no is asked anew even of the same one.
    store.rows("UPDATE runs SET subject = '' WHERE task_id = ? AND NOT passed", task.id)
    if tries < task.spec.rounds:
        send_back(store, task, KEEPER, rejection.feedback)
        return
    if (agent := transitions.agent_of(store, task)) and agent.offer:
        store.end_runs(task)
    # As a note it wakes nobody, and is there if the task is resumed.
    messages.to_agent(store, task, KEEPER, "note", rejection.feedback)
    reason = f"{rejection.reason}, after {count(tries, 'round')}"
    # Its first paragraph is for the agent alone.
    messages.escalate(store, task, "failure", reason, rejection.feedback.partition("\n\n")[2])


def send_back(store: Store, task: Task, sender: str, feedback: str) -> None:
    if not transitions.answer_offer(store, task, False, feedback):
        transitions.tell(store, task, sender, "feedback", feedback)


def ask(store: Store, task: Task, question: Undecided) -> None:
    kind = "plan" if task.planning else "approval"
    reason = f"{question.reason}: {gist(question.text, 80)}" if task.planning else question.reason
    store.move(task, State.WAITING, reason)
    text = question.text if task.planning else f"{question.reason}\n\n{question.text.strip()}"
    messages.to_human(store, task, kind, text.strip(), subject=question.subject)


def accept_plan(store: Store, task: Task, *, in_window: bool = False) -> None:
    """A plan is built once: by the tasks that come after it or, if there are none, by its planner."""
    after = (other for other in store.tasks() if task.name in other.after and not other.cleaned)
    if task.attempt_of or next(after, None):
        store.end_runs(task)
        store.move(task, State.DONE, "its plan is approved", commit=task.base_commit, round=0)
        return
    store.change(task, building=True, round=0)
    if in_window:
        store.move(task, State.WORKING, "builds its plan")
    elif not transitions.answer_offer(store, task, True, ""):
        # The agent that runs now is read-only.
        store.end_runs(task)
        transitions.tell(store, task, KEEPER, "feedback", template("feedback/build.md").strip())


def accept_work(store: Store, task: Task, head: str) -> None:
    reason = f"pull request {task.pull_request}" if task.pull_request else gist(task.result or "", 120)
    store.move(task, State.DONE, reason or "finished", commit=head, round=0)
    if task.spec.merge == "auto" and not task.merge_into:
        store.change(task, merge_into=task.target)
        if task.target is None:
            transitions.hold_merge(store, task, "its base is no branch, so `merge` needs --into BRANCH")
