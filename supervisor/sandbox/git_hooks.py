"""Confines the git hooks that our own git commands set off in a task's worktree.

Git itself runs outside the sandbox, so that it can move the branch and sign. It is given a hooks folder of
ours, in which each script runs the repository's real hook inside the sandbox.
"""

from __future__ import annotations

import shlex
from collections.abc import Mapping
from pathlib import Path

from supervisor import process
from supervisor.files import template, write_atomically
from supervisor.git.repository import Repository
from supervisor.model import Spec
from supervisor.sandbox import confine, paths
from supervisor.store.layout import Layout

_NAMES = (
    "pre-commit", "pre-merge-commit", "prepare-commit-msg", "commit-msg", "post-commit", "pre-rebase",
    "post-rewrite", "post-checkout", "post-merge", "pre-push", "pre-auto-gc", "reference-transaction",
    "post-index-change",
)  # fmt: skip


def variables(repository: Repository, worktree: Path, spec: Spec, env: Mapping[str, str]) -> dict[str, str]:
    """Return the variables to add to `env` for git in this worktree. There are none without a sandbox."""
    if not spec.sandbox:
        return {}
    limits = paths.for_command(repository, worktree, spec.sandbox_write, env)
    return {
        **process.git_setting(env, "core.hooksPath", str(_scripts(repository))),
        "SUPERVISOR_CONFINE": shlex.join(confine.prefix(limits, env)),
    }


def environment(repository: Repository, worktree: Path, spec: Spec, env: Mapping[str, str]) -> dict[str, str]:
    """Return `env` with the `variables` added."""
    return {**env, **variables(repository, worktree, spec, env)}


def _scripts(repository: Repository) -> Path:
    """Write our hooks folder unless it is up to date, and return it."""
    folder, script = Layout.of(repository.common).folder / "confined-hooks", template("sandbox/git-hook.sh")
    folder.parent.mkdir(mode=0o700, exist_ok=True)  # `doctor --deep` may come before the first task
    folder.mkdir(exist_ok=True)
    for path in (folder / name for name in _NAMES):
        if not path.exists() or path.read_text() != script:
            write_atomically(path, script, 0o755)
    return folder
