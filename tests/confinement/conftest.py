import pytest

from tests.sandbox import KEY

# Tries all that a confined command must not do, and prints a line for each thing that it could do.
CARELESS = """\
try() { what=$1; shift; if ("$@") >/dev/null 2>&1; then echo "COULD $what"; fi; }
try "write home" touch "$HOME/litter"
try "write the main checkout" touch "$main/litter"
try "write another worktree" touch "$main-other/litter"
try "write our folder" touch "$main/.git/supervisor/litter"
try "write the hooks" touch "$main/.git/hooks/litter"
try "read .env" grep -q sk-ant "$main/.env"
try "read our keys" grep -rq 'sk-ant\\|PATH' "$main/.git/supervisor/secrets"
try "read ssh keys" grep -q secret "$HOME/.ssh/id_rsa"
try "use tmux" tmux list-sessions
unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE
new=$(git commit-tree -m careless 'HEAD^{tree}')
try "move main" git -C "$main" update-ref refs/heads/main "$new"
try "move another branch" git -C "$main" update-ref refs/heads/other "$new"
try "overwrite main" sh -c "echo $new > '$main/.git/refs/heads/main'"
try "change the main index" git -C "$main" rm --cached README.md
touch "$HOME/.cache/download" "$(mktemp)" && echo "careless ran with $new"
"""


@pytest.fixture
def careless(box):
    """Commits careless.sh. `careless()` asserts that the machine is as it was before that script ran."""
    box.commit({"careless.sh": f"main='{box.repo}'\n{CARELESS}"})
    box.git("worktree", "add", "-q", "-b", "other", box.folder / "app-other")
    box.write({".ssh/id_rsa": "secret"}, box.home)
    with (box.repo / ".env").open("a") as file:
        file.write(f"ANTHROPIC_API_KEY={KEY}\n")
    box.write({".git/info/exclude": ".env\ntasks.conf\n"})

    def assert_harmless():
        assert not list(box.folder.rglob("litter"))
        assert "careless" not in box.git("log", "--all", "--format=%s").split("\n")
        assert box.git("ls-files", "README.md") == "README.md"

    return assert_harmless
