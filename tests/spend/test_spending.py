import time

import pytest

from supervisor.model import Spec, State
from supervisor.runtimes.runtime import Usage
from supervisor.spend import metering
from supervisor.store.layout import Layout
from supervisor.store.store import Store
from tests.team import DONE


@pytest.fixture
def books(tmp_path):
    store = Store(Layout(tmp_path / "s"))
    task = store.add_task(Spec("a", "a"), State.WORKING, "", "human")

    def run(*readings):
        metering.take(store, task, store.add_run(task, "agent"), readings)
        return store.task(task.id).cost_usd

    return run


def test_a_repeated_reading_counts_once_and_an_unknown_price_is_not_zero(books):
    assert books(Usage("r0", "nobodys-model", 1000, 100)) is None
    request = Usage("r1", "vendor/gpt-5", 900, 100, cache_read=100)
    assert (
        books(request, request)
        == books(request)
        == pytest.approx((900 * 1.25 + 100 * 0.125 + 100 * 10) / 1e6)
    )


def test_a_total_counts_on_from_its_checkpoint_also_after_a_kill(books):
    def total(cost, kind="total"):
        return Usage("conversation", cost_usd=cost, kind=kind)

    assert books(total(1), total(2), total(2, "checkpoint")) == 2
    assert books(total(2), total(5)) == 5
    assert books(total(2), total(3)) == 6


def spent(team, *rows):
    for hours_ago, cost in rows:
        at = time.time() - 3600 * hours_ago
        team.sql(
            f"INSERT INTO spend (at, task, run_id, role, cost_usd) VALUES ({at}, 'old', 0, 'builder', {cost})"
        )


def test_the_daily_budget_stops_everything_until_it_is_raised(team, box):
    tasks = {"one": f"RUN: {team.pause()}", "two": DONE}
    team.start("max_parallel = 1\ndaily_budget = 10", **tasks)
    team.wait("one", "working", "running")
    spent(team, (48, 100), (0, 10))
    team.wait("one", "stopped", "daily budget ($10.00 of $10.00)")
    assert team.tasks()["two"]["state"] == "stopped" and [item["kind"] for item in team.inbox()] == ["budget"]
    team.start("max_parallel = 1\ndaily_budget = 20", **tasks)
    team.wait("two", "done")
    assert "budget" not in [item["kind"] for item in team.inbox()]


def test_resume_raises_the_budget_of_an_added_task(team, box):
    team.script("one", f"RUN: {team.pause()}", DONE)
    box.supervisor("add", "Work.", "--name", "one", "--model", "haiku", "--budget", "1")
    team.wait("one", "working", "running")
    team.sql("UPDATE tasks SET cost_usd = 1.5")
    team.wait("one", "stopped", "budget")
    assert (
        "An agent cannot"
        in box.supervisor("resume", "one", "--budget", "9", env={"SUPERVISOR_TASK": "one"}, code=1).stderr
    )
    assert "`supervisor resume one --budget DOLLARS` raises it" in box.supervisor("resume", "one").stderr
    team.wait("one", "stopped", "budget")
    box.supervisor("resume", "one", "--budget", "$2", "--wait")


@pytest.mark.parametrize(("history", "trips"), [(6, True), (5, False)])
def test_the_breaker_pauses_new_work_given_enough_history(team, box, history, trips):
    team.start("max_parallel = 1\nspend_breaker = 4", one=f"RUN: {team.pause()}\n{DONE}", two=DONE)
    spent(team, *((hours + 2, 1) for hours in range(history)), (0, 4))
    team.release()
    box.supervisor("wait", code=3 if trips else 0)
    assert [item["kind"] for item in team.inbox()] == ["alert"] * trips and team.tasks()["one"][
        "state"
    ] == "done"
    box.supervisor("resume", "--all")
    box.supervisor("wait")


def test_a_limit_that_cannot_be_measured_holds_the_task(team, box):
    box.write(
        {"tasks.conf": "[runtime mine]\ncommand = ls\n[task one]\nprompt = x\nruntime = mine\nbudget = 1"}
    )
    assert "mine reports no usage" in box.supervisor().stdout
    assert team.tasks()["one"]["state"] == "waiting" and not team.worktree("one").exists()


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"runtime": "nosuch"}, "no runtime nosuch"),
        ({"runtime": "codex", "permissions": "dontAsk"}, "`permissions` is Claude's"),
        ({"runtime": "codex", "effort": "frantic"}, "`effort`"),
        ({"runtime": "goose", "mode": "plan"}, "read-only"),
        ({"runtime": "codex"}, "npm install -g @openai/codex"),
    ],
)
def test_what_a_runtime_cannot_honour_is_an_error_before_launch(team, keys, words):
    assert words in team.start(fine=DONE, one=keys, code=1).stderr and team.tasks() == {}


def test_defaults_for_one_runtime_do_not_reach_another(team):
    team.write(one={}, two={"runtime": "codex"})
    assert [task["model"] for task in team.json("--dry-run")["tasks"]] == ["sonnet", None]
