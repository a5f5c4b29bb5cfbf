"""The `folder` key, which starts a task in one package of a larger repository."""

import json

import pytest

from tests.landing.scenes import files, finished, work
from tests.team import DONE


def test_the_agent_setup_and_every_check_start_in_the_folder(team, box):
    box.commit({"web/name": "web\n", "my api/name": "api\n"})
    log = box.folder / "log"
    keys = {"setup": f"sed 's/^/setup /' name >> {log}", "check": f"sed 's/^/check /' name >> {log}"}
    keys["prompt"] = work("touch new")
    finished(team, one=keys | {"folder": "./web/"}, two=keys | {"folder": "my api"})
    box.supervisor("merge", "one")
    log.unlink()
    box.supervisor("merge", "two")
    assert log.read_text().splitlines() == ["setup api", "setup web", "check api", "check web"]
    assert {"web/new", "my api/new"} <= set(files(box))


def test_the_tools_of_the_folder_and_of_the_top_are_on_the_path(team, box):
    box.commit({".gitignore": "node_modules\n", "package.json": "{}", "web/package.json": "{}"})
    setup = "mkdir -p node_modules/.bin ../node_modules/.bin\n"
    setup += "ln -s /bin/true node_modules/.bin/near\nln -s /bin/true ../node_modules/.bin/far"
    finished(team, one={"prompt": work("touch new"), "folder": "web", "setup": setup, "check": "near && far"})
    assert team.tasks()["one"]["state"] == "done"


def test_the_script_of_a_check_is_protected_in_its_folder(team, box):
    box.commit({"web/test.sh": "exit 1\n"})
    team.write(one={"prompt": work("echo true > test.sh"), "folder": "web", "check": "sh test.sh"})
    box.supervisor("--headless")
    team.wait("one", "waiting")
    assert "web/test.sh" in str(team.inbox())


@pytest.mark.parametrize("folder", ["typo", "README.md", "link"])
def test_a_folder_that_is_not_in_the_worktree_fails_the_task(team, box, folder):
    (box.repo / "link").symlink_to(box.home)
    box.git("add", "link")
    box.git("commit", "-qm", "Link")
    finished(team, code=3, one={"prompt": DONE, "folder": folder})
    assert f"{folder} is not a folder in its worktree" in team.tasks()["one"]["reason"]


@pytest.mark.parametrize("folder", ["../other", "/srv/app", "~/app", ".git"])
def test_a_folder_outside_the_repository_is_an_error(team, box, folder):
    team.write(one={"folder": folder})
    assert "inside the repository" in box.supervisor("--dry-run", code=1).stderr


def test_a_task_file_in_a_package_is_pointed_out(team, box):
    team.write(one=DONE, cwd=box.repo / "packages/web")
    said = box.supervisor("--dry-run", cwd=box.repo / "packages/web", code=None).stderr
    assert f"the task file is {box.repo}/tasks.conf" in said
    assert "supervisor -f tasks.conf" in said and "folder = packages/web" in said


def test_claude_in_a_folder_keeps_the_projects_settings_and_memory(real, box, api):
    hook = {"type": "command", "command": f'cat "$CLAUDE_PROJECT_DIR/README.md" > {box.folder}/hooked'}
    settings = {"hooks": {"SessionStart": [{"hooks": [hook]}]}, "permissions": {"deny": ["Read(./web/key)"]}}
    box.commit(
        {".claude/settings.json": json.dumps(settings), "CLAUDE.md": "Use tabs.", "web/key": "Hidden."}
    )
    top = real.worktree("one")
    prompt = f"READ: {top}/web/key\nWRITE: {top}/above | x\n{work('touch here')}"
    finished(real, one={"prompt": prompt, "folder": "web"})
    assert {"above", "web/here"} <= set(files(box, "one"))
    assert (box.folder / "hooked").read_text() == "# App\n"
    assert "Use tabs." in str(api.requests()) and "Hidden." not in str(api.requests())


@pytest.mark.parametrize("headless", ["no", "yes"])
def test_claude_in_a_folder_gets_the_imported_instructions_without_a_dialog(real, box, api, headless):
    box.commit({"AGENTS.md": "Prices are in cents.\n", "web/index.js": ""})
    box.supervisor("init")
    real.start(one={"prompt": work("touch here"), "folder": "web", "headless": headless})
    real.wait("one", "done")
    assert "Prices are in cents." in str(api.requests())
