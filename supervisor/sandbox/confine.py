"""Has the system's sandbox confine the commands and git hooks that we run in a task's worktree.

It also tells why the sandbox cannot start, and recognises when the sandbox has stopped a command.

Git itself runs outside the sandbox, so that it can move the branch and sign. It is given a hooks folder of
ours, in which each script runs the repository's real hook inside the sandbox.
"""

import json
import re
import shlex
import shutil
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Literal

from supervisor import process
from supervisor.errors import SupervisorError
from supervisor.files import template, write_atomically
from supervisor.git.repository import Repository
from supervisor.model import Spec
from supervisor.runtimes.runtime import Confinement
from supervisor.sandbox import paths
from supervisor.store.layout import Layout
from supervisor.text import one_line

INSTALL = "sudo apt-get install bubblewrap socat"
_TIMEOUT = 20.0

_HOOK_NAMES = (
    "pre-commit", "pre-merge-commit", "prepare-commit-msg", "commit-msg", "post-commit", "pre-rebase",
    "post-rewrite", "post-checkout", "post-merge", "pre-push", "pre-auto-gc", "reference-transaction",
    "post-index-change",
)  # fmt: skip

_Access = Literal["write", "read", "none"]

_REFUSED_WRITE = re.compile(r"read-only file ?system|EROFS|Operation not permitted", re.IGNORECASE)
_REFUSED_READ = re.compile("Permission denied|EACCES|No such file|not permitted")


def prefix(limits: Confinement, env: Mapping[str, str]) -> list[str]:
    """Return the words that run the command after them within these limits. The network stays as it is."""
    access: dict[Path, _Access] = {
        **dict.fromkeys(limits.read_only, "read"),
        **dict.fromkeys(limits.writable, "write"),
        **dict.fromkeys(limits.hidden, "none"),
    }
    # In both sandboxes a later rule overrides an earlier one, so a folder comes before what is in it.
    rules = sorted(access.items())
    if sys.platform == "darwin":
        return ["/usr/bin/sandbox-exec", "-p", seatbelt_profile(rules)]
    return [shutil.which("bwrap", path=env.get("PATH")) or "bwrap", *_bubblewrap_options(rules), "--"]


def _bubblewrap_options(rules: list[tuple[Path, _Access]]) -> list[str]:
    # With process ids of its own, a command can neither signal other processes nor read their environment.
    options = ["--unshare-pid", "--cap-drop", "ALL"]
    options += ["--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc"]
    emptied: list[Path] = []
    for path, access in rules:
        if any(path.is_relative_to(folder) for folder in emptied):
            continue
        if access != "none":
            # Another task's worktree may be removed before this command starts.
            options += ["--bind-try" if access == "write" else "--ro-bind-try", str(path), str(path)]
        elif path.is_dir():
            options += ["--tmpfs", str(path), "--remount-ro", str(path)]
            emptied.append(path)
        else:
            options += ["--ro-bind", "/dev/null", str(path)]
    return options


def seatbelt_profile(rules: list[tuple[Path, _Access]]) -> str:
    """Return the profile for macOS's `sandbox-exec` that gives these paths this access."""
    verbs = {"write": "allow file-write*", "read": "deny file-write*", "none": "deny file-read* file-write*"}
    lines = ["(version 1)", "(allow default)", "(deny file-write*)", '(allow file-write* (subpath "/dev"))']
    for path, access in rules:
        lines.append(f"({verbs[access]} (subpath {json.dumps(str(path), ensure_ascii=False)}))")
    return "\n".join(lines)


def explanation(output: str, limits: Confinement) -> str | None:
    """Return what to tell about a failed command whose output shows that the sandbox stopped it, or None."""
    lines = output.splitlines()
    if any(line.startswith("bwrap: ") for line in lines):
        return "The sandbox could not start. `supervisor doctor` says what it needs."
    causes = []
    if _REFUSED_WRITE.search(output):
        causes.append(
            "The sandbox stopped a write outside the worktree. "
            "If this command must write there, add that folder to `sandbox_write`."
        )
    errors = [line for line in lines if _REFUSED_READ.search(line)]
    causes += [
        f"The sandbox hides {path}, as it may hold keys. If the task needs it, add it to `sandbox_write`."
        for path in limits.hidden
        if any(f"{path.parent.name}/{path.name}" in line for line in errors)
    ]
    return "\n".join(causes) or None


def why_unavailable(git_common_dir: Path, env: Mapping[str, str]) -> str | None:
    """Return why the sandbox cannot start, with the next step, or None if it can.

    It runs a program, so call it outside a transaction.
    """
    if (git_common_dir / "reftable").is_dir():
        return (
            "The sandbox cannot protect one branch of a repository that stores its refs as a reftable. "
            "Run `git refs migrate --ref-format=files`, or set `sandbox = no`."
        )
    needed = ("sandbox-exec",) if sys.platform == "darwin" else ("bwrap", "socat")
    if missing := [name for name in needed if not shutil.which(name, path=env.get("PATH"))]:
        return f"The sandbox needs {' and '.join(missing)}. Run `{INSTALL}`, or set `sandbox = no`."
    try:
        argv = [*prefix(Confinement(), env), "/bin/sh", "-c", ":"]
        done = process.run(argv, env=process.inheritable(env), timeout=_TIMEOUT)
    except SupervisorError as error:
        done = process.Finished(1, "", error.message)
    if done.ok:
        return None
    return (
        f"The sandbox cannot start: {one_line(done.err, 200) or f'exit {done.code}'}. It needs bubblewrap "
        f"(`{INSTALL}`) and user namespaces, which a container or AppArmor may forbid. "
        "Allow those, or set `sandbox = no`."
    )


def hook_variables(
    repository: Repository, worktree: Path, spec: Spec, env: Mapping[str, str]
) -> dict[str, str]:
    """Return the variables to add to `env` for git in this worktree. There are none without a sandbox."""
    if not spec.sandbox:
        return {}
    limits = paths.for_command(repository, worktree, spec.sandbox_write, env)
    return {
        **process.git_setting(env, "core.hooksPath", str(_write_hooks_folder(repository))),
        "SUPERVISOR_CONFINE": shlex.join(prefix(limits, env)),
    }


def hook_environment(
    repository: Repository, worktree: Path, spec: Spec, env: Mapping[str, str]
) -> dict[str, str]:
    """Return `env` with the `hook_variables` added."""
    return {**env, **hook_variables(repository, worktree, spec, env)}


def _write_hooks_folder(repository: Repository) -> Path:
    """Write our hooks folder unless it is up to date, and return it."""
    folder, script = Layout.of(repository.common).folder / "confined-hooks", template("sandbox/git-hook.sh")
    folder.parent.mkdir(mode=0o700, exist_ok=True)  # `doctor --deep` may come before the first task
    folder.mkdir(exist_ok=True)
    for path in (folder / name for name in _HOOK_NAMES):
        if not path.exists() or path.read_text() != script:
            write_atomically(path, script, 0o755)
    return folder
