"""Adds one task. The command line, the screens, the Python API and MCP all come through `add`."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from supervisor.api import (
    assistant_rights,
    delegation,
    existing_pull_requests,
    follow_ups,
    generated_prompts,
    reconcile,
    runtime_checks,
    settings,
    setup,
    validation,
)
from supervisor.api.existing_pull_requests import Fetched
from supervisor.api.project import Project
from supervisor.api.reconcile import Change
from supervisor.api.task_writer import TaskWriter
from supervisor.config import sources
from supervisor.config.export import export
from supervisor.config.keys import key_name
from supervisor.config.taskfile import make_spec
from supervisor.config.values import as_texts
from supervisor.errors import SupervisorError
from supervisor.model import HUMAN, OWN_ACCOUNTS, Billing, Spec, State, Task
from supervisor.tasks import inbox
from supervisor.tasks.graph import update_prerequisites
from supervisor.worktrees import archive


@dataclass(frozen=True)
class Request:
    """A task that someone wants added."""

    values: Mapping[str, str]  # its keys, as they would be written in a task file
    folder: Path  # what a `prompt_file` is relative to
    draft: bool = False
    milestone: bool = False  # it may have a name and no prompt
    default_name: str = ""  # its name, if its keys give none
    replan: str | None = None  # write its prompt from the failure of this task
    position: int | None = None  # picks its window's colour
    pull_request: int | None = None  # work on this pull request

    @classmethod
    def from_keys(cls, project: Project, keys: Mapping[str, object], *, draft: bool) -> Request:
        """Make a request from Python or JSON values. A name without a prompt gives a milestone."""
        values = as_texts({**keys, "prompt": keys.get("prompt") or None})
        return cls(values, project.root, draft, milestone="name" in values)


# Completes a task that is about to start, and says who pays for it. The command line asks the user here.
Prepare = Callable[[Project, Spec], tuple[Spec, Billing | None]]


def prepare_without_asking(project: Project, spec: Spec) -> tuple[Spec, Billing | None]:
    """Use the saved billing choice, and refuse a task that has no model."""
    validation.require_model(spec)
    if not spec.prompt:
        return spec, None
    return spec, setup.billing(project) if spec.uses_claude else OWN_ACCOUNTS


def add(project: Project, request: Request, prepare: Prepare = prepare_without_asking) -> Task:
    """Store a task, and start it unless it is a draft or needs approval.

    A lead's task becomes its child, and any agent's draft a proposal.

    This creates the store if there is none, so go on with `project.reopened()`.
    """
    runtime_checks.require_git()
    project.catch_up()
    values = {key_name(key): text for key, text in request.values.items()}
    if lead := project.calling_task():
        if request.replan or request.pull_request:
            raise delegation.cannot_set("replan" if request.replan else "pr")
        if request.draft:
            return follow_ups.propose(project, lead, values)
        return delegation.delegate(project, lead, values)
    if not request.pull_request:
        return _add(project, request, values, prepare)
    fetched = existing_pull_requests.fetch(project, request.pull_request)
    values = existing_pull_requests.keys(fetched, values)
    with existing_pull_requests.local_branch(project, fetched):
        return _add(project, request, values, prepare, fetched)


def _add(
    project: Project,
    request: Request,
    values: dict[str, str],
    prepare: Prepare,
    fetched: Fetched | None = None,
) -> Task:
    shared = settings.for_new_task(project.root, project.store)
    spec = _new_spec(project, request, values, shared.defaults)
    project, billing = project.created(), None
    why_it_waits = assistant_rights.why_approval_is_needed(project, spec, values, shared.defaults)
    if why_it_waits:
        validation.require_model(spec)
    elif not request.draft:
        spec, billing = prepare(project, spec)
    store = project.store
    with store.transaction():
        validation.check(project, [Change("new", spec)])
        task = TaskWriter(project, billing, sources={spec.name: sources.of(spec, shared, "add")}).add(
            spec, request.position, draft=request.draft or bool(why_it_waits)
        )
        if fetched:
            existing_pull_requests.attach(project, task, fetched)
        if why_it_waits and not spec.is_rule:
            store.move(task, State.DRAFT, f"waits for your approval, as {why_it_waits}", needs_approval=True)
            inbox.post(
                store, task, inbox.DraftApproval(), f"A task waits, as {why_it_waits}:\n\n{export([spec])}"
            )
        update_prerequisites(store)
    project.wake()
    return store.task(task.id)


def _new_spec(
    project: Project, request: Request, values: dict[str, str], defaults: Mapping[str, Any]
) -> Spec:
    """Return the validated spec of a request, with these `[defaults]`."""
    store, default_name = project.store, request.default_name
    if request.replan is not None:
        values, default_name = generated_prompts.replan(project, request.replan, values, request.folder)
    elif request.pull_request:
        default_name = f"pr-{request.pull_request}"
    # The user may give a new task the name of a cleaned one.
    old = store.find(values.get("name", "").strip()) if project.actor == HUMAN else None
    reused = old if old and old.cleaned and not archive.is_unfinished(store, old) else None
    stored = [task.spec for task in store.tasks() if task != reused]
    spec = make_spec(
        {**values, "name": values.get("name") or default_name}, request.folder,
        defaults=defaults, stored=stored,
        milestone=request.milestone,
    )  # fmt: skip
    if request.pull_request and (spec.is_rule or spec.attempts != 1):
        raise SupervisorError(
            "A pull request is one branch, so its task can be no rule and have no attempts."
        )
    if not values.get("name") and not values.get("branch"):
        spec = reconcile.on_free_branch(project, spec, store.settings().worktrees)
    validation.check(project, [Change("new", spec)])
    return spec
