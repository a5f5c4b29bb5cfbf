"""Gathers all that `show` says about one task, including all that was said to its agent and by it."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from supervisor.agents import briefs
from supervisor.board import validation
from supervisor.config import key_sources
from supervisor.errors import SupervisorError
from supervisor.landing import undone_merges
from supervisor.model import HUMAN, KEEPER, Kind, Message, PullRequestRecord, Run, Task
from supervisor.project.project import Project
from supervisor.redaction import redact
from supervisor.remotes import publishing
from supervisor.store import events, messages
from supervisor.tasks import assignment, inbox_items
from supervisor.text import printable, visible
from supervisor.views import event_log, listing, outputs

RECENT_CALLS = 10
_OF_A_CHILD = ("name", "state", "reason", "result", "since", "cleaned", "cost_usd")

YOU, AGENT, SUPERVISOR = "you", "agent", "supervisor"


def detail(project: Project, name: str) -> dict[str, Any]:
    """Return what `show --json` prints. Its text is printable, and redacted unless it awaits approval."""
    project.catch_up()
    undone_merges.notice(project)
    store = project.store
    task = store.named(name)
    runs, where_set = store.runs(task), task.layers.sources
    calls = event_log.events(project, events.Filter(task.name, ("tool",)), last=RECENT_CALLS)
    found = dict(listing.describe(task)) | {
        "base_commit": task.base_commit,
        "pull_request_status": _pull_request_status(task.pull_request_record),
        "prompt": visible(task.spec.prompt),
        **_surroundings(project, task),
        "keys": [redact(line) for line in key_sources.described(task.spec, where_set, task.target)],
        "sources": where_set,
        "plan": task.plan and (visible(task.plan) if task.planning else _safe(task.plan)),
        "warnings": [*publishing.warnings(store, task), *validation.sandbox_notices(project, [task.spec])],
        "runs": [_describe(run) for run in runs],
        "inbox": [
            {"id": m.id, "at": m.at, "kind": m.kind, "text": visible(m.text)}
            for m in messages.inbox(store, task)
        ],
        "tool_calls": [{"at": call.at, "tool": call.data.get("tool"), "text": call.text} for call in calls],
        "seconds": _time_spent(project, task),
        "screen": outputs.screen(store, runs),
        "conversation": [vars(entry) for entry in _conversation(project, task)],
    }
    # A name such as `sk-1234-rewrite-the-login-form` looks like a key, and scripts need it as it is.
    names = ("name", "branch", "worktree", "parent", "after", "children")
    return {key: value if key in (*names, "plan", "inbox") else _safe(value) for key, value in found.items()}


def _surroundings(project: Project, task: Task) -> dict[str, Any]:
    """Return what whoever does a task needs besides its prompt: what it inherits, and its children."""
    store, inherited = project.store, assignment.inheritance(project.store, task)
    children = map(listing.describe, store.children(task))
    return {
        "context": [{"task": name, "text": text} for name, text in inherited.contexts.items()],
        "lessons": [{"task": name, "text": text} for text, name in inherited.lessons.items()],
        "children": [{key: child[key] for key in _OF_A_CHILD} for child in map(dict, children)],
        "issue": task.issue.id if task.issue else None,
    }


def claimed(project: Project, task: Task) -> dict[str, Any]:
    """Return what `task claim --json` prints. Its `prompt` is all that an agent of ours would start with."""
    return {
        **listing.describe(task),
        "prompt": assignment.text(project.store, task),
        **_surroundings(project, task),
    }


def brief(project: Project, task: Task) -> dict[str, str]:
    """Return the instructions and the first message that a new agent of this task gets."""
    if task.kind is Kind.MILESTONE:
        raise SupervisorError(f"{task.name} is a milestone, so it has no agent.", "Name one of its tasks.")
    has_worktree = task.worktree and not task.cleaned and task.workspace.exists
    top = task.workspace.path if has_worktree else project.root
    instructions = briefs.for_agent(project.root, task, top) + briefs.memory(top, task.spec)[0]
    return {"brief": instructions, "prompt": assignment.text(project.store, task)}


def _pull_request_status(record: PullRequestRecord | None) -> dict[str, Any] | None:
    keys = ("number", "state", "base", "is_draft", "checks", "review", "error")
    return {key: getattr(record, key) for key in keys} if record else None


def _time_spent(project: Project, task: Task) -> dict[str, float]:
    moves = list(event_log.events(project, events.Filter(task.name, ("state",), task.created)))
    spent = dict.fromkeys(("working", "waiting", "checking"), 0.0)
    for move, end in zip(moves, [*(move.at for move in moves[1:]), time.time()], strict=False):
        if move.data["state"] in spent:
            spent[move.data["state"]] += max(0.0, end - move.at)
    return spent


def _safe(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _safe(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_safe(each) for each in value]
    return redact(printable(value)) if isinstance(value, str) else value


def _describe(run: Run) -> dict[str, Any]:
    seconds = max(0.0, (run.ended or time.time()) - run.started)
    keys = ("id", "kind", "headless", "started", "ended", "exit", "passed", "summary", "cost_usd")
    return {key: getattr(run, key) for key in keys} | {"seconds": seconds}


@dataclass(frozen=True)
class Utterance:
    """One thing that was said. Its text is whole, printable and redacted."""

    at: float
    author: str  # `you`, `agent`, `supervisor`, `assistant`, or `task:NAME` for another task's agent
    kind: str  # of the message or the inbox item; or `reply`, `answer`, `approved` or `rejected`
    text: str


def author_of(sender: str, kind: str) -> str:
    """Return who wrote a message to an agent. Only a message, a note or a question is its sender's own."""
    if sender == KEEPER or kind not in ("message", "note", "question"):
        return SUPERVISOR
    return YOU if sender == HUMAN else sender


def _conversation(project: Project, task: Task) -> list[Utterance]:
    """Return a task's conversation after its prompt, oldest first, without what was typed in its window."""
    store = project.store
    runs = {run.id for run in store.runs(task)}
    replies = events.select(store, events.Filter(task.name, ("reply",), task.created))
    # A task that has replaced this one logs under the same name.
    found = [Utterance(e.at, AGENT, "reply", e.text) for e in replies if e.data.get("run") in (None, *runs)]
    answers = events.select(store, events.Filter(task.name, ("answer",), task.created))
    answered_at = {event.data.get("item"): event.at for event in answers}
    is_rejected = False  # the feedback that follows is our wording of a rejection, which is listed as written
    for message in messages.exchanged(store, task):
        if message.recipient == HUMAN:
            found += _about_request(message, answered_at.get(message.id, message.at))
            if message.approved is not None:
                is_refusal = not message.approved and bool(message.text)
                is_rejected = is_refusal and isinstance(inbox_items.read(message), inbox_items.Approval)
        elif not (is_rejected and message.kind == "feedback" and message.sender == HUMAN):
            author = author_of(message.sender, message.kind)
            found.append(Utterance(message.at, author, message.kind, message.text))
    found.sort(key=lambda entry: entry.at)
    return [Utterance(each.at, each.author, each.kind, visible(redact(each.text)).strip()) for each in found]


def _about_request(message: Message, answered_at: float) -> Iterator[Utterance]:
    """Yield what an inbox item asked of the user, and their answer."""
    if message.kind == "plan" and not message.text:
        # It is a verdict on a plan. The user's own is there already, as a rejection or a message.
        if message.sender == KEEPER and message.answer:
            yield Utterance(message.at, SUPERVISOR, "feedback", message.answer)
        return
    item = inbox_items.read(message)
    if isinstance(item, inbox_items.Mail):
        # We post a copy of a reply that asks something.
        if message.sender != KEEPER:
            yield Utterance(message.at, AGENT, "message", message.text)
    elif isinstance(item, inbox_items.Dialog | inbox_items.Approval | inbox_items.Choice):
        is_agents = isinstance(item, inbox_items.Dialog) or message.kind == "plan"
        yield Utterance(message.at, AGENT if is_agents else SUPERVISOR, message.kind, message.text)
        if message.approved is not None:
            yield Utterance(answered_at, YOU, _kind_of_answer(message), message.answer)


def _kind_of_answer(message: Message) -> str:
    if not message.approved:
        return "rejected"
    return "answer" if message.kind in ("question", "choice") else "approved"
