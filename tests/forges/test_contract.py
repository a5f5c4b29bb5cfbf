"""What every forge must do, tested through the real gh and glab."""

from dataclasses import replace

import pytest

from supervisor.errors import SupervisorError, explained
from supervisor.forges.forge import ForgeComment, PullRequest
from supervisor.forges.recognition import url_beside
from tests.mocks.forge import TOKEN


@pytest.fixture
def adapter(forge, connect):
    return connect()


@pytest.fixture
def number(forge, push):
    """An open pull request from the branch `fix`."""
    push()
    return forge.add_pull_request("fix")


def open_from(adapter, branch="fix", **changes):
    fields = {"source": "acme/shop", "base": "main", "title": "Fix it", "body": "Done.", "is_draft": False}
    return adapter.open_pull_request(branch=branch, **fields | changes)


def states(adapter, number):
    return sorted((check.name, check.state) for check in adapter.checks(adapter.pull_request(number)))


def test_an_issue_is_read_as_it_was_written(forge, adapter):
    issue = adapter.issue(forge.add_issue("It crashes", "Press <é>\r\n& wait."))
    assert (issue.title, issue.body) == ("It crashes", "Press <é>\r\n& wait.")
    assert issue.url.endswith("/issues/1")
    assert adapter.issue(forge.add_issue("No description")).body == ""


def test_a_wrong_number_is_an_error(forge, adapter):
    for read in (adapter.issue, adapter.pull_request):
        with pytest.raises(SupervisorError, match=r"Cannot read .* 7 of acme/shop") as error:
            read(7)
        assert f"{forge.cli} auth status" in error.value.hint


@pytest.mark.parametrize("is_draft", [False, True])
def test_a_pull_request_is_opened(forge, adapter, push, is_draft):
    head = push()
    opened = open_from(adapter, is_draft=is_draft)
    url = forge.pulls[1].url
    assert opened == PullRequest(
        1, url, "open", "Fix it", "Done.", is_draft, "main", "fix", "acme/shop", head, None, None
    )
    assert adapter.pull_request(1) == opened
    assert forge.pulls[1].is_draft is is_draft


def test_text_stays_text(forge, adapter, push):
    texts = {
        "true": "@README.md",
        "123": "null",
        "@work.txt": "-x",
        "{owner}&a=b#c+%2F/é": ':id {repo} "\\ $(x)\n',
    }
    for branch, text in texts.items():
        push(branch)
        request = open_from(adapter, branch, title=text, body=text)
        pull = forge.pulls[request.number]
        assert (pull.branch, pull.title, pull.body) == (branch, text, text)
        assert adapter.pull_requests_from("acme/shop", branch) == [request]


def test_the_forges_reason_for_a_refusal_is_shown(adapter, number):
    with pytest.raises(SupervisorError, match="already exists"):
        open_from(adapter)


def test_a_pull_request_from_a_fork(box, forge, adapter, push):
    fork = forge.fork()
    head = push(to=fork.url)
    request = open_from(adapter, source="me/shop")
    assert (request.source, request.head, forge.pulls[1].source) == ("me/shop", head, "me/shop")
    assert url_beside(forge.url, request.source) == fork.url
    head = push(to=fork.url)
    forge.set_check(1, "test", "failed", log="1 failed\n")
    request = adapter.pull_request(1)
    assert request.head == head
    assert [adapter.log_of(check) for check in adapter.checks(request)] == ["1 failed\n"]


def test_a_deleted_fork_is_no_source(forge, adapter, push):
    push(to=forge.fork().url)
    number = forge.add_pull_request("fix", source="me/shop")
    del forge.git.repositories["me/shop"]
    assert adapter.pull_request(number).source is None
    assert adapter.pull_requests_from("acme/shop", "fix") == []


def test_branches_of_the_same_name_are_told_apart(forge, adapter, number, push):
    forge.page_size = 1
    forge.close(number)
    newer = forge.add_pull_request("fix")
    for owner in ("me", "stranger"):
        push(to=forge.fork(owner).url)
        forge.add_pull_request("fix", source=f"{owner}/shop")
    ours = adapter.pull_requests_from("acme/shop", "fix")
    assert [(request.number, request.state) for request in ours] == [(newer, "open"), (number, "closed")]
    assert [request.source for request in adapter.pull_requests_from("Me/Shop", "fix")] == ["me/shop"]
    assert adapter.pull_requests_from("acme/shop", "other") == []


def test_the_head_follows_the_branch_while_it_is_open(box, forge, adapter, number, push):
    head = push()
    box.git("fetch", "-q", "origin", adapter.head_ref(number))
    assert box.git("rev-parse", "FETCH_HEAD") == adapter.pull_request(number).head == head
    forge.close(number)
    later = push()
    assert adapter.pull_request(number).head == head
    forge.reopen(number)
    assert adapter.pull_request(number).head == later


@pytest.mark.parametrize("how", ["merge", "squash", "rebase"])
def test_a_merge_gives_its_last_commit(box, forge, adapter, number, push, how):
    push()
    forge.merge(number, how, delete_branch=True)
    request = adapter.pull_request(number)
    box.git("fetch", "-q", "--prune", "origin")
    assert (request.state, request.merged_as) == ("merged", box.git("rev-parse", "origin/main"))
    assert box.git("diff", "fix", "origin/main") == box.git("branch", "-r", "--list", "origin/fix") == ""


def test_retarget(adapter, number, push):
    push("release")
    adapter.retarget(number, "release")
    assert adapter.pull_request(number).base == "release"
    with pytest.raises(SupervisorError, match="does not exist"):
        adapter.retarget(number, "missing")


def test_checks_are_the_latest_runs_on_the_latest_commit(forge, adapter, number, push):
    forge.page_size = 2
    assert states(adapter, number) == []
    for name, state in {"a": "passed", "b": "pending", "c": "skipped", "d": "failed"}.items():
        forge.set_check(number, name, state)
    request = adapter.pull_request(number)
    before = {check.name: check for check in adapter.checks(request)}
    assert {name: check.state for name, check in before.items()} == {
        "a": "passed", "b": "pending", "c": "passed", "d": "failed"
    }  # fmt: skip
    forge.set_check(number, "d", "failed")
    assert [check.name for check in adapter.checks(request) if check not in before.values()] == ["d"]
    forge.set_check(number, "d", "passed")
    assert states(adapter, number) == [("a", "passed"), ("b", "pending"), ("c", "passed"), ("d", "passed")]
    push()
    assert states(adapter, number) == []


def test_a_status_from_another_service_counts_and_has_no_log(forge, adapter, number):
    forge.set_check(number, "test", "passed")
    forge.set_check(number, "deploy", "failed", is_external=True)
    request = adapter.pull_request(number)
    [failed] = [check for check in adapter.checks(request) if check.state == "failed"]
    assert adapter.log_of(failed) == ""


def test_a_coloured_log_is_read(forge, adapter, number):
    forge.set_check(number, "test", "failed", log="Running\n\x1b[31m1 failed\x1b[0m\n")
    request = adapter.pull_request(number)
    [check] = adapter.checks(request)
    assert adapter.log_of(check) == "Running\n\x1b[31m1 failed\x1b[0m\n"
    forge.has_logs = False
    assert "Running" not in adapter.log_of(check)


def test_only_those_who_can_push_can_write(forge, adapter, number):
    for author in ("maintainer", "reader", "stranger"):
        forge.comment(number, "Rename it.", author)
    expected = [("maintainer", True), ("reader", False), ("stranger", False)]
    assert [(comment.author, comment.can_write) for comment in adapter.comments(number)] == expected
    forge.roles["maintainer"] = "read"
    assert not any(comment.can_write for comment in adapter.comments(number))


def test_an_unconfirmed_author_cannot_write_and_a_passing_failure_is_an_error(forge, adapter, number):
    forge.comment(number, "Rename it.")
    lookups = ("/collaborators/", "/members/")
    forge.failures = dict.fromkeys(lookups, (403, "Forbidden"))
    assert [comment.can_write for comment in adapter.comments(number)] == [False]
    forge.failures = dict.fromkeys(lookups, (403, "API rate limit exceeded"))
    with pytest.raises(SupervisorError, match="rate limit"):
        adapter.comments(number)


def test_comments_of_all_kinds_come_oldest_first_from_all_pages(forge, adapter, number):
    forge.page_size = 2
    on_line = ForgeComment("", "maintainer", True, "Why?", path="work.txt", line=1)
    first = forge.comment(number, "Why?", path="work.txt", line=1)
    expected = [replace(on_line, id=first)]
    for text in ("One", "Two", "Three"):
        reply = forge.comment(number, text, "reader", reply_to=first)
        expected += [
            ForgeComment(reply, "reader", False, text, path="work.txt", line=1),
            ForgeComment(forge.review(number, "commented", text), "maintainer", True, text),
            replace(on_line, id=forge.comment(number, "Why?", path="work.txt", line=1)),
        ]
    expected.append(ForgeComment(forge.comment(number, "Thanks"), "maintainer", True, "Thanks"))
    assert adapter.comments(number) == expected


def test_what_needs_no_answer_is_left_out(forge, adapter, number):
    forge.comment(number, "Coverage fell.", "ci-bot")
    thread = forge.comment(number, "Why?", path="work.txt", line=1)
    forge.comment(number, "Because.", "me", reply_to=thread)
    forge.resolve(thread)
    forge.resolve(forge.comment(number, "Never mind."))
    forge.resolve(forge.review(number, "changes requested", "Dismissed."))
    forge.review(number, "pending", "Not sent.")
    forge.review(number, "approved", author="me")
    assert adapter.comments(number) == []


def test_a_request_for_changes_stands_until_its_author_approves(forge, adapter, number):
    forge.review(number, "approved", author="stranger")
    assert adapter.pull_request(number).review is None
    forge.review(number, "approved", author="me")
    forge.review(number, "changes requested")
    assert adapter.pull_request(number).review == "changes requested"
    [comment] = adapter.comments(number)
    assert comment == ForgeComment(comment.id, "maintainer", True, "", requests_changes=True)
    forge.review(number, "approved")
    assert adapter.pull_request(number).review == "approved"
    assert adapter.comments(number) == []


def test_offline(box, forge, adapter, number):
    forge.offline = True
    with pytest.raises(SupervisorError, match="Cannot read") as error:
        adapter.pull_request(number)
    assert TOKEN not in explained(error.value)
    assert "Connection refused" in box.run("git", "fetch", code=128).stderr
    forge.offline = False
    assert adapter.pull_request(number).state == "open"


def test_the_users_settings_do_not_change_the_output(box, forge, connect):
    box.env |= {"GH_FORCE_TTY": "1", "CLICOLOR_FORCE": "1", "GH_DEBUG": "api", "GLAB_DEBUG_HTTP": "true"}
    box.env |= {"PAGER": "false", "GH_REPO": "other/thing"}
    assert connect().issue(forge.add_issue("It crashes")).title == "It crashes"
    assert len(forge.requests) == 1
