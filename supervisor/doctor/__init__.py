"""The health checks behind `supervisor doctor`.

The checks change nothing, ask the user nothing and send no prompt to a model. Only repairs make changes,
and `--deep` runs the project's own commands.
"""

import os
import sqlite3
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from supervisor.doctor import machine, project_files, storage, trial_run
from supervisor.doctor.findings import Diagnosis, ok, problem, warning
from supervisor.errors import SupervisorError
from supervisor.git.repository import NotInRepository
from supervisor.model import HUMAN
from supervisor.project import location
from supervisor.project.project import EXPECTED_ERRORS, Project, open_project
from supervisor.redaction import redact
from supervisor.store.layout import Layout
from supervisor.store.store import Store

Check = Callable[[Project], Iterable[Diagnosis]]

# The checks, grouped by what they need in order to run. Each key is the label that the report shows.
MACHINE_CHECKS: dict[str, Callable[[], Iterable[Diagnosis]]] = {
    "git": partial(machine.version_of, "git", "--version"),
    "tmux": partial(machine.version_of, "tmux", "-V"),
    "claude": machine.claude_version,
    "runtimes": machine.other_agents,
    "path": machine.commands_on_path,
    "supervisord": machine.supervisord_clash,
}
REPOSITORY_CHECKS: dict[str, Check] = {
    "billing": machine.payer,
    "trust": machine.trust,
    "hooks": lambda project: project_files.permission_hooks(project.root),
    "tasks.conf": project_files.task_file,
    "setup": trial_run.missing_setup,
    "sandbox": trial_run.sandbox_state,
    "cluster": trial_run.cluster,
    "memory": project_files.agents_files,
    "checks": project_files.checks,
    "models": machine.stale_models,
    ".env": project_files.dotenv,
}
CHECKS_THAT_NEED_THE_STORE: dict[str, Check] = {
    "flaky": trial_run.flakiness,
    "worktrees": storage.orphaned_worktrees,
    "processes": storage.orphaned_processes,
}


@dataclass(frozen=True)
class HealthReport:
    """What the checks found, and what was repaired."""

    findings: list[Diagnosis]  # as things stand after any repairs
    fixed: list[str]  # a sentence for each repair that was made

    @property
    def healthy(self) -> bool:
        """Whether no finding is a problem. Warnings do not count."""
        return all(finding.level != "problem" for finding in self.findings)


def examine(path: Path, *, fix: bool = False, deep: bool = False) -> HealthReport:
    """Check the machine, and the repository that holds `path`.

    With `fix`, make the safe repairs. With `deep`, then try `setup` and `check`.
    """
    if fix and os.environ.get("SUPERVISOR_TASK"):
        raise SupervisorError("An agent cannot make repairs.", "End your turn and ask the user to do it.")
    if not path.is_dir():
        raise SupervisorError(f"{path} is not a folder.", "Give the path of a git repository.")
    findings = _run_all_checks(path)
    repairs = [(finding.check, finding.repair) for finding in findings if fix and finding.repair]
    fixed, failures = [], []
    for check, repair in repairs:
        try:
            fixed.append(redact(repair()))
        except EXPECTED_ERRORS as error:
            failures.append(_labelled(check, warning(f"The repair failed: {error}", "Repair it by hand.")))
    if repairs:
        findings = _run_all_checks(path) + failures
    if deep:
        findings += _run_check("deep", lambda: trial_run.deep(open_project(path)))
    return HealthReport(findings, fixed)


def _run_all_checks(path: Path) -> list[Diagnosis]:
    """Return the findings of every check that can run at this path."""
    found = [finding for name, check in MACHINE_CHECKS.items() for finding in _run_check(name, check)]
    if any(finding.check == "git" and finding.level == "problem" for finding in found):
        why = warning("Not examined without git.", "Fix git first.")
        return found + _checks_without_repository(path, why)
    try:
        repository = location.find_repository(path)
    except SupervisorError as error:
        # Only a warning: someone who has just installed supervisor may well be in their home folder.
        if isinstance(error, NotInRepository):
            why = warning(error.message, "Run this in a repository, or pass `-C PATH`, to examine that too.")
        else:
            why = problem(error.message, error.hint or "Fix what git reports.")
        return found + _checks_without_repository(path, why)
    layout = Layout.of(repository.common)
    store_findings = _run_check("store", storage.integrity, layout)
    readable = all(finding.level == "ok" for finding in store_findings)
    # Opening a store that is not in order would migrate it or fail, so an empty one takes its place.
    store = Store(layout if readable else Layout(Path(os.devnull)), create=False)
    project = Project(repository, store, HUMAN)
    found.append(_labelled("repository", ok(str(project.root))))
    found += store_findings
    found += _run_check("store", storage.privacy, layout)
    found += _run_check("keeper", storage.keeper_errors, layout)
    found += (misplaced := _run_check("store", storage.place, project))
    applicable = (
        (REPOSITORY_CHECKS | CHECKS_THAT_NEED_THE_STORE) if readable and not misplaced else REPOSITORY_CHECKS
    )
    for name, check in applicable.items():
        found += _run_check(name, check, project)
    project.store.close()
    return found


def _checks_without_repository(path: Path, why: Diagnosis) -> list[Diagnosis]:
    """Return `why` no repository was examined, and the findings about the user's own Claude settings."""
    return [
        _labelled("repository", why),
        *_run_check("billing", machine.default_payer, path),
        *_run_check("hooks", project_files.permission_hooks, None),
    ]


def _run_check(name: str, check: Callable[..., Iterable[Diagnosis]], *arguments: object) -> list[Diagnosis]:
    """Run one check and return its findings. An error becomes a finding, so the other checks still run."""
    found = []
    try:
        for finding in check(*arguments):
            found.append(finding)
    except SupervisorError as error:
        found.append(problem(error.message, error.hint or "Fix that, and run this again."))
    except (OSError, sqlite3.Error) as error:
        found.append(problem(str(error), "Check the path, its permissions and the free disk space."))
    return [_labelled(name, finding) for finding in found]


def _labelled(check: str, finding: Diagnosis) -> Diagnosis:
    """Return the finding with the name of its check, and with any secrets redacted."""
    return replace(finding, check=check, text=redact(finding.text), next=redact(finding.next))
