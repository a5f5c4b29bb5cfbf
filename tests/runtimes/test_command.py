import pytest

from tests.runtimes.vendors import opencode
from tests.sandbox import KEY, until
from tests.team import Team

OWN = "\n[runtime mine]\ncommand = mine --model {model} '{prompt_file}' 'two words'"


@pytest.mark.parametrize("headless", ["no", "yes"])
def test_any_cli_gets_whole_arguments_and_its_output_is_its_message(team, box, headless):
    box.program(
        "mine", 'printf "%s|" "$2" "$4" > seen; cmp "$3" - && cat "$3" && echo "Made.\nOUTCOME: done"'
    )
    team.start(OWN, one={"runtime": "mine", "model": "a/b:c", "headless": headless})
    task = team.wait("one", "done")
    assert (task["result"], task["cost_usd"]) == ("Made.", None)
    assert box.git("show", "one:seen") == "a/b:c|two words|"


def test_a_lead_that_keeps_no_conversation_is_woken_once_with_its_childs_result(team, box):
    box.program(
        "mine",
        """case "$(cat)" in
          *'<child name="kid"'*'Kid made it.'*) echo Combined.;;
          *'Hand it out.'*) supervisor add --role builder --name kid 'Make it.';;
          *) touch made; echo Kid made it.;;
        esac; echo OUTCOME: done""",
    )
    team.start(OWN, one={"runtime": "mine", "model": "m", "delegate": "builder", "prompt": "Hand it out."})
    assert team.wait("one", "done")["result"] == "Combined."
    assert "made" in box.git("ls-tree", "--name-only", "one")


def test_an_echo_of_the_prompt_and_exit_0_are_no_success(team, box):
    box.program("mine", "cat")
    team.start(OWN, one={"runtime": "mine", "model": "m"})
    team.wait("one", "waiting", "no outcome")


def test_an_outcome_before_a_failing_exit_is_no_success(team, box):
    box.program("mine", "echo OUTCOME: done; exit 3")
    team.start(OWN, one={"runtime": "mine", "model": "m", "retries": 0})
    team.wait("one", "failed", "exit 3")


def test_an_acp_agent_asks_the_gatekeeper(box, other_api, real_claude):
    team = Team(box)
    opencode.install(box, other_api.url)
    box.env["OPENCODE_CONFIG_CONTENT"] = '{"model": "mock/gpt-4.1", "permission": {"bash": "ask"}}'
    other_api.scripts["gpt-4.1"] = [r"RUN<<touch made>> SAY<<Made.\nOUTCOME: done>>"]
    box.write(
        {"tasks.conf": "[supervisor]\ngatekeeper = off\n[task one]\nruntime = acp:opencode acp\nprompt = Go."}
    )
    box.supervisor()
    team.wait("one", "waiting", "touch made")
    box.supervisor("approve", "one")
    assert team.wait("one", "done")["result"] == "Made."
    assert "made" in box.git("ls-tree", "--name-only", "one")

    other_api.scripts["gpt-4.1"] = ["RUN<<git push>>"]
    box.supervisor("send", "one", "Push it.")
    box.supervisor("wait", "one")
    assert "deny: git push" in box.supervisor("log").stdout
    assert team.tasks()["one"]["result"] == "Made."


SHOW_KEYS = 'echo "${ANTHROPIC_API_KEY-none} ${OTHER_KEY-none}" | tr a-z A-Z > seen; echo OUTCOME: done'


def test_only_the_runtime_that_names_a_secret_gets_it(team, box):
    for name in ("aider", "goose"):
        box.program(name, SHOW_KEYS)
    box.env["ANTHROPIC_API_KEY"] = "made-up-one"
    box.write({".env": "OTHER_KEY=made-up-two\n"})
    named = {"runtime": "aider", "model": "m", "check": 'test -z "$ANTHROPIC_API_KEY$OTHER_KEY"'}
    team.start("[runtime aider]\nenv = ANTHROPIC_API_KEY, OTHER_KEY", one=named, two={"runtime": "goose"})
    box.supervisor("wait")
    assert [box.git("show", f"{name}:seen") for name in ("one", "two")] == [
        "MADE-UP-ONE MADE-UP-TWO",
        "NONE NONE",
    ]

    box.supervisor("send", "one", "--wait", "Again.", env={"ANTHROPIC_API_KEY": "made-up-new"})
    box.supervisor("wait")
    assert box.git("show", "one:seen") == "MADE-UP-NEW MADE-UP-TWO"
    private = box.repo / ".git/supervisor"
    until(lambda: not list((private / "secrets").iterdir()))
    assert box.run("grep", "-rlD", "skip", "made-up-", private, code=None).stdout == ""


@pytest.mark.parametrize(
    ("block", "said"),
    [
        ("[runtime goose]\nenv = ANTHROPIC_API_KEY", "Not set: ANTHROPIC_API_KEY"),
        (f"[runtime goose]\nenv = ANTHROPIC_API_KEY={KEY}", "only the variables' names"),
        ("[runtime claude]\nenv = ANTHROPIC_API_KEY", "--billing api"),
    ],
    ids=["unset", "value", "claude"],
)
def test_an_env_that_cannot_work_is_refused_before_launch(team, box, block, said):
    box.program("goose", SHOW_KEYS)
    error = team.start(block, one={"runtime": "goose"}, code=1).stderr
    assert said in error and "made-up" not in error and team.tasks() == {}


def test_the_real_sapling_does_a_task(team, box, api, bun_tools):
    box.env |= {"ANTHROPIC_BASE_URL": api.url, "ANTHROPIC_API_KEY": KEY}
    api.scripts["claude-sonnet-5-6"] = ['TOOL: bash {"command": "touch made"}', r"SAY: Made.\nOUTCOME: done"]
    team.start(
        "[runtime sapling]\nenv = ANTHROPIC_API_KEY", one={"runtime": "sapling", "model": "claude-sonnet-5-6"}
    )
    assert team.wait("one", "done")["result"] == "Made."
    assert team.json("diff", "one")["files"] == ["made"]
    assert "Model:" in (screen := team.screen("one")) and "/statusline" not in screen
