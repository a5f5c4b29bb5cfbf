"""Gives a run of a task with `sandbox = yes` its limits.

An agent may reach the package registries that this machine uses. Each package manager is asked for its own,
because a company's mirror often takes the place of the public registry.
"""

import json
import re
import shutil
import sys
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from supervisor import process
from supervisor.errors import SupervisorError
from supervisor.git.repository import branches
from supervisor.jobs.context import Context
from supervisor.model import RunKind, Task
from supervisor.runtimes.runtime import Confinement, Launch
from supervisor.sandbox import confine, paths

# Many programs, such as SQLite, do not say that a write was refused.
_RAN_CONFINED = "It ran in the sandbox. If it must write outside the worktree, `sandbox_write` allows that."

_TIMEOUT = 20.0
# Commands that print a registry's address. pip's defaults also serve for uv, Poetry and PDM.
_QUESTIONS = (
    (sys.executable, "-P", "-c", "from pip._internal.models.index import PyPI as p; "
     "print(p.simple_url, 'https://' + p.file_storage_domain)"),
    (sys.executable, "-P", "-m", "pip", "config", "list"),
    ("npm", "config", "get", "registry"),
    ("npm", "config", "list"),
    ("yarn", "config", "get", "registry"),
    ("go", "env", "GOPROXY"),
    ("gem", "sources"),
)  # fmt: skip
_VARIABLE = re.compile(r"UV_\w*INDEX\w*|CARGO_REGISTRIES_\w+_INDEX")
_HOST = re.compile(r"https?://(?:[^/@\s]*@)?([a-z0-9][a-z0-9.-]*)", re.IGNORECASE)


def of_agent(context: Context, task: Task, *, read_only: bool) -> Confinement:
    """Return the limits of the commands of a task's agent."""
    spec, repository, env = task.spec, context.repository, context.environment(task)
    limits = paths.for_agent(
        repository, task.workspace.path, spec.sandbox_write, env, targets=_targets(context, task),
        read_only=read_only,
    )  # fmt: skip
    return replace(limits, hosts=(*registry_hosts(repository.root, env), *spec.sandbox_hosts))


def of_reviewer(context: Context, task: Task, worktree: Path) -> Confinement:
    """Return the limits of a task's reviewer, which runs no commands and so only has files hidden from it."""
    env = context.environment(task)
    return Confinement(hidden=paths.secrets(context.repository, worktree, task.spec.sandbox_write, env))


def _targets(context: Context, task: Task) -> list[str]:
    """Return the existing branches on which a task's work lands: its own target, and those of its leads."""
    found, each = [task.target], task
    while each.spec.parent:
        each = context.store.named(each.spec.parent)
        found.append(each.target)
    existing = branches(context.repository.root)
    return [name for name in dict.fromkeys(found) if name and name in existing and name != task.spec.branch]


def _of_command(context: Context, task: Task, worktree: Path) -> Confinement:
    """Return the limits of a task's `setup`, check or git hooks in this worktree."""
    return paths.for_command(context.repository, worktree, task.spec.sandbox_write, context.environment(task))


def applied(context: Context, task: Task, kind: RunKind, launch: Launch, worktree: Path) -> Launch:
    """Return the launch of a shell command, confined if the task asks for that."""
    env = context.environment(task)
    if not task.spec.sandbox:
        return launch
    if kind == "commit":
        # These scripts are ours, and only the hooks that they set off are the agent's.
        return replace(launch, env=confine.hook_variables(context.repository, worktree, task.spec, env))
    return replace(launch, argv=[*confine.prefix(_of_command(context, task, worktree), env), *launch.argv])


def explanation(context: Context, task: Task, worktree: Path, output: str) -> str:
    """Return what to say about the sandbox after a failed command's output. It is empty without a sandbox."""
    if not task.spec.sandbox:
        return ""
    return confine.explanation(output, _of_command(context, task, worktree)) or _RAN_CONFINED


def registry_hosts(root: Path, env: Mapping[str, str]) -> list[str]:
    """Return the registries' hosts for the project whose main checkout is `root`.

    It may run programs, so call it outside a transaction.
    """
    texts = [*_answers(root, tuple(env.items())), *_cargo_addresses(env)]
    texts += [value for name, value in env.items() if _VARIABLE.fullmatch(name)]
    return sorted({host.lower() for text in texts for host in _HOST.findall(text)})


@lru_cache(maxsize=8)
def _answers(root: Path, variables: tuple[tuple[str, str], ...]) -> list[str]:
    env = dict(variables)

    def ask(argv: tuple[str, ...]) -> str:
        with suppress(SupervisorError):
            return process.run(argv, cwd=root, env=env, timeout=_TIMEOUT).out
        return ""

    installed = [argv for argv in _QUESTIONS if shutil.which(argv[0], path=env.get("PATH"))]
    with ThreadPoolExecutor() as pool:
        return list(pool.map(ask, installed))


def _cargo_addresses(env: Mapping[str, str]) -> list[str]:
    """Return the addresses of the registries that cargo has used. It has no command that prints them."""
    home = Path(env.get("CARGO_HOME") or Path(env.get("HOME", "/"), ".cargo"))
    found = []
    for config in home.glob("registry/index/*/config.json"):
        # The folder's name is the index's host and a hash.
        found.append(f"https://{config.parent.name.rpartition('-')[0]}")
        with suppress(OSError, ValueError, LookupError, TypeError):
            found.append(str(json.loads(config.read_bytes())["dl"]))
    return found
