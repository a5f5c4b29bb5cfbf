import json
import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

import pexpect
import pytest

from supervisor.config.envfile import CHOICE
from supervisor.project import required_programs
from supervisor.project.scaffold import dead_hooks
from tests.mocks.anthropic_api import Handler
from tests.sandbox import KEY

DOWN, ENTER = "\x1b[B", "\r"
PRELUDE = """
import sys, click
from supervisor.project.project import open_project
from supervisor.cli import main as entry
from supervisor.board.preflight import *
from supervisor.cli.terminal import TerminalUser
from supervisor.model import Billing, Spec
from supervisor.project.models import catalogue as models_of

def bill(flag=None, reset=False):
    billing = choose_billing(open_project(create=True, user=TerminalUser(billing=flag, resets_billing=reset)))
    print("chose", billing.mode, "with a key" if billing.key else "keyless")
    return billing

def pick(*models, billing=Billing("pro", "me"), gatekeeper="opus"):
    specs = [Spec(f"t{i}", f"branch-{i}", f"Job {i}", model) for i, model in enumerate(models)]
    specs += [Spec("parent", "parent"), Spec("codex", "codex", "Job", runtime="codex")]
    specs = choose_models(TerminalUser(), specs, models_of(billing), gatekeeper)
    print("picked", *(spec.model for spec in specs))

@click.command()
def main():
    """


def call(box, line, **options):
    return box.run(sys.executable, "-c", f"{PRELUDE}{line}\nentry.cli = main\nentry.supervisor()", **options)


def converse(box, line, *answers, code=0, env=None):
    """Answer each question on a terminal, and return all that it showed."""
    child = box.terminal(
        sys.executable, "-c", f"{PRELUDE}{line}\nentry.cli = main\nentry.supervisor()", env=env
    )
    shown = ""
    for question, keys in answers:
        child.expect_exact(question)
        shown += child.before + child.after
        child.send(keys)
    child.expect(pexpect.EOF)
    shown += child.before
    child.close()
    assert child.exitstatus == code and "Traceback" not in shown, shown
    return shown


def dotenv(box):
    return (box.repo / ".env").read_text()


@pytest.fixture
def bare(box):
    """A system with no tools but a stand-in package manager, whose packages are copies of itself."""
    for tool in ("git", "tmux"):
        (box.bin / tool).unlink()
    box.env["PATH"] = str(box.bin)
    box.program("sudo", 'exec "$@"')
    box.program(
        "apt-get",
        f'echo "${{0##*/}} $*" >> "$HOME/installed"\n'
        f'[ "$1" = update ] || {shutil.which("cp")} "$0" "{box.bin}/$(n=${{3##*/}}; echo ${{n%-code}})"',
    )
    return box.home / "installed"


TOOLS = "require_tools(TerminalUser(), ['claude', 'git', 'tmux'])"


def test_all_missing_tools_are_reported_at_once(box, bare):
    said = call(box, TOOLS, stdin="y\n", code=1).stderr
    for command in ("install -y git", "install -y tmux", "install -y npm", "npm install -g @anthropic-ai/"):
        assert command in said
    assert not bare.exists()


def test_one_yes_installs_them_in_order(box, bare):
    converse(box, TOOLS, ("Install now", "y\r"))
    assert [" ".join(line.split()[:4]) for line in bare.read_text().splitlines()] == [
        "apt-get update",
        "apt-get install -y git",
        "apt-get install -y tmux",
        "apt-get install -y npm",
        "npm install -g @anthropic-ai/claude-code",
    ]


@pytest.mark.parametrize(("keys", "code"), [(ENTER, 1), ("\x03", 130)])
def test_nothing_is_installed_without_a_yes(box, bare, keys, code):
    converse(box, TOOLS, ("Install now", keys), code=code)
    assert not bare.exists()


@pytest.mark.parametrize(("script", "said"), [("exit 7", "exit code 7"), ("true", "still not on the PATH")])
def test_an_install_that_does_not_work_is_an_error(box, bare, script, said):
    box.program("apt-get", script)
    assert said in converse(box, "require_tools(TerminalUser(), ['tmux'])", ("Install now", "y\r"), code=1)


@pytest.mark.parametrize(
    ("manager", "advice"),
    [
        ("brew", "brew install node"),
        ("dnf", "sudo dnf install -y npm"),
        ("unknown", "install it with your package manager"),
    ],
)
def test_the_advice_fits_the_system(box, bare, monkeypatch, manager, advice):
    (box.bin / "apt-get").rename(box.bin / manager)
    monkeypatch.setenv("PATH", str(box.bin))
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    npm, claude = required_programs.missing(["claude"])
    assert npm.advice == advice
    assert "sudo" not in claude.advice


@pytest.mark.parametrize(
    ("saved", "line", "chosen"),
    [
        ("api", "bill('pro')", "pro keyless"),
        ("pro", "bill('api')", "api with a key"),
        ("pro", "bill()", "pro keyless"),
        ("pro", "bill(reset=True)", "api with a key"),
        ("", "bill()", "api with a key"),
    ],
)
def test_the_flag_beats_the_saved_choice_which_beats_a_key(box, saved, line, chosen):
    box.write({".env": f"{CHOICE}={saved}\n"})
    said = call(box, line, env={"ANTHROPIC_API_KEY": KEY}).text
    assert f"chose {chosen}" in said and "Billing: your" in said and KEY not in said
    assert dotenv(box) == f"{CHOICE}={chosen[:3]}\n"


def test_a_key_in_the_environment_beats_the_one_in_the_file(box):
    box.write({".env": f"export ANTHROPIC_API_KEY='{KEY}'\n"})
    assert "ANTHROPIC_API_KEY in .env" in call(box, "bill()", env={"ANTHROPIC_API_KEY": ""}).stdout
    assert "in the environment" in call(box, "bill()", env={"ANTHROPIC_API_KEY": "other"}).stdout


def test_a_wrong_saved_choice_names_the_way_out(box):
    box.write({".env": f"{CHOICE}=max\n"})
    assert "--billing pro" in call(box, "bill()", code=1).stderr
    assert "chose pro" in call(box, "bill('pro')").stdout


def test_an_agent_cannot_change_who_pays(box):
    box.write({".env": f"{CHOICE}=api\n"})
    assert "An agent cannot" in call(box, "bill('pro')", env={"SUPERVISOR_TASK": "t"}, code=1).stderr


def test_without_a_terminal_real_claudes_login_decides(box, real_claude):
    del box.env["ANTHROPIC_API_KEY"]
    assert "--billing pro" in call(box, "bill()", stdin="\n", code=1).stderr
    assert "ANTHROPIC_API_KEY" in call(box, "bill('api')", code=1).stderr
    assert box.git("status", "--porcelain", "--ignored") == ""
    said = call(box, "bill()", env={"CLAUDE_CODE_OAUTH_TOKEN": "made-up"}).stdout
    assert "chose pro keyless" in said and "CLAUDE_CODE_OAUTH_TOKEN" in said


def test_a_login_to_an_api_account_needs_no_key(box):
    box.program("claude", """echo '{"authMethod": "api_key"}'""")
    for _ in range(2):
        assert "chose api keyless" in call(box, "bill()").stdout


@pytest.mark.parametrize(
    ("env", "settings", "payer"),
    [
        ({"CLAUDE_CODE_USE_BEDROCK": "1", "ANTHROPIC_API_KEY": KEY}, {}, "Amazon Bedrock"),
        ({"CLAUDE_CODE_USE_BEDROCK": "0"}, {"env": {"CLAUDE_CODE_USE_VERTEX": 1}}, "Vertex"),
        ({"ANTHROPIC_AUTH_TOKEN": "made-up"}, {}, "ANTHROPIC_AUTH_TOKEN in the environment"),
        ({}, {"apiKeyHelper": "echo made-up"}, "apiKeyHelper"),
        ({}, {"env": {"ANTHROPIC_API_KEY": "made-up"}}, "settings.json"),
    ],
)
def test_claudes_own_credentials_need_no_key_and_are_named_to_a_subscriber(box, env, settings, payer):
    box.write({".claude/settings.json": json.dumps(settings)}, cwd=box.home)
    first, second = call(box, "bill(); bill('pro')", env=env).stdout.split("chose api keyless")
    switched_off = "ANTHROPIC_API_KEY" in settings.get("env", {})
    assert payer in first and ("your Claude subscription." if switched_off else payer) in second
    assert ("in place of your subscription" in second) != switched_off and "made-up" not in first + second


@pytest.mark.parametrize(("switch", "payer"), [("MANTLE", "Mantle"), ("ANTHROPIC_AWS", "Platform on AWS")])
def test_real_claude_names_the_provider_behind_any_other_switch(box, real_claude, switch, payer):
    env = {f"CLAUDE_CODE_USE_{switch}": "1", "CLAUDE_CODE_USE_POWERSHELL_TOOL": "1"}
    box.write({".claude/settings.json": json.dumps({"env": env})})
    box.env["AWS_EC2_METADATA_DISABLED"] = "true"
    first, second = call(box, "bill(); bill('pro')").stdout.split("chose api keyless")
    assert payer in first and f"CLAUDE_CODE_USE_{switch} is set" in first
    assert payer in second and "in place of your subscription" in second


def test_the_question_is_asked_once(box):
    assert "chose pro" in converse(box, "bill()", ("Who pays", ENTER))
    assert "Billing: your Claude subscription." in converse(box, "bill()")
    assert box.git("check-ignore", ".env") == ".env"


def test_a_typed_key_is_hidden_checked_once_and_saved_privately(box, api):
    box.write({".env": "A=1"})
    answers = ("Who pays", DOWN + ENTER), ("key (hidden", f" {KEY}\r")
    shown = converse(box, "pick('opus', billing=bill())", *answers, env={"ANTHROPIC_BASE_URL": api.url})
    assert "chose api with a key" in shown and "made-up" not in shown
    assert dotenv(box) == f"A=1\n{CHOICE}=api\nANTHROPIC_API_KEY={KEY}\n"
    assert (box.repo / ".env").stat().st_mode & 0o777 == 0o600
    assert box.git("check-ignore", ".env") == ".env"
    assert len(api.requests()) == 1
    assert KEY.encode() not in (box.repo / ".git/supervisor/store.db").read_bytes()


@pytest.mark.parametrize(
    ("keys", "code", "said"),
    [(f"{KEY}\r", 1, "rejected"), (ENTER, 1, "Not an API key"), ("\x03", 130, ""), ("\x04", 130, "")],
)
def test_a_key_that_is_no_good_leaves_nothing_behind(box, api, monkeypatch, keys, code, said):
    monkeypatch.setattr(Handler, "do_GET", lambda self: self.send_api_error(401))
    env = {"ANTHROPIC_BASE_URL": api.url}
    assert said in converse(box, "bill('api')", ("key (hidden", keys), code=code, env=env)
    assert box.git("status", "--porcelain", "--ignored") == ""


def test_a_key_is_not_saved_where_git_would_pick_it_up(box):
    box.write({".gitignore": "!.env\n"})
    assert "not to ignore" in converse(box, "bill('api')", ("key (hidden", f"{KEY}\r"), code=1)
    assert not (box.repo / ".env").exists()


def test_a_tracked_env_file_is_never_changed(box):
    box.commit({".env": f"{CHOICE}=api\n"})
    assert "tracked" in converse(box, "bill()", code=1)
    assert "tracked" in call(box, "bill('pro')").stdout
    assert "chose pro" in call(box, "bill()").stdout
    assert box.git("status", "--porcelain") == ""


def test_four_at_once_lose_no_lines(box):
    lines = "".join(f"V{number}={number}\n" for number in range(50))
    box.write({".env": lines})
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: call(box, "bill('pro')"), range(4)))
    assert dotenv(box) == f"{lines}{CHOICE}=pro\n"
    assert (box.repo / ".gitignore").read_text() == ".env\n"


def test_a_settled_start_loads_nothing_heavy_and_runs_no_program(box):
    box.write({".env": f"{CHOICE}=pro\n"})
    line = (
        "project = open_project(create=True, user=TerminalUser()); "
        "sys.addaudithook(lambda event, _: event == 'subprocess.Popen' and print('ran a program')); "
        "require_tools(TerminalUser(), ['git']); offer_hook_repair(project); "
        "pick('opus', billing=choose_billing(project)); "
        "print(sorted({'httpx', 'questionary'} & set(sys.modules)))"
    )
    assert call(box, line).stdout == "Billing: your Claude subscription.\npicked opus None None\n[]\n"


def test_the_picker_shows_each_task_and_offers_the_same_for_the_rest(box):
    answers = ("model for t0", ENTER), ("model for t2", DOWN * 3 + ENTER), ("model for t3", ENTER)
    shown = converse(box, "pick(None, 'opus', None, None, None)", *answers)
    for text in ("Job 0", "Branch: branch-2", "$$$", "The same for the rest: haiku for 2 tasks"):
        assert text in shown
    assert "picked sonnet opus haiku haiku haiku None None" in shown


def test_ctrl_c_in_the_picker_stops_the_command(box):
    assert "picked" not in converse(box, "pick(None)", ("model for t0", "\x03"), code=130)


def test_an_api_user_picks_from_the_live_list_and_hears_of_stale_models(box, api):
    line = "pick(None, 'claude-2-haiku', billing=bill(), gatekeeper='claude-3-opus')"
    env = {"ANTHROPIC_BASE_URL": api.url, "ANTHROPIC_API_KEY": KEY}
    shown = converse(box, line, ("model for t0", ENTER), env=env)
    assert "picked claude-sonnet-5-6 claude-2-haiku" in shown
    assert "(used by t1) is not in the live list of models. Try haiku, claude-haiku-5-5." in shown
    assert "claude-3-opus (used by the gatekeeper)" in shown
    assert len(api.requests()) == 1


@pytest.mark.parametrize("saved", ["", f"{CHOICE}=api\n"])
def test_a_rejected_key_stops_the_start_and_saves_no_choice(box, api, monkeypatch, saved):
    monkeypatch.setattr(Handler, "do_GET", lambda self: self.send_api_error(401))
    box.write({".env": saved})
    env = {"ANTHROPIC_BASE_URL": api.url, "ANTHROPIC_API_KEY": KEY}
    said = call(box, "pick('opus', billing=bill())", env=env, code=1).stderr
    assert "ANTHROPIC_API_KEY in the environment) was rejected" in said
    assert dotenv(box) == saved


def test_without_a_terminal_a_missing_model_names_the_flag(box):
    said = call(box, "pick('opus', None)", stdin="\n", code=1).stderr
    assert "t1" in said and "--model" in said and "[defaults] model" in said


def test_the_dead_hook_is_replaced_only_with_consent(box):
    dead = {"hooks": {"PermissionRequest": [{"hooks": [{"type": "prompt", "prompt": "Safe?"}]}]}}
    box.write({".claude/settings.json": json.dumps(dead)})
    offer = "offer_hook_repair(open_project(create=True, user=TerminalUser(accepts_repairs={})))"
    assert "`-y`" in call(box, offer.format(False), stdin="y\n").stderr
    converse(box, offer.format(False), ("Replace it", ENTER))
    assert dead_hooks(box.repo)
    converse(box, offer.format(False), ("Replace it", "y\r"))
    assert not dead_hooks(box.repo)
    box.write({".claude/settings.json": json.dumps(dead)})
    assert "Replaced" in call(box, offer.format(True)).stdout
    assert not dead_hooks(box.repo)
