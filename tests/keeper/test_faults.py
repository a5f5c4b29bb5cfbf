"""One task's trouble stays its own, and is visible."""

import logging
import os
import re
import shutil
import sys
import sysconfig
from typing import get_args

import psutil
import pytest

from supervisor.jobs import context, faults
from supervisor.store.layout import Layout
from tests.landing.scenes import files, finished, work
from tests.sandbox import ROOT, until
from tests.team import DONE


@pytest.fixture
def broken(team, box):
    """`broken(text)` makes a step of the keeper raise, and `broken("")` repairs it."""
    box.env["PYTHONPATH"] = str(ROOT / "tests/faults/injection")
    team.expects_faults = True
    return (box.home / "break").write_text


@pytest.mark.parametrize(
    ("step", "state"),
    [
        ("agents.launch._prepare", "failed"),
        ("agents.watchdog.check", "failed"),
        ("spend.metering.read_usage_files", "failed"),
        ("gates.sequence.run", "failed"),
        ("landing.building.merge_next", "waiting"),
    ],
)
def test_a_step_that_keeps_failing_halts_only_its_task(team, box, broken, step, state):
    broken(f"{step} bad")
    is_agents = "watchdog" in step or "metering" in step
    team.script("bad", work(f"{team.pause() if is_agents else 'true'}; touch bad"))
    team.start(code=None, bad={"merge": "auto"}, good={"prompt": work("touch good"), "merge": "auto"})
    team.wait("good", "merged")
    team.wait("bad", state, "injected")
    assert [item["task"] for item in team.inbox()] == ["bad"]
    log = (box.repo / ".git/supervisor/keeper.log").read_text()
    assert re.match(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d Error while", log) and log.count("Traceback") <= 6
    broken("")
    team.release()
    box.supervisor("resume", "bad")
    team.wait("bad", "merged")


def test_a_failing_step_of_no_task_reaches_the_inbox_and_doctor_and_stop_still_works(team, box, broken):
    broken("inbox.notify.announce")
    team.start(asks="SAY: Which port?", busy="HANG:")
    [item] = until(lambda: [item for item in team.inbox() if item["kind"] == "fault"])
    assert "while notifying you" in item["text"] and item["command"] == "supervisor doctor"
    assert "failed 3 times while notifying you" in box.supervisor("doctor", code=None).text
    box.supervisor("stop", "busy")


def test_a_run_ends_even_if_its_output_cannot_be_judged(team, box, broken):
    broken("agents.exits._consequence")
    finished(team, code=3, a={"prompt": DONE, "retries": 0})
    assert "output could not be read" in team.tasks()["a"]["reason"]


def test_garbage_in_the_spool_stops_nothing(team, box):
    team.expects_faults = True
    team.start(a=work(team.pause()))
    spool = box.repo / ".git/supervisor/spool"
    garbage = [
        "[" * 100_000,
        '{"signal": {"kind": "nonsense"}}',
        '{"signal": 7}',
        "[1]",
        "\udcff",
        '{"cost": {}}',
    ]
    for number, text in enumerate(garbage):
        (spool / f"1.{number}.json").write_text(text, errors="surrogateescape")
    (spool / "x.1.json").write_text('{"a": 1}')
    (spool / "999.1.json").write_text('{"a": 1}')
    (spool / "1.folder.json").mkdir()
    team.release()
    team.wait("a", "done")
    until(lambda: not list(spool.iterdir()))


def test_the_log_is_rotated(tmp_path, monkeypatch):
    log = logging.getLogger("supervisor")
    monkeypatch.setattr(log, "handlers", [])
    monkeypatch.setattr(logging, "raiseExceptions", True)
    faults.start_log(Layout(tmp_path))
    for _ in range(50):
        log.error("word " * 20_000)
    log.handlers[0].close()
    sizes = {path.name: path.stat().st_size for path in tmp_path.iterdir()}
    assert sizes.keys() == {"keeper.log", "keeper.log.1"} and max(sizes.values()) <= faults.LOG_BYTES


@pytest.mark.parametrize("change", ["reinstalled", "gone"])
def test_a_keeper_whose_installation_changes_is_replaced(team, box, change):
    venv = box.folder / "other"
    box.run(sys.executable, "-m", "venv", "--without-pip", venv)
    [site] = venv.glob("lib/*/site-packages")
    (site / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    for name in ("supervisor", "templates"):
        shutil.copytree(ROOT / name, site / name)
    team.write(a={"prompt": work(f"{team.pause()}; touch a"), "merge": "auto"})
    box.run(venv / "bin/python", "-c", "from supervisor.cli.main import supervisor; supervisor()")
    old = psutil.Process(team.json("status")["keeper"]["pid"])
    assert old.cmdline()[0] == str(venv / "bin/python")
    if change == "gone":
        shutil.rmtree(venv)
    else:
        os.utime(site / "supervisor/__init__.py")
    lock = box.repo / ".git/supervisor/keeper.lock"
    # A keeper that can be reinstalled starts its successor. Otherwise the next command does.
    until(lambda: (change == "reinstalled" or team.tasks()) and int(lock.read_text().split()[0]) != old.pid)
    team.release()
    team.wait("a", "merged")
    gate = (box.repo / ".git/supervisor/runs/1/gate").read_text()
    assert "a" in files(box) and (str(venv) in gate) == (change == "reinstalled")


def test_an_error_in_any_kind_of_job_can_be_reported():
    assert set(context.STEPS) == set(get_args(context.JobKind))


def test_a_message_whose_report_a_full_disk_has_lost_is_delivered_again(team, box):
    team.script("a", DONE)
    team.start(a={})
    team.wait("a", "done")
    box.tmux("kill-server")
    until(lambda: team.tasks() and not team.sql("SELECT 1 FROM runs WHERE ended IS NULL"))
    loses_its_first_report = """
import runpy
module = runpy.run_module("supervisor.demo.agent")
run_hooks, losing = module["Agent"].run_hooks, {"UserPromptSubmit"}
def lossy(agent, event, **fields):
    return losing.remove(event) if event in losing else run_hooks(agent, event, **fields)
module["Agent"].run_hooks = lossy
module["main"]()
"""
    box.write({"lossy.py": loses_its_first_report}, box.folder)
    box.program("claude", f'exec {sys.executable} {box.folder}/lossy.py "$@"')
    box.supervisor("send", "a", "Once more.")
    until(lambda: sum("Once more." in heard for heard in team.heard("a")) == 2)
    team.wait("a", "done")
