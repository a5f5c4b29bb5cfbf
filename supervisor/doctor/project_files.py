"""Checks the user's tasks.conf, AGENTS.md and .env, and the PermissionRequest hooks in Claude's settings."""

import json
import os
import shlex
import stat
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from supervisor.board import reconcile
from supervisor.board.validation import RULES_ARE_OFF
from supervisor.config import envfile
from supervisor.config.hook_settings import hooks_of
from supervisor.config.key_sources import TASK_FILE
from supervisor.config.taskfile import TaskFile
from supervisor.doctor.findings import Diagnosis, ok, problem, warning
from supervisor.errors import SupervisorError
from supervisor.files import template
from supervisor.git import gitignore
from supervisor.model import Spec
from supervisor.project import scaffold, settings
from supervisor.project.project import Project
from supervisor.runtimes import claude_settings
from supervisor.store import facts
from supervisor.text import count, one_line
from supervisor.workspace import own_code


def read_tasks(project: Project) -> TaskFile | None:
    """Return the project's parsed tasks.conf, or None if there is none. Raises if the file is invalid."""
    path = project.root / TASK_FILE
    return reconcile.read(project, path).file if path.is_file() or path.is_fifo() else None


def configured_specs(project: Project) -> list[Spec]:
    """Return a nameless task with the `[defaults]`, and those of tasks.conf. Raises if a file is invalid."""
    file = read_tasks(project)
    return [Spec("", "", **settings.read(project.root).defaults), *(file.specs if file else ())]


def task_file(project: Project) -> Iterator[Diagnosis]:
    """Report whether tasks.conf exists and is valid."""
    file = read_tasks(project)
    if file is None:
        settings.read(project.root)  # raises at a mistake in another settings file
        yield warning(f"There is no {TASK_FILE}.", "`supervisor init` writes one.")
    elif file.warnings:
        yield warning("\n".join(file.warnings), f"Correct {TASK_FILE}.")
    else:
        yield ok(f"Valid, with {count(len(file.specs), 'task')}.")


def agents_files(project: Project) -> Iterator[Diagnosis]:
    """Report an AGENTS.md that `.claude/CLAUDE.md` keeps Claude from loading."""
    root, ours = project.root, scaffold.OUR_FILE
    if hidden := scaffold.hidden_agents_files(root):
        lines = " and ".join(f"`{scaffold.import_line(root, name)}`" for name in hidden)
        yield warning(
            f"Claude ignores {' and '.join(hidden)}, in your own sessions too, because {ours} exists.",
            f"Add {lines} to {ours}, on a line of its own.",
            partial(_import_agents_files, root) if _wrote_memory_file(project) else None,
        )


def _wrote_memory_file(project: Project) -> bool:
    """Whether `.claude/CLAUDE.md` began as our template. The user's own may hide AGENTS.md by design."""
    if scaffold.OUR_FILE in facts.TEMPLATE_HASHES.read(project.store):
        return True
    # A teammate's first run may have written it. The template names this command.
    return b"collect-learnings" in (project.root / scaffold.OUR_FILE).read_bytes()


def _import_agents_files(root: Path) -> str:
    return f"Imported {' and '.join(scaffold.import_hidden_agents_files(root))} in {scaffold.OUR_FILE}."


def checks(project: Project) -> list[Diagnosis]:
    """Report the ways in which a task's check could test other code than the task's own."""
    specs = [task.spec for task in project.store.tasks() if not task.cleaned]
    with suppress(SupervisorError):  # `task_file` reports that
        specs += file.specs if (file := read_tasks(project)) else []
    return [warning(*risk) for risk in own_code.risks(project.root, os.environ, specs)]


def dotenv(project: Project) -> list[Diagnosis]:
    """Report whether secrets in .env could leak to other users of the machine or into git."""
    values = envfile.read(project.root)
    if not any(value for name, value in values.items() if name != envfile.CHOICE):
        return [ok("Nothing secret is kept there.")]
    exposures = list(_dotenv_exposures(project.root, has_key=bool(values.get(envfile.KEY))))
    return exposures or [ok("Private, and ignored by git.")]


def _dotenv_exposures(root: Path, has_key: bool) -> Iterator[Diagnosis]:
    """Yield a finding for each way in which .env is exposed.

    A .env without our API key belongs to the user's application and may be shared on purpose,
    so it gets only warnings and no repairs.
    """
    level = problem if has_key else warning
    contents = "holds your API key" if has_key else "may hold secrets"
    path = root / envfile.NAME
    mode = stat.S_IMODE(path.stat().st_mode)
    if mode & 0o077:
        yield level(
            f".env {contents}, and is open to other users (mode {mode:o}).",
            f"chmod 600 {shlex.quote(str(path))}",
            partial(_make_private, path, mode) if has_key else None,
        )
    for name in envfile.names(root):
        if gitignore.is_tracked(root / name):
            yield level(
                f"{name} {contents}, and is tracked by git.",
                f"Run `git rm --cached {shlex.quote(name)}`, and replace any key that was committed.",
            )
        elif not gitignore.is_ignored(root, name):
            yield level(
                f"{name} {contents}, and git does not ignore it.",
                f"Add {name} to .gitignore, below any `!` pattern that matches it.",
                partial(_add_to_gitignore, root, name) if has_key else None,
            )


def _make_private(path: Path, mode: int) -> str:
    path.chmod(mode & 0o700)
    return "Made .env private to you."


def _add_to_gitignore(root: Path, name: str) -> str:
    if not gitignore.ignore(root, [name]):
        raise SupervisorError(f"a `!` pattern tells git not to ignore {name}.")
    return f"Added {name} to .gitignore."


def permission_hooks(root: Path | None) -> list[Diagnosis]:
    """Report the settings that switch ours off, and the hooks that waste money or compete with ours.

    Only the gatekeeper's hook should answer an agent's permission request, and it should run only once.
    `root` is the main checkout. With None, the settings files of a repository are left out.
    """
    found = [finding for path in claude_settings.files(root) for finding in _check_settings_file(path, root)]
    return [*_switched_off(root), *found] or [ok("Only the gatekeeper answers permission requests.")]


def _switched_off(root: Path | None) -> Iterator[Diagnosis]:
    advice = "Have it removed, or give your tasks another `runtime`."
    if setting := claude_settings.hooks_are_off(root, os.environ):
        yield problem(f"{setting} switches off our hooks, so no Claude agent can start.", advice)
    if setting := claude_settings.rules_are_off():
        yield problem(f"{setting} {RULES_ARE_OFF}", advice)


def _check_settings_file(path: Path, root: Path | None) -> Iterator[Diagnosis]:
    if not path.is_file():
        return
    try:
        hooks = _permission_hooks_in(json.loads(path.read_text(encoding="utf-8-sig")))
    except ValueError as error:
        yield warning(
            f"{path} is not valid JSON: {error}.", "Correct it. Until then its settings are unused."
        )
        return
    # Only the project's own files are ours to repair.
    is_projects = root and any(path == root / name for name in scaffold.dead_hooks(root))
    repair = partial(_repair_dead_hooks, root) if root and is_projects else None
    has_on_stop = any(scaffold.is_dead("Stop", hook) for hook in hooks_of(claude_settings.read(path), "Stop"))
    if any(hook.get("type") == "prompt" for hook in hooks):
        yield problem(
            f"{path} has a dead hook: a prompt hook for permissions is billed, but decides nothing.",
            'Remove the PermissionRequest hook with "type": "prompt". Agents get the gatekeeper anyway.'
            + (" Remove the Stop hook that runs `supervisor on-stop` too." if has_on_stop else ""),
            repair,
        )
    elif repair:
        yield problem(
            f"{path} has a dead hook: it runs `supervisor on-stop`, which fails.",
            "Remove that Stop hook.",
            repair,
        )
    (ours,) = _permission_hooks_in(json.loads(template(claude_settings.PROJECT)))
    # Claude Code runs identical commands only once, so exact copies of our hook do no harm.
    by_action = {str(hook.get("command") or hook.get("url") or ""): hook for hook in hooks}
    for action, hook in by_action.items():
        if "SUPERVISOR_GATE" in action or "supervisor.gatekeeper" in action:
            if action != ours["command"]:
                yield problem(
                    f"{path} has a doubled hook: `{one_line(action, 80)}` runs the gatekeeper a second time, "
                    "so requests are judged and billed twice.",
                    "Remove that PermissionRequest hook. Agents get the gatekeeper anyway.",
                )
        elif action and not hook.get("async"):
            yield _competing_hook_finding(path, action)


def _competing_hook_finding(path: Path, action: str) -> Diagnosis:
    """Report someone else's hook that may answer permission requests too. `action` is its command or URL."""
    # A command that spells out a decision surely answers. A script or a server would have to be run to tell.
    surely_decides = "behavior" in action
    level = problem if surely_decides else warning
    does = "also decides" if surely_decides else "may also decide"
    return level(
        f"{path} has a doubled hook: `{one_line(action, 80)}` {does} the agents' permission requests.",
        "Remove it, or have it print nothing where SUPERVISOR_TASK is set. "
        'If it is a command that only notifies, give it "async": true.',
    )


def _permission_hooks_in(settings: Any) -> list[dict[str, Any]]:
    return hooks_of(settings, "PermissionRequest") if isinstance(settings, dict) else []


def _repair_dead_hooks(root: Path) -> str:
    names = scaffold.repair_hooks(root)
    return f"Took the dead hooks out of {' and '.join(names)}." if names else "Its dead hooks are gone too."
