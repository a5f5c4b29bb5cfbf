"""The messages of the commits that we make for a task."""

import re
from collections.abc import Sequence

from supervisor.model import Kind, Task
from supervisor.redaction import redact
from supervisor.text import gist, one_line

WITHOUT_SETUP_FILES = "Take out the files that setup wrote"
_LONGEST_SUBJECT = 72
_CHATTY = re.compile(r"(?i)^(?:hey|hi|hello|ok|okay|so|please|pls|can|could|would|i|we|you|let'?s)\b|\?")
_EXCLAMATION = re.compile(r"(?i)^(?:sure|certainly|great|perfect|(?:all )?done)[!.]\s+")
_UNINFORMATIVE = re.compile(r"(?i)(?:fixup|squash|amend)!|wip\b")


def for_leftovers(task: Task) -> str:
    """Return a subject for what an agent left uncommitted, from its prompt or its last message."""
    for text in ("" if task.kind is Kind.EXISTING_BRANCH else task.spec.prompt, task.result or ""):
        line = _first_sentence(text)
        if line and len(line) <= _LONGEST_SUBJECT and not _CHATTY.search(line):
            return line
    return _last_resort(task)


def _first_sentence(text: str) -> str:
    return gist(re.split(r"\n|(?<=\.) ", _EXCLAMATION.sub("", text.strip()))[0], 200).removesuffix(":")


def _last_resort(task: Task) -> str:
    return one_line(f"Finish {task.name}", _LONGEST_SUBJECT)


def _best_subjects(task: Task, messages: Sequence[str]) -> list[str]:
    """Return up to three subjects of a task's commit messages, the most informative first."""
    ours = (WITHOUT_SETUP_FILES, for_leftovers(task))
    subjects = [message.partition("\n")[0] for message in messages]
    best = sorted(subjects, key=lambda line: (bool(_UNINFORMATIVE.match(line)) or not line, line in ours))
    return [line for line in best[:3] if line] or [for_leftovers(task)]


def for_title(task: Task, messages: Sequence[str]) -> str:
    """Return the title of a task's pull request: from its commits' messages, or else its agent's account."""
    subject = _best_subjects(task, messages)[0]
    if _UNINFORMATIVE.match(subject):
        subject = for_leftovers(task)
    if subject == _last_resort(task) and task.result:
        sentence = re.sub(r"^I(?:'ve| have)? ", "", _first_sentence(task.result))
        subject = sentence[:1].upper() + sentence[1:] or subject
    return one_line(re.sub(r"(?<!\.)\.$", "", subject), 100)


def for_landing(task: Task, messages: Sequence[str], *, as_merge: bool) -> list[str]:
    """Return messages for the commit that lands a task, the best first. The hooks may refuse some.

    `messages` are those of the task's own commits, oldest first.
    """
    subjects, best = [message.partition("\n")[0] for message in messages], _best_subjects(task, messages)
    commits = "\n".join(f"* {line}" for line in subjects[:50]) if len(subjects) > 1 else ""
    body = "\n\n".join(filter(None, [redact(task.result or "")[:4000], commits, f"Task: {task.name}"]))
    titles = [f"Merge branch '{task.spec.branch}': {best[0]}", *best] if as_merge else best
    # A rule may also concern the body. A commit's own message has met all the rules before.
    as_committed = [message for message, line in zip(messages, subjects, strict=True) if line == best[0]]
    return [*(f"{title}\n\n{body}" for title in titles), *as_committed[:1]]
