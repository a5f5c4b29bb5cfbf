import hashlib
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from supervisor.files import template
from supervisor.project.project import open_project
from tests.mocks.anthropic_api import Handler
from tests.sandbox import KEY

FIRST_RUN = (
    "from supervisor.project.project import open_project; from supervisor.cli.init import first_run;"
    "from supervisor.cli.terminal import TerminalUser;"
    "first_run(open_project(create=True, user=TerminalUser()))"
)


def test_the_first_run_needs_no_claude_terminal_or_key(bubblewrap, box):
    said = box.run("python", "-c", FIRST_RUN).text
    for text in ("tasks.conf", ".claude/agents/reviewer.md", ".gitignore", "sonnet", "Run `supervisor`"):
        assert text in said
    assert box.git("status", "--porcelain", "--ignored").split("\n") == [
        "?? .claude/",
        "?? .gitignore",
        "?? .supervisor.conf",
        "!! tasks.conf",
    ]


def test_the_first_run_lists_a_keys_models_and_saves_nothing(box, api):
    env = {"ANTHROPIC_API_KEY": KEY, "ANTHROPIC_BASE_URL": api.url}
    assert "claude-opus-4-6" in box.run("python", "-c", FIRST_RUN, env=env).stdout
    assert not (box.repo / ".env").exists()


def test_a_rejected_key_is_only_a_warning_on_the_first_run(box, api, monkeypatch):
    monkeypatch.setattr(Handler, "do_GET", lambda self: self.send_api_error(401))
    box.write({".env": f"ANTHROPIC_API_KEY={KEY}\n"})
    done = box.run("python", "-c", FIRST_RUN, env={"ANTHROPIC_BASE_URL": api.url})
    assert "rejected" in done.stderr and "sonnet" in done.stdout and KEY not in done.text


def test_update_restores_what_is_missing_and_names_what_was_edited(box):
    box.supervisor("init", "-C", box.folder, "app", cwd=box.home)
    box.write({".claude/CLAUDE.md": "# Mine\n"})
    (box.repo / ".claude/commands/learn.md").unlink()
    added, left = box.supervisor("init", "--update").stdout.split("Left alone")
    assert "learn.md" in added
    assert left.split("\n")[1:] == ["  .claude/CLAUDE.md", ""]
    assert (box.repo / ".claude/CLAUDE.md").read_text() == "# Mine\n"


def test_update_refreshes_an_older_template_unless_it_was_edited(box):
    stale, edited = ".claude/commands/learn.md", ".claude/commands/explain.md"
    box.write({stale: "old\n", edited: "old\nmine\n"})
    written = dict.fromkeys((stale, edited), hashlib.sha256(b"old\n").hexdigest())
    open_project(box.repo, create=True).store.set_fact("template_hashes", written)
    assert "Updated" not in box.supervisor("init").stdout
    assert f"Updated:\n  {stale}\nLeft alone" in box.supervisor("init", "--update").stdout
    assert (box.repo / stale).read_text() == template(stale)
    assert (box.repo / edited).read_text() == "old\nmine\n"


def test_the_next_steps_say_when_our_commands_are_not_on_the_path(box):
    installed = Path(sys.executable).parent
    said = box.run(installed / "supervisor", env={"PATH": str(box.bin)}).stdout
    assert f'export PATH={installed}:"$PATH"' in said.partition("Next:")[2]
    assert "PATH" not in box.supervisor(cwd=box.new_repo("other")).stdout


def test_four_at_once_add_everything_once(box):
    with ThreadPoolExecutor(4) as pool:
        said = list(pool.map(lambda _: box.supervisor("init").stdout, range(4)))
    assert sum("Nothing to add" in text for text in said) == 3
    assert (box.repo / ".gitignore").read_text() == ".env\ntasks.conf\n"


def test_outside_a_repository_nothing_is_written(box):
    assert "git init" in box.supervisor("init", box.home, code=1).stderr
    assert [path.name for path in box.home.iterdir()] == [".gitconfig"]
