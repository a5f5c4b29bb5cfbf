"""The dashboard, under Textual's pilot and in real tmux, against a live keeper."""

import asyncio
import time

from supervisor.dashboard.app import Ask, Confirm, Dashboard
from supervisor.project.project import open_project
from tests.sandbox import until
from tests.team import DONE


def drive(box, steps):
    app = Dashboard(open_project(box.repo))

    def screen():
        return "\n".join(strip.text for strip in app.screen._compositor.render_strips())

    async def main():
        async with app.run_test(size=(80, 24)) as pilot:

            async def see(what):
                """Text on the screen, or a condition."""
                deadline = time.monotonic() + 60
                while not (what() if callable(what) else what in screen()):
                    assert time.monotonic() < deadline, f"{what} is not in:\n{screen()}"
                    await pilot.pause(0.05)
                return screen()

            async def answer(key, *keys):
                await pilot.press(key)
                await see(lambda: isinstance(app.screen, Ask | Confirm))
                await pilot.press(*keys)

            await steps(pilot.press, see, answer)

    asyncio.run(main())


def test_approve_a_plan_send_a_message_and_merge(team, box):
    team.script("plan", "PLAN: Write a.txt.")
    team.script(
        "build",
        f"RUN: echo one > a.txt\n{DONE}",
        r"RUN: echo two >> a.txt" + "\nSAY: Again.\\nOUTCOME: done",
    )
    team.start(plan={"mode": "plan"}, build={"after": "plan", "check": "test -e a.txt"})
    team.wait("plan", "waiting")

    async def steps(press, see, answer):
        await see("Needs you (1)")
        await press("a")
        await see("✓ 2 done")
        await press("down")
        await answer("s", *"More", "enter")
        await see("Again.")
        await see("✓ 2 done")
        await press("3", "z")
        await see("+two")
        await press("4")
        await see("check  ✓ passed")
        await answer("m", "n")
        assert team.tasks()["build"]["reason"] == "Again."
        await answer("m", "y")
        await see("⇒ 1 merged")

    drive(box, steps)
    assert team.heard("build")[1:] == ["More "] and (box.repo / "a.txt").read_text() == "one\ntwo\n"


def test_add_reject_stop_and_resume(team, box):
    team.script("go", "ASK: psql\nHANG:", DONE)
    team.start("gatekeeper = off", first=DONE)

    async def steps(press, see, answer):
        await answer("n", *"go", "enter")
        await see("Needs you (1)")
        await press("down")
        await answer("x", *"no", "enter")
        await see(lambda: team.heard("go", "denied"))
        await answer("k", "y")
        await see("■ stopped")
        await press("r")
        await see("✓ 2 done")
        await press("question_mark")
        await see("Go to the task's window")

    drive(box, steps)
    assert "no" in team.heard("go", "denied")[0]


def test_a_request_is_approved_for_the_rest_of_its_task(team, box):
    team.start("gatekeeper = off", one=f"ASK: date\nASK: date -u\n{DONE}")

    async def steps(press, see, answer):
        await see("Needs you (1)")
        await press("A")
        await see("✓ 1 done")

    drive(box, steps)
    assert "added `date`" in box.supervisor("log", "one").stdout


def test_markup_and_escape_sequences_show_as_text(team, box):
    box.supervisor(
        "add", "--draft", "--name", "[b]x", "--branch", "x", "[red]<script>[/] \033[2J\033]0;t\007"
    )

    async def steps(press, see, answer):
        screen = await see(r"[red]<script>[/] \x1b[2J\x1b]0;t\x07")
        assert "[b]x" in screen and "\033" not in screen

    drive(box, steps)


def test_attach_opens_it_as_a_window_from_which_w_goes_to_a_task(team, box):
    team.start(one=DONE)
    team.wait("one", "done")

    def current():
        return box.tmux("list-clients", "-F", "#{window_name}")

    box.terminal("supervisor", "attach", "--dashboard")
    until(lambda: current() == "dashboard" and "All good." in team.screen("dashboard"), team.evidence)
    box.tmux("send-keys", "-t", team.windows()["dashboard"], "w")
    until(lambda: current() == "one")
    box.terminal("supervisor", "attach")
    until(lambda: current() == "one\none")
    assert box.tmux("list-windows", "-a", "-F", "#{window_name}").split() == ["one", "dashboard"]
    assert not list((box.repo / ".git/supervisor").glob("window-*"))


def test_a_request_is_shown_as_it_is(team, box):
    team.script("one", "ASK: NEXT_TOKEN=/some/folder make [red]\u202e")
    team.start("gatekeeper = off", one={})
    team.wait("one", "waiting")

    async def steps(press, see, answer):
        command = r"NEXT_TOKEN=/some/folder make [red]\u202e"
        await see(f"? permission  one  {command}")
        await see(f"\n {command}")

    drive(box, steps)


def test_a_question_shows_beside_its_answer_which_may_have_lines(team, box):
    team.script("one", r"SAY: Tabs or spaces?\nOUTCOME: blocked", DONE)
    team.start(one={})
    team.wait("one", "waiting")

    async def steps(press, see, answer):
        assert (await see("#1 question")).count("Tabs or spaces?") == 2  # in its row, and whole in the pane
        await answer("a", *"Tabs", "ctrl+j", *"always")
        screen = await see("always")
        assert screen.index("Tabs or spaces?", screen.index("╭")) < screen.index("Your answer")
        await press("enter")
        await see("✓ 1 done")
        await press("5")
        await see("you, message")

    drive(box, steps)
    assert team.heard("one")[1] == "Tabs\nalways "


def test_review_comment_discard_redo_and_report(team, box):
    team.script("one", f"RUN: seq 4000 > a; echo z > z\n{DONE}", f"RUN: echo zz > z\n{DONE}")
    team.start(
        one={},
        two={"prompt": DONE, "check": "seq 99; echo FAIL: it; false", "rounds": 1},
        three=f"RUN: touch t\n{DONE}",
    )
    box.supervisor("wait", code=3)

    async def steps(press, see, answer):
        await see("Needs you (1)")
        await press("4")
        await see("FAIL: it")
        await press("left_square_bracket", "3")
        assert "+z" in await see("large · not shown here")
        await answer("c", *"z:1 Twice.", "enter")
        await see("+zz")
        await press("f")
        await see("-z")
        await press("right_square_bracket", "D")
        await see(lambda: not team.worktree("three").exists())
        await see("✓ 1 done")
        await press("u")
        await see("✓ 2 done")
        await answer("N", *"Later", "enter")
        await see("· 1 draft")
        await answer("o")
        await see("Ready (2)")
        await press("escape")
        await answer("R", "enter")
        await see(lambda: len(team.heard("one")) == 3 or len(team.heard("three")) == 2)

    drive(box, steps)
    assert team.heard("one")[1] == "On z:1:\n> z\nTwice. "


def test_a_pipeline_starts_from_the_form(team, box):
    box.write(
        {".claude/pipelines/duo.conf": "[task a]\nprompt = First {goal}\n[task b]\nprompt = Then {goal}"}
    )

    async def steps(press, see, answer):
        await answer("n", *"go", "tab", "tab", *"dou", "enter")
        await see("dou")  # there is no such pipeline, so the form is back
        await press("tab", "tab", "end", "backspace", "backspace", *"uo", "enter")
        await see(lambda: len(team.tasks()) == 2)

    drive(box, steps)
