"""Checks what runs a task's commands: its `setup` and `check`, the sandbox and the cluster."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from supervisor import __version__, process
from supervisor.board import proposed_settings, validation
from supervisor.cluster.connection import ASK_DOCTOR, Cluster, Unavailable, read_ignored_files
from supervisor.config.key_sources import TEAM_FILE
from supervisor.config.names import worktree_path
from supervisor.doctor.findings import Diagnosis, ok, problem, warning
from supervisor.doctor.project_files import configured_specs
from supervisor.errors import SupervisorError
from supervisor.git import packs, sparse, worktrees
from supervisor.git.repository import commit_of
from supervisor.hosts import processes
from supervisor.model import OWN_ACCOUNTS, Spec
from supervisor.project import settings
from supervisor.project.project import Project
from supervisor.sandbox import confine, paths
from supervisor.store import environments
from supervisor.store.layout import Layout
from supervisor.tasks import flaky_checks
from supervisor.text import count, failure_excerpt, one_line
from supervisor.workspace import own_code, prepare

_HINTS = {
    "setup": "Correct `setup`. It starts in a new worktree, which has no ignored files.",
    "check": "If it fails in your own checkout too, repair that and commit. Otherwise have `setup` install "
    "what it lacks, or name the ignored files that it needs in .worktreeinclude. A new worktree has only "
    "what is committed.",
}

_INSTALL = f"Install supervisor {__version__} there, with its `cluster` extra, and start the worker again."


def missing_setup(project: Project) -> Iterator[Diagnosis]:
    """Report a project that seems to need a `setup`, and has none."""
    with suppress(SupervisorError):  # the check of tasks.conf reports a mistake in a file
        setup = proposed_settings.pending(project.root).keys.get("setup")
        if setup and not any(spec.setup for spec in configured_specs(project)):
            yield warning(
                "No `setup` is set, so a new worktree has none of the project's dependencies.",
                f"`supervisor init --detect` writes `setup = {setup}` into {TEAM_FILE}.",
            )


def deep(project: Project) -> Iterator[Diagnosis]:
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


def _try(project: Project, spec: Spec) -> Iterator[Diagnosis]:
    if spec.sandbox and (reason := confine.why_unavailable(project.repository.common, os.environ)):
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
                own_code.relink_node_packages(project.repository, path, known.env)
            creates_venv = key == "setup" and own_code.creates_venv(command)
            env = {**known.env, **own_code.overrides(known, path, start=start, creates_venv=creates_venv)}
            env |= {"SUPERVISOR_TASK": "doctor", "SUPERVISOR_PORT": "19999", "SUPERVISOR_RUN": str(marker)}
            argv = process.in_shell(f"exec 2>&1; {command}")
            limits = None
            if spec.sandbox:
                limits = paths.for_command(project.repository, path, spec.sandbox_write, known.env)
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
                f"{named} fails in {place} (exit {done.code}):\n{failure_excerpt(done.out)}",
                cause or _HINTS[key],
            )
            return


@contextmanager
def _scratch_worktree(
    project: Project, spec: Spec
) -> Iterator[tuple[Path, own_code.MainCheckoutLeads, Path]]:
    """Yield a new worktree, the environment for it, and the `SUPERVISOR_RUN` that marks its processes."""
    repository, folder = project.repository, settings.read(project.root).settings.get("worktrees")
    path = worktree_path(repository.root, f".doctor-{os.urandom(3).hex()}", folder).resolve()
    with tempfile.TemporaryDirectory(prefix="supervisor-") as private:
        layout = Layout(Path(private))
        layout.secrets.mkdir()
        known = own_code.survey(repository.root, layout, environments.save(layout, OWN_ACCOUNTS))
        worktrees.register(repository, path, None, project.resolve_base(spec.base)[1])
        try:
            preparer, env = (
                prepare.Preparer(repository),
                confine.hook_environment(repository, path, spec, known.env),
            )
            preparer.check_out(path, env)
            sparse.widen(path, env, folders=[spec.folder] if spec.folder else [])
            preparer.prepare(path, env)
            if spec.sandbox:
                prepare.remove_api_key(path)
            yield path, known, layout.folder
        finally:
            processes.end([layout.folder])
            worktrees.remove(repository, path)


def flakiness(project: Project) -> list[Diagnosis]:
    """Report each check that has both failed and passed on the same files."""
    fix = "`supervisor log --kind flaky` says when. Fix the test that fails, or lower `max_checks`."
    return [warning(sentence, fix) for sentence in flaky_checks.sentences(project.store)]


def cluster(project: Project) -> Iterator[Diagnosis]:
    """Report whether the scheduler and each of the workers can run checks, if a `cluster` is set."""
    try:
        wanted = settings.read(project.root).settings
    except SupervisorError:
        return  # the check of tasks.conf reports a mistake in a file
    if not (address := wanted.get("cluster")):
        return
    try:
        with closing(Cluster(address, os.environ)) as connected:
            workers, capacity = connected.describe_workers(), connected.capacity()
    except Unavailable as error:
        step = "Start `dask scheduler` there, or correct `cluster`. Until then, checks run on this machine."
        yield problem(error.message, step if error.hint == ASK_DOCTOR else error.hint)
        return
    faults = [fault for name, answer in workers.items() if (fault := _fault_of(name, answer))]
    if not workers:
        step = "Start some with `dask worker`, as docs/checks.md shows."
        faults.append(problem(f"The cluster at {address} has no workers.", step))
    yield from faults or [
        ok(f"{address}: {count(len(workers), 'worker')}, for {count(capacity, 'check')} at once.")
    ]
    yield from _unsent(project, wanted.get("cluster_files", ()))


def _fault_of(worker: str, answer: Any) -> Diagnosis | None:
    if isinstance(answer, OSError):  # a timeout is one too
        return problem(f"The worker {worker} does not answer.", "Restart it.")
    if isinstance(answer, BaseException):
        return problem(f"The worker {worker} cannot run supervisor: {one_line(str(answer), 200)}", _INSTALL)
    if answer["version"] != __version__:
        return problem(f"The worker {worker} has supervisor {answer['version']}.", _INSTALL)
    return None if answer["has_git"] else problem(f"The worker {worker} has no git.", "Install git there.")


def _unsent(project: Project, globs: tuple[str, ...]) -> Iterator[Diagnosis]:
    """Report what the project's checks may need, and workers do not get."""
    root = project.root
    if (head := commit_of(root, "HEAD")) and (source := packs.needs_other_sources(root, head)):
        yield warning(f"Checks run on this machine, as {source} cannot be sent.", "Remove `cluster`.")
    if globs and not read_ignored_files(root, globs, ()):
        yield warning("`cluster_files` matches no ignored file.", "Correct its globs.")
    if not globs and (root / prepare.INCLUDE_FILE).is_file():
        yield warning(
            f"Workers do not get the files that {prepare.INCLUDE_FILE} names.",
            "If a check needs one, and it may leave this machine, name it in `cluster_files`.",
        )


def sandbox_state(project: Project) -> Iterator[Diagnosis]:
    """Report whether the tasks that ask for the sandbox can have it, or else whether it would work."""
    try:
        specs = configured_specs(project)
    except SupervisorError:
        return  # the check of tasks.conf reports a mistake in a file
    specs += [task.spec for task in project.store.current_tasks() if not task.cleaned]
    if not any(spec.sandbox for spec in specs):
        if proposed_settings.suits_sandbox(project):
            yield ok(
                "It is off, and would work here. It confines agents' commands, which then need no judge.",
                f"To use it, set `sandbox = yes` under [defaults] in {TEAM_FILE}.",
            )
        return
    validation.check_sandbox_keys(project, specs)
    if reason := confine.why_unavailable(project.repository.common, os.environ):
        yield problem("It is on, but cannot start, so no confined task runs.", reason)
        return
    yield ok("It is on, and starts.")
    for notice in validation.sandbox_widened_by_user(project.root):
        yield warning(notice, "Remove that setting, unless you want it for agents too.")
