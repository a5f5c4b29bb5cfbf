import pkgutil
from importlib import import_module

import pytest

import supervisor


def test_every_module_imports():
    """Most are imported only when a command needs them, which could hide a broken one."""
    names = [module.name for module in pkgutil.walk_packages(supervisor.__path__, "supervisor.")]
    assert len([import_module(name) for name in names if not name.endswith("__main__")]) > 100


def loaded_by(box, module):
    """The modules that an import adds. A `.pth` file of the machine's may have loaded others before."""
    code = f"import sys; before = set(sys.modules); import {module}; print(*sys.modules.keys() - before)"
    return set(box.run("python", "-c", code).stdout.split())


@pytest.mark.parametrize("module", ["cli.status", "cli.start", "keeper.service"])
def test_the_heavy_libraries_stay_off_the_hot_paths(box, module):
    heavy = "rich textual httpx mcp psutil markdown_it questionary starlette genai_prices pathspec libtmux"
    assert not set(heavy.split()) & loaded_by(box, f"supervisor.{module}")
