"""What standing rules tell the user, and the overseer, which is a standing rule that watches other tasks.

A firing's result goes to the inbox, unless it has nothing to report. An overseer also gets a digest of the
tasks, and may see routine alerts before the user does.
"""

import re
import shlex
from collections.abc import Sequence

from supervisor.files import template
from supervisor.model import ACTIVE, PENDING, Cause, Kind, Message, Task
from supervisor.redaction import without_model_keys
from supervisor.store import events, messages, spend
from supervisor.store.store import Store
from supervisor.tasks import inbox_items
from supervisor.tasks.graph import Graph, added_by
from supervisor.text import bullets, dollars, duration, exact_line

ROLE = "overseer"
# The kinds of inbox item that it may see before the user. Requests for a decision are never delayed.
ROUTINE = (inbox_items.TaskFailed.kind, inbox_items.Attention.kind)
MAX_LISTED = 200

_NOTHING = re.compile(
    r"(?:all (?:clean|clear|fine|good)\W+)?(?:there is |there's |i have |i found )?nothing (?:new )?to report"
)
_REFUSED = "This was refused, as nobody was there to ask. The rule's `allow` can permit it:"
# A result with an exception, or with sections, may have nothing to report about one thing only.
_RESERVATION = re.compile(r"\b(?:but|however|except|although|apart from|other than)\b|:\s|^#", re.MULTILINE)


def digest(store: Store, watched: Sequence[Task], now: float) -> str:
    """Return the text that tells an overseer how the watched tasks stand, with their inbox and the spend."""
    tasks = sorted((task for task in watched if not task.cleaned), key=lambda task: -task.since)[:MAX_LISTED]
    names = {task.id: task.name for task in tasks}
    states = [
        f"- {task.name}: {task.state} for {duration(now - task.since)}, {dollars(task.cost_usd)}"
        f"{', stalled' if task.nudged else ''}: {task.reason}"
        for task in tasks
    ]
    items = [
        f"- #{item.id} {item.kind} of {names[item.task_id]}: {exact_line(without_model_keys(item.text), 600)}"
        for item in messages.inbox(store)
        if item.task_id in names
    ]
    return template("briefs/digest.md").format(
        tasks="\n".join(states) or "None.", inbox="\n".join(items) or "Empty.",
        hour=dollars(spend.since(store, now - 3600)), day=dollars(spend.since(store, spend.midnight(now))),
    )  # fmt: skip


def delays_notification(graph: Graph, item: Message, task: Task | None, now: float) -> bool:
    """Whether the user is not notified of an item yet, as an overseer with `screen` is about to see it."""
    if task is None or item.kind not in ROUTINE:
        return False
    rules = (rule for rule in graph.by_name.values() if rule.kind is Kind.RULE and rule.state in PENDING)
    return any(
        0 <= now - item.at < (rule.spec.screen or 0)
        and rule.spec.watches(task)
        and not graph.is_below(task, rule)
        and _is_running(graph, rule, item)
        for rule in rules
    )


def _is_running(graph: Graph, rule: Task, item: Message) -> bool:
    """Whether the rule's first firing after the item, or else its latest, is working or about to start."""
    firings = graph.children(rule)
    later = [firing for firing in firings if firing.created >= item.at]
    return any(firing.state in ACTIVE or firing.cause is Cause.READY for firing in later[:1] or firings[-1:])


def has_nothing_to_report(result: str) -> bool:
    """Whether a result says so in its last sentence, about all of its work. In doubt, it does not."""
    text = result.casefold()
    sentences = [words for each in re.split(r"[.!\n]", text) if (words := each.strip(" \t*_`#>-"))]
    return not sentences or bool(_NOTHING.fullmatch(sentences[-1]) and not _RESERVATION.search(text))


def report_finding(store: Store, firing: Task, commit: str) -> None:
    """Post what a finished firing has to say. The item is its rule's, as the firing may be cleaned."""
    rule = added_by(store, firing)
    if rule is None or rule.kind is not Kind.RULE or firing.is_reported:
        return
    store.change(firing, is_reported=True)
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
    earlier = (message.text for message, _ in inbox_items.find(store, inbox_items.RuleFinding, rule))
    same = (each for each in earlier if _words(each) == _words(text))
    # An overseer's interruptions are limited, so its account makes no noise.
    inbox_items.post(store, rule, inbox_items.RuleFinding(quiet=firing.spec.role == ROLE), next(same, text))


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())
