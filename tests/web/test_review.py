"""Reading, correcting and throwing away work in a real Chromium, against a live keeper."""

import re

from playwright.sync_api import expect

from tests.browser import serving
from tests.sandbox import until
from tests.team import DONE


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_review_comment_see_what_changed_since_and_go_to_the_next(team, box, page):
    box.commit({"cart.py": "def total():\n    return 1\n", "old.txt": "a\nb\nc\n", "run.sh": ""})
    edits = (
        "seq 4000 > big.txt; seq 9 > package-lock.json; sed -i s/1/2/ cart.py; mv old.txt new.txt;"
        r" chmod +x run.sh; printf 'z\r\nend' > $(printf 'z\377&#.txt'); printf '\0' > logo.png"
    )
    team.script("one", f"RUN: {edits}\n{DONE}", f"RUN: sed -i s/2/3/ cart.py\n{DONE}")
    team.start(one={}, two=f"RUN: touch two\n{DONE}")
    box.supervisor("wait")
    page.goto("/report")
    expect(page.locator(".row").first).to_contain_text("7 files +4012 −1")
    page.keyboard.press("]")

    def file(name):
        return page.locator(".file", has=page.locator("summary b", has_text=name))

    expect(page.locator(".files li")).to_have_count(7)
    expect(file("&#").locator("code")).to_have_text(["+z", "+end"])
    for name, note in (
        ("new.txt", "was old.txt"),
        ("run.sh", "is now executable"),
        ("logo", "binary"),
        ("-lock", "lockfile"),
    ):
        expect(file(name).locator("summary")).to_contain_text(note)
    expect(file("cart.py").locator(".keyword").first).to_have_text("def")
    assert not file("-lock").locator(".line").count()
    page.locator(".files").get_by_text("big.txt").click()
    file("big.txt").get_by_text("Show more: 2000 lines").click()
    expect(file("big.txt").locator(".line").last).to_have_text("4000+4000")
    file("big.txt").locator("summary").first.click()

    for label, text in (("Comment on old line 2", "Why?"), ("Comment on line 2", "Make it 3.\nNot 2.")):
        file("cart.py").get_by_label(label).click()
        page.keyboard.type(text)
    page.reload()
    expect(page.locator(".remark textarea").last).to_have_value("Make it 3.\nNot 2.")
    cart = team.worktree("one") / "cart.py"
    as_it_was = cart.read_text()
    cart.write_text(f"import os\n{as_it_was}")
    expect(page.get_by_label("Your comment on cart.py:3")).to_be_visible()
    cart.write_text(as_it_was)
    expect(page.get_by_label("Your comment on cart.py:3")).to_have_count(0)
    button(page, "Send comments").click()
    expect(page.locator("#comments")).to_be_hidden()
    expect(file("cart.py").locator(".green").last).to_have_text("+    return 3")
    assert team.heard("one")[1:] == [
        "On cart.py:2 (a line that you removed):\n>     return 1\nWhy?\n\n"
        "On cart.py:2:\n>     return 2\nMake it 3.\nNot 2. "
    ]
    page.get_by_text("Since my last feedback").click()
    expect(page.locator(".diff :is(.red, .green)")).to_have_text(["-    return 2", "+    return 3"])
    expect(page.locator(".said b")).to_have_text(["agent", "you", "agent"])
    page.keyboard.press("]")
    expect(page.locator("h1")).to_have_text("two")


def test_a_failure_the_live_screen_and_changing_ones_mind(team, box, page):
    check = "seq 500; echo 'FAIL: test_total'; seq 500; false"
    team.script(
        "one", f"RUN: touch old\n{DONE}", f"RUN: echo under way\nRUN: {team.pause()}\nRUN: echo so far\nHANG:"
    )
    team.start(one={"check": check, "rounds": 1})
    page.goto("/task/one")
    failure = page.locator("[id^=failure] mark")
    expect(failure).to_have_text("FAIL: test_total")
    output = page.locator("[id^=failure] pre")
    assert output.inner_text().count("\n") == 1000
    assert 0 < failure.bounding_box()["y"] - output.bounding_box()["y"] < 100
    assert "monospace" in output.evaluate("box => getComputedStyle(box).fontFamily")

    button(page, "Redo…").click()
    page.get_by_label("A new prompt").fill("Try again.")
    button(page, "Redo").click()
    until(lambda: team.heard("one")[-1] == "Try again.")
    page.reload()
    expect(page.locator(".screen")).to_contain_text("under way")
    team.release()
    expect(page.locator(".screen")).to_contain_text("so far")
    button(page, "Restore").click()
    expect(page.locator(".files li")).to_contain_text("old")
    button(page, "Discard").click()
    expect(page.locator("#steer button")).to_have_text(["Restore", "Redo…"])
    page.goto("/tasks?state=cleaned")
    expect(page.locator("tbody tr")).to_contain_text("discarded")


def test_the_real_claudes_edit_request_question_and_usage(real, box, chromium):
    box.commit({"a.txt": "one\n"})
    path = real.worktree("one") / "a.txt"
    edit = f'{{"file_path": "{path}", "old_string": "one", "new_string": "two"}}'
    options = '[{"label": "Red", "description": "Warm"}, {"label": "Blue", "description": "Cool"}]'
    asked = f'{{"question": "Which colour?", "header": "Colour", "multiSelect": false, "options": {options}}}'
    question = f'{{"questions": [{asked}]}}'
    prompt = f"READ: {path}\nTOOL: Edit {edit}\nTOOL: AskUserQuestion {question}\n{DONE}"
    real.start("gatekeeper = off", one={"prompt": prompt, "permissions": "default"})
    with serving(box) as url, chromium(url) as page:
        expect(page.locator(".item > pre")).to_contain_text("- one\n+ two")
        button(page, "Approve").click()
        expect(page.locator(".item")).to_contain_text("Blue: Cool")
        page.get_by_label("Your answer").fill("Blue")
        button(page, "Answer").click()
        cost = real.wait("one", "done")["cost_usd"]
        page.goto("/task/one")
        expect(page.locator(".diff .green")).to_have_text("+two")
        expect(page.locator(".said").nth(2)).to_contain_text("Which colour?")
        expect(page.locator(".said").nth(3)).to_have_text(re.compile(r"you answer.*Blue", re.S))
        page.goto("/spend")
        assert cost
        expect(page.locator(".tiles b").first).to_have_text(re.compile(r"^\$0\.0*[1-9]"))
        expect(page.locator(".bar", has_text="one")).to_contain_text(
            page.locator(".tiles b").first.inner_text()
        )


def test_a_message_reaches_the_real_claude_while_its_plan_waits(real, box, api):
    real.start(plan={"mode": "plan", "prompt": "PLAN: Step one."})
    real.wait("plan", "waiting", "has a plan")
    assert "has the message" in box.supervisor("send", "plan", "Why no rollback?").stdout
    until(lambda: "Why no rollback?" in str(api.requests()[-3:]))
    real.wait("plan", "waiting", "has a plan for you: Step one.")
