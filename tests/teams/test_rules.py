"""Standing rules and the overseer. Most run the keeper's steps in this process, on a clock that we set."""

from dataclasses import replace

import pytest

from supervisor.board import stopping
from supervisor.errors import SupervisorError
from supervisor.inbox import answers, mail, notify
from supervisor.jobs.context import Context
from supervisor.model import Spec, State
from supervisor.project.project import Project, open_project
from supervisor.project.task_environment import EnvironmentRefresher
from supervisor.store import messages
from supervisor.store.facts import Pause
from supervisor.tasks import pauses
from supervisor.tasks.graph import Graph
from supervisor.tasks.inbox_items import BudgetSpent, Dialog, Question, TaskFailed, escalate
from supervisor.teams import rule_firings
from tests.sandbox import until
from tests.team import DONE


class World:
    def __init__(self, box, monkeypatch):
        self.now, self.told = 1_800_000_000.0, []
        monkeypatch.setattr("time.time", lambda: self.now)
        monkeypatch.setattr(Project, "wake", lambda project: None)
        monkeypatch.setattr(Project, "catch_up", lambda project: None)
        monkeypatch.setattr(EnvironmentRefresher, "refresh", lambda self, task: None)
        self.project = open_project(box.repo, create=True)
        self.store = self.project.store
        self.context = Context(self.project.repository, self.store)
        self.context.spawn = lambda keys, work: (
            keys[0][0] == "notify" and self.told.extend(i.text for i in work.args[1])
        )

    def task(self, name, state=State.WORKING, **keys):
        return self.store.add_task(Spec(name, name, "Work.", **keys), state, "", "human")

    def rule(self, **keys):
        self.task("rule", State.QUEUED, **{"max_per_hour": 60} | keys)
        self.tick()
        answers.answer(self.project, "rule", True)
        self.told.clear()

    def tick(self, seconds=0):
        """Returns the rule's reason."""
        self.now += seconds
        rule_firings.tick(self.context, Graph(self.store.tasks()), self.now)
        notify.announce(self.context, messages.unannounced(self.store))
        return self.store.named("rule").reason

    def firings(self):
        return [task.name for task in self.store.tasks() if task.spec.parent == "rule"]

    def end(self, name, state=State.DONE):
        self.store.move(self.store.named(name), state, "ended")

    def fail(self, name, item=None):
        escalate(self.store, self.task(name), item or TaskFailed(), f"{name} broke")


@pytest.fixture
def world(box, monkeypatch):
    return World(box, monkeypatch)


def test_a_rule_does_nothing_until_approved_and_an_edit_withdraws_that(world):
    rule = world.task("rule", State.QUEUED, every=60, max_per_hour=5)
    assert "supervisor approve rule" in world.tick(9999) and world.firings() == []
    answers.answer(world.project, "rule", True)
    assert world.tick(59) == "fires in 1m"
    world.store.set_keys(rule, {"prompt": "Other work."})
    assert "supervisor approve rule" in world.tick(9999) and world.firings() == []
    assert "Other work." in answers.entries(world.project)[0].text


def test_missed_intervals_do_not_pile_up_and_a_jumping_clock_does_no_harm(world):
    world.rule(every=600)
    world.tick(86400)
    assert "rule-1, is queued" in world.tick(600)
    world.end("rule-1")
    world.tick(), world.end("rule-2"), world.tick()
    assert world.firings() == ["rule-1", "rule-2"]
    assert world.tick(-86400 * 365) == "fires in 10m"
    world.tick(600)
    assert len(world.firings()) == 3


def test_events_fold_a_rule_never_triggers_itself_and_max_per_hour_holds(world):
    world.rule(on="task-done", max_per_hour=1)
    world.task("a", State.DONE), world.task("b", State.DONE), world.task("c", State.FAILED)
    world.tick(1)
    [note] = messages.undelivered(world.store)
    assert "a: done" in note.text and "b: done" in note.text and "c:" not in note.text
    world.end("rule-1")
    assert world.tick(1) == "fires on task-done"
    world.task("d", State.DONE)
    assert "max_per_hour = 1" in world.tick(1)
    world.tick(3600)
    assert world.firings() == ["rule-1", "rule-2"]


def test_budgets_and_the_breaker_apply(world):
    world.rule(every=60, budget=1)
    pauses.add(world.store, Pause("the last hour cost too much", by_breaker=True))
    assert "the last hour cost too much" in world.tick(60)
    pauses.lift_all(world.store)
    world.tick()
    world.store.change(world.store.named("rule-1"), cost_usd=1)
    world.end("rule-1")
    assert "the budget of rule" in world.tick(60) and world.firings() == ["rule-1"]


def test_the_overseer_gets_a_digest_and_acts_within_its_limits(world):
    world.rule(every=60, role="overseer", watch=("api-*",), max_interruptions=2)
    world.fail("api-1"), world.task("api-2"), world.task("web")
    world.tick(60)
    [digest] = messages.undelivered(world.store)
    assert "api-1 broke" in digest.text and "api-2: working" in digest.text and "web" not in digest.text
    overseer, named = replace(world.project, actor="task:rule-1"), world.store.named
    for refused in (
        lambda: stopping.stop(overseer, [named("web")], "idle"),
        lambda: mail.send(overseer, "web", "Hurry."),
        lambda: stopping.resume(overseer, [named("api-1")]),
        lambda: stopping.resume(overseer, [named("api-1")], budget=9, reason="more"),
    ):
        with pytest.raises(SupervisorError):
            refused()
    stopping.resume(overseer, [named("api-1")], reason="a flaky network")
    mail.send(overseer, "@human", "api-1 was retried.")
    with pytest.raises(SupervisorError, match="held back"):
        stopping.stop(overseer, [named("api-2")], "it loops")
    world.tick()
    assert [named(name).state for name in ("api-1", "api-2")] == [State.QUEUED, State.WORKING]
    assert (
        "stop api-2: it loops" in answers.entries(world.project)[-1].text
        and world.told[-1] == "api-1 was retried."
    )
    assert "resume api-1: a flaky network" in [
        event.text for event in world.store.events() if event.kind == "action"
    ]
    world.now += 3600
    stopping.stop(overseer, [named("api-2")], "it loops")
    assert named("api-2").reason == "stopped by task:rule-1: it loops"


@pytest.mark.parametrize("overseer", ["silent", "dead", "finished"])
def test_routine_alerts_are_screened_until_the_overseer_lets_go(world, overseer):
    world.rule(every=3600, role="overseer", screen=600)
    for item in (TaskFailed(), Dialog("permission", 1, "call"), BudgetSpent(), Question()):
        world.fail(item.kind, item)
    world.tick(1)
    world.end("rule-1", State.WORKING)
    world.tick(500)
    assert (
        world.told == ["permission broke", "budget broke", "question broke"]
        and len(answers.entries(world.project)) == 4
    )
    if overseer != "silent":
        world.end("rule-1", State.FAILED if overseer == "dead" else State.DONE)
    world.tick(100 if overseer == "silent" else 1)
    assert world.told[3:] == ["failure broke"]


def test_under_the_real_keeper_a_firing_that_changed_nothing_is_cleaned(team, box):
    team.script("audit-1", DONE)
    assert "max_per_hour" in team.start(audit={"on": "task-done"}, code=1).stderr
    assert "between 1m and 24h" in team.start(audit={"every": "5s", "max_per_hour": 1}, code=1).stderr
    team.start(
        "max_children = 0", audit={"on": "task-done", "max_per_hour": 3}, one=f"RUN: {team.pause()}\n{DONE}"
    )
    team.wait("audit", "draft")
    assert (
        "An agent cannot" in box.supervisor("approve", "audit", env={"SUPERVISOR_TASK": "one"}, code=1).stderr
    )
    box.supervisor("approve", "audit")
    team.release()
    assert "one: done" in until(lambda: team.heard("audit-1"))[0]
    until(lambda: "audit-1" not in team.tasks() and not team.worktree("audit-1").exists())
    box.supervisor("wait")
    assert (
        "audit: unchanged" in box.supervisor().stdout
        and team.tasks()["audit"]["reason"] == "fires on task-done"
    )
