import pytest

from tests.runtimes.vendors import opencode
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
    team.wait("one", "waiting", "no outcome")
    assert "deny: git push" in box.supervisor("log").stdout
