"""The words of a pull request, and how often it is looked at."""

from dataclasses import replace

import pytest

from supervisor.model import IssueLink, PullRequestRecord, Run, Spec, State, Task
from supervisor.remotes import open_pull_request, pull_requests
from supervisor.remotes.follow_pull_requests import Schedule
from supervisor.tasks import commit_messages


def task(prompt="Work.", result="I added a cart. It has wheels."):
    return Task(1, Spec("cart", "cart", prompt), State.DONE, "", 0, 0, result=result)


def check(commit, summary):
    return Run(1, 1, "check", 0, subject=f"{commit} make test", summary=summary)


@pytest.mark.parametrize(
    ("messages", "title"),
    [
        (["Add a cart\n\nWith wheels."], "Add a cart"),
        (["wip"], "Added a cart"),
        ([], "Added a cart"),
    ],
)
def test_the_title_is_never_a_chatty_prompt(messages, title):
    assert commit_messages.for_title(task("hey, can you look at the cart?"), messages) == title


def test_the_title_leaves_out_the_agents_exclamation():
    chatty = replace(task("hey, the cart?"), result="Sure! I have added a cart.")
    assert commit_messages.for_title(chatty, []) == "Added a cart"


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_the_description_fills_in_the_template(newline):
    form = "\ufeff## What did you test?\n\n## What changed\n<!-- Be\nbrief. -->\n\n## Checklist\n- [ ] Docs\n"
    runs = [check("old", "failed"), check("abc", "passed")]
    text = open_pull_request.description(task(), "abc", runs, form.replace("\n", newline))
    assert [line for line in text.splitlines() if line][:10] == [
        "## What did you test?", "```", "passed", "```",
        "## What changed", "<!-- Be", "brief. -->", "I added a cart. It has wheels.",
        "## Checklist", "- [ ] Docs",
    ]  # fmt: skip


@pytest.mark.parametrize("result", ["Fixed.", "Fixed. Closes #7", "Fixed. Closes #70"])
def test_the_issue_is_closed_once(result):
    linked = replace(task(result=result), issue=IssueLink("acme/shop", "url", "7", "#7"))
    text = open_pull_request.description(linked, "abc", [], "")
    assert text.splitlines().count("Closes #7") + text.count("Fixed. Closes #7\n") == 1


def test_a_prompt_that_only_reads_like_an_issue_closes_none():
    assert "#7" not in open_pull_request.description(task("Resolve issue #7: It crashes"), "abc", [], "")


def test_an_agents_words_are_no_commands_or_secrets_on_the_forge():
    text = open_pull_request.description(task(result=f"/merge\nUse ghp_{'a1' * 18}"), "abc", [], "")
    assert text.startswith(" /merge\nUse [redacted]")


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({}, ""),
        ({"checks": {"passed": 3, "failed": 1, "pending": 2}}, "1 check failed: "),
        (
            {"checks": {"passed": 2}, "review": "approved", "is_draft": True},
            "draft, 2 checks passed, approved: ",
        ),
        ({"pushed": "older"}, "has work that `supervisor pr cart` would push: "),
        ({"state": "closed", "checks": {"failed": 1}}, "closed without a merge: "),
    ],
)
def test_how_it_stands_in_a_line(fields, said):
    record = PullRequestRecord(
        1, "URL", "origin", "main", "origin", "cart", "abc", **{"pushed": "abc", **fields}
    )
    assert pull_requests.summary(record, "cart", "abc") == f"{said}pull request URL"


def test_the_pause_doubles_up_to_five_minutes_until_something_changes():
    schedule, pauses = Schedule(since=0), []
    for has_changed in [False] * 8 + [True]:
        schedule.record(0, has_changed=has_changed)
        pauses.append(next(now for now in range(1000) if schedule.is_due(now, shortest=5)))
    assert pauses == [5, 10, 20, 40, 80, 160, 300, 300, 5]
    assert not schedule.is_due(49, shortest=50)
