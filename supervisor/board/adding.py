"""Adds one task. The command line, the screens, the Python API and MCP all come through `add`.

With `--replan`, its prompt is written from the failure of another task, and the user's own follows that.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from itertools import chain, count
from pathlib import Path
from typing import Any, Self

from supervisor.archive import saved_work
from supervisor.board import adding_by_agents, agent_rights, preflight, reconcile, validation
from supervisor.board.task_writer import TaskWriter
from supervisor.config import key_sources
from supervisor.config.keys import key_name
from supervisor.config.names import TakenNames, slug
from supervisor.config.taskfile import export, make_spec
from supervisor.config.values import as_texts
from supervisor.errors import SupervisorError
from supervisor.files import template
from supervisor.model import HALTED, HUMAN, Billing, Kind, Spec, State, Task
from supervisor.project import settings
from supervisor.project.project import Project
from supervisor.remotes import existing_pull_requests
from supervisor.remotes.existing_pull_requests import Fetched
from supervisor.tasks import inbox_items
from supervisor.tasks.graph import update_prerequisites
from supervisor.text import printable

_PROMPT_KEYS = ("prompt", "prompt_file")


@dataclass(frozen=True)
class NewTask:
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
    def from_keys(cls, project: Project, keys: Mapping[str, object], *, draft: bool) -> Self:
        """Make a request from Python or JSON values. A name without a prompt gives a milestone."""
        values = as_texts({**keys, "prompt": keys.get("prompt") or None})
        return cls(values, project.root, draft, milestone="name" in values)


# Completes a task that is about to start, and says who pays for it.
Prepare = Callable[[Project, Spec], tuple[Spec, Billing | None]]


def prepare_one(project: Project, spec: Spec) -> tuple[Spec, Billing | None]:
    """Check what one task needs in order to start. Return it with its model, and who pays if it runs."""
    [spec], billing = preflight.prepare(project, [spec])
    return spec, billing if spec.prompt else None


def add(project: Project, request: NewTask, prepare: Prepare = prepare_one) -> Task:
    """Store a task, and start it unless it is a draft or needs approval.

    A lead's task becomes its child, and any agent's draft a proposal.

    This creates the store if there is none, so go on with `project.reopened()`.
    """
    validation.require_git()
    values = {key_name(key): text for key, text in request.values.items()}
    if lead := project.calling_task():
        if request.replan or request.pull_request:
            raise adding_by_agents.cannot_set("replan" if request.replan else "pr")
        if request.draft:
            return adding_by_agents.propose_follow_up(project, lead, values)
        return adding_by_agents.delegate(project, lead, values)
    if not request.pull_request:
        return _add(project, replace(request, values=values), prepare)
    fetched = existing_pull_requests.fetch(project, request.pull_request)
    request = replace(request, values=existing_pull_requests.keys(fetched, values))
    with existing_pull_requests.local_branch(project, fetched):
        return _add(project, request, prepare, fetched)


def _add(project: Project, request: NewTask, prepare: Prepare, fetched: Fetched | None = None) -> Task:
    shared = settings.for_new_task(project.root, project.store)
    spec = _new_spec(project, request, shared.defaults)
    project, billing = project.created(), None
    why_it_waits = agent_rights.why_approval_is_needed(project, spec, request.values, shared.defaults)
    if why_it_waits:
        validation.require_models([spec])
    elif not request.draft:
        spec, billing = prepare(project, spec)
    store = project.store
    with store.transaction():
        validation.check(project, [reconcile.BlockChange("new", spec)])
        writer = TaskWriter(project, billing, sources={spec.name: key_sources.of(spec, shared, "add")})
        task = writer.add(spec, request.position, draft=request.draft or bool(why_it_waits))
        if fetched:
            existing_pull_requests.attach(project, task, fetched)
        if why_it_waits and spec.kind is not Kind.RULE:
            writer.await_approval(task, why_it_waits, f"A task waits, as {why_it_waits}:\n\n{export([spec])}")
        update_prerequisites(store)
    return store.task(task.id)


def _new_spec(project: Project, request: NewTask, defaults: Mapping[str, Any]) -> Spec:
    """Return the validated spec of a request, with these `[defaults]`."""
    store, values, default_name = project.store, request.values, request.default_name
    if request.replan is not None:
        values, default_name = _replan(project, request.replan, values, request.folder)
    elif request.pull_request:
        default_name = f"pr-{request.pull_request}"
    # The user may give a new task the name of a cleaned one.
    old = store.find(values.get("name", "").strip()) if project.actor == HUMAN else None
    reused = old if old and old.cleaned and not saved_work.is_unfinished(old) else None
    stored = [task.spec for task in store.tasks() if task != reused]
    spec = make_spec(
        {**values, "name": values.get("name") or default_name}, request.folder,
        defaults=defaults, stored=stored, milestone=request.milestone,
    )  # fmt: skip
    if request.pull_request and (spec.kind is Kind.RULE or spec.attempts != 1):
        raise SupervisorError(
            "A pull request is one branch, so its task can be no rule and have no attempts."
        )
    if not values.get("name") and not values.get("branch"):
        spec = reconcile.on_free_branch(project, spec, store.settings().worktrees)
    validation.check(project, [reconcile.BlockChange("new", spec)])
    return spec


def _replan(
    project: Project, name: str, values: Mapping[str, str], folder: Path
) -> tuple[dict[str, str], str]:
    """Return the keys of a task that plans a failed one anew, and its name if those give none."""
    store = project.store
    task = store.named(name)
    failures = [message.text for message, _ in inbox_items.find(store, inbox_items.TaskFailed, task)]
    if not failures and task.state not in HALTED | {State.WAITING}:
        raise SupervisorError(
            f"{task.name} is {task.state}, so there is no failure to plan around.",
            "Stop it first, or plan something new with `supervisor add --mode plan PROMPT`.",
        )
    # The task's own prompt may say no more than "build the plan".
    plans = [other.plan for other in store.tasks() if other.name in (*task.after, task.name)]
    prompt = template("briefs/replan.md").format(
        name=task.name, branch=task.spec.branch, prompt=task.spec.prompt, reason=task.reason,
        plans=_joined(*plans), result=_joined(task.result), failure=_joined(*failures),
    )  # fmt: skip
    inherited = {
        "mode": "plan",
        "model": task.spec.model,
        "runtime": task.spec.runtime,
        "headless": "yes" if task.spec.headless else "no",
        "sandbox": "yes" if task.spec.sandbox else None,
        "sandbox_write": ", ".join(task.spec.sandbox_write),
        "sandbox_hosts": ", ".join(task.spec.sandbox_hosts),
        "base": task.spec.base or task.target or task.base_commit,
    }
    values = {key: value for key, value in inherited.items() if value} | with_prompt(values, prompt, folder)
    # A slug, as the new name is also the branch.
    stem = slug(f"replan-{task.name}".replace("/", "-"))
    names = chain([stem], (f"{stem}-{number}" for number in count(2)))
    free, _ = TakenNames(each.spec for each in store.tasks()).first_free((each, each) for each in names)
    return values, free


def _joined(*texts: str | None) -> str:
    return printable("\n\n".join(filter(None, texts))) or "(none)"


def with_prompt(values: Mapping[str, str], prompt: str, folder: Path) -> dict[str, str]:
    """Return the keys with our prompt, followed by the user's if they gave one."""
    if given := {key: values[key] for key in _PROMPT_KEYS if values.get(key, "").strip()}:
        prompt += f"\nThe user adds:\n\n{make_spec(given, folder).prompt}"
    return {key: value for key, value in values.items() if key not in _PROMPT_KEYS} | {"prompt": prompt}
