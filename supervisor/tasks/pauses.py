"""Keeps the pauses, during which no new agent starts. Each has its own cause, scope and end.

A pause with no end time has an alert in the inbox, and the two are lifted together.
"""

import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace

from supervisor.model import Run, Task
from supervisor.runtimes.agent_output import claude_family
from supervisor.runtimes.registry import runtime
from supervisor.store import environments, facts, messages
from supervisor.store.store import Store
from supervisor.tasks import inbox_items


def account_of_run(run: Run) -> str:
    """Return the name of the account that pays for a run."""
    return _account(run.runtime, run.subscription)


def account_of_task(store: Store, task: Task) -> str:
    """Return the name of the account that would pay for the task's next agent."""
    subscriber = False
    if runtime(task.spec.runtime).PROFILE.uses_billing_choice:
        with suppress(OSError):  # it has no saved environment
            subscriber = environments.load(store.layout, task.environment).get(environments.BILLING) == "pro"
    return _account(task.spec.runtime, subscriber)


def _account(program: str, subscription: bool) -> str:
    return f"{program} subscription" if subscription else program


def model_of(task: Task) -> str:
    """Return the name by which a task's model is paused. Claude's limits are for whole families."""
    return claude_family(task.spec.model or "") or task.spec.model or "default"


def covers(pause: facts.Pause, account: str, task: Task) -> bool:
    """Whether a pause concerns this task, given the account that pays for it."""
    return pause.account in (None, account) and pause.model in (None, model_of(task))


def longest(pauses: Iterable[facts.Pause], account: str, task: Task, now: float) -> facts.Pause | None:
    """Return the pause that keeps this task from starting for longest, or None if none does."""
    found = (pause for pause in pauses if pause.applies(now) and covers(pause, account, task))
    return max(found, key=_end, default=None)


def _end(pause: facts.Pause) -> float:
    return float("inf") if pause.until is None else pause.until


def read(store: Store) -> list[facts.Pause]:
    """Return the stored pauses. Some may have run out."""
    return [facts.Pause(**each) for each in facts.PAUSES.read(store)]


def _write(store: Store, pauses: Iterable[facts.Pause]) -> None:
    facts.PAUSES.write(store, [vars(pause) for pause in pauses if pause.applies(time.time())])


def add(store: Store, pause: facts.Pause, detail: str = "") -> None:
    """Store a pause, unless one with the same cause and scope lasts as long. `detail` is for its alert."""
    stored = read(store)
    alike = [other for other in stored if replace(other, until=pause.until, alert=None) == pause]
    if any(_end(other) >= _end(pause) for other in alike):
        return
    if pause.until is None:
        scope = f" on {pause.account}" if pause.account else ""
        scope += f" with {pause.model}" if pause.model else ""
        text = f"Nothing new starts{scope}, as {pause.reason}.\n\n{detail}".strip()
        pause = replace(pause, alert=inbox_items.post(store, None, inbox_items.Alert(), text).id)
    _write(store, [*(other for other in stored if other not in alike), pause])


def lift(store: Store, is_over: Callable[[facts.Pause], bool]) -> list[facts.Pause]:
    """Remove the pauses that `is_over` picks, close their alerts, and return them."""
    stored = read(store)
    lifted, kept = list(filter(is_over, stored)), [pause for pause in stored if not is_over(pause)]
    if lifted:
        _write(store, kept)
        for message, _ in inbox_items.find(store, inbox_items.Alert):
            if all(pause.alert != message.id for pause in kept):
                messages.close(store, message)
    return lifted


def lift_all(store: Store) -> None:
    """Let all agents start again, and close the inbox items that concern the whole queue."""
    lift(store, lambda pause: True)
    for message in messages.inbox(store):
        if message.task_id is None and not isinstance(inbox_items.read(message), inbox_items.Mail):
            messages.close(store, message)
