"""`max_checks` queues setups and checks, with merges first."""

import time
from itertools import accumulate

from tests.landing.scenes import finished, lines, states, touching
from tests.sandbox import until


def recorded(box, command):
    log = f">> {box.folder}/record"
    return f"echo begin $SUPERVISOR_TASK {log}; {command}; echo end $SUPERVISOR_TASK {log}"


def began(box):
    return [line.split()[1] for line in lines(box.folder / "record") if line.startswith("begin")]


def most_at_once(box):
    return max(accumulate(1 if line.startswith("begin") else -1 for line in lines(box.folder / "record")))


def waiting(team, what):
    return [name for name, task in team.tasks().items() if f"waits to run {what}," in task["reason"]]


def test_setups_and_checks_wait_and_say_so_even_across_a_crash(team, box):
    keys = {"setup": recorded(box, team.pause("set-up")), "check": recorded(box, team.pause())}
    team.write("max_checks = 2", **touching("abcde", **keys))
    box.terminal("supervisor", "--headless")
    until(lambda: len(began(box)) == 2 and len(waiting(team, "its setup")) == 3, team.evidence)
    team.release("set-up")
    until(lambda: len(waiting(team, "its check")) == 3, team.evidence)
    team.kill_keeper()
    team.sql("UPDATE tasks SET reason = ''")
    until(lambda: len(waiting(team, "its check")) == 3, team.evidence)
    box.supervisor("stop", stopped := waiting(team, "its check")[0])
    team.release()
    box.supervisor("wait", code=3)
    assert states(team) == dict.fromkeys("abcde", "done") | {stopped: "stopped"}
    assert most_at_once(box) == 2 and len(began(box)) == 9


def test_a_merge_goes_first_and_waiting_uses_up_no_timeout(team, box):
    ready = touching("m", setup=recorded(box, "true"), check=recorded(box, "true"))
    finished(team, "max_checks = 1", **ready)
    tasks = ready | touching("a", check=recorded(box, team.pause()))
    team.start("max_checks = 1", **tasks)
    until(lambda: "a" in began(box))
    team.start("max_checks = 1", **tasks, **touching("b", check=recorded(box, "true"), check_timeout="5s"))
    until(lambda: waiting(team, "its check"))
    overdue = time.monotonic() + 5
    box.terminal("supervisor", "merge", "m")
    until(lambda: waiting(team, "its merge's setup") and time.monotonic() > overdue)
    team.release()
    box.supervisor("wait")
    assert began(box) == ["m", "m", "a", "m", "m", "b"] and len(team.heard("b")) == 1
