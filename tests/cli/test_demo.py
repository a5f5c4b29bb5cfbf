import re


def test_the_demo_needs_no_account_and_leaves_nothing_behind(box):
    out = box.supervisor("demo", cwd=box.home).stdout
    story = [
        "are scripted", "has a plan for you", "supervisor approve plan", "Expected 'Hello, Ada'", "git push",
        "merged into main", "Fall back to English", "Hola, Ada\nAdios, Ada", "English default",
        "all scripted",
    ]  # fmt: skip
    assert re.search(".*".join(story), out, re.DOTALL), out
    assert box.tmux("list-sessions", code=1) == ""
    assert [path.name for path in box.home.iterdir()] == [".gitconfig"]
