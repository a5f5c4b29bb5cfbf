"""The web UI never says what is not so, and never does what was not meant."""

import signal

import psutil
from playwright.sync_api import expect

from tests.browser import serving
from tests.team import DONE


def test_a_second_click_never_approves_the_next_item(team, page):
    team.start("gatekeeper = off", **dict.fromkeys("abc", f"ASK: date\n{DONE}"))
    expect(page.locator(".item")).to_have_count(3)
    approve = page.get_by_role("button", name="Approve").first
    approve.dblclick(delay=150)
    expect(page.locator(".item")).to_have_count(2)
    expect(approve).to_be_enabled()
    # Two slow clicks, the second as soon as the next item has taken the place of the first.
    approve.click()
    page.wait_for_selector(".item:only-of-type")
    page.mouse.down()
    page.mouse.up()
    expect(approve).to_be_enabled()
    assert len(team.inbox()) == 1


def test_an_answer_keeps_its_lines_and_is_never_blank_and_templates_are_not_yours(team, box, page):
    team.script("one", "RUN: touch a\nSAY: Which one?", DONE)
    team.start(one={"approve": "yes"})
    answer = page.get_by_label("Your answer")
    answer.fill("  ")
    answer.press("Control+Enter")
    expect(page.locator(".item .error").first).to_contain_text("only spaces")
    answer.fill("This one.\n  - and that")
    answer.press("Control+Enter")
    page.get_by_label("Why not?").fill("Too short.")
    assert team.heard("one")[1] == "This one.\n  - and that "
    page.get_by_role("button", name="Reject").click()
    page.goto("/messages")
    expect(page.locator("article b")).to_have_text(["supervisor", "you"])


def test_drafts_errors_and_a_base_that_is_no_branch_on_a_phone(team, box, page):
    team.script("later", f"RUN: touch a\n{DONE}")
    box.git("switch", "-q", "--detach")
    page.set_viewport_size({"width": 390, "height": 700})
    page.get_by_role("button", name="New task").click()
    page.get_by_label("What should the agent do?").fill("Später.")
    page.get_by_label("Name").fill("a b")
    save = page.get_by_role("button", name="Save as draft")
    save.click()
    error = page.locator("#add .error")
    expect(error).to_contain_text("or set `branch`. Correct that and try again.")
    assert error.bounding_box()["y"] >= save.bounding_box()["y"] + save.bounding_box()["height"]
    page.get_by_label("Name").fill("later")
    save.click()
    team.wait("later", "draft")
    page.goto("/task/later")
    page.get_by_role("button", name="Start", exact=True).click()
    page.get_by_label("Into which branch?").fill("main")
    assert "None" not in page.content()
    page.get_by_role("button", name="Merge").click()
    page.get_by_role("button", name="Clean").click()
    expect(page.locator("#steer button")).to_have_text(["Restore", "Redo…"])
    page.goto("/board")
    box.supervisor("add", "--draft", "More.")
    expect(page.locator(".lane")).to_have_count(5)
    assert page.locator(".urgent").bounding_box()["y"] == page.locator("#board").bounding_box()["y"]


def test_the_filter_the_graph_and_unknown_costs(team, box, page):
    batch = [{"op": "add", "draft": True, "name": f"t{n}", "prompt": "Job."} for n in range(14)]
    batch[1] |= {"after": "t0", "prompt": 'Über "C:\\x"'}
    batch[3] |= {"after": "t2"}
    box.run("python", "-c", f"from supervisor.api import Supervisor; Supervisor().batch({batch!r})")
    page.goto("/tasks")
    page.get_by_label("Filter").fill('u\u0308ber "c:\\x"')
    expect(page.locator("tbody .name")).to_have_text(["t1"])
    page.keyboard.press("Escape")
    expect(page.locator("tbody .name")).to_have_count(14)

    page.goto("/graph")
    page.locator(".graph a", has_text="t3").hover()
    expect(page.locator(".edge.lit")).to_have_count(1)

    rows = [(f"t{n}", n, n or "NULL") for n in range(14)] + [("t13", 99, "NULL")]
    values = ", ".join(f"(1, '{name}', {run}, 'builder', 5, {cost})" for name, run, cost in rows)
    team.sql(f"INSERT INTO spend (at, task, run_id, role, input, cost_usd) VALUES {values}")
    page.goto("/spend")
    amounts = page.locator("section", has_text="By task").locator(".bar .push")
    expect(amounts).to_have_text(["$13.00+", *(f"${n}.00" for n in range(12, 0, -1)), "?"])
    expect(page.locator("#nav")).to_contain_text("$91.00+")


def test_a_server_that_hangs_stops_or_restarts_is_plain_to_see(team, box, chromium):
    with serving(box) as url, chromium(url) as page:
        banner = page.locator("#offline")
        expect(page.locator("#link")).to_have_text("live")
        [server] = [process for process in box.processes() if "ui" in process.cmdline()]
        server.send_signal(signal.SIGSTOP)
        expect(banner).to_contain_text("out of date")
        server.send_signal(signal.SIGCONT)
        expect(banner).to_be_hidden()
        server.terminate()
        expect(banner).to_contain_text("run `supervisor ui` again")
        psutil.wait_procs([server], 30)
        with serving(box) as again:
            assert again.partition("?")[0] == url.partition("?")[0]
            expect(banner).to_contain_text("Open the new link")
            # The link is clicked on another site, in the same tab.
            page.route(
                "http://other.test/",
                lambda route: route.fulfill(content_type="text/html", body=f'<a href="{again}">go</a>'),
            )
            page.goto("http://other.test/")
            page.get_by_text("go").click()
            expect(page.locator("#link")).to_have_text("live")
