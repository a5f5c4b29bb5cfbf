import pkgutil
from importlib import import_module

import pytest

import supervisor


def test_every_module_imports():
    """Most are imported only when a command needs them, which could hide a broken one."""
    names = [module.name for module in pkgutil.walk_packages(supervisor.__path__, "supervisor.")]
    assert len([import_module(name) for name in names if not name.endswith("__main__")]) > 100


@pytest.mark.parametrize("module", ["cli.status", "cli.start", "keeper.service"])
def test_the_heavy_libraries_stay_off_the_hot_paths(box, module):
    loaded = box.run("python", "-c", f"import sys, supervisor.{module}; print(*sys.modules)").stdout.split()
    heavy = "rich textual httpx mcp psutil markdown_it questionary starlette genai_prices pathspec libtmux"
    assert not set(heavy.split()) & set(loaded)


def test_status_loads_nothing_that_only_starts_agents_or_changes_worktrees(box):
    loaded = box.run("python", "-c", "import sys, supervisor.cli.status; print(*sys.modules)").stdout.split()
    unneeded = "supervisor.hosts supervisor.git.contents supervisor.git.worktrees shutil socket tempfile"
    assert not set(unneeded.split()) & set(loaded)


def test_a_new_keeper_loads_nothing_that_a_launch_does_not_need(box):
    loaded = box.run(
        "python", "-c", "import sys, supervisor.keeper.startup; print(*sys.modules)"
    ).stdout.split()
    unneeded = "cluster keeper.gates keeper.merging keeper.rules learnings.union worktrees.clean"
    assert not {f"supervisor.{name}" for name in unneeded.split()} & set(loaded)
