"""`supervisor start --only NAME` for stored drafts and their milestones, which need no task file."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from supervisor.api import editing, starting
from supervisor.api.project import Project
from supervisor.api.reconcile import Flags
from supervisor.cli import launching, preflight
from supervisor.cli.output import say
from supervisor.config import sources
from supervisor.config.keys import key_name
from supervisor.model import Spec, Task


def named(project: Project, names: Sequence[str]) -> list[Task]:
    """Return the drafts that these names stand for, or none unless each name stands for some."""
    found = [
        starting.drafts_of(project, task) if (task := project.store.find(name)) else [] for name in names
    ]
    return list({task.id: task for each in found for task in each}.values()) if all(found) else []


def with_flags(project: Project, task: Task, flags: Flags) -> Spec:
    """Return the keys that a draft would start with. This changes nothing."""
    values = _values(flags)
    spec = editing.edited_spec(project, task, values) if values else task.spec
    return replace(spec, model=spec.model or flags.model)


def start(
    project: Project, tasks: Sequence[Task], flags: Flags, billing: str | None, until_settled: bool,
    as_json: bool,
) -> None:  # fmt: skip
    """Give these drafts what the flags set, ask for what they lack, and start them."""
    first_event, say_once = project.store.last_event(), cache(say)
    # Every question comes before the first change. Drafts that lack only a model share the answer.
    models: dict[tuple[str, str | None], str | None] = {}
    edits = []
    for task in tasks:
        spec = with_flags(project, task, flags)
        kind = (spec.runtime, spec.model)
        spec = replace(spec, model=models.get(kind) or spec.model)
        model = models[kind] = preflight.prepare(project, spec, billing, say_once)[0].model
        edits.append(_values(flags) | ({"model": model} if model and model != task.spec.model else {}))
    where_set = {"headless": "--headless"} | {key_name(key): sources.SET for key in flags.overrides}
    for task, values in zip(tasks, edits, strict=True):
        if values:
            editing.edit(project, task, values, where_set)
    starting.start_drafts(project, tasks)
    wait_from = first_event if until_settled else None
    launching.follow(project, [task.name for task in tasks], as_json=as_json, wait_from=wait_from)


def _values(flags: Flags) -> dict[str, str]:
    """Return the task keys that `--set` and `--headless` give, as text."""
    return dict(flags.overrides) | ({"headless": "yes"} if flags.headless else {})
