"""The project's git hooks run, and see what they would see if the owner merged by hand."""

import pytest

from tests.landing.scenes import files, finished, hook, work

CONVENTIONAL = "grep -Eq '^(feat|fix): ' \"$1\" || { echo 'use feat: or fix:' >&2; exit 1; }"
CHATTY = "Hey, could you have a look at the totals?"


def subject(box):
    return box.git("log", "-1", "--no-show-signature", "--format=%s", "main")


def test_husky_hooks_run_for_the_agent_the_leftovers_and_the_merge(team, box, husky):
    box.commit({".husky/pre-commit": "! git diff --cached | grep '^+.*FORBIDDEN'\n"})
    husky()
    team.script("own", work("echo FORBIDDEN > a; git add a; git commit -m a; git reset; rm a"))
    team.script("left", work("echo FORBIDDEN > b"))
    team.script("skips", work("echo FORBIDDEN > c; git add c; git commit --no-verify -m c"))
    keys = {"merge": "auto", "rounds": 1}
    finished(team, code=3, own=keys, left=keys, skips=keys, good=keys | {"prompt": work("touch d")})
    assert files(box) == [".husky/pre-commit", "README.md", "d"]
    assert "could not be committed" in team.tasks()["left"]["reason"]
    assert "hook refused" in team.tasks()["skips"]["reason"]


@pytest.mark.parametrize("strategy", ["merge", "squash", "rebase"])
def test_hooks_see_the_target_as_the_branch(team, box, strategy):
    hook(box, "pre-commit", 'case "$(git rev-parse --abbrev-ref HEAD)" in main|feat/*) ;; *) exit 1;; esac')
    keys = {"a": {"prompt": work("touch a"), "branch": "feat/a"}, "b": {"branch": "feat/b"}}
    team.script("b", work("touch b"))
    finished(team, f"merge_strategy = {strategy}", **keys)
    box.supervisor("merge", "a")
    hook(box, "pre-commit", 'test "$(git branch --show-current)" != main || { echo not on main; exit 1; }')
    assert "not on main" in box.supervisor("merge", "b", code=3).text
    assert files(box) == ["README.md", "a"]


def test_a_hook_that_moves_its_branch_does_not_move_the_target(team, box):
    finished(team, a={"prompt": work("touch a"), "check": "test ! -e later", "rounds": 1})
    box.commit({"later": "x"})
    hook(box, "pre-commit", "git update-ref HEAD HEAD~1")
    before = box.git("rev-parse", "main")
    box.supervisor("merge", "a", code=3)
    assert box.git("rev-parse", "main") == before


@pytest.mark.parametrize("strategy", ["merge", "squash"])
def test_the_message_comes_from_the_tasks_commits(team, box, strategy):
    hook(box, "commit-msg", CONVENTIONAL)
    team.script("a", work("touch a; git add a; git commit -m 'fix: round the totals'"))
    finished(team, f"merge_strategy = {strategy}", a={"prompt": CHATTY, "merge": "auto"})
    assert subject(box) == "fix: round the totals"


def test_an_agent_is_asked_to_commit_when_the_rule_refuses_our_message(team, box):
    hook(box, "commit-msg", CONVENTIONAL)
    team.script("a", work("touch a"), work("git add a; git commit -m 'feat: add a'"))
    finished(team, "merge_strategy = squash", a={"prompt": CHATTY, "merge": "auto"})
    assert "use feat: or fix:" in team.heard("a")[1] and subject(box) == "feat: add a"


def test_a_message_can_be_given_and_stays_text(team, box):
    team.script("a", "RUN: touch a\nSAY: Round the totals.\\nOUTCOME: done")
    finished(team, "merge_strategy = squash", a=CHATTY)
    assert box.git("log", "-1", "--format=%s", "a") == "Round the totals."
    hook(box, "commit-msg", CONVENTIONAL)
    assert "supervisor merge a --message" in box.supervisor("merge", "a", code=3).text
    assert "needs some text" in box.supervisor("merge", "a", "--message", " ", code=1).text
    message = "feat: $(touch x) 'totals'\n\n#12 is fixed."
    box.supervisor("merge", "a", "--message", message)
    assert box.git("log", "-1", "--format=%B") == message


def test_signatures_are_made_and_stay_out_of_the_message(team, box):
    key = box.home / "key"
    box.run("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key)
    box.write({"signers": f"test@example.invalid {key.with_suffix('.pub').read_text()}"}, box.home)
    for name, value in {
        "gpg.format": "ssh", "user.signingKey": key, "gpg.ssh.allowedSignersFile": box.home / "signers",
        "commit.gpgSign": "true", "log.showSignature": "true",
    }.items():  # fmt: skip
        box.git("config", name, value)
    team.script("a", work("touch a; git add a; git commit -m 'Add a'; touch b; git add b; git commit -m B"))
    finished(team, "merge_strategy = squash", a={"merge": "auto"})
    box.git("verify-commit", "main")
    message = box.git("log", "-1", "--no-show-signature", "--format=%B")
    assert message == "Add a\n\nAll good.\n\n* Add a\n* B\n\nTask: a"
