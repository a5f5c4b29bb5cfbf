"""Checks `setup` and `check`: whether a project lacks them and, for `--deep`, whether they work."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from supervisor import process
from supervisor.api import proposals, settings
from supervisor.api.doctor.findings import Finding, ok, problem, warning
from supervisor.api.doctor.project_files import configured_specs
from supervisor.api.project import Project
from supervisor.config.layers import TEAM_FILE
from supervisor.config.names import worktree_path
from supervisor.errors import SupervisorError
from supervisor.git import sparse, worktrees
from supervisor.hosts import processes
from supervisor.model import OWN_ACCOUNTS, Spec
from supervisor.sandbox import availability, confine, git_hooks, paths
from supervisor.store import environments
from supervisor.store.layout import Layout
from supervisor.tasks import failure_output
from supervisor.text import one_line
from supervisor.worktrees import includes, node_packages, variables, wrong_code
from supervisor.worktrees.prepare import Preparer

_HINTS = {
    "setup": "Correct `setup`. It starts in a new worktree, which has no ignored files.",
    "check": "If it fails in your own checkout too, repair that and commit. Otherwise have `setup` install "
    "what it lacks, or name the ignored files that it needs in .worktreeinclude. A new worktree has only "
    "what is committed.",
}


def missing_setup(project: Project) -> Iterator[Finding]:
    """Report a project that seems to need a `setup`, and has none."""
    with suppress(SupervisorError):  # the check of tasks.conf reports a mistake in a file
        yield from _missing_setup(project)


def _missing_setup(project: Project) -> Iterator[Finding]:
    if (setup := proposals.pending(project.root).keys.get("setup")) and not any(
        s.setup for s in configured_specs(project)
    ):
        yield warning(
            "No `setup` is set, so a new worktree has none of the project's dependencies.",
            f"`supervisor init --detect` writes `setup = {setup}` into {TEAM_FILE}.",
        )


def deep(project: Project) -> Iterator[Finding]:
    """Run each distinct `setup` with its `check` in a scratch worktree, as a task would."""
    project.require_human("run the project's setup and check")
    specs: dict[object, Spec] = {}
    # The defaults come first, so that a check which tasks only inherit is tried as the default.
    for each in configured_specs(project):
        if each.setup or each.check:
            conditions = (each.setup, each.check, each.base, each.folder, each.sandbox, each.sandbox_write)
            specs.setdefault(conditions, each)
    if not specs:
        yield warning("There is no `setup` or `check` to try.", "`supervisor init --detect` proposes them.")
    for spec in specs.values():
        yield from _try(project, spec)


def _try(project: Project, spec: Spec) -> Iterator[Finding]:
    if spec.sandbox and (reason := availability.problem(project.repository.common, os.environ)):
        yield problem("`setup` and `check` were not tried, as they must run in the sandbox.", reason)
        return
    with _scratch_worktree(project, spec) as (path, known, marker):
        start = spec.folder_in(path)
        if not start.is_dir():
            yield problem(f"A new worktree has no folder {spec.folder}.", "Commit it, or correct `folder`.")
            return
        for key, command in (("setup", spec.setup), ("check", spec.check)):
            if not command:
                continue
            if key == "check":
                node_packages.relink(project.repository, path, known.env)
            creates_venv = key == "setup" and wrong_code.creates_venv(command)
            env = {**known.env, **variables.overrides(known, path, start=start, creates_venv=creates_venv)}
            env |= {"SUPERVISOR_TASK": "doctor", "SUPERVISOR_PORT": "19999", "SUPERVISOR_RUN": str(marker)}
            argv = process.in_shell(f"exec 2>&1; {command}")
            limits = (
                paths.for_command(project.repository, path, spec.sandbox_write, known.env)
                if spec.sandbox
                else None
            )
            if limits:
                argv = [*confine.prefix(limits, known.env), *argv]
            done = process.run(argv, cwd=start, env=env, timeout=spec.check_timeout, keep=100_000)
            named = f"`{key} = {one_line(command, 100)}`" + f" of {spec.name}" * bool(spec.name)
            place = "a new worktree, in the sandbox" if limits else "a new worktree"
            if done.ok:
                yield ok(f"{named} passes in {place}.")
                continue
            # A task's own check may be one that only its work makes pass.
            is_expected = key == "check" and spec.name and done.code not in (126, 127)
            cause = confine.explanation(done.out, limits) if limits else None
            level = warning if is_expected and not cause else problem
            yield level(
                f"{named} fails in {place} (exit {done.code}):\n{failure_output.excerpt(done.out)}",
                cause or _HINTS[key],
            )
            return


@contextmanager
def _scratch_worktree(project: Project, spec: Spec) -> Iterator[tuple[Path, variables.Survey, Path]]:
    """Yield a new worktree, the environment for it, and the `SUPERVISOR_RUN` that marks its processes."""
    repository, folder = project.repository, settings.read(project.root).settings.get("worktrees")
    path = worktree_path(repository.root, f".doctor-{os.urandom(3).hex()}", folder).resolve()
    with tempfile.TemporaryDirectory(prefix="supervisor-") as private:
        layout = Layout(Path(private))
        layout.secrets.mkdir()
        known = variables.survey(repository.root, layout, environments.save(layout, OWN_ACCOUNTS))
        worktrees.register(repository, path, None, project.resolve_base(spec.base)[1])
        try:
            preparer, env = Preparer(repository), git_hooks.environment(repository, path, spec, known.env)
            preparer.check_out(path, env)
            sparse.widen(path, env, folders=[spec.folder] if spec.folder else [])
            preparer.prepare(path, env)
            if spec.sandbox:
                includes.remove_api_key(path)
            yield path, known, layout.folder
        finally:
            processes.end([layout.folder])
            worktrees.remove(repository, path)
