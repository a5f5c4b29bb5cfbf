"""Makes and removes worktrees."""

from __future__ import annotations

import os
import re
import threading
from collections.abc import Mapping, Sequence
from pathlib import Path

from supervisor.errors import SupervisorError
from supervisor.git.command import git, git_or_none, run_git
from supervisor.git.repository import Repository

# Registering two worktrees at once makes either fail, on the config lock or on the other's half-made entry.
REGISTRY = threading.Lock()


def register(repository: Repository, path: Path, branch: str | None, start: str | None) -> None:
    """Add an empty worktree: on an existing branch, on a new one from `start`, or detached at `start`."""
    how = ["--detach"] if branch is None else ["--no-track", "-b", branch] if start else []
    where = [*how, "--", str(path), str(start or branch)]
    with REGISTRY:
        if path.is_relative_to(repository.root):
            _exclude(repository, path)
        git(repository.root, "worktree", "add", "--quiet", "--no-checkout", *where)


def _exclude(repository: Repository, path: Path) -> None:
    """Hide a worktree from the main checkout around it. Not its whole folder, which may hold other files."""
    line = os.fsencode(f"{pattern_for(str(path.relative_to(repository.root)))}/")
    (repository.common / "info").mkdir(exist_ok=True)
    with (repository.common / "info" / "exclude").open("a+b") as file:
        file.seek(0)
        before = file.read()
        if line not in before.splitlines():
            file.write((b"\n" if before and not before.endswith(b"\n") else b"") + line + b"\n")


def git_dir(path: Path) -> Path:
    return path / (path / ".git").read_text().removeprefix("gitdir: ").removesuffix("\n")


def is_filled(path: Path) -> bool:
    return (git_dir(path) / "index").exists()


def fill(path: Path, env: Mapping[str, str]) -> None:
    """Check out a worktree that was only registered. Any number of these can run at once."""
    # An earlier checkout of ours may have been killed.
    (git_dir(path) / "index.lock").unlink(missing_ok=True)
    git(path, "read-tree", "-u", "--reset", "--no-recurse-submodules", "HEAD", env=env)


def checkout_hook(repository: Repository) -> Path:
    """The repository's post-checkout hook, which may not exist. A relative path is within each worktree."""
    folder = git_or_none(repository.root, "config", "--type=path", "core.hooksPath")
    return (Path(folder) if folder else repository.common / "hooks") / "post-checkout"


def run_checkout_hook(path: Path, env: Mapping[str, str]) -> None:
    """`git worktree add` would have run it, had it done the checkout."""
    head = git(path, "rev-parse", "HEAD")
    done = run_git(path, "hook", "run", "post-checkout", "--", "0" * len(head), head, "1", env=env)
    if not done.ok:
        raise SupervisorError(f"the repository's post-checkout hook failed: {done.err.strip()}")


def init_submodules(path: Path, env: Mapping[str, str]) -> None:
    if (path / ".gitmodules").exists():
        git(path, "submodule", "update", "--quiet", "--init", "--recursive", env=env)


def remove(repository: Repository, path: Path) -> None:
    """Remove a worktree and all that is in it, or just its entry if the folder is gone."""
    with REGISTRY:
        section = _include_section(path) if (path / ".git").is_file() else None
        git(repository.root, "worktree", "remove", "--force", "--force", "--", path)
        if section:
            run_git(repository.root, "config", "--remove-section", section)


def ignore_privately(repository: Repository, path: Path, patterns: Sequence[str]) -> None:
    """Ignore files in this worktree alone. `info/exclude` would hide them in the main checkout too."""
    default = Path(_xdg_config()) / "git" / "ignore"
    users = Path(git_or_none(repository.root, "config", "--type=path", "core.excludesFile") or default)
    folder = git_dir(path).resolve()
    ours = folder / "supervisor.ignore"
    # Ours takes the place of the user's file, so it starts as a copy of that.
    before = next((file.read_bytes() for file in (ours, users) if file.is_file()), b"")
    ours.write_bytes(before + os.fsencode("\n".join(["", *patterns, ""])))
    git(path, "config", "--file", folder / "supervisor.config", "core.excludesFile", ours)
    with REGISTRY:
        git(
            repository.root,
            "config",
            f"{_include_section(path)}.path",
            f"worktrees/{folder.name}/supervisor.config",
        )


def pattern_for(name: str) -> str:
    """The ignore pattern that matches exactly this path. No pattern can spell a line end."""
    return "/" + re.sub(r"[\r\n]", "?", re.sub(r"([\\*?\[ ])", r"\\\1", name))


def _include_section(path: Path) -> str:
    return f"includeIf.gitdir:./worktrees/{git_dir(path).name}"


def _xdg_config() -> str:
    return os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config")
