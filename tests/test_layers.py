"""What import-linter cannot see: that SQL and git commands stay in their adapters."""

import ast
import re
from collections import Counter

from supervisor import actions
from tests.sandbox import ROOT

SOURCE = ROOT / "supervisor"


def nodes_outside(package, mentioning):
    """Yield the nodes of the other packages' files. Only those that match a pattern are worth parsing."""
    for path in SOURCE.rglob("*.py"):
        if not path.is_relative_to(SOURCE / package) and re.search(mentioning, text := path.read_text()):
            yield from ((str(path.relative_to(SOURCE)), node) for node in ast.walk(ast.parse(text)))


def test_only_the_store_runs_sql_or_names_a_fact():
    def is_raw(node):
        if not isinstance(node, ast.Attribute):
            return False
        on_store = ast.unparse(node.value).endswith("store")
        return node.attr == "execute" or (
            on_store and node.attr in ("rows", "insert", "update", "fact", "set_fact")
        )

    suspects = nodes_outside("store", r"\.(execute|rows|insert|update|fact|set_fact)\b")
    assert [name for name, node in suspects if is_raw(node)] == []


def test_only_the_git_package_runs_git():
    def runs_git(node):
        is_run = isinstance(node, ast.Call) and ast.unparse(node.func).endswith("process.run")
        return is_run and ast.unparse(node.args[0]).startswith("['git'")

    assert [name for name, node in nodes_outside("git", r"process\.run") if runs_git(node)] == []


def test_no_shell_goes_around_the_wrapper_of_an_action():
    unwrapped = {
        f"{each.run.__module__.rpartition('.')[2]}.{each.run.__name__}("
        for each in vars(actions).values()
        if isinstance(each, actions.Action)
    }
    shells = [path for name in ("cli", "dashboard", "web", "mcp") for path in (SOURCE / name).glob("*.py")]
    texts = {path.name: path.read_text() for path in [*shells, SOURCE / "api.py"]}
    assert len(unwrapped) > 20
    assert [(name, call) for name, text in texts.items() for call in unwrapped if call in text] == []


def test_no_two_files_or_classes_share_a_name():
    paths = [path for path in SOURCE.rglob("*.py") if not path.name.startswith("__")]
    classes = [
        name for path in SOURCE.rglob("*.py") for name in re.findall(r"(?m)^class (\w+)", path.read_text())
    ]
    names = Counter([*(path.name for path in paths), *classes])
    # Users' settings name both `gatekeeper.hook` and `mcp.hook`.
    assert [name for name, times in names.items() if times > 1] == ["hook.py"]
