"""Only the agent's own work is committed for it."""

import pytest

from tests.browser import serving
from tests.landing.scenes import files, finished, work
from tests.sandbox import until
from tests.team import DONE

SETUP = "echo installed >> lock; echo $SUPERVISOR_PORT > port; rm old"


@pytest.mark.parametrize("commit", ["true", "git add -A; git commit -m Work"])
def test_what_setup_writes_does_not_land(team, box, commit):
    box.commit({"lock": "locked\n", "old": "x"})
    finished(team, a={"prompt": work(f"touch a; {commit}"), "setup": SETUP, "files": "a"})
    assert team.json("diff", "a")["files"] == ["a"]
    box.supervisor("merge", "a")
    assert files(box) == ["README.md", "a", "lock", "old"] and box.git("show", "main:lock") == "locked"
    assert "port" not in box.git("log", "--name-only", "--format=")
    box.supervisor("clean", "--all")


def test_a_file_of_setup_that_the_agent_changes_is_its_work(team, box):
    box.commit({"lock": "locked\n", "old": "x"})
    finished(team, a={"prompt": work("echo new >> lock"), "setup": SETUP, "merge": "auto"})
    assert box.git("show", "main:lock").endswith("new") and "port" not in files(box)


def test_a_sandboxs_placeholders_do_not_land(team, box):
    command = "touch .bashrc .gitconfig .mcp.json .idea empty.py; echo x > .profile"
    finished(team, a={"prompt": work(command), "merge": "auto"})
    assert files(box) == [".profile", "README.md", "empty.py"]


def test_no_output_of_a_check_lands_however_many_there_are(team, box):
    team.script("a", work("touch a"), work("touch b"))
    check = "mkdir -p out; cd out; seq 1500 | xargs touch; test -e ../b"
    finished(team, a={"check": check, "merge": "auto"})
    assert files(box) == ["README.md", "a", "b"]


def test_what_the_agent_writes_during_its_check_lands(team, box):
    team.script("a", work("touch a"), work("touch b"))
    team.start(a={"check": f"touch {box.folder}/began output; {team.pause()}"})
    until((box.folder / "began").exists)
    team.type("a", "Add b too.")
    until((team.worktree("a") / "b").exists)
    team.release()
    team.wait("a", "done")
    box.supervisor("merge", "a")
    assert files(box) == ["README.md", "a", "b"]


def test_what_the_agents_background_command_writes_during_the_check_lands(team, box):
    team.script("a", work(f"touch a; ({team.pause('began')}; touch b) >/dev/null 2>&1 &"))
    team.start(a={"check": f"touch {box.folder}/began output; until [ -e b ]; do sleep 0.05; done"})
    team.wait("a", "done")
    assert files(box, "a") == ["README.md", "a", "b"]


@pytest.fixture
def scratch(team, box):
    """A finished task in whose worktree the owner has left a note."""
    team.script("a", work("touch a"), work("touch b"))
    finished(team, a={})
    box.write({"notes.txt": "mine"}, team.worktree("a"))


def test_the_dry_run_lists_the_owners_file_and_a_script_is_told(team, box, scratch):
    assert "left out: notes.txt" in box.supervisor("merge", "a", "--dry-run").stdout
    assert team.json("merge", "a", "--dry-run")["tasks"][0]["untracked"] == ["notes.txt"]
    assert "left out: notes.txt" in box.supervisor("merge", "a").stderr
    assert files(box) == ["README.md", "a"]
    box.supervisor("clean", "a", code=None)
    assert (team.worktree("a") / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize(("answer", "taken"), [("y", ["notes.txt"]), ("n", [])])
def test_a_terminal_asks_about_the_owners_file(box, scratch, answer, taken):
    terminal = box.terminal("supervisor", "merge", "a")
    terminal.expect("notes.txt")
    terminal.expect("merge those too")
    terminal.sendline(answer)
    terminal.expect("merged into main as")
    assert files(box) == ["README.md", "a", *taken]


def test_the_web_confirmation_lists_the_owners_file(team, box, scratch, chromium):
    asked = []
    with serving(box) as url, chromium(url) as page:
        page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.accept()))
        page.goto("/task/a")
        page.get_by_role("button", name="Merge").click()
        team.wait("a", "merged")
    assert "left out: notes.txt" in asked[0] and files(box) == ["README.md", "a"]


def test_the_owners_file_stays_out_of_the_agents_next_turn(team, box, scratch):
    box.supervisor("send", "a", "Add b.")
    box.supervisor("wait", "a")
    assert files(box, "a") == ["README.md", "a", "b"]


def test_auto_takes_nothing_that_the_owner_wrote(team, box):
    team.script("b", work("touch b"))
    finished(team, a=work("touch a"), b={"after": "a", "merge": "auto"})
    box.write({"notes.txt": "mine", "README.md": "debugging"}, team.worktree("b"))
    box.supervisor("merge", "a")
    assert "notes.txt" in team.wait("b", "merged")["reason"]
    assert files(box) == ["README.md", "a", "b"] and box.git("show", "main:README.md") == "# App"


def test_what_a_check_fixes_in_the_tasks_files_lands_fixed(team, box):
    box.commit({"stamp": "old"})
    team.script("a", work("echo BUG > code"), DONE)
    finished(team, a={"check": "sed -i s/BUG/fine/ code; date > stamp"})
    assert "- code" in team.heard("a")[1] and "do not land: stamp" in box.supervisor("merge", "a").stderr
    assert [box.git("show", f"main:{name}") for name in ("code", "stamp")] == ["fine", "old"]


def test_what_an_agent_wrote_before_it_died_unheard_is_its_work(team, box):
    """A full disk can lose all the reports of a run."""
    team.script("a", work("touch a"), work("touch b"))
    finished(team, a={})
    box.write({"owners": ""}, team.worktree("a"))
    stand_in = (box.bin / "claude").rename(box.bin / "stand-in")
    die_once = "test -e ~/died || { touch ~/died unheard; exit 137; }"
    box.program("claude", f'[ "$1" = --version ] || {die_once}; exec {stand_in} "$@"')
    box.supervisor("send", "a", "More.")
    box.supervisor("wait", code=None)
    box.supervisor("resume", "--all", "--wait")
    assert files(box, "a") == ["README.md", "a", "b", "unheard"]
