import json

import pytest

from supervisor.forges import github
from supervisor.forges.github import Issue, PullRequest


@pytest.fixture
def gh_prints(box):
    """Install a stand-in for gh that records its arguments and stdin, and prints the given text."""

    def install(text):
        box.write({"answer": text}, box.folder)
        box.program("gh", f'cd {box.folder}; printf "%s|" "$@" > arguments; cat > stdin; cat answer')

    return install


def arguments(box):
    return (box.folder / "arguments").read_text().removesuffix("|")


def test_an_issue_without_a_description_has_an_empty_body(box, gh_prints):
    gh_prints('{"title": "It crashes", "body": null}')
    assert github.read_issue(box.repo, 7) == Issue("It crashes", "")
    assert arguments(box) == "issue|view|7|--json|title,body"


def test_pull_requests_from_forks_are_left_out(box, gh_prints):
    listed = [
        {"url": "fork", "state": "OPEN", "isCrossRepository": True},
        {"url": "open", "state": "OPEN", "headRefOid": "a"},
        {"url": "closed", "state": "CLOSED"},
        {"url": "merged", "state": "MERGED", "headRefOid": "b"},
    ]
    gh_prints(json.dumps(listed))
    assert github.pull_requests(box.repo, "one", env=box.env, hint="") == [
        PullRequest("open", True, "a"),
        PullRequest("closed", False, None),
        PullRequest("merged", False, "b"),
    ]
    assert arguments(box) == "pr|list|--head|one|--state|all|--json|url,state,headRefOid,isCrossRepository"


def test_a_new_pull_requests_url_is_the_last_line(box, gh_prints):
    gh_prints("Creating it\nhttps://forge.invalid/1\n")
    url = github.create_pull_request(
        box.repo, base="main", head="one", title="A title", body="A body", env=box.env, hint=""
    )
    assert url == "https://forge.invalid/1"
    assert arguments(box) == "pr|create|--base|main|--head|one|--title|A title|--body-file|-"
    assert (box.folder / "stdin").read_text() == "A body"
