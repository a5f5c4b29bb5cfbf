"""Tasks whose prompt we write: from an issue, or to plan a failed task anew."""

from __future__ import annotations

import os
from collections.abc import Mapping
from itertools import chain, count
from pathlib import Path

from supervisor import process
from supervisor.api import starting
from supervisor.api.project import Project
from supervisor.config.names import TakenNames, slug
from supervisor.config.taskfile import make_spec
from supervisor.errors import SupervisorError
from supervisor.files import template
from supervisor.forges import github
from supervisor.model import HALTED, Spec, State, Task
from supervisor.store import messages
from supervisor.text import one_line, printable

_PROMPT_KEYS = ("prompt", "prompt_file")


def from_issue(project: Project, number: int, values: Mapping[str, str], folder: Path) -> Spec:
    github.require("`--issue`")
    issue = github.query(
        project.root, "issue", "view", str(number), fields="title,body", env=process.inheritable(),
        hint="Check the number, `gh auth status` and `gh repo set-default --view`.",
    )  # fmt: skip
    # The mark is random, so that the issue's author cannot close the tag and go on in the user's voice.
    prompt = template("briefs/issue.md").format(
        number=number, title=one_line(issue["title"], 300), body=printable(issue["body"] or "").strip(),
        mark=os.urandom(4).hex(),
    )  # fmt: skip
    return starting.new_spec(project, _with_prompt(values, prompt, folder), folder, name=f"issue-{number}")


def replan(project: Project, name: str, values: Mapping[str, str], folder: Path) -> Spec:
    task = project.store.named(name)
    failures = [item.text for item in messages.inbox(project.store, task) if item.kind == "failure"]
    if not failures and task.state not in HALTED | {State.WAITING}:
        raise SupervisorError(
            f"{task.name} is {task.state}, so there is no failure to plan around.",
            "Stop it first, or plan something new with `supervisor add --mode plan PROMPT`.",
        )
    prompt = template("briefs/replan.md").format(
        name=task.name, branch=task.spec.branch, prompt=task.spec.prompt, reason=task.reason,
        plans=_reported(*_plans(project, task)), result=_reported(task.result), failure=_reported(*failures),
    )  # fmt: skip
    inherited = {
        "mode": "plan",
        "model": task.spec.model,
        "runtime": task.spec.runtime,
        "headless": "yes" if task.spec.headless else "no",
        "base": task.spec.base or task.target or task.base_commit,
    }
    values = {key: value for key, value in inherited.items() if value} | _with_prompt(values, prompt, folder)
    return starting.new_spec(project, values, folder, name=_free_name(project, f"replan-{task.name}"))


def _plans(project: Project, task: Task) -> list[str | None]:
    """A worker's prompt may say no more than "build the plan"."""
    return [other.plan for other in project.store.tasks() if other.name in (*task.after, task.name)]


def _reported(*texts: str | None) -> str:
    return printable("\n\n".join(filter(None, texts))) or "(none)"


def _free_name(project: Project, wanted: str) -> str:
    """A task's name need not be fit for a branch, as this one must be."""
    stem, claims = slug(wanted.replace("/", "-")), TakenNames(task.spec for task in project.store.tasks())
    names = chain([stem], (f"{stem}-{number}" for number in count(2)))
    return next(name for name in names if not claims.clash(name, name))


def _with_prompt(values: Mapping[str, str], prompt: str, folder: Path) -> dict[str, str]:
    """The keys with our prompt, followed by the user's if there is one."""
    if given := {key: values[key] for key in _PROMPT_KEYS if values.get(key, "").strip()}:
        prompt += f"\nThe user adds:\n\n{make_spec(given, folder).prompt}"
    return {key: value for key, value in values.items() if key not in _PROMPT_KEYS} | {"prompt": prompt}
