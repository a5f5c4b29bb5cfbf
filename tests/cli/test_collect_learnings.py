from concurrent.futures import ThreadPoolExecutor

import pexpect
import pytest

from supervisor.project.project import open_project
from tests.sandbox import KEY

MEMORY = ".claude/CLAUDE.md"
SEED = "# App\n\n## Known Pitfalls\n\n- old\n"


@pytest.fixture
def memory(box):
    """The owner's file, in a repository with two worktrees that each have a lesson."""
    box.commit({MEMORY: SEED})
    for name in ("login", "logout"):
        box.git("worktree", "add", "-qb", name, box.folder / name)
        box.write({MEMORY: f"{SEED}- about {name}\n"}, box.folder / name)
    return box.repo / MEMORY


def finish(child):
    child.expect(pexpect.EOF)
    child.close()
    return child.exitstatus


def test_three_runs_add_each_lesson_once_and_commit_nothing(box, memory):
    head = box.git("rev-parse", "HEAD")
    assert f"Added 2 lessons to {MEMORY}" in box.run("collect-learnings", "--yes").stdout
    written = memory.stat()
    assert "No new lessons" in box.run("collect-learnings.sh", "-y", box.repo, cwd=box.home).stdout
    assert "No new lessons" in box.run("collect-learnings", "-C", box.folder / "login").stdout
    assert memory.read_text() == SEED + "- about login\n- about logout\n"
    assert memory.stat().st_mtime_ns == written.st_mtime_ns
    assert box.git("rev-parse", "HEAD") == head
    assert box.run("git", "status", "--porcelain").stdout == f" M {MEMORY}\n"


def test_runs_at_once_double_nothing(box, memory):
    with ThreadPoolExecutor() as pool:
        runs = list(pool.map(lambda _: box.run("collect-learnings", "-y"), range(3)))
    assert sum("Added" in run.stdout for run in runs) == 1
    assert memory.read_text() == SEED + "- about login\n- about logout\n"


def test_without_a_terminal_it_only_lists(box, memory):
    done = box.run("collect-learnings", stdin="y\n", code=1)
    assert f"From login ({MEMORY} > Known Pitfalls):\n  - about login\n" in done.stdout
    assert "--yes" in done.stderr
    assert memory.read_text() == SEED
    assert not (box.repo / ".git/supervisor").exists()


def test_the_checklist_declines_what_is_unticked(box, memory):
    child = box.terminal("collect-learnings")
    child.expect_exact("[logout] about logout")
    child.send(" \r")
    child.expect("Declined 1 lesson")
    assert finish(child) == 0
    assert "No new lessons" in box.run("collect-learnings", "-y").stdout
    assert memory.read_text() == SEED + "- about logout\n"


def test_an_interrupt_declines_nothing(box, memory):
    child = box.terminal("collect-learnings")
    child.expect_exact("[logout] about logout")
    child.send(" \x03")
    assert finish(child) == 130
    assert memory.read_text() == SEED
    assert "Added 2 lessons" in box.run("collect-learnings", "-y").stdout


def test_control_characters_and_keys_go_nowhere(box, memory):
    box.write({MEMORY: f"{SEED}\n## New\x1b[2J\n\n- a\x1b]0;title\x07b\x08 {KEY}\n"}, box.folder / "login")
    open_project(box.repo, create=True).store.add_learning("login", "c\x1b[31md\x9b\u202e")
    done = box.run("collect-learnings", "-y")
    assert memory.read_text() == SEED + "- cd\n- about logout\n\n## New\n\n- ab [redacted]\n"
    assert done.text.replace("\n", "").isprintable()
    assert KEY not in done.text


def test_an_agent_cannot_collect(box, memory):
    done = box.run("collect-learnings", "-y", env={"SUPERVISOR_TASK": "login"}, code=1)
    assert "An agent cannot" in done.stderr
    assert memory.read_text() == SEED


def test_an_owners_file_that_is_not_utf8_is_left_alone(box, memory):
    memory.write_bytes(b"caf\xe9\n")
    assert "Save it as UTF-8" in box.run("collect-learnings", "-y", code=1).stderr
    assert memory.read_bytes() == b"caf\xe9\n"


def test_exit_codes(box):
    assert "is not a folder" in box.run("collect-learnings", "missing", code=1).stderr
    assert "not in a git repository" in box.run("collect-learnings", box.home, code=1).stderr
    assert "supervisor init" in box.run("collect-learnings", code=1).stderr
    assert "--nope" in box.run("collect-learnings", "--nope", code=2).stderr
    assert "--yes" in box.run("collect-learnings", "-h").stdout
    box.write({MEMORY: SEED})
    assert "No worktrees" in box.run("collect-learnings").stdout
