import psutil

from tests.team import DONE


def test_all_cleans_what_it_can_and_names_the_rest(team, box):
    team.start(idle=DONE, dirty=DONE, busy=f"RUN: {team.pause()}\n{DONE}")
    for name, state in {"idle": "done", "dirty": "done", "busy": "working"}.items():
        team.wait(name, state)
    box.write({"late.txt": "x"}, team.worktree("dirty"))
    assert "An agent cannot" in box.supervisor("clean", "idle", env={"SUPERVISOR_TASK": "busy"}, code=1).text
    assert "supervisor stop busy" in box.supervisor("clean", "busy", "--force", code=1).text
    assert "has not been cleaned" in box.supervisor("restore", "idle", code=1).text

    outcomes = {task["name"]: task for task in team.json("clean", "--all", code=1)["tasks"]}
    results = {name: task["result"] for name, task in outcomes.items()}
    assert results == {"idle": "cleaned", "dirty": "refused", "busy": "skipped"}
    assert "late.txt" in outcomes["dirty"]["reason"]
    assert set(team.tasks()) == set(team.windows()) == {"dirty", "busy"}

    assert "busy: skipped" in box.supervisor("clean", "--all", "--force", cwd=team.worktree("dirty")).text
    assert team.json("restore", "dirty")["branch"] == "dirty"
    assert team.tasks()["dirty"]["state"] == "done" and (team.worktree("dirty") / "late.txt").exists()


def test_clean_names_the_ignored_files_that_it_did_not_save(team, box):
    box.commit({".gitignore": "target/\n"})
    team.start(one=DONE)
    team.wait("one", "done")
    box.write({"target/app": bytes(11_000_000)}, team.worktree("one"))
    said = box.supervisor("clean", "one").stdout
    assert "not saved, as it is git-ignored and large: target/app (11.0 MB)" in said


def test_what_a_real_agent_left_is_refused_and_then_brought_back(real, box):
    box.commit({".gitignore": ".env\ntasks.conf\n"})
    script = (
        "echo KEY=made-up > .env; git switch --detach; echo x > found.txt; git add found.txt;"
        " git commit -m Adrift; setsid tail -f /dev/null > /dev/null 2>&1 &"
    )
    box.commit({"work.sh": script})
    real.start("gatekeeper = mock-allow", one={"prompt": f"RUN: sh work.sh\n{DONE}", "rounds": 1})
    real.wait("one", "failed", "left its branch")
    [left] = [process for process in box.processes() if process.name() == "tail"]

    assert "Adrift" in box.supervisor("clean", "one", code=1).text
    assert "one" in real.windows() and left.is_running()

    box.supervisor("clean", "one", "--force")
    assert not real.worktree("one").exists() and real.windows() == {} and box.git("branch") == "* main"
    assert not left.is_running() or left.status() == psutil.STATUS_ZOMBIE
    box.git("gc", "--prune=now")
    box.supervisor("restore", "one")
    assert box.git("log", "-1", "--format=%s", cwd=real.worktree("one")) == "Adrift"
    assert (real.worktree("one") / ".env").read_text() == "KEY=made-up\n"
