"""Pauses keep their own cause and scope. These tests use a store, and start no agent."""

import time

import pytest

from supervisor.agents import retries
from supervisor.inbox import answers
from supervisor.keeper import control
from supervisor.model import Billing, Settings, Spec, State
from supervisor.project.project import Project, open_project
from supervisor.runtimes.agent_output import failure
from supervisor.runtimes.runtime import Signal
from supervisor.store import environments, messages
from supervisor.store.facts import Pause
from supervisor.tasks import pauses, readiness

KINDS = {
    "sonnet": ("claude", "sonnet", "pro"),
    "full-id": ("claude", "claude-sonnet-5-6", "pro"),
    "opus": ("claude", "opus", "pro"),
    "by-key": ("claude", "sonnet", "api"),
    "codex": ("codex", None, "pro"),
}
LIMIT, LOGIN = "You've hit your weekly limit", "Not logged in"


class Queue:
    """A store with a queued task of each kind."""

    def __init__(self, box):
        self.project = open_project(box.repo, create=True)
        self.store = self.project.store
        for kind in KINDS:
            self._add(kind, kind, State.QUEUED)

    def _add(self, name, kind, state):
        runtime, model, billing = KINDS[kind]
        environment = environments.save(self.store.layout, Billing(billing, ""))
        spec = Spec(name, name, "Work.", model, runtime=runtime)
        return self.store.add_task(spec, state, "", "human", environment=environment)

    def agent(self, kind):
        task = self._add(f"agent{len(self.store.tasks())}", kind, State.WORKING)
        runtime, _, billing = KINDS[kind]
        run = self.store.add_run(task, "agent", subscription=(runtime, billing) == ("claude", "pro"))
        return task, self.store.change_run(run, runtime=runtime, ended=1)

    def fail(self, kind, text, status=None):
        task, run = self.agent(kind)
        retries.api_failed(self.store, task, run, failure(text, status))
        return task

    def reply(self, kind):
        retries.api_answered(self.store, *self.agent(kind))

    def paused(self):
        board = readiness.read_board(self.store, self.store.tasks())
        return [kind for kind in KINDS if board.pause_of(self.store.named(kind), time.time())]

    def alerts(self):
        return messages.inbox(self.store)


@pytest.fixture
def queue(box, monkeypatch):
    monkeypatch.setattr(Project, "wake", lambda project: None)
    monkeypatch.setattr(Project, "catch_up", lambda project: None)
    queue = Queue(box)
    yield queue
    assert control.keeper_pid(queue.store.layout) is None


@pytest.mark.parametrize(
    ("kind", "text", "status", "paused", "alerts"),
    [
        ("sonnet", LIMIT, 429, ["sonnet", "full-id", "opus"], 1),
        ("full-id", "You've hit your Sonnet limit", 429, ["sonnet", "full-id"], 1),
        ("opus", "You've hit your Sonnet limit", 429, ["sonnet", "full-id", "opus"], 1),
        ("by-key", LOGIN, 401, ["by-key"], 1),
        ("codex", LIMIT, 429, ["codex"], 1),
        ("opus", "temporarily limiting requests (not your usage limit)", 429, ["opus"], 0),
        ("opus", "Overloaded", 529, ["opus"], 0),
        ("opus", "Forbidden", 403, [], 2),
    ],
)
def test_an_error_pauses_only_what_it_concerns(queue, kind, text, status, paused, alerts):
    for _ in range(2):
        queue.fail(kind, text, status)
    assert (queue.paused(), len(queue.alerts())) == (paused, alerts)


@pytest.mark.parametrize("mended_by", ["a reply", "the human"])
def test_the_breakers_pause_outlasts_a_usage_limit(queue, mended_by):
    pauses.add(queue.store, Pause("spend", by_breaker=True))
    assert queue.paused() == list(KINDS)
    halted = queue.fail("sonnet", LIMIT)
    breaker, limit = queue.alerts()
    if mended_by == "a reply":
        queue.reply("sonnet")
    else:
        answers.answer(queue.project, str(limit.id), True)
    assert queue.paused() == list(KINDS) and queue.alerts() == [breaker]
    assert queue.store.task(halted.id).state is State.QUEUED
    answers.answer(queue.project, str(breaker.id), True)
    assert queue.paused() == queue.alerts() == []


def test_a_reply_lifts_only_the_pause_of_its_own_account_and_model(queue):
    queue.fail("sonnet", "You've hit your Sonnet limit")
    queue.fail("codex", LOGIN)
    for kind in ("opus", "by-key"):
        queue.reply(kind)
    assert queue.paused() == ["sonnet", "full-id", "codex"]
    queue.reply("full-id")
    assert queue.paused() == ["codex"] and ["on codex" in alert.text for alert in queue.alerts()] == [True]


def test_an_outage_uses_no_retry_but_is_not_waited_out_for_ever(queue):
    store, (task, run) = queue.store, queue.agent("opus")
    states = []
    for _ in range(retries.RATE_LIMIT_RETRIES + 1):
        retries.api_failed(store, store.task(task.id), run, failure("Overloaded", 529))
        states.append(store.task(task.id).state)
    assert states == [State.QUEUED] * retries.RATE_LIMIT_RETRIES + [State.FAILED]
    assert store.task(task.id).crashes == 0


def test_a_throttle_does_not_shorten_the_wait_for_a_reset(queue):
    queue.store.set_settings(Settings(wait_for_reset=True))
    queue.fail("opus", f"{LIMIT}, try again in 2 days")
    queue.fail("opus", "Slow down", 429)
    board = readiness.read_board(queue.store, queue.store.tasks())
    assert board.pause_of(queue.store.named("opus"), time.time()).until > time.time() + 86400


@pytest.mark.parametrize(
    ("resets", "repeats", "delay"),
    [(5000, 0, 5000), (-9, 0, 1), (-9, 50, 900), (1e12, 0, 900), (None, 0, 900)],
)
def test_when_a_usage_limit_is_tried_again(resets, repeats, delay):
    signal = Signal("error", topic="usage_limit", resets=resets and 100 + resets)
    assert retries.retry_time(signal, repeats, 100) == 100 + delay
