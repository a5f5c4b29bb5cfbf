"""What users of the bash tool expect."""

import json

from tests.team import DONE

DEAD = {"hooks": [{"type": "prompt", "prompt": "Safe?"}]}
ON_STOP = {"type": "command", "command": "supervisor on-stop"}


def test_with_no_tasks_a_terminal_offers_to_type_some(team, box):
    team.write()
    terminal = box.terminal("supervisor")
    for question, answer in (
        ("Type some now", "y"),
        ("Task:", "Fix the login."),
        ("login.*Task:", "- Add a logout."),
        ("logout.*Task:", ""),
    ):
        terminal.expect(f"(?s){question}")
        terminal.send(f"{answer}\r")
    terminal.expect("Watch the tasks")
    assert list(team.tasks()) == ["fix-the-login", "add-a-logout"]


def test_a_block_with_no_prompt_is_skipped(team, box):
    box.write(
        {"tasks.conf": f"[task]\nmodel = opus\nbranch = x\n\n[task one]\nmodel = haiku\nprompt = {DONE}"}
    )
    assert "tasks.conf:1: This task has no prompt, and is skipped" in box.supervisor().stderr
    assert list(team.tasks()) == ["one"]


def test_doctor_repairs_the_local_settings_of_version_1(team, box):
    mine = {"type": "command", "command": "notify"}
    path = box.repo / ".claude/settings.local.json"
    for permission in ([DEAD], []):
        hooks = {"PermissionRequest": permission, "Stop": [{"hooks": [ON_STOP, mine]}]}
        box.write({".claude/settings.local.json": json.dumps({"env": {"A": "b"}, "hooks": hooks})})
        assert "settings.local.json has a dead hook" in box.supervisor("doctor", code=None).stdout
        box.supervisor("doctor", "--fix", code=None)
        kept = {"PermissionRequest": [], "Stop": [{"hooks": [mine]}]}
        assert json.loads(path.read_text()) == {"env": {"A": "b"}, "hooks": kept}


def test_init_keeps_and_remove_takes_back_only_what_is_ours_and_unchanged(box):
    box.commit({".claude/commands/learn.md": "Mine.", ".gitignore": "*.log\n", "Makefile": "test:\n\ttrue\n"})
    assert "Kept your existing .claude/" in box.supervisor("init", "--detect", "--hooks").stdout
    assert "allowed-tools: Read" in (box.repo / ".claude/commands/techdebt.md").read_text()
    box.write({"tasks.conf": "[task]\nprompt = Mine."})
    assert "Kept, as they have been changed:\n  tasks.conf" in box.supervisor("init", "--remove").stdout
    assert box.git("status", "--short", "--ignored").split("\n") == ["M .gitignore", "!! tasks.conf"]
    (box.repo / "tasks.conf").unlink()
    box.supervisor("init", "--remove")
    assert box.git("status", "--short", "--ignored") == ""


def test_status_and_report_say_when_lessons_wait(team, box):
    box.commit({"CLAUDE.md": "# App\n"})
    team.start(
        said=rf"{DONE}\nLEARNING: Ids are texts.",
        wrote=f"RUN: echo '- Tabs.' >> CLAUDE.md\n{DONE}",
        none=DONE,
    )
    box.supervisor("wait")
    notice = box.supervisor("status").stdout.partition("Lessons from")[2]
    assert "said" in notice and "wrote" in notice and "none" not in notice
    box.supervisor("report")
    assert "2 lessons waiting" in box.supervisor("report").stdout
    box.run("collect-learnings", "--yes")
    assert "esson" not in box.supervisor("status").stdout + box.supervisor("report").stdout


def test_a_jj_repository_is_told_how_to_colocate(box, jj):
    jj("git", "init", "--no-colocate", box.folder / "plain")
    error = box.supervisor("status", cwd=box.folder / "plain", code=1).stderr
    assert "jj git colocation enable" in error and "git init" not in error
    jj("-R", box.folder / "plain", "git", "colocation", "enable")
    box.supervisor("status", cwd=box.folder / "plain")
