"""`report`, comments on lines, the changes since feedback, `run`, and naming a task."""

import time

import pytest

from supervisor.text import first_failure
from tests.team import DONE


def test_the_report_has_what_waits_and_what_is_new(team, box):
    assert "Nothing new" in box.supervisor("report").stdout
    box.commit({"CLAUDE.md": "# App\n"})
    team.script("ready.opus", r"SAY: Small and right.\nOUTCOME: approved")
    team.start(
        ready={
            "prompt": "RUN: seq 3 > a\nSAY: Added a.\\nOUTCOME: done\\nLEARNING: Run seq with care.",
            "check": "test -e a", "review": "yes", "review_model": "opus",
        },
        landed={"prompt": f"RUN: touch b\n{DONE}", "merge": "auto"},
        broken={"prompt": DONE, "check": "echo 1 failed; false", "rounds": 1},
        asking=r"SAY: Which one?\nOUTCOME: blocked",
    )  # fmt: skip
    box.supervisor("wait", code=3)
    team.sql("UPDATE tasks SET cost_usd = 0.5 WHERE name = 'ready'")

    def names(*flags, **options):
        report = team.json("report", *flags, **options)
        lists = [[row["name"] for row in report[key]] for key in ("needs_you", "ready", "landed", "failed")]
        return [*lists, [lesson["text"] for lesson in report["lessons"]]]

    everything = [["asking"], ["ready"], ["landed"], ["broken"], ["Run seq with care."]]
    # Neither of these counts as the human's look.
    assert names("--since", "1h") == everything
    assert names(env={"SUPERVISOR_TASK": "ready"})[:4] == everything[:4]
    printed = box.supervisor("report").stdout
    for text in (
        "✓ ready  1 file +3 -0 · $0.50\n    Added a.\n    ✓ check: test -e a: passed\n",
        "✓ review: reviewer, approved",
        "✗ check: echo 1 failed; false: failed (exit 1)",
        "Which one?",
        "merged into main",
        "ready: Run seq with care.",
    ):
        assert text in printed
    assert names() == [["asking"], ["ready"], [], ["broken"], []]
    box.supervisor("merge", "ready")
    box.supervisor("clean", "ready")
    [row] = team.json("report")["landed"]
    assert (row["name"], row["diff"]) == ("ready", {"files": 1, "added": 3, "removed": 0})
    assert "is not a time" in box.supervisor("report", "--since", "lunch", code=1).stderr


def test_comments_quote_their_lines_and_the_diff_can_start_from_them(team, box):
    team.script("one", "RUN: seq 3 > a; echo kept > b\nSAY: Good so far?", f"RUN: sed -i s/2/two/ a\n{DONE}")
    team.start(one={})
    team.wait("one", "waiting")
    assert "no feedback" in box.supervisor("diff", "one", "--since-feedback", code=1).stderr
    for place, why in (("a:9", "no line 9"), ("../app/README.md:1", "no file"), ("a", "FILE:LINE")):
        assert why in box.supervisor("send", "one", "--comment", place, "x", code=1).stderr
    box.supervisor("send", "one", "Nearly.", "--comment", "b:1", "Fine.", "--comment", "a:2", "In words.")
    team.wait("one", "done")
    assert team.heard("one")[1:] == ["Nearly.\n\nOn a:2:\n> 2\nIn words.\n\nOn b:1:\n> kept\nFine. "]

    box.commit({"theirs": "x"})
    box.supervisor("sync", "one")
    box.supervisor("discard", "one")
    box.supervisor("restore", "one")
    since = team.json("diff", "one", "--since-feedback")
    assert since["files"] == ["a"] and "\n-2\n+two\n" in since["diff"]
    assert "Good so far?" in box.supervisor("show", "one", "--conversation").stdout

    box.program("pager", "sed 's/^/paged /'")
    box.terminal("supervisor", "diff", "one", env={"PAGER": "pager"}).expect(r"paged .*\+two")


def test_run_and_commands_without_a_whole_name(team, box):
    box.commit({"web/index.html": ""})
    team.write(login={"prompt": DONE, "folder": "web"}, logout=DONE)
    box.supervisor("--wait", env={"FLAVOUR": "mint"})
    port, top = team.tasks()["login"]["port"], team.worktree("login")
    assert str(port) in box.supervisor("ls").stdout and str(port) in box.supervisor("show", "logi").stdout

    script = 'echo "$PWD $SUPERVISOR_PORT $FLAVOUR $SUPERVISOR_TASK$1"; exit 7'
    done = box.supervisor("run", "LOGI", "--", "sh", "-c", script, "sh", "--json", code=7)
    assert done.stdout == f"{top}/web {port} mint --json\n"
    assert box.supervisor("run", "--", "pwd", cwd=top).stdout == f"{top}\n"
    assert box.supervisor("run", "login", stdin="echo in $PWD").stdout == f"in {top}/web\n"
    assert "sh -c" in box.supervisor("run", "login", "--", "a && b", code=127).stderr

    assert "could mean login, logout" in box.supervisor("stop", "log", code=1).stderr
    assert (
        "No task is named, and this folder is in no task's worktree" in box.supervisor("show", code=1).stderr
    )
    assert team.json("show", cwd=top / "web")["name"] == "login"
    box.supervisor("send", "logout", cwd=top, code=2)
    assert "login has the message" in box.supervisor("send", "One more thing.", cwd=top).stdout
    assert "login" in box.supervisor("stop", cwd=top).stdout
    assert {event["task"] for event in team.json("log", "logo")["events"]} == {"logout"}
    assert team.json("-C", box.repo, "list", cwd=box.home)["tasks"][0]["name"] == "login"
    box.terminal("supervisor", "watch").expect("logout")


def test_the_screen_is_read_in_any_locale(team, box):
    team.start(one=r"SAY: Café.\nOUTCOME: done")
    team.wait("one", "done")
    assert "Café." in team.json("show", "one", env={"LC_ALL": "C"})["screen"]["text"]


def test_help_has_the_daily_commands_first(box):
    printed = box.supervisor("--help").stdout
    places = [printed.index(text) for text in ("Every day:", "\n  report", "Change course:", "\n  doctor")]
    assert places == sorted(places)


@pytest.mark.parametrize(
    ("output", "line"),
    [
        ("test_errors.py ..F\n==== FAILURES ====\nE  assert 1\n1 failed", 1),
        ("ok 1 - handles errors\nnot ok 2 - adds\n# fail 1", 1),
        ("Compiling\nsrc/a.ts(1,2): error TS2304: no\nFound 1 error.", 1),
        ("0 errors so far\nthe build failed\nbye", 1),
        ("one\ntwo\nthree", 2),
    ],
)
def test_an_output_opens_at_its_failure(output, line):
    assert first_failure(output) == line


def test_an_answer_is_shown_with_the_time_at_which_it_was_given(team, box):
    team.start(one={"prompt": f"RUN: touch work.txt\n{DONE}", "approve": "yes"})
    team.wait("one", "waiting")
    before = time.time()
    box.supervisor("approve", "one")
    at = {entry["kind"]: entry["at"] for entry in team.json("show", "one")["conversation"]}
    assert at["approval"] < before < at["approved"]
