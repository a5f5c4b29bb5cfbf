"""Proposes a project's first settings, and writes them into `.supervisor.conf` and `.worktreeinclude`."""

import os
from dataclasses import replace
from pathlib import Path

from supervisor.board import reconcile, validation
from supervisor.config.key_sources import TASK_FILE, TEAM_FILE
from supervisor.errors import SupervisorError
from supervisor.files import decode, write_atomically
from supervisor.git import sparse
from supervisor.model import Spec
from supervisor.project import detection, initialize, settings
from supervisor.project.project import Project
from supervisor.sandbox import confine
from supervisor.workspace.prepare import INCLUDE_FILE

_HEADING = "## Settings for everyone who works on this project. Commit this file; tasks.conf overrides it.\n"
_OFFER = "## `supervisor init --detect` switches this proposal on, and `supervisor doctor --deep` tries it.\n"


def pending(root: Path) -> detection.Proposal:
    """Return the part of the proposal about which no file says anything yet."""
    found, configured = detection.propose(root), settings.read(root).defaults
    keys = {key: command for key, command in found.keys.items() if key not in configured}
    return detection.Proposal(keys, [] if (root / INCLUDE_FILE).exists() else found.ignored_files)


def with_sandbox(project: Project, proposal: detection.Proposal) -> detection.Proposal:
    """Return the proposal with `sandbox = yes` added, if that suits the project."""
    return replace(proposal, keys={**proposal.keys, "sandbox": "yes"}) if suits_sandbox(project) else proposal


def suits_sandbox(project: Project) -> bool:
    """Whether no file has a default for `sandbox`, and every task could be confined. It runs a program."""
    defaults, task_file = settings.read(project.root).defaults, project.root / TASK_FILE
    if "sandbox" in defaults:
        return False
    try:
        listed = reconcile.read(project, task_file).file.specs if task_file.is_file() else ()
    except SupervisorError:
        return False  # we cannot tell which runtimes its tasks have
    return (
        all(validation.can_be_confined(spec) for spec in (Spec("", "", **defaults), *listed))
        and confine.why_unavailable(project.repository.common, os.environ) is None
    )


def accept(project: Project, proposal: detection.Proposal) -> list[str]:
    """Write a proposal after what the files have already, and return the names of those that changed."""
    project.require_human("change the project's settings")
    path, changed = project.root / TEAM_FILE, []
    if proposal.keys and sparse.is_left_out(project.root, TEAM_FILE):
        hint = f"Run `git sparse-checkout add /{TEAM_FILE}`."
        raise SupervisorError(f"{TEAM_FILE} is committed, but left out of this sparse checkout.", hint)
    before = decode(path.read_bytes(), path) if path.is_file() else ""
    if before.replace("\r\n", "\n") == _commented(proposal):
        before = ""
    if proposal.keys:
        newline = "\r\n" if "\r\n" in before else "\n"
        start = before.rstrip() + newline if before else _HEADING
        write_atomically(path, start + newline.join(["", *_block(proposal), ""]))
        changed.append(TEAM_FILE)
    if proposal.ignored_files:
        write_atomically(
            project.root / INCLUDE_FILE, "".join(f"/{name}\n" for name in proposal.ignored_files)
        )
        changed.append(INCLUDE_FILE)
    initialize.record_added(project, [name for name in changed if name != TEAM_FILE or not before])
    return changed


def write_commented(project: Project, proposal: detection.Proposal) -> bool:
    """Write a proposal as comments, unless the project has a `.supervisor.conf`, and tell whether we did."""
    path = project.root / TEAM_FILE
    if path.exists() or path.is_symlink() or sparse.is_left_out(project.root, TEAM_FILE) or not proposal.keys:
        return False
    write_atomically(path, _commented(proposal))
    initialize.record_added(project, [TEAM_FILE])
    return True


def _block(proposal: detection.Proposal) -> list[str]:
    return ["[defaults]", *(f"{key} = {command}" for key, command in proposal.keys.items())]


def _commented(proposal: detection.Proposal) -> str:
    return _HEADING + _OFFER + "".join(f"# {line}\n" for line in _block(proposal))
