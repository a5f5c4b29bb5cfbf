"""What a warm checkout keeps, and when its `setup` runs again. Each test uses real commands and files."""

import pytest

from supervisor.workspace import warm_checkout
from supervisor.workspace.warm_checkout import WarmCheckout

FILES = {
    "deps.txt": "1",
    "src/app.py": "1",
    "proto/a.proto": "1",
    "tools/setup.sh": "test -e optional.cfg; true",
}
SETUP = "mkdir -p out; cp deps.txt out; ls proto > out/listed; sh tools/setup.sh"


class Checkout:
    def __init__(self, box):
        self.box, self.warm = box, WarmCheckout(box.repo, box.folder / "record.json")
        box.commit(FILES)

    def ready(self, setup=SETUP):
        """Do as before a check, and tell whether `setup` ran."""
        self.box.git("read-tree", "-u", "--reset", "HEAD")
        tree = self.box.git("rev-parse", "HEAD^{tree}")
        if self.warm.reuse(setup, tree):
            return False
        with self.warm.setting_up(setup, tree, [setup]):
            self.sh(setup)
        return True

    def sh(self, command):
        self.box.run("sh", "-ec", command)

    def commit(self, command):
        self.sh(f"{command}; git add -A -- . ':!out'; git commit -qm Change")

    def untracked(self):
        return self.box.git("ls-files", "--others").split()


@pytest.fixture
def checkout(box):
    return Checkout(box)


@pytest.mark.parametrize(
    ("change", "runs_again"),
    [
        ("echo 2 > src/app.py", False),
        ("touch src/new.py notes.md", False),
        ("mkdir -p docs/new; touch docs/new/page.md", False),
        ("echo 2 > proto/a.proto", False),
        ("echo 2 > deps.txt", True),
        ("rm deps.txt; ln -s README.md deps.txt", True),
        ("touch proto/b.proto", True),
        ("mkdir proto/v2; touch proto/v2/b.proto", True),
        ("echo true > tools/setup.sh", True),
        ("touch optional.cfg", True),
        ("touch src/package-lock.json", True),
        ("touch .npmrc", True),
        ("touch tools/computed.flag", True),
        ("rm src/app.py", False),
    ],
)
def test_setup_runs_again_when_what_it_looked_at_changes(checkout, change, runs_again):
    assert checkout.ready() and not checkout.ready()
    checkout.commit(change)
    assert checkout.ready() == runs_again


def test_without_access_times_every_change_counts(checkout, monkeypatch):
    monkeypatch.setattr(warm_checkout, "can_be_traced", lambda path: False)
    assert checkout.ready() and not checkout.ready()
    checkout.commit("echo 2 > src/app.py")
    assert checkout.ready()


def test_unchanged_files_keep_their_times(checkout, box):
    before = (box.repo / "src/app.py").stat().st_mtime_ns
    checkout.ready()
    checkout.commit("echo 2 > deps.txt")
    assert checkout.ready() and (box.repo / "src/app.py").stat().st_mtime_ns == before


def test_what_a_check_leaves_is_deleted_but_for_caches(checkout, box):
    checkout.ready()
    (box.folder / "outside").mkdir()
    checkout.sh(
        "mkdir -p build/target .venv read-only/x; touch build/target/CACHEDIR.TAG build/old.o out/extra; "
        "touch .venv/CACHEDIR.TAG .venv/pyvenv.cfg src/stale.py ../outside/mine; ln -s ../outside link; "
        "chmod a-w read-only; git init -q nested"
    )
    assert not checkout.ready() and (box.folder / "outside/mine").exists()
    assert checkout.untracked() == ["build/target/CACHEDIR.TAG", "out/deps.txt", "out/listed"]
    checkout.commit("git rm -qr --cached --ignore-unmatch build; echo build > .gitignore; echo 2 > deps.txt")
    assert checkout.ready() and "build/target/CACHEDIR.TAG" in checkout.untracked()
    checkout.warm.forget()
    assert checkout.ready() and checkout.untracked() == ["out/deps.txt", "out/listed"]


@pytest.mark.parametrize("damage", ["echo patched >> out/deps.txt", "rm out/listed", "chmod +x out/listed"])
def test_a_check_that_changes_the_files_of_setup_brings_a_new_setup(checkout, box, damage):
    checkout.ready()
    checkout.sh(damage)
    assert checkout.ready() and (box.repo / "out/deps.txt").read_text() == "1"


def test_a_new_setup_starts_without_the_files_of_the_last(checkout):
    install = "mkdir -p out; touch out/package-$(cat deps.txt)"
    checkout.ready(install)
    checkout.commit("echo 2 > deps.txt")
    assert checkout.ready(install) and checkout.untracked() == ["out/package-2"]


def test_a_setup_that_edits_tracked_files_always_runs(checkout):
    assert checkout.ready("echo generated > src/app.py") and checkout.ready("echo generated > src/app.py")


def test_a_setup_that_reads_through_git_runs_after_any_change(checkout, box):
    export = "mkdir -p out; git archive HEAD:proto | tar -x -C out"
    checkout.ready(export)
    checkout.commit("echo 2 > proto/a.proto")
    assert checkout.ready(export) and (box.repo / "out/a.proto").read_text() == "2\n"


@pytest.mark.parametrize("flag", ["conf/extra.flag", "extra.flag"])
def test_a_file_that_setup_only_tests_for_counts(checkout, flag):
    setup = f"mkdir -p out; name=extra; test ! -f {flag.replace('extra', '$name')} || touch out/made"
    checkout.commit(f"mkdir conf; touch {flag}")
    checkout.ready(setup)
    checkout.commit(f"rm {flag}")
    assert checkout.ready(setup) and checkout.untracked() == []
