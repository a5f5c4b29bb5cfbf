"""Brings the result of a standing rule's firing to the inbox, unless it has nothing to report."""

from __future__ import annotations

import re
import shlex

from supervisor.model import Task
from supervisor.store import events, facts
from supervisor.store.store import Store
from supervisor.tasks import inbox, overseer
from supervisor.tasks.graph import added_by
from supervisor.text import bullets

_NOTHING = re.compile(
    r"(?:all (?:clean|clear|fine|good)\W+)?(?:there is |there's |i have |i found )?nothing (?:new )?to report"
)
_REFUSED = "This was refused, as nobody was there to ask. The rule's `allow` can permit it:"
# A result with an exception, or with sections, may have nothing to report about one thing only.
_RESERVATION = re.compile(r"\b(?:but|however|except|although|apart from|other than)\b|:\s|^#", re.MULTILINE)


def has_nothing_to_report(result: str) -> bool:
    """Whether a result says so in its last sentence, about all of its work. In doubt, it does not."""
    text = result.casefold()
    sentences = [words for each in re.split(r"[.!\n]", text) if (words := each.strip(" \t*_`#>-"))]
    return not sentences or bool(_NOTHING.fullmatch(sentences[-1]) and not _RESERVATION.search(text))


def rule_of(store: Store, task: Task) -> Task | None:
    """Return the standing rule of which this task is a firing, if it is one."""
    parent = added_by(store, task)
    return parent if parent and parent.spec.is_rule else None


def report(store: Store, firing: Task, commit: str) -> None:
    """Post what a finished firing has to say. The item is its rule's, as the firing may be cleaned."""
    rule, is_reported = rule_of(store, firing), facts.is_reported(firing)
    if rule is None or is_reported.read(store):
        return
    is_reported.write(store, True)
    result, name = firing.result or "", shlex.quote(firing.name)
    requests = events.select(store, events.Filter(firing.name, ("permission",), firing.created))
    refused = list(dict.fromkeys(event.data["refused"] for event in requests if "refused" in event.data))
    has_work = commit != firing.base_commit and firing.spec.merge == "manual"
    if has_nothing_to_report(result) and not (refused or has_work):
        return
    parts = [
        result,
        refused and f"{_REFUSED}\n{bullets(refused, 10)}",
        has_work and f"Its changes wait for you: supervisor diff {name}",
    ]
    text = "\n\n".join(part for part in parts if part)
    same = (m.text for m, _ in inbox.find(store, inbox.Finding, rule) if _words(m.text) == _words(text))
    # An overseer's interruptions are limited, so its account makes no noise.
    inbox.post(store, rule, inbox.Finding(quiet=firing.spec.role == overseer.ROLE), next(same, text))


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())
