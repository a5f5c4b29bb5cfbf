import pkgutil
from importlib import import_module

import supervisor


def test_every_module_imports():
    """Most are imported only when a command needs them, which could hide a broken one."""
    names = [module.name for module in pkgutil.walk_packages(supervisor.__path__, "supervisor.")]
    assert len([import_module(name) for name in names if not name.endswith("__main__")]) > 100
