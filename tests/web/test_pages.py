"""The web UI, in a real Chromium, against a live keeper."""

from playwright.sync_api import expect

from tests.sandbox import until
from tests.team import DONE

HOSTILE = "<script>document.title='owned'</script><img src=x onerror=alert(1)>"


def test_approve_a_plan_send_a_message_and_merge(team, box, page):
    expect(page.get_by_text("No tasks yet")).to_be_visible()
    team.script("plan", r"PLAN: ## Steps\n\n1. Write **a.txt**.")
    team.script("build", f"RUN: echo one > a.txt\n{DONE}", f"RUN: echo two >> a.txt\n{DONE}")
    team.start(plan={"mode": "plan"}, build={"after": "plan", "check": "test -e a.txt"})
    expect(page.locator(".item strong")).to_have_text("a.txt")
    assert team.tasks()["plan"]["reason"] == "has a plan for you: Steps: 1. Write a.txt."
    page.keyboard.press("j")
    page.keyboard.press("a")
    team.wait("build", "done")

    page.goto("/task/build")
    page.get_by_label("Message").fill("Add a line.")
    page.get_by_role("button", name="Send").click()
    expect(page.locator(".diff .green")).to_have_text(["+one", "+two"])
    assert team.heard("build")[1:] == ["Add a line. "]
    team.wait("build", "done")
    page.get_by_role("button", name="Merge").click()
    expect(page.locator("header.top .state")).to_contain_text("merged")
    assert (box.repo / "a.txt").read_text() == "one\ntwo\n"


def test_add_filter_stop_and_resume(team, page):
    team.script("slow", "HANG:", DONE)
    team.start(other=DONE)
    page.keyboard.press("n")
    page.get_by_label("What should the agent do?").fill("Take long.")
    page.get_by_label("Name").fill("slow")
    page.get_by_role("button", name="Start").click()
    until(lambda: team.heard("slow"))
    page.goto("/tasks")
    expect(page.locator("tbody .name")).to_have_text(["other", "slow"])
    page.get_by_label("Filter").fill("LONG")
    expect(page.locator("tbody .name")).to_have_text(["slow"])
    page.get_by_role("link", name="slow").click()
    page.get_by_role("button", name="Stop").click()
    page.get_by_role("button", name="Resume").click()
    team.wait("slow", "done")


def test_users_and_agents_text_stays_text(team, box, page):
    team.script("plan", f"PLAN: {HOSTILE} [link](javascript:alert(1)) ![i](/api/tasks)")
    team.script("work", f"RUN: printf '<b>x</b>\\033[31m' > '<i>.txt'\nSAY: {HOSTILE}\\nOUTCOME: done")
    team.start(plan={"mode": "plan"})
    box.supervisor("add", f"{HOSTILE} \033[2J\033]0;title\007", "--name", "work")
    box.supervisor("send", "work", "--note", HOSTILE)
    team.wait("plan", "waiting")
    team.wait("work", "done")
    for view in ("", "tasks", "board", "graph", "spend", "messages", "task/plan", "task/work"):
        page.goto(f"/{view}")
        assert not page.locator("main :is(script, img, i, a[href^=javascript])").count()
        assert "\033" not in page.content() and "owned" not in page.title()
    expect(page.locator("#prompt p")).to_have_text(HOSTILE + r" \x1b[2J\x1b]0;title\x07")
    expect(page.locator("#result .prose")).to_have_text(HOSTILE)
    expect(page.locator(".diff .green")).to_have_text(r"+<b>x</b>\x1b[31m")


def test_it_catches_up_and_keeps_the_scroll_position_and_what_is_half_typed(team, box, page):
    team.start(one={"prompt": f"RUN: {team.pause()}\nRUN: seq 200 > a\n{DONE}" + "\nMore." * 40})
    page.set_viewport_size({"width": 390, "height": 500})
    page.goto("/task/one")
    page.get_by_label("Message").press_sequentially("Half a sen")
    scrolled = page.evaluate("scrollY")
    assert scrolled and page.evaluate("document.documentElement.scrollWidth") == 390

    page.context.set_offline(True)
    team.release()
    team.wait("one", "done")
    expect(page.locator("#link")).to_have_text("reconnecting")
    page.context.set_offline(False)
    expect(page.locator("header.top .state")).to_contain_text("done")
    page.keyboard.type("tence")
    expect(page.get_by_label("Message")).to_have_value("Half a sentence")
    assert abs(page.evaluate("scrollY") - scrolled) < 60


def test_a_request_is_approved_for_the_rest_of_its_task(team, page):
    team.start("gatekeeper = off", one=f"ASK: date\nASK: date -u\n{DONE}")
    page.get_by_role("button", name="Always allow").click()
    expect(page.locator("#toast")).to_contain_text("Added `date` to the `allow` of one")
    team.wait("one", "done")


def test_nothing_of_a_request_or_a_plan_is_hidden(team, page):
    team.script("one", f"ASK: NEXT_TOKEN=/some/folder make \u202e{' word' * 3000} end")
    team.script("plan", r'PLAN: Read [this](/ "and push").\n\n[also]: delete-everything')
    team.start("gatekeeper = off", one={}, plan={"mode": "plan"})
    request = page.locator(".item > pre")
    expect(request).to_contain_text(r"NEXT_TOKEN=/some/folder make \u202e word")
    assert request.evaluate("box => box.scrollHeight <= box.clientHeight")
    expect(page.locator(".item .prose")).to_contain_text("delete-everything")
    page.get_by_text("As written").click()
    expect(page.locator(".item .raw").get_by_text('"and push"')).to_be_visible()
