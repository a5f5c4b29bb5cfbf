"""Writes a new task's prompt from the failure of another task, and joins such a prompt with the user's."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import chain, count
from pathlib import Path

from supervisor.api.project import Project
from supervisor.config.names import TakenNames, slug
from supervisor.config.taskfile import make_spec
from supervisor.errors import SupervisorError
from supervisor.files import template
from supervisor.model import HALTED, State
from supervisor.tasks import inbox
from supervisor.text import printable

_PROMPT_KEYS = ("prompt", "prompt_file")


def replan(
    project: Project, name: str, values: Mapping[str, str], folder: Path
) -> tuple[dict[str, str], str]:
    """Return the keys of a task that plans a failed one anew, and its name if those give none."""
    store = project.store
    task = store.named(name)
    failures = [message.text for message, _ in inbox.find(store, inbox.Failure, task)]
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
