import re

import pytest


@pytest.mark.team
def test_the_demo_needs_no_account_and_leaves_nothing_behind(box):
    out = box.supervisor("demo", cwd=box.home).stdout
    story = [
        "are scripted", "supervisor report", r"Ready \(2\)", "sh test.sh: passed", "reviewer, approved",
        "round 1 of 3", "deny: git push", r'\+echo "Goodbye', "--comment farewell.sh:2", "--since-feedback",
        r'-echo "Goodbye', "word=Adios", "merged into main", "Fall back to English", "Hola, Ada\nAdios, Ada",
        "English default", "supervisor clean", "all scripted",
    ]  # fmt: skip
    assert re.search(".*".join(story), out, re.DOTALL), out
    assert box.tmux("list-sessions", code=1) == ""
    assert [path.name for path in box.home.iterdir()] == [".gitconfig"]
