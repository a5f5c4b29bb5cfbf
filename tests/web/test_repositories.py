"""One web UI for several repositories, and pipelines in its form."""

from playwright.sync_api import expect

from tests.sandbox import until
from tests.team import DONE


def test_one_inbox_answers_in_the_right_repository_and_a_pipeline_starts_there(team, box, page):
    other = box.new_repo("other")
    box.trust(box.repo, other)
    box.write({".env": (box.repo / ".env").read_text()}, other)
    for repository in (box.repo, other):
        team.write("gatekeeper = off", cwd=repository, one=f"ASK: touch {repository.name}\n{DONE}")
        box.supervisor(cwd=repository)
    expect(page.locator("#nav .badge")).to_have_text("2")
    page.locator(".item", has_text="touch other").get_by_role("button", name="Approve").click()
    team.wait("one", "done", cwd=other)
    assert team.tasks()["one"]["state"] == "waiting"

    page.get_by_text("Repositories").click()
    page.locator("#places").get_by_text("other").click()
    page.get_by_role("link", name="Tasks").click()
    page.get_by_role("link", name="one", exact=True).click()
    expect(page.locator(".files li")).to_contain_text("other")
    page.get_by_role("button", name="New task").click()
    page.get_by_label("What should the agent do?").fill("Add passkeys.")
    page.get_by_label("Pipeline").select_option("feature")
    page.get_by_role("button", name="Start", exact=True).click()
    until(lambda: len(team.tasks(cwd=other)) == 3)
    assert len(team.tasks()) == 1 and page.goto("/in/nowhere/tasks").status == 404
