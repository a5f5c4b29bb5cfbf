"""Checks that the sandbox works where it is on, and suggests it where it is off."""

from __future__ import annotations

import os
from collections.abc import Iterator

from supervisor.api import proposals, sandbox_checks
from supervisor.api.doctor.findings import Finding, hint, ok, problem, warning
from supervisor.api.doctor.project_files import configured_specs
from supervisor.api.project import Project
from supervisor.config.layers import TEAM_FILE
from supervisor.errors import SupervisorError
from supervisor.sandbox import availability


def state(project: Project) -> Iterator[Finding]:
    """Report whether the tasks that ask for the sandbox can have it, or else whether it would work."""
    try:
        specs = configured_specs(project)
    except SupervisorError:
        return  # the check of tasks.conf reports a mistake in a file
    specs += [task.spec for task in project.store.current_tasks() if not task.cleaned]
    if not any(spec.sandbox for spec in specs):
        if proposals.suits_sandbox(project):
            yield hint(
                "It is off, and would work here. It confines agents' commands, which then need no judge.",
                f"To use it, set `sandbox = yes` under [defaults] in {TEAM_FILE}.",
            )
        return
    sandbox_checks.check_keys(project, specs)
    if reason := availability.problem(project.repository.common, os.environ):
        yield problem("It is on, but cannot start, so no confined task runs.", reason)
        return
    yield ok("It is on, and starts.")
    for notice in sandbox_checks.widened_by_user(project.root):
        yield warning(notice, "Remove that setting, unless you want it for agents too.")
