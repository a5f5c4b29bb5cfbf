"""Declares every kind of event that `Store.log` writes.

The manual's table of events is generated from this, and a test compares it with the calls of `Store.log`.
"""

from __future__ import annotations

from typing import NamedTuple


class EventKind(NamedTuple):
    meaning: str
    data: tuple[str, ...] = ()  # the fields that the event's `data` may have


EVENT_KINDS = {
    # A task's life.
    "state": EventKind("A task has a new state. The text gives the reason.", ("state", "again")),
    "updated": EventKind("A task's keys were edited."),
    "dropped": EventKind("A task was removed. Its events stay in the log."),
    "cleaned": EventKind("A task was cleaned, or old history was deleted.", ("snapshot", "too_large")),
    "restored": EventKind("A task's branch and worktree were restored."),
    "closed": EventKind("An idle agent's window or a task's issue was closed, or an unmerged pull request."),
    # Its agent.
    "tool": EventKind("An agent called a tool.", ("tool",)),
    "reply": EventKind("An agent ended its turn. The text is its last message.", ("run",)),
    "permission": EventKind(
        "The gatekeeper allowed a request, denied it, or passed it on to you.",
        ("decision", "tool", "reason", "refused"),
    ),
    "error": EventKind("A request to the model's API failed.", ("topic",)),
    "retry": EventKind("An agent crashed, and will be started again."),
    # Messages and the inbox.
    "message": EventKind(
        "A message, a note or feedback was sent.", ("note", "topic", "message", "thread", "priority")
    ),
    "delivered": EventKind("An agent has received a message.", ("message",)),
    "inbox": EventKind("An item was put in your inbox.", ("topic",)),
    "answer": EventKind("An inbox item was answered, or a plan was approved in its window.", ("item",)),
    # Gates and merges.
    "rejected": EventKind("A gate, a merge or a pull request's feedback sent the work back to its agent."),
    "flaky": EventKind("A check failed, and then passed on the same files."),
    "left out": EventKind("Some files were kept out of a commit, or a branch's history out of a merge."),
    "cluster": EventKind("A worker of the cluster was lost, so a check runs again on another."),
    "winner": EventKind("One of a task's competing attempts was chosen."),
    "cancelled": EventKind("A merge was cancelled before it landed."),
    "redone": EventKind("A task that could not be merged starts over on its target."),
    # Remotes.
    "fetched": EventKind("A task continues a remote's branch, or started although a fetch had failed."),
    "synced": EventKind("A sync merged new commits into a task, met a conflict, or failed."),
    "pushed": EventKind("A task's commit was pushed for its pull request."),
    "behind": EventKind("Work landed on the remote, but your local branch could not be fast-forwarded."),
    "forge": EventKind("A pull request could not be read from its forge."),
    # Teams.
    "fired": EventKind("A standing rule started a task."),
    "action": EventKind("An agent, such as an overseer, acted on another task. The text gives its reason."),
    # The project.
    "learning": EventKind("You accepted or declined a lesson."),
    "moved": EventKind("The repository was moved to another folder."),
    "warning": EventKind("Something went wrong that stops no task, such as a failed notification."),
}
