"""What import-linter cannot see: that SQL and git commands stay in their adapters."""

import ast

from tests.sandbox import ROOT

SOURCE = ROOT / "supervisor"


def nodes_outside(package):
    for path in SOURCE.rglob("*.py"):
        if not path.is_relative_to(SOURCE / package):
            yield from (
                (str(path.relative_to(SOURCE)), node) for node in ast.walk(ast.parse(path.read_text()))
            )


def test_only_the_store_runs_sql_or_names_a_fact():
    def is_raw(node):
        if not isinstance(node, ast.Attribute):
            return False
        on_store = ast.unparse(node.value).endswith("store")
        return node.attr == "execute" or (
            on_store and node.attr in ("rows", "insert", "update", "fact", "set_fact")
        )

    assert [name for name, node in nodes_outside("store") if is_raw(node)] == []


def test_only_the_git_package_runs_git():
    def runs_git(node):
        is_run = isinstance(node, ast.Call) and ast.unparse(node.func).endswith("process.run")
        return is_run and ast.unparse(node.args[0]).startswith("['git'")

    assert [name for name, node in nodes_outside("git") if runs_git(node)] == []
