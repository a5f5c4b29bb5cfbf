"""Health checks. Examining changes nothing, asks nothing and sends no prompt to a model."""

from __future__ import annotations

import os
import sqlite3
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from supervisor.api.doctor import account, hooks, machine, orphans, project_files, runtimes, storage
from supervisor.api.doctor.findings import Finding, ok, problem, warning
from supervisor.api.project import Project
from supervisor.errors import SupervisorError
from supervisor.git.repository import discover
from supervisor.model import HUMAN
from supervisor.store.layout import Layout
from supervisor.store.store import Store
from supervisor.text import redact

Check = Callable[[Project], Iterable[Finding]]

# The checks, by what they need in order to run.
OF_MACHINE: dict[str, Callable[[], Iterable[Finding]]] = {
    "git": machine.git,
    "tmux": machine.tmux,
    "claude": machine.claude,
    "runtimes": runtimes.installed,
    "path": machine.commands,
    "supervisord": machine.supervisord,
}
OF_REPOSITORY: dict[str, Check] = {
    "billing": account.billing,
    "trust": account.trust,
    "hooks": lambda project: hooks.permission_hooks(project.root),
    "tasks.conf": project_files.task_file,
    "models": account.stale_models,
    ".env": project_files.dotenv,
}
OF_STORE: dict[str, Check] = {
    "worktrees": orphans.worktrees,
    "processes": orphans.processes,
}


@dataclass(frozen=True)
class Report:
    findings: list[Finding]  # as things stand after any repairs
    fixed: list[str]

    @property
    def healthy(self) -> bool:
        return all(finding.level != "problem" for finding in self.findings)


def examine(path: Path, *, fix: bool = False) -> Report:
    """Check the machine, and the repository that holds `path`. With `fix`, make the safe repairs."""
    if fix and os.environ.get("SUPERVISOR_TASK"):
        raise SupervisorError("An agent cannot make repairs.", "End your turn and ask the user to do it.")
    if not path.is_dir():
        raise SupervisorError(f"{path} is not a folder.", "Give the path of a git repository.")
    findings = _findings(path)
    repairs = [(finding.check, finding.repair) for finding in findings if finding.repair]
    if not (fix and repairs):
        return Report(findings, [])
    fixed, failures = [], []
    for check, repair in repairs:
        try:
            fixed.append(redact(repair()))
        except (SupervisorError, OSError, sqlite3.Error) as error:
            failures.append(_labelled(check, warning(f"The repair failed: {error}", "Repair it by hand.")))
    return Report(_findings(path) + failures, fixed)


def _findings(path: Path) -> list[Finding]:
    found = [finding for name, check in OF_MACHINE.items() for finding in _run(name, check)]
    if any(finding.check == "git" and finding.level == "problem" for finding in found):
        return found + _without_repository(path, warning("Not examined without git.", "Fix git first."))
    try:
        repository = discover(path)
    except SupervisorError as error:
        # Someone who has just installed us may well be in their home folder.
        if "is not in a git repository" in error.message:
            why = warning(error.message, "Run this in a repository, or pass `-C PATH`, to examine that too.")
        else:
            why = problem(error.message, error.hint or "Fix what git reports.")
        return found + _without_repository(path, why)
    layout = Layout.of(repository.common)
    store = _run("store", storage.integrity, layout)
    readable = all(finding.level == "ok" for finding in store)
    # Opening the store would migrate it or fail, so an empty one stands in.
    project = Project(
        repository, Store(layout if readable else Layout(Path(os.devnull)), create=False), HUMAN
    )
    found += [_labelled("repository", ok(str(project.root))), *store, *_run("store", storage.privacy, layout)]
    for name, check in (OF_REPOSITORY | OF_STORE if readable else OF_REPOSITORY).items():
        found += _run(name, check, project)
    project.store.close()
    return found


def _without_repository(path: Path, why: Finding) -> list[Finding]:
    return [
        _labelled("repository", why),
        *_run("billing", account.default_billing, path),
        *_run("hooks", hooks.permission_hooks, None),
    ]


def _run(name: str, check: Callable[..., Iterable[Finding]], *subject: object) -> list[Finding]:
    """A check that fails is a finding, and the others still run."""
    found = []
    try:
        for finding in check(*subject):
            found.append(finding)
    except SupervisorError as error:
        found.append(problem(error.message, error.hint or "Fix that, and run this again."))
    except (OSError, sqlite3.Error) as error:
        found.append(problem(str(error), "Check the path, its permissions and the free disk space."))
    return [_labelled(name, finding) for finding in found]


def _labelled(check: str, finding: Finding) -> Finding:
    return replace(finding, check=check, text=redact(finding.text), next=redact(finding.next))
