import json
import subprocess

from tests.sandbox import until
from tests.team import DONE

PLAN = """
[defaults]
model = sonnet
headless = yes
[task design]
prompt = Design it.
[task v1]
context = We ship on Friday.
after = design
[task api]
parent = v1
prompt = Build the API.
[task models]
parent = api
prompt = Write the models.
[task docs]
parent = v1
after = api
prompt = Write the docs.
[task release]
after = v1
prompt = Release it.
"""


def draft(box, name, *flags):
    return box.supervisor("add", f"Do {name}.", "--name", name, "--model", "haiku", "--draft", *flags)


def test_children_inherit_and_finish_before_their_parent(team, box):
    for name in ("design", "api", "models", "docs", "release"):
        team.script(name, f"RUN: touch {name}\n" + rf"SAY: LEARNING: Lesson of {name}.\nOUTCOME: done")
    box.write({"tasks.conf": PLAN})
    box.supervisor("--wait")
    order = [task for (task,) in team.sql("SELECT task FROM events WHERE text LIKE 'done:%'")]
    assert order == ["design", "models", "api", "docs", "v1", "release"]
    assert "We ship on Friday." in team.heard("models")[0] and (team.worktree("models") / "design").exists()
    assert (
        "Lesson of models. (from models)" in team.heard("docs")[0]
        and "Friday" not in team.heard("release")[0]
    )
    assert team.heard("v1") == [] and not team.worktree("v1").exists()
    tree = box.supervisor("status", "--tree").stdout.splitlines()[2:6]
    assert [line.split("✓")[0].rstrip() for line in tree] == ["v1", "  api", "    models", "  docs"]
    assert team.json("task", "progress", "v1")["finished"] == 3
    box.supervisor("merge", "v1")
    assert box.git("ls-files").split() == ["README.md", "api", "design", "docs", "models"]


def test_an_export_reads_back_as_the_same_tasks(team, box):
    odd = "[task odd]\nmode = plan\napprove = no\ntimeout = 90m\nbudget = 1.5\n"
    odd += "files = *.py, a\nprompt =\n  # x\n\n    [task]\n"
    box.write({"tasks.conf": f"[supervisor]\nstagger = 1h\n{PLAN}{odd}"})
    wanted = team.json("--dry-run")["tasks"]
    box.supervisor()
    other = box.new_repo("other")
    exported = box.supervisor("task", "export").stdout
    assert team.json("--dry-run", "-f", "-", stdin=exported, cwd=other)["tasks"] == wanted


def test_drafts_are_edited_linked_searched_and_started(team, box):
    box.supervisor("add", "--name", "m", "--draft")
    draft(box, "a", "--parent", "m")
    draft(box, "b", "--priority", "1")
    box.supervisor("task", "block", "b", "a")
    assert "a" in box.supervisor("task", "block", "a", "b", code=1).stderr
    box.supervisor("task", "block", "a", "m", code=1)
    assert "comes after" in box.supervisor("task", "delete", "a", code=1).stderr
    assert [task["name"] for task in team.json("task", "next", "-n", "5")["tasks"]] == ["a"]
    box.supervisor("task", "unblock", "b")
    assert team.json("task", "next")["tasks"][0]["name"] == "b"
    box.supervisor("task", "delete", "b")
    box.supervisor("task", "edit", "a", "--prompt", f"Élan 100%\n{DONE}")
    assert [task["name"] for task in team.json("task", "search", "éLAN", "100%")["tasks"]] == ["a"]
    assert team.heard("a") == []
    box.supervisor("start", "--only", "a", "--wait")
    team.wait("m", "done")
    assert "no longer change" in box.supervisor("task", "edit", "a", "--prompt", "x", code=1).stderr
    box.supervisor("task", "reopen", "a")
    team.wait("m", "blocked")
    assert team.tasks()["a"]["state"] == "draft" and len(team.heard("a")) == 1


def test_a_task_is_claimed_by_exactly_one_and_passes_the_same_gates(team, box):
    draft(box, "a", "--check", "echo not yet; test -e ok")
    command = ["supervisor", "task", "claim", "--json"]
    rivals = [subprocess.Popen(command, cwd=box.repo, env=box.env, stdout=subprocess.PIPE) for _ in range(4)]
    [won] = [json.loads(out) for rival in rivals if (out := rival.communicate()[0])]
    assert (won["state"], won["worktree"], won["prompt"]) == ("working", str(team.worktree("a")), "Do a.")
    box.supervisor("wait", code=3)
    assert "not yet" in box.supervisor("done", "a", code=3).stdout
    box.write({"ok": ""}, team.worktree("a"))
    box.supervisor("done", "a", "--result", "By hand.", "--learning", "Mind the gap.")
    assert team.tasks()["a"]["result"] == "By hand." and team.heard("a") == []
    assert team.sql("SELECT source, text FROM learnings") == [("a", "Mind the gap.")]


def test_status_and_inbox_cover_every_repository(team, box):
    other, gone = box.new_repo("other"), box.new_repo("gone")
    box.supervisor("add", "x", "--draft", cwd=gone)
    box.run("rm", "-rf", gone)
    team.start(one=DONE)
    team.write(two={"prompt": "SAY: Which?", "headless": "yes"}, cwd=other)
    box.supervisor("--billing", "pro", cwd=other)
    found = team.json("status", "--all", cwd=box.home)["repositories"]
    assert [(each["path"], each["tasks"][0]["name"]) for each in found] == [
        (str(box.repo), "one"),
        (str(other), "two"),
    ]
    until(lambda: f"supervisor -C {other} send two" in box.supervisor("inbox", "--all", cwd=box.home).stdout)
