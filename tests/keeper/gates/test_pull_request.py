"""Against a local bare remote, and a stand-in gh that takes only flags which the real one has."""

import pytest

from tests.sandbox import until
from tests.team import DONE

GH = """
here={folder}; what="$1 $2"; shift 2
for word; do case "$what $word" in
  "pr list --head"|"pr list --state"|"pr list --json"|"issue view --json") ;;
  "pr create --base"|"pr create --head"|"pr create --title"|"pr create --body-file") ;;
  *" --"*) echo "unknown flag: $word" >&2; exit 1;;
esac; done
[ -e $here/logged-out ] && {{ echo 'run gh auth login' >&2; exit 4; }}
case $what in
  "pr list") [ -e $here/body ] && echo '[{{"url": "https://forge.invalid/1", "state": "OPEN"}}]' ||
    echo '[]';;
  "pr create") cat >> $here/body; echo https://forge.invalid/1;;
  "issue view") printf %s '{{"title": "It crashes", "body": "On $(start)."}}';;
esac
"""


@pytest.fixture
def remote(box):
    box.git("init", "-q", "--bare", "../remote.git")
    box.git("remote", "add", "origin", box.folder / "remote.git")
    box.program("gh", GH.format(folder=box.folder))
    return box.folder / "remote.git"


def test_a_pull_request_is_opened_once_with_result_checks_and_review(team, box, remote):
    team.script("one", f"RUN: echo more >> a\n{DONE}")
    team.script("one.critic", r"SAY: Neat work.\nOUTCOME: approved")
    (box.folder / "logged-out").touch()
    team.start(one={"merge": "pr", "check": "test -e a", "review": "yes", "review_model": "critic"})
    team.wait("one", "failed", "gh auth login")
    (box.folder / "logged-out").unlink()
    box.supervisor("resume", "one")
    team.wait("one", "done", "https://forge.invalid/1")
    box.supervisor("send", "one", "--wait", "More.")
    box.supervisor("wait")
    body = (box.folder / "body").read_text()
    assert [body.count(words) for words in ("All good.", "test -e a: passed", "Neat work.")] == [1, 1, 1]
    assert box.git("show", "one:a", cwd=remote) == "more\nmore" and box.git("ls-files") == "README.md"


def test_without_a_remote_it_is_an_error_before_launch(team, box):
    box.program("gh", "exit 1")
    assert "no remote" in team.start(one={"merge": "pr"}, code=1).stderr


def test_an_issue_becomes_a_task(team, box, remote):
    box.supervisor("add", "--issue", "7", "Be brief.", "--model", "haiku")
    [prompt] = until(lambda: team.heard("issue-7"))
    assert "It crashes" in prompt and "On $(start)." in prompt and prompt.endswith("Be brief.")
