"""The guard's rules, on made-up changes."""

import pytest

from supervisor.git.diffs import ABSENT, LINK, Change
from supervisor.guard import inspection, keys_and_debris, protected_paths
from supervisor.guard.changed_files import ChangedFile

TOKEN = "ghp_" + "a1B2c3D4e5" * 4
NESTED = '{"scripts": {"test": "npm run unit", "unit": "jest"}}'
PRIVATE_KEY = (
    f"-----BEGIN OPENSSH PRIVATE KEY-----\n{'b3BlbnNzaC1r' * 6}\n-----END OPENSSH PRIVATE KEY-----\n"
)


def file(path, text="x", old=None, mode="100644", size=1):
    change = Change(path, path, ABSENT if old is None else mode, mode, old and "old", text and "new")
    return ChangedFile(change, old or "", text or "", 0, size)


@pytest.mark.parametrize(
    ("added", "what"),
    [
        (file(".env.local", "PORT=3000"), "a key"),
        (file("web/.env.production", "DB_PASSWORD=k8s0d7f6g5"), "a key"),
        (file("config.py", f"TOKEN = '{TOKEN}'", old="x"), "a key"),
        (file("deploy/id_ed25519", PRIVATE_KEY), "a key"),
        (file("dump.sql", size=10_000_001), "over 10 MB"),
        (file("web/node_modules/a/index.js"), "generated"),
        (file("tests/__pycache__/a.pyc"), "generated"),
        (file("main.py.orig"), "generated"),
        (file("server.log"), "generated"),
        (file("data", "/home/me/data", mode=LINK), "only on this machine"),
        (file("a.py", "<<<<<<< HEAD\na\n=======\nb\n>>>>>>> main\n", old="a"), "conflict markers"),
    ],
)
def test_debris(added, what):
    [finding] = keys_and_debris.findings([added], [], [])
    assert what in finding.what and finding.paths == (added.path,)


@pytest.mark.parametrize(
    "added",
    [
        file(".env.example", "API_KEY=your-key-here"),
        file("tests/fixtures/server.key", PRIVATE_KEY),
        file("tests/data/crash.log"),
        file("config.py", f"TOKEN = '{TOKEN}'  # moved", old=f"TOKEN = '{TOKEN}'"),
        file("docs/merging.md", "```\n<<<<<<< HEAD\n>>>>>>> main\n```"),
        file("vendor/node_modules/b/index.js"),
        file("latest", "v2", mode=LINK),
        file("server.log", None, old="x"),
    ],
)
def test_ordinary_work_is_no_debris(added):
    assert keys_and_debris.findings([added], ["vendor/node_modules/a/index.js"], []) == []


@pytest.mark.parametrize(
    ("check", "scripts"),
    [
        ("./check.sh --fast", ["check.sh"]),
        ("bash -e ci/all && CI=1 python3 tools/lint.py src/a.py", ["ci/all", "tools/lint.py"]),
        ("cd web && timeout 5m node run.js", ["web/run.js"]),
        ("python -m pytest tests/test_a.py", []),
        ("grep -q done notes.txt", []),
    ],
)
def test_the_scripts_of_a_check(check, scripts):
    assert protected_paths.scripts(check) == scripts


@pytest.mark.parametrize(
    ("changed", "check", "is_protected"),
    [
        (file("check.sh", None, old="x"), "sh check.sh", True),
        (file("check.sh"), "sh check.sh", False),  # the task was to write it
        (file(".husky/pre-commit"), "true", True),
        (file("Makefile", "test:\n\ttrue\n", old="test:\n\tpytest\n"), "make test", True),
        (file("Makefile", "test:\n\tpytest\ndocs:\n\tx\n", old="test:\n\tpytest\n"), "make test", False),
        (file("Makefile", "test: unit\nunit:\n\ttrue\n", old="test: unit\nunit:\n\tx\n"), "make test", True),
        (file("package.json", NESTED.replace("jest", "true"), old=NESTED), "npm test", True),
        (file("package.json", '{"scripts": {}}', old='{"scripts": {"test": "jest"}}'), "npm test", True),
        (file("package.json", '{"scripts": {"a": "b"}}', old='{"scripts": {}}'), "npm test", False),
    ],
)
def test_protected_paths(changed, check, is_protected):
    assert bool(protected_paths.findings([changed], protected_paths.ALWAYS, [(check, "")])) == is_protected


def test_a_test_that_moves_is_not_deleted():
    one, two = "it('adds', () => {})\n", "it('rounds', () => {})\n"
    assert (
        inspection.weakened_test_warnings([file("a.test.js", one, old=one + two), file("b.test.js", two)])
        == []
    )
    [warning] = inspection.weakened_test_warnings([file("a.test.js", one, old=one + two)])
    assert "rounds (a.test.js)" in warning


START = "def total(items):\n    return sum(items)\n\n\ndef name():\n    return 'shop'\n"
THEIRS = START.replace("sum(items)", "round(sum(items), digits)")
OURS = START.replace("sum(items)", "sum(items) + postage")


@pytest.mark.parametrize(
    ("result", "undone"),
    [
        ({"a.py": START}, ["a.py"]),
        ({"a.py": OURS}, ["a.py"]),
        ({"a.py": START.replace("shop", "store")}, ["a.py"]),
        ({"a.py": THEIRS.replace("shop", "store")}, []),
        ({"a.py": THEIRS.replace("digits)", "digits) + postage")}, []),
        ({"a.py": "from b import *\n", "b.py": THEIRS}, []),
    ],
    ids=["reverted", "own-side", "stale-copy", "elsewhere", "both-sides", "moved"],
)
def test_undone_lines(box, result, undone):
    box.commit({"a.py": START})
    box.git("switch", "-qc", "earlier")
    box.commit({"a.py": OURS})
    box.git("switch", "-q", "main")
    box.commit({"a.py": THEIRS})
    box.commit(result)
    files = inspection.changed_files(box.repo, "HEAD~1", "HEAD")
    for earlier in ([], ["earlier"]):
        assert inspection.undone_paths(box.repo, "HEAD~2", "HEAD~1", files, earlier) == undone
