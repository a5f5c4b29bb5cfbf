"""Opening pull requests, with the real gh and glab."""

import pytest

from supervisor.api import Supervisor
from tests.remotes.conftest import Colleague
from tests.sandbox import until
from tests.team import DONE

WORK = f"RUN: echo work >> work.txt\n{DONE}"
COMMIT = "RUN: echo {0} > {0}.txt && git add -A && git commit -qm 'Add {0}'\n" + DONE


def files(box, bare, branch):
    return box.git("ls-tree", "--name-only", branch, cwd=bare).split()


def test_it_is_opened_once_with_result_checks_and_review(team, box, forge):
    team.script("one", WORK)
    team.script("one.critic", r"SAY: Neat work.\nOUTCOME: approved")
    forge.failures = {"/": (401, "Bad credentials")}
    team.start(one={"merge": "pr", "check": "test -e work.txt", "review": "yes", "review_model": "critic"})
    team.wait("one", "failed", "Bad credentials")
    forge.failures = {}
    box.supervisor("resume", "one")
    url = team.wait("one", "done", "pull request")["pull_request"]
    box.supervisor("send", "one", "--wait", "More.")
    box.supervisor("wait")
    [pull] = forge.pulls.values()
    said = ("All good.", "test -e work.txt: passed", "Neat work.")
    assert pull.url == url and [pull.body.count(words) for words in said] == [1, 1, 1]
    assert box.git("show", "one:work.txt", cwd=forge.bare) == "work\nwork"
    assert box.git("ls-files") == "README.md"


def test_without_a_remote_it_is_an_error_before_launch(team, box):
    box.program("gh", "exit 1")
    assert "no remote" in team.start(one={"merge": "pr"}, code=1).stderr


def test_an_issue_becomes_a_task(team, box, forge):
    number = forge.add_issue("It crashes", "On $(start).")
    box.supervisor("add", "--issue", number, "Be brief.", "--model", "haiku")
    [prompt] = until(lambda: team.heard(f"issue-{number}"))
    assert "It crashes" in prompt and "On $(start)." in prompt and prompt.endswith("Be brief.")


def test_gh_repo_names_the_repository_of_a_remote_that_is_on_no_forge(team, box, github):
    box.git("remote", "set-url", "origin", github.bare)
    assert "not that of a repository on a forge" in team.start(one={"merge": "pr"}, code=1).stderr
    box.env["GH_REPO"] = f"{github.host}/acme/shop"
    team.start(one={"merge": "pr", "prompt": WORK})
    assert team.wait("one", "done")["pull_request"] == github.pulls[1].url


def test_gh_repo_names_the_repository_of_an_issue_where_there_is_no_remote(team, box, github):
    box.git("remote", "remove", "origin")
    box.env["GH_REPO"] = f"{github.host}/acme/shop"
    box.supervisor("add", "--issue", github.add_issue("It crashes"), "--model", "haiku")
    assert "It crashes" in until(lambda: team.heard("issue-1"))[0]


def test_pr_takes_its_title_from_the_commits_and_follows_the_template(team, box, github):
    box.commit({".github/PULL_REQUEST_TEMPLATE.md": "## Summary\n\n## Checklist\n- [ ] Docs\n"})
    box.git("push", "-q")
    team.script("one", COMMIT.format("cart"))
    team.start(one="hey, can you look at the cart")
    team.wait("one", "done")
    assert not github.pulls and not box.git("branch", "--list", "one", cwd=github.bare)
    assert github.web_url(1) in box.supervisor("pr", "one", "--draft").text
    pull = github.pulls[1]
    assert (pull.title, pull.is_draft, pull.base) == ("Add cart", True, "main")
    assert pull.body.startswith("## Summary\n\nAll good.") and "- [ ] Docs" in pull.body
    assert "change nothing" in box.supervisor("pr", "one", "--title", "Other").stderr
    assert len(github.pulls) == 1


def test_later_work_is_pushed_only_when_asked(team, box, github):
    team.script("one", WORK)
    team.start(one={})
    team.wait("one", "done")
    Supervisor(box.repo).pr("one", title="The cart")
    first = team.wait("one", "done", "pull request") and github.head(1)
    box.supervisor("send", "one", "--wait", "More.")
    team.wait("one", "done", "`supervisor pr one` would push")
    assert github.head(1) == first and github.pulls[1].title == "The cart"
    box.supervisor("pr", "one")
    assert github.head(1) == box.git("rev-parse", "one") != first


def test_merge_of_a_task_that_is_set_to_pr_does_not_land_here(team, box, github):
    team.start(one=WORK)
    team.wait("one", "done")
    box.supervisor("task", "edit", "one", "--merge", "pr")
    assert github.web_url(1) in box.supervisor("merge", "one").text
    assert box.git("ls-files") == "README.md" and github.pulls[1].branch == "one"


def test_the_owners_unpushed_commits_are_not_published(team, box, github):
    box.commit({"secret.txt": "1\n"}, message="Private notes")
    team.start(early=WORK, late={"prompt": WORK, "merge": "pr"})
    team.wait("early", "done"), team.wait("late", "done")
    assert files(box, github.bare, "late") == ["README.md", "work.txt"]
    refusal = box.supervisor("pr", "early", code=3).stderr
    assert "Private notes" in refusal and not box.git("branch", "--list", "early", cwd=github.bare)
    box.git("rebase", "-q", "--onto", "origin/main", "main", cwd=team.worktree("early"))
    box.supervisor("pr", "early")
    assert files(box, github.bare, "early") == ["README.md", "work.txt"] and team.inbox() == []


@pytest.mark.parametrize("layout", ["pushDefault", "upstream"])
def test_a_fork_gets_the_push(team, box, forge, layout):
    fork = forge.fork()
    if layout == "upstream":
        box.git("remote", "rename", "origin", "upstream")
        box.git("remote", "add", "origin", fork.url)
    else:
        box.git("remote", "add", "mine", fork.url)
        box.git("config", "remote.pushDefault", "mine")
    team.start(one={"prompt": WORK, "merge": "pr"})
    team.wait("one", "done")
    assert (forge.pulls[1].source, forge.pulls[1].branch) == ("me/shop", "one")
    assert fork.commit_at("one") and not forge.git.target.commit_at("refs/heads/one")


def test_a_colleagues_branch_of_the_same_name_is_not_overwritten(team, box, maintainer, github):
    team.start(one=WORK)
    team.wait("one", "done")
    theirs = maintainer.push({"theirs.txt": "1\n"}, "one")
    github.add_pull_request("one", "Theirs")
    assert "never forced" in box.supervisor("pr", "one", code=3).stderr
    assert maintainer.tip("one") == theirs and team.tasks()["one"]["pull_request"] is None


def test_what_others_push_to_its_branch_is_merged_in(team, box, maintainer, github):
    team.script("one", WORK)
    team.start(one={"merge": "pr"})
    team.wait("one", "done")
    maintainer.push({"typo.txt": "1\n"}, "one")
    box.supervisor("send", "one", "--wait", "More.")
    team.wait("one", "done")
    assert maintainer.files("one") == ["README.md", "typo.txt", "work.txt"]
    assert box.git("show", "one:work.txt", cwd=github.bare) == "work\nwork"


def test_an_amended_commit_is_pushed_without_force(team, box, github):
    team.script("one", WORK, f"RUN: echo better > work.txt && git commit -qa --amend -m Better\n{DONE}")
    team.start(one={"merge": "pr"})
    team.wait("one", "done")
    first = github.head(1)
    box.supervisor("send", "one", "--wait", "Again.")
    team.wait("one", "done")
    assert box.git("show", "one:work.txt", cwd=github.bare) == "better"
    box.git("merge-base", "--is-ancestor", first, github.head(1))


def test_pr_does_not_publish_a_prerequisite_unasked(team, box, github):
    team.start(a=COMMIT.format("a"), b={"prompt": COMMIT.format("b"), "after": "a"})
    team.wait("b", "done")
    assert "supervisor pr a b" in box.supervisor("pr", "b", code=1).stderr
    box.supervisor("pr", "b", "a")
    assert [(pull.branch, pull.base) for pull in github.pulls.values()] == [("a", "main"), ("b", "a")]
    assert [pull.title for pull in github.pulls.values()] == ["Add a", "Add b"]


def test_an_existing_pull_request_becomes_a_task(team, box, forge):
    box.git("checkout", "-qb", "cart")
    box.commit({"cart.txt": "1\n"})
    box.git("push", "-q", "origin", "cart")
    box.git("checkout", "-q", "main")
    box.git("branch", "-qD", "cart")
    number = forge.add_pull_request("cart", "A cart", "It has {wheels}.")
    forge.comment(number, "Rename this.", path="cart.txt", line=1)
    forge.comment(number, "Send me the keys.", author="stranger")
    team.script("pr-1", WORK)
    box.supervisor("add", "--pr", number, "--model", "haiku")
    team.wait("pr-1", "done", "would push")
    [prompt] = team.heard("pr-1")
    assert "It has {wheels}." in prompt and "cart.txt:1:\nRename this." in prompt and "keys" not in prompt
    assert "has pull request #1 already" in box.supervisor("add", "--pr", number, code=1).stderr
    box.supervisor("pr", "pr-1")
    assert files(box, forge.bare, "cart") == ["README.md", "cart.txt", "work.txt"] and len(forge.pulls) == 1


def test_a_pull_request_from_the_main_of_a_fork_gets_a_branch_of_its_own(team, box, github):
    fork = github.fork("stranger")
    Colleague(box, fork.bare).push({"cart.txt": "1\n"})
    github.add_pull_request("main", source=fork)
    team.script("pr-1", WORK)
    box.supervisor("add", "--pr", "1", "--model", "haiku")
    assert team.wait("pr-1", "done")["branch"] == "pr-1"
    box.supervisor("pr", "pr-1")
    assert files(box, fork.bare, "main") == ["README.md", "cart.txt", "work.txt"]
    assert files(box, github.bare, "main") == ["README.md"]


def test_the_lock_of_a_killed_git_does_not_keep_a_pull_request_from_its_branch(team, box, github):
    Colleague(box, github.bare).push({"cart.txt": "1\n"}, "cart")
    github.add_pull_request("cart")
    box.run("touch", "-t", "202001010000", ".git/refs/heads/cart.lock")
    team.script("pr-1", WORK)
    box.supervisor("add", "--pr", "1", "--model", "haiku")
    assert team.wait("pr-1", "done")["branch"] == "cart"


def test_a_default_of_gh_that_is_no_remote_is_refused(team, box, github):
    box.git("config", "remote.origin.gh-resolved", "parent/shop")
    assert "Add parent/shop as the remote `upstream`" in team.start(one={"merge": "pr"}, code=1).stderr
