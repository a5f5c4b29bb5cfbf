"""What every runtime must do, shown with its real CLI against the mock APIs.

Each module in `vendors` has `install(box, url)`, `MODEL` and `CRITIC` as tasks name them,
and `EFFORT` or None.
"""

import json
from importlib import import_module

import pytest

from tests.sandbox import until
from tests.team import Team

VENDORS = ["codex", "opencode", "gemini", "pi", "copilot"]
BOTH = pytest.mark.parametrize("headless", ["no", "yes"], ids=["window", "headless"])
DONE = r"SAY<<Wrote it.\nOUTCOME: done>>"


@pytest.fixture(params=VENDORS)
def crew(request, box, other_api):
    team = Team(box)
    team.vendor = import_module(f"tests.runtimes.vendors.{request.param}")
    team.vendor.install(box, other_api.url)
    team.keys = {"runtime": request.param, "model": team.vendor.MODEL}
    yield team
    team.check_keeper_log()


def last_request(api):
    return json.dumps([request["body"] for request in api.requests if request["body"].get("tools")][-1])


@BOTH
def test_write_check_resume_and_merge_at_a_known_cost(crew, box, other_api, headless):
    box.write({".claude/CLAUDE.md": "The project's motto is quince.\n"})
    check = f"test -e two.txt || {{ cat {box.folder}/advice; false; }}"
    box.write({"advice": f"RUN<<touch two.txt>> {DONE}"}, box.folder)
    effort = {"effort": crew.vendor.EFFORT} if crew.vendor.EFFORT else {}
    prompt = f"- Say $(hi).\nWRITE<<one.txt>> RUN<<git add -A && git commit -m Mine>> {DONE}"
    out = crew.start(one=crew.keys | effort | {"prompt": prompt, "check": check, "headless": headless}).stderr
    assert "without asking" in out
    assert crew.wait("one", "done")["result"] == "Wrote it."
    assert all(words in last_request(other_api) for words in ("quince", "OUTCOME: blocked", "- Say $(hi)."))
    assert "Mine" in box.git("log", "--format=%s", "one") and "touch two.txt" in box.supervisor("log").stdout

    box.supervisor("stop", "one")
    box.supervisor("send", "one", "--note", "A quiet note.")
    assert (
        "Wrote it." in box.supervisor("send", "one", "--wait", f"/clear RUN<<touch three.txt>> {DONE}").stdout
    )
    assert "Say $(hi)." in last_request(other_api) and "A quiet note." in last_request(other_api)
    box.supervisor("wait")
    box.supervisor("merge", "one")
    assert box.git("ls-files").split() == ["README.md", "one.txt", "three.txt", "two.txt"]

    # Some CLIs also ask for a title, and do not report that.
    made = [request for request in other_api.requests if request["billed"]]
    possible = {len(made), sum(bool(request["body"].get("tools")) for request in made)}

    def spent():
        total = crew.json("costs")["total"]
        return total["input_tokens"], total["cache_read_tokens"], total["output_tokens"]

    until(
        lambda: spent() in [(90 * n, 10 * n, 20 * n) for n in possible],
        lambda: f"{spent()} to be {possible} requests",
    )


@BOTH
def test_a_failed_api_call_is_not_done(crew, headless):
    crew.start(one=crew.keys | {"prompt": f"FAIL<<400>> {DONE}", "headless": headless, "retries": 0})
    assert "API" in crew.wait("one", "failed")["reason"]


@BOTH
def test_plan_mode_really_is_read_only(crew, box, headless):
    prompt = r"WRITE<<written>> RUN<<touch touched>> SAY<<The plan.\nOUTCOME: done>>"
    crew.start(one=crew.keys | {"prompt": prompt, "mode": "plan", "headless": headless})
    crew.wait("one", "waiting", "The plan.")
    assert box.git("status", "--porcelain", cwd=crew.worktree("one")) == ""


def test_it_starts_in_its_folder_and_can_change_the_whole_worktree(crew, box):
    box.commit({"web/a": ""})
    prompt = f"RUN<<touch here ../above>> {DONE}"
    crew.start(one=crew.keys | {"prompt": prompt, "folder": "web", "headless": "yes"})
    crew.wait("one", "done")
    assert box.git("diff", "--name-only", "main", "one").split() == ["above", "web/here"]


def test_it_reviews_another_vendors_work(crew, box, other_api):
    crew.use_stand_in()
    other_api.scripts[crew.vendor.CRITIC.rpartition("/")[2]] = [
        r"WRITE<<sneaky>> SAY<<Good.\nOUTCOME: approved>>"
    ]
    review = {
        "review": "reviewer",
        "review_runtime": crew.keys["runtime"],
        "review_model": crew.vendor.CRITIC,
    }
    crew.start(one=review | {"prompt": "RUN: echo quince > a\nSAY: OUTCOME: done"})
    crew.wait("one", "done")
    assert "+quince" in last_request(other_api) and not (crew.worktree("one") / "sneaky").exists()


@BOTH
def test_a_codex_subagent_is_metered_at_its_own_model_beside_its_parent(box, other_api, headless):
    team, vendor = Team(box), import_module("tests.runtimes.vendors.codex")
    vendor.install(box, other_api.url)
    other_api.scripts["gpt-5.5"] = [f"RUN<<ls>> RUN<<touch child>> {DONE}"]
    spawn = 'TOOL<<multi_agent_v1.spawn_agent {"message": "Look.", "model": "gpt-5.5"}>>'
    prompt = f"{spawn} RUN<<until [ -e child ]; do sleep 0.1; done>> RUN<<ls>> {DONE}"
    team.start(one={"runtime": "codex", "model": vendor.MODEL, "headless": headless, "prompt": prompt})
    team.wait("one", "done")

    def spent():
        return {row["model"]: row["output_tokens"] for row in team.json("costs", "--by", "model")["rows"]}

    until(lambda: spent() == {"gpt-5": 4 * 20, "gpt-5.5": 3 * 20}, lambda: str(spent()))
    team.check_keeper_log()


def test_geminis_hooks_stay_out_of_a_tracked_settings_file(box, other_api):
    team, vendor = Team(box), import_module("tests.runtimes.vendors.gemini")
    vendor.install(box, other_api.url)
    box.commit({".gemini/settings.json": "{}"})
    prompt = f"WRITE<<one.txt>> {DONE}"
    team.start(one={"runtime": "gemini", "model": vendor.MODEL, "headless": "yes", "prompt": prompt})
    team.wait("one", "done")
    box.supervisor("merge", "one")
    assert box.git("diff", "--name-only", "main^", "main") == "one.txt"
    box.supervisor("clean", "one")
