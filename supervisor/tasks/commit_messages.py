"""The messages of the commits that we make for a task."""

from __future__ import annotations

import re
from collections.abc import Sequence

from supervisor.model import Task
from supervisor.text import gist, one_line, redact

WITHOUT_SETUP_FILES = "Take out the files that setup wrote"
_LONGEST_SUBJECT = 72
_CHATTY = re.compile(r"(?i)^(?:hey|hi|hello|ok|okay|so|please|pls|can|could|would|i|we|you|let'?s)\b|\?")
_UNINFORMATIVE = re.compile(r"(?i)(?:fixup|squash|amend)!|wip\b")


def for_leftovers(task: Task) -> str:
    """Return a subject for what an agent left uncommitted, from its prompt or its last message."""
    for text in (task.spec.prompt, task.result or ""):
        line = gist(re.split(r"\n|(?<=\.) ", text.strip())[0], 200).removesuffix(":")
        if line and len(line) <= _LONGEST_SUBJECT and not _CHATTY.search(line):
            return line
    return one_line(f"Finish {task.name}", _LONGEST_SUBJECT)


def for_landing(task: Task, messages: Sequence[str], *, as_merge: bool) -> list[str]:
    """Return messages for the commit that lands a task, the best first. The hooks may refuse some.

    `messages` are those of the task's own commits, oldest first.
    """
    ours = (WITHOUT_SETUP_FILES, for_leftovers(task))
    subjects = [message.partition("\n")[0] for message in messages]
    best = sorted(subjects, key=lambda line: (bool(_UNINFORMATIVE.match(line)) or not line, line in ours))
    best = [line for line in best[:3] if line] or [for_leftovers(task)]
    commits = "\n".join(f"* {line}" for line in subjects[:50]) if len(subjects) > 1 else ""
    body = "\n\n".join(filter(None, [redact(task.result or "")[:4000], commits, f"Task: {task.name}"]))
    titles = [f"Merge branch '{task.spec.branch}': {best[0]}", *best] if as_merge else best
    # A rule may also concern the body. A commit's own message has met all the rules before.
    as_committed = [message for message, line in zip(messages, subjects, strict=True) if line == best[0]]
    return [*(f"{title}\n\n{body}" for title in titles), *as_committed[:1]]
