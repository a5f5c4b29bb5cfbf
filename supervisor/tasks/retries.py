"""What follows a crash or an API error: a retry after a delay, a pause, or the human."""

from __future__ import annotations

import time
from collections.abc import Sequence
from dataclasses import replace

from supervisor.model import KEEPER, Run, State, Task
from supervisor.runtimes.base import Signal
from supervisor.store.facts import Pause
from supervisor.store.store import Store
from supervisor.tasks import inbox, lifecycle, pauses
from supervisor.text import one_line

# Each delay doubles with each repeat, up to the longest.
CRASH_DELAY = 2.0
RATE_LIMIT_DELAY = 15.0
LONGEST_DELAY = 900.0
RATE_LIMIT_RETRIES = 8
LONGEST_USAGE_LIMIT = 40 * 86400.0  # a later reset is not believed
# The reason for a pause, by the topic of the error that caused it.
_REASONS = {
    "login": "the login or the API key was refused",
    "usage_limit": "the usage limit is reached",
    "rate_limit": "rate limit",
    "outage": "the model's API is overloaded or down",
}


def crashed(store: Store, task: Task, what: str, output: str = "") -> None:
    """Queue the task for a retry after a delay, or fail it if it has no retries left."""
    if task.crashes >= task.spec.retries:
        used = {0: "", 1: ", after 1 retry"}.get(task.crashes, f", after {task.crashes} retries")
        inbox.escalate(store, task, inbox.Failure(), f"{what}{used}", output)
        return
    store.log(task.name, KEEPER, "retry", what)
    delay = min(CRASH_DELAY * 2 ** min(task.crashes, 20), LONGEST_DELAY)
    lifecycle.requeue(store, task, crashes=task.crashes + 1, not_before=time.time() + delay)


def api_failed(store: Store, task: Task, run: Run, signal: Signal) -> None:
    """Act on a turn that ended because a request to the model failed."""
    text, topic = one_line(signal.text or signal.topic), signal.topic
    store.log(task.name, KEEPER, "error", text, topic=topic)
    if topic == "allowance":
        # The run has spent its share. `keeper.budgets` decides whether the budget itself is spent.
        lifecycle.requeue(store, task)
    elif topic == "login" or (topic == "usage_limit" and not store.settings().wait_for_reset):
        pauses.add(store, _pause_for(task, run, signal), text)
        lifecycle.interrupt(store, task, lifecycle.Interruption.ACCOUNT, _REASONS[topic])
    elif topic == "usage_limit" or (topic in _REASONS and task.throttled < RATE_LIMIT_RETRIES):
        until = retry_time(signal, task.throttled, time.time())
        pauses.add(store, replace(_pause_for(task, run, signal), until=until))
        lifecycle.requeue(store, task, throttled=task.throttled + 1)
    elif topic == "outage":
        inbox.escalate(store, task, inbox.Failure(), f"the model's API stayed unavailable: {text}")
    elif topic in ("request", "rate_limit"):
        inbox.escalate(store, task, inbox.Failure(), f"the model's API refused: {text}")
    else:
        crashed(store, task, f"the model's API failed: {text}")


def _pause_for(task: Task, run: Run, signal: Signal) -> Pause:
    """Return a pause of the account or the model that an error concerns. It always covers the task."""
    model = pauses.model_of(task)
    only_this_model = signal.topic in ("rate_limit", "outage") or signal.model == model
    account = pauses.account_of_run(run)
    return Pause(_REASONS[signal.topic], account=account, model=model if only_this_model else None)


def retry_time(signal: Signal, repeats: int, now: float) -> float:
    """Return when to try again after a limit or an outage that was met `repeats` times just before."""
    from supervisor.runtimes.reset_times import reset_time  # slow to import

    doubling = 2.0 ** min(repeats, 20)
    if signal.topic != "usage_limit":
        return now + min(RATE_LIMIT_DELAY * doubling, LONGEST_DELAY)
    reset = signal.resets or reset_time(signal.text, now)
    if reset is None or reset > now + LONGEST_USAGE_LIMIT:
        return now + LONGEST_DELAY
    # The delay keeps a reset that should have happened already from being tried without a break.
    return max(reset, now + min(doubling, LONGEST_DELAY))


def api_answered(store: Store, task: Task, run: Run) -> None:
    """Lift the pauses that waited for the human to fix this agent's account, as it has just got an answer."""
    account = pauses.account_of_run(run)

    def is_fixed(pause: Pause) -> bool:
        return pause.until is None and not pause.by_breaker and pauses.covers(pause, account, task)

    continue_after(store, pauses.lift(store, is_fixed), KEEPER)


def continue_after(store: Store, lifted: Sequence[Pause], actor: str) -> None:
    """Queue the tasks that waited for these pauses to be lifted."""
    for task in store.current_tasks() if lifted else ():
        if task.state is State.WAITING and task.interrupted and task.reason in _REASONS.values():
            account = pauses.account_of_task(store, task)
            if any(pauses.covers(pause, account, task) for pause in lifted):
                lifecycle.requeue(store, task, actor, interrupted=False)
