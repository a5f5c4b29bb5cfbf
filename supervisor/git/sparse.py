"""Widens sparse checkouts. Git gives a new worktree the patterns of the checkout that it is added from."""

import posixpath
from collections.abc import Iterable, Mapping
from pathlib import Path

from supervisor.git.invoke import git, git_or_none
from supervisor.git.worktrees import git_dir, pattern_for


def is_sparse(checkout: Path) -> bool:
    """Whether a checkout leaves out some of the tracked files. For most, the answer costs no call to git."""
    has_patterns = (git_dir(checkout) / "info/sparse-checkout").exists()
    return has_patterns and git_or_none(checkout, "config", "--bool", "core.sparseCheckout") == "true"


def patterns(checkout: Path) -> bytes:
    """Return the content of a checkout's `sparse-checkout` file, or nothing if it is not sparse."""
    return (git_dir(checkout) / "info/sparse-checkout").read_bytes() if is_sparse(checkout) else b""


def is_left_out(checkout: Path, name: str) -> bool:
    """Whether a file is tracked, and absent only because the checkout is sparse."""
    if (checkout / name).exists() or not (checkout / ".git").exists() or not is_sparse(checkout):
        return False
    return git(checkout, "ls-files", "-t", "--", f":(literal){name}").startswith("S ")


def widen(
    checkout: Path, env: Mapping[str, str], *, folders: Iterable[str] = (), files: Iterable[str] = ()
) -> None:
    """Make a sparse checkout include these folders and files too. Any other checkout is left alone."""
    if not is_sparse(checkout):
        return
    if _lists_folders(checkout):
        lines = [_quoted(folder) for folder in {*folders, *map(posixpath.dirname, files)} if folder]
    else:
        lines = [pattern_for(name) for name in {*folders, *files} if name]
    _add(checkout, sorted(lines), env)


def widen_like(checkout: Path, other: Path, env: Mapping[str, str]) -> None:
    """Make a sparse checkout include all that another checkout of the repository does."""
    if not is_sparse(checkout):
        return
    if not is_sparse(other):
        git(checkout, "sparse-checkout", "disable", env=env)
    elif _lists_folders(checkout) == _lists_folders(other):
        _add(checkout, git(other, "sparse-checkout", "list").splitlines(), env)


def _lists_folders(checkout: Path) -> bool:
    """Whether the checkout is in cone mode, which takes folders in place of gitignore patterns."""
    return git_or_none(checkout, "config", "--bool", "core.sparseCheckoutCone") == "true"


def _quoted(folder: str) -> str:
    return '"' + folder.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'


def _add(checkout: Path, lines: list[str], env: Mapping[str, str]) -> None:
    if lines:
        git(checkout, "sparse-checkout", "add", "--stdin", stdin="\n".join([*lines, ""]), env=env)
