"""Reports on how the project's checks run: whether they are flaky, and whether the cluster can take them."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from supervisor import __version__
from supervisor.api import settings
from supervisor.api.doctor.findings import Finding, ok, problem, warning
from supervisor.api.project import Project
from supervisor.cluster import ignored_files
from supervisor.cluster.connection import Cluster, Unavailable
from supervisor.errors import SupervisorError
from supervisor.git import packs
from supervisor.git.repository import commit_of
from supervisor.tasks import flaky
from supervisor.text import count, one_line
from supervisor.worktrees import includes

_INSTALL = f"Install supervisor {__version__} there, with its `cluster` extra, and start the worker again."


def flaky_checks(project: Project) -> list[Finding]:
    """Report each check that has both failed and passed on the same files."""
    fix = "`supervisor log --kind flaky` says when. Fix the test that fails, or lower `max_checks`."
    return [warning(sentence, fix) for sentence in flaky.sentences(project.store)]


def cluster(project: Project) -> Iterator[Finding]:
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
        yield problem(error.message, step if "doctor" in error.hint else error.hint)
        return
    faults = [fault for name, answer in workers.items() if (fault := _fault_of(name, answer))]
    if not workers:
        faults.append(
            problem(
                f"The cluster at {address} has no workers.",
                "Start some with `dask worker`, as docs/checks.md shows.",
            )
        )
    yield from faults or [
        ok(f"{address}: {count(len(workers), 'worker')}, for {count(capacity, 'check')} at once.")
    ]
    yield from _unsent(project, wanted.get("cluster_files", ()))


def _fault_of(worker: str, answer: Any) -> Finding | None:
    if isinstance(answer, OSError):  # a timeout is one too
        return problem(f"The worker {worker} does not answer.", "Restart it.")
    if isinstance(answer, BaseException):
        return problem(f"The worker {worker} cannot run supervisor: {one_line(str(answer), 200)}", _INSTALL)
    if answer["version"] != __version__:
        return problem(f"The worker {worker} has supervisor {answer['version']}.", _INSTALL)
    return None if answer["has_git"] else problem(f"The worker {worker} has no git.", "Install git there.")


def _unsent(project: Project, globs: tuple[str, ...]) -> Iterator[Finding]:
    """Report what the project's checks may need, and workers do not get."""
    root = project.root
    if (head := commit_of(root, "HEAD")) and (source := packs.needs_other_sources(root, head)):
        yield warning(f"Checks run on this machine, as {source} cannot be sent.", "Remove `cluster`.")
    if globs and not ignored_files.read(root, globs, ()):
        yield warning("`cluster_files` matches no ignored file.", "Correct its globs.")
    if not globs and (root / includes.FILE).is_file():
        yield warning(
            f"Workers do not get the files that {includes.FILE} names.",
            "If a check needs one, and it may leave this machine, name it in `cluster_files`.",
        )
