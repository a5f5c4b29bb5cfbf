"""Makes a task's Python import the code of the task's worktree, and not that of the main checkout.

`pip install -e .` writes the main checkout's path into the virtual environment. Python runs this file at
start-up, after it has read those paths, so they can be replaced here. It runs in the project's own
interpreter, which may be an old one.
"""

import os
import sys
from importlib.machinery import PathFinder
from importlib.util import module_from_spec


def _is_within(path, folder):
    return (path + os.sep).startswith(folder + os.sep)


def _redirect(main, worktree):
    # These stay: the interpreter's own folders, even inside the main checkout, and what the user has named.
    named = os.environ.get("PYTHONPATH", "").split(os.pathsep)
    prefixes = [os.path.realpath(prefix) for prefix in (sys.prefix, sys.base_prefix)]
    kept = [worktree] + [prefix for prefix in prefixes if not _is_within(main, prefix)]

    def moved(path):
        real = os.path.realpath(path)
        if path in named or "site-packages" in real[len(main) :] or not _is_within(real, main):
            return path
        return path if any(_is_within(real, folder) for folder in kept) else worktree + real[len(main) :]

    sys.path[:] = [moved(path) for path in sys.path]
    # setuptools, for a package outside `src/`, keeps the paths in a module that it generates.
    for name, module in list(sys.modules.items()):
        if name.startswith("__editable___"):
            for package, path in getattr(module, "MAPPING", {}).items():
                module.MAPPING[package] = moved(path)
            for paths in getattr(module, "NAMESPACES", {}).values():
                paths[:] = [moved(path) for path in paths]
    # So does the `editables` package, which hatchling and PDM can use.
    for finder in sys.meta_path:
        for package, path in getattr(finder, "_redirections", {}).items():
            finder._redirections[package] = moved(path)


def _run_the_file_that_this_one_hides():
    here = os.path.dirname(__file__)
    spec = PathFinder.find_spec("sitecustomize", [path for path in sys.path if path != here])
    if spec and spec.loader:
        spec.loader.exec_module(module_from_spec(spec))


# supervisor's own hooks keep their code, even when supervisor is the project.
_is_our_hook = "-X utf8 -m supervisor." in " ".join(getattr(sys, "orig_argv", [])[:6])
if "SUPERVISOR_WORKTREE" in os.environ and not _is_our_hook:
    _redirect(os.environ["SUPERVISOR_MAIN"], os.environ["SUPERVISOR_WORKTREE"])
_run_the_file_that_this_one_hides()
