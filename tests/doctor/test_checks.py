import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from supervisor.config.envfile import CHOICE
from supervisor.doctor import examine
from supervisor.files import template
from supervisor.model import Spec, State
from supervisor.project.project import open_project
from supervisor.runtimes import claude_settings
from tests.mocks.anthropic_api import Handler
from tests.sandbox import KEY

SETTINGS = ".claude/settings.json"
OURS = json.loads(template(SETTINGS))["hooks"]["PermissionRequest"][0]["hooks"][0]
DEAD = {"type": "prompt", "prompt": "Is this safe?"}


def claude(box, login="claude.ai", version="2.1.358"):
    status = json.dumps({"authMethod": login})
    box.program("claude", f"[ $1 = auth ] && echo '{status}' || echo '{version} (Claude Code)'")


@pytest.fixture(autouse=True)
def healthy(box):
    claude(box)
    box.trust(box.repo)
    box.write({"tasks.conf": "[task]\nprompt = Hello\nmodel = sonnet\n"})


def troubles(box, fix=False):
    found = [f for f in examine(box.repo, fix=fix).findings if f.level != "ok"]
    assert all(finding.next for finding in found)
    return found


def only(box, check, level, fix=False):
    """The text and next step of the one finding that is not ok."""
    (found,) = troubles(box, fix)
    assert (found.check, found.level) == (check, level), found
    return f"{found.text} {found.next}"


def text_of(box, check):
    return " ".join(f.text for f in examine(box.repo).findings if f.check == check)


def hooks(*listed):
    return json.dumps({"hooks": {"PermissionRequest": [{"hooks": list(listed)}]}})


def command(text, **more):
    return {"type": "command", "command": text, **more}


def add_task(box, name, state=State.DONE, **columns):
    store = open_project(box.repo, create=True).store
    return store, store.add_task(Spec(name, name, "Job"), state, "set up", "test", **columns)


def add_worktree(box, name):
    box.git("worktree", "add", "-q", "-b", name.removeprefix("app-"), box.folder / name)
    return box.folder / name


@pytest.mark.parametrize(
    ("tool", "script", "level", "said"),
    [
        ("tmux", "echo tmux 3.1c", "problem", "3.2 or newer"),
        ("tmux", "echo tmux master", "warning", "names no version"),
        ("tmux", "echo no libevent >&2; exit 127", "problem", "no libevent"),
    ],
)
def test_a_tool_that_is_old_odd_or_broken(box, tool, script, level, said):
    box.program(tool, script)
    assert said in only(box, tool, level)


@pytest.mark.parametrize("version", ["3.2", "3.10a", "next-3.6"])
def test_versions_compare_as_numbers(box, version):
    box.program("tmux", f"echo tmux {version}")
    assert not troubles(box)


def test_an_old_git_is_not_asked_about_the_repository(box):
    box.program("git", "echo 'git version 2.37.1 (Apple Git-137.1)'")
    assert [(f.check, f.level) for f in troubles(box)] == [("git", "problem"), ("repository", "warning")]


def test_another_claude_is_only_a_note(box):
    claude(box, version="2.2.0")
    assert "2.2.0, and supervisor is tested with 2.1.358" in only(box, "claude", "warning")


@pytest.mark.parametrize(
    ("version", "level", "said"), [("2.1.240", "problem", "too old"), ("2.1.331", "warning", "interrupt")]
)
def test_an_old_claude(box, version, level, said):
    claude(box, version=version)
    assert said in only(box, "claude", level)


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"managed-settings.json": {"allowManagedHooksOnly": True}}, "our hooks"),
        ({"managed-settings.d/10-a.json": {"disableAllHooks": True}}, "10-a.json switches off our hooks"),
        ({"managed-settings.d/a.json": {"allowManagedPermissionRulesOnly": True}}, "our permission rules"),
        ({"managed-settings.d/a.json": {"env": {"CLAUDE_CODE_SAFE_MODE": 1}}}, "CLAUDE_CODE_SAFE_MODE"),
        ({f"managed-settings.d/{name}": {"disableAllHooks": True} for name in (".a.json", "a.txt")}, None),
        (
            {
                "managed-settings.json": {"disableAllHooks": True},
                "managed-settings.d/a.json": {"disableAllHooks": False},
            },
            None,
        ),
    ],
)
def test_managed_settings_that_switch_off_our_hooks_or_rules(box, monkeypatch, files, said):
    monkeypatch.setattr(claude_settings, "MANAGED", box.folder / "managed")
    box.write({name: json.dumps(settings) for name, settings in files.items()}, box.folder / "managed")
    assert said in only(box, "hooks", "problem") if said else not troubles(box)


@pytest.mark.parametrize(
    ("status", "payer"),
    [
        (
            {"authMethod": "claude.ai", "subscriptionType": "max", "email": "a@b.c"},
            "subscription (max, a@b.c)",
        ),
        ({"authMethod": "api_key", "apiProvider": "firstParty", "orgName": "Acme"}, "logged in to (Acme)"),
        ({"authMethod": "unheard_of", "apiProvider": "newCloud"}, "your newCloud account"),
    ],
)
def test_the_payer_is_the_one_that_claude_names(box, status, payer):
    box.program("claude", f"echo '{json.dumps(status)}'")
    assert payer in text_of(box, "billing")


def test_supervisord_in_our_environment(box, monkeypatch):
    box.write({"supervisor-4.2.5.dist-info/METADATA": "Name: supervisor\nVersion: 4.2.5\n"}, box.home)
    monkeypatch.setattr(sys, "path", [*sys.path, str(box.home)])
    assert "supervisord 4.2.5" in only(box, "supervisord", "problem")


@pytest.mark.parametrize(
    ("saved", "login", "level", "said"),
    [
        ("", "none", "problem", "Nobody is set to pay"),
        ("pro", "none", "problem", "claude auth login"),
        ("pro", "api_key", "warning", "API account, which will pay"),
        ("api", "claude.ai", "problem", "there is no key"),
        ("free", "claude.ai", "problem", "must be pro or api"),
    ],
)
def test_billing_that_will_not_work_as_chosen(box, saved, login, level, said):
    claude(box, login)
    box.write({".env": f"{CHOICE}={saved}\n"})
    assert said in only(box, "billing", level)


def test_it_says_who_pays(box, api, monkeypatch):
    assert "your Claude subscription" in text_of(box, "billing")
    claude(box, "api_key")
    assert "API account that Claude Code is logged in to" in text_of(box, "billing")
    monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
    monkeypatch.setenv("ANTHROPIC_BASE_URL", api.url)
    assert "ANTHROPIC_API_KEY in the environment" in text_of(box, "billing")
    claude(box)
    box.write({".env": f"{CHOICE}=pro\n"})
    assert "your Claude subscription" in text_of(box, "billing")


@pytest.fixture
def keyed(api, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
    # A path of its own, as the list is fetched once for each address, and ports are reused.
    monkeypatch.setenv("ANTHROPIC_BASE_URL", f"{api.url}/{id(api)}")
    return lambda answer: monkeypatch.setattr(Handler, "do_GET", answer)


def test_a_rejected_key(box, keyed):
    keyed(lambda self: self.send_api_error(401))
    billing, models = troubles(box)
    assert (billing.check, billing.level, models.text) == ("billing", "problem", "Not examined.")
    assert "rejected" in billing.text


def test_a_list_that_cannot_be_had_is_a_warning(box, keyed):
    keyed(lambda self: self.send_api_error(500))
    assert "HTTP 500" in only(box, "models", "warning")


def test_stale_models_of_tasks_defaults_and_the_gatekeeper(box, keyed):
    listed = [{"id": "claude-opus-5-6"}, {"id": "claude-opus-4-6", "lifecycle": "deprecated"}]
    keyed(lambda self: self.send_json(200, {"data": listed}))
    assert not troubles(box)
    settings = "[supervisor]\ngatekeeper = claude-opus-3\n[defaults]\nmodel = claude-2\n"
    box.write({"tasks.conf": f"{settings}[task old]\nprompt = Hi\nmodel = claude-opus-4-6\n"})
    found = troubles(box)
    assert [(f.level, f.text) for f in found] == [
        ("problem", "claude-2 is not in the live list. Used by: [defaults]."),
        ("warning", "claude-opus-4-6 is deprecated. Used by: old."),
        ("problem", "claude-opus-3 is not in the live list. Used by: the gatekeeper."),
    ]
    assert "opus, claude-opus-5-6" in found[2].next


def test_a_subscribers_pinned_model_is_said_to_be_unverified(box):
    box.write({"tasks.conf": "[task]\nprompt = Hi\nmodel = claude-2\n"})
    assert text_of(box, "models").startswith("Not verified") and not troubles(box)


def test_trust_is_never_given_for_the_user(box):
    box.trust(box.folder)
    assert "Run `claude` once" in only(box, "trust", "warning", fix=True)


def test_an_invalid_task_file_is_shown_with_its_lines(box):
    box.write({"tasks.conf": "[task]\nprompt = Hi\nmdoe = plan\n"})
    tasks, models = troubles(box)
    assert (tasks.level, models.level) == ("problem", "warning") and "tasks.conf:3" in tasks.text
    box.write({"tasks.conf": "[task]\nprompt = Hi\nzebra = 1\n"})
    assert "tasks.conf:3" in only(box, "tasks.conf", "warning")


def test_a_dead_hook_is_replaced_only_in_the_project(box):
    box.write({SETTINGS: hooks(DEAD)})
    box.write({SETTINGS: hooks(DEAD)}, box.home)
    assert [f.level for f in troubles(box)] == ["problem", "problem"]
    assert f"{box.home / SETTINGS} has a dead hook" in only(box, "hooks", "problem", fix=True)
    assert json.loads((box.repo / SETTINGS).read_text()) == json.loads(hooks(OURS))
    assert (box.home / SETTINGS).read_text() == hooks(DEAD)


@pytest.mark.parametrize(
    ("place", "hook", "level", "said"),
    [
        (f"home/{SETTINGS}", command('sh "$SUPERVISOR_GATE"'), "problem", "a second time"),
        (f"app/{SETTINGS}", command('echo \'{"behavior": "allow"}\''), "problem", "also decides"),
        ("app/.claude/settings.local.json", command(f"judge --key {KEY}"), "warning", "may also decide"),
        (f"app/{SETTINGS}", {"type": "http", "url": "https://example.invalid"}, "warning", "may also decide"),
    ],
)
def test_a_doubled_hook_in_any_settings_file(box, place, hook, level, said):
    box.write({place: hooks(OURS, hook)}, box.folder)
    text = only(box, "hooks", level, fix=True)
    assert said in text and place in text and KEY not in text


def test_copies_of_our_hook_and_notifiers_are_not_doubled(box):
    box.write({SETTINGS: hooks(OURS, OURS, command("beep", **{"async": True}), 7)})
    box.write({SETTINGS: hooks(OURS)}, box.home)
    assert not troubles(box)
    box.write({SETTINGS: "{"})
    assert "not valid JSON" in only(box, "hooks", "warning")


def test_an_exposed_key_is_made_private_and_ignored(box):
    box.write({".env": f"{CHOICE}=pro\nANTHROPIC_API_KEY={KEY}\n"})
    (box.repo / ".env").chmod(0o644)
    assert [(f.check, f.level) for f in troubles(box)] == [(".env", "problem")] * 2
    assert examine(box.repo, fix=True).fixed == ["Made .env private to you.", "Added .env to .gitignore."]
    assert (box.repo / ".env").stat().st_mode & 0o777 == 0o600 and not troubles(box)


def test_a_tracked_or_unignored_key_is_left_to_the_user(box):
    box.write({".env": f"{CHOICE}=pro\nANTHROPIC_API_KEY={KEY}\n", ".gitignore": "!.env\n"})
    (box.repo / ".env").chmod(0o600)
    remains, failure = troubles(box, fix=True)
    assert remains.level == "problem" and "`!` pattern" in failure.text
    box.git("add", ".env")
    assert "git rm --cached .env" in only(box, ".env", "problem", fix=True)


def test_the_applications_own_env_file_is_only_warned_about(box):
    box.write({".env": "DATABASE_PASSWORD=hunter2\n"})
    (box.repo / ".env").chmod(0o644)
    assert [f.level for f in troubles(box, fix=True)] == ["warning", "warning"]


def overwrite_pages(path):
    content = path.read_bytes()
    path.write_bytes(content[:4096] + b"\xff" * (len(content) - 4096))


def sql(statement):
    def change(path):
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            connection.execute(statement)

    return change


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda path: path.write_text("not a database, " * 100), "is damaged"),
        (overwrite_pages, "is damaged"),
        (sql("UPDATE tasks SET layers = '{'"), "is damaged"),
        (sql("DROP TABLE facts"), "is damaged"),
        (sql("INSERT INTO runs (task_id, kind, started) VALUES (99, 'agent', 0)"), "is damaged"),
        (sql("PRAGMA user_version = 999"), "newer supervisor"),
    ],
)
def test_a_bad_store_is_reported_and_never_touched(box, damage, said):
    store, _ = add_task(box, "one", worktree=str(add_worktree(box, "app-one")))
    store.close()
    damage(store.layout.database)
    before = store.layout.database.read_bytes()
    assert said in only(box, "store", "problem", fix=True)
    assert store.layout.database.read_bytes() == before


def test_an_older_and_open_store_changes_only_with_fix(box):
    box.write({".git/supervisor/store.db": ""})
    (box.repo / ".git/supervisor").chmod(0o755)
    assert [(f.check, f.level) for f in troubles(box)] == [("store", "warning"), ("store", "problem")]
    assert not (box.repo / ".git/supervisor/store.db").read_bytes()
    assert not troubles(box, fix=True)


def test_the_entry_of_a_deleted_worktree_goes_and_its_branch_stays(box):
    add_task(box, "one", worktree=str(path := add_worktree(box, "app-one")))
    assert not troubles(box)
    shutil.rmtree(path)
    assert "the folder is gone" in only(box, "worktrees", "warning")
    assert not troubles(box, fix=True)
    assert "app-one" not in box.git("worktree", "list") and box.git("branch", "--list", "one")


def test_an_entry_that_may_still_matter_stays(box):
    names = ("app-detached", "app-live", "app-locked", "app-modules", "app-moved", "users-own")
    detached, live, locked, modules, moved, own = (add_worktree(box, name) for name in names)
    box.git("switch", "-q", "--detach", cwd=detached)
    add_task(box, "live", State.WORKING, worktree=str(live))
    box.git("worktree", "lock", locked)
    (box.repo / ".git/worktrees/app-modules/modules").mkdir()
    moved.rename(box.folder / "elsewhere")
    for path in (detached, live, locked, modules, own):
        shutil.rmtree(path)
    steps = ["git branch NAME", "supervisor resume live", "unlock", "submodule", "repair", "worktree remove"]
    found = troubles(box, fix=True)
    assert [step for step, finding in zip(steps, found, strict=True) if step not in finding.next] == []
    assert len(box.git("worktree", "list").split("\n")) == 7


def test_a_worktree_named_like_ours_that_no_task_has_is_never_removed(box):
    stray, _ = add_worktree(box, "app-stray"), add_worktree(box, "users-own")
    assert f"{stray} is named like" in only(box, "worktrees", "warning", fix=True)
    assert (stray / "README.md").exists()


def test_only_what_our_ended_runs_left_is_ended(box):
    def leave(name, kind, state, ended=1.0, **columns):
        store, task = add_task(box, name, state, **columns)
        return marked(store.layout.run(store.add_run(task, kind, ended=ended).id))

    def marked(folder):
        env = box.env | {"SUPERVISOR_RUN": str(folder)}
        return subprocess.Popen(["cat"], env=env, stdin=subprocess.PIPE)

    orphans = [
        leave("ended", "agent", State.DONE),
        leave("stopped", "setup", State.STOPPED),
        leave("cleaned", "setup", State.MERGED, cleaned=True),
    ]
    others = [
        leave("live", "agent", State.WORKING, ended=None),
        leave("served", "setup", State.DONE),
        leave("cut-off", "setup", State.STOPPED, interrupted=True),
        marked(box.folder / "other/.git/supervisor/runs/1"),
    ]
    text = only(box, "processes", "problem")
    assert [process for process in orphans + others if f"cat (pid {process.pid})" in text] == orphans
    assert all(process.poll() is None for process in orphans)
    assert not troubles(box, fix=True)
    assert [process for process in orphans + others if process.poll() is None] == others
