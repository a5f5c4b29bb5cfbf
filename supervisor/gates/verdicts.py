"""What the verdict of the gates does to a task. Call these functions inside a transaction."""

from dataclasses import replace

from supervisor.files import template
from supervisor.model import KEEPER, Cause, State, Subject, Task
from supervisor.remotes import pull_requests
from supervisor.store import facts, messages
from supervisor.store.store import Store
from supervisor.tasks import inbox_items, lifecycle, merge_queue
from supervisor.teams import overseer
from supervisor.text import count, gist

_IF_BASE_FAILS = (
    "`supervisor doctor --deep` shows whether the check also fails without this task. If it does, commit a "
    "repair, push it if the task is to land on a remote, and run `supervisor sync {name}` before you resume."
)


class Rejected(Exception):
    """A gate has refused the work. The agent gets templates/feedback/FORM.md, filled in with `details`."""

    def __init__(self, reason: str, form: str, **details: str) -> None:
        super().__init__(reason)
        self.reason, self.form = reason, form
        self.feedback = template(f"feedback/{form}.md").strip().format(**details)


class Undecided(Exception):
    """A gate cannot pass a commit or a plan without the user's approval."""

    def __init__(self, subject: Subject, reason: str, text: str) -> None:
        super().__init__(reason)
        self.subject, self.reason, self.text = subject, reason, text


class NotItsFault(Exception):
    """A gate has failed for a cause that the agent cannot fix, so the task fails without another round."""

    def __init__(self, reason: str, detail: str) -> None:
        super().__init__(reason)
        self.reason, self.detail = reason, detail


def reject(store: Store, task: Task, rejection: Rejected) -> None:
    """Send the feedback to the agent for another round, or fail the task if that was its last."""
    failed_rounds = task.round + 1
    facts.plan_only_commit(task).write(store, False)  # its agent goes back to work
    lifecycle.forget_finished(store, task)
    store.change(task, round=failed_rounds)
    facts.hand_in(task).write(store, None)
    store.log(
        task.name, KEEPER, "rejected", f"round {failed_rounds} of {task.spec.rounds}: {rejection.reason}"
    )
    # A failed gate runs again on the same commit, because the agent may have fixed something untracked,
    # such as a missing dependency.
    store.forget_failed_verdicts(task)
    if failed_rounds < task.spec.rounds:
        send_back(store, task, KEEPER, rejection.feedback)
        return
    agent = lifecycle.agent_of(store, task)
    if agent and agent.plan_dialog:
        store.end_runs(task)
    # As a note it wakes nobody, and the agent reads it if the task is resumed.
    messages.to_agent(store, task, KEEPER, "note", rejection.feedback)
    reason = f"{rejection.reason}, after {count(failed_rounds, 'round')}"
    # The feedback's first paragraph is an instruction to the agent, so the user gets the rest.
    detail = rejection.feedback.partition("\n\n")[2]
    if rejection.form == "check":
        detail += f"\n\n{_IF_BASE_FAILS.format(name=task.name)}"
    inbox_items.escalate(store, task, inbox_items.TaskFailed(), reason, detail)


def send_back(store: Store, task: Task, sender: str, feedback: str) -> None:
    """Give the agent feedback: as the answer to its plan dialog if one is open, or else as a message."""
    if not lifecycle.answer_plan_dialog(store, task, approved=False, answer=feedback, sender=sender):
        lifecycle.tell(store, task, sender, "feedback", feedback)


def ask_user(store: Store, task: Task, question: Undecided) -> None:
    """Have the task wait for the user to approve or reject its commit or plan."""
    if question.subject.kind == "plan":
        reason, text = f"{question.reason}: {gist(question.text, 80)}", question.text
    else:
        reason, text = question.reason, f"{question.reason}.\n\n{question.text.strip()}"
    lifecycle.forget_finished(store, task)
    store.move(task, State.WAITING, reason)
    inbox_items.post(store, task, inbox_items.Approval(question.subject), text.strip())


def approve(store: Store, task: Task, subject: Subject, actor: str) -> None:
    """Store the user's yes to what `ask_user` asked, and send the task on through its gates."""
    if subject.kind != "guard":
        lifecycle.submit(store, task, actor, approved=subject)
        return
    history = facts.guard_history(task).read(store)
    facts.guard_history(task).write(store, replace(history, approved=[*history.approved, *history.asked]))
    lifecycle.submit(store, task, actor)


def accept_work(store: Store, task: Task, commit: str) -> None:
    """Mark a task as done at this commit, and put it in the merge queue if it has `merge = auto`."""
    if record := task.pull_request_record:
        reason, cause = pull_requests.summary(record, task.name, commit), None
    else:
        reason, cause = gist(task.result or "", 120) or "finished", Cause.FINISHED
    before = lifecycle.recall_finished(store, task)
    is_return = before is not None and before.state == State.DONE
    store.move(task, State.DONE, reason, cause=cause, is_return=is_return, commit=commit, round=0)
    lifecycle.forget_finished(store, task)
    overseer.report_finding(store, task, commit)
    facts.has_sync_conflicts(task).write(store, False)
    was_ordered = pull_requests.forget_order(store, task)
    if task.spec.merge == "auto" and not (task.merge_into or task.pull_request or was_ordered):
        store.change(task, merge_into=task.target)
        if task.target is None:
            merge_queue.give_up(store, task, "its base is no branch, so `merge` needs --into BRANCH")
