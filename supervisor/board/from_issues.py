"""Turns a tracker's issues into tasks, each issue once, with its blockers as `after`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from supervisor import process, trackers
from supervisor.board import adding
from supervisor.config.taskfile import make_spec
from supervisor.errors import SupervisorError
from supervisor.files import quoting_template, template
from supervisor.git.remotes import Remotes
from supervisor.model import Billing, IssueLink, Spec, State, Task
from supervisor.project import settings
from supervisor.project.project import Project
from supervisor.remotes.existing_pull_requests import default_forge
from supervisor.remotes.forge_access import url_chosen_for_gh
from supervisor.text import count, exact_line, printable, some
from supervisor.trackers import IN_REPOSITORY, MAX_ISSUES, Issue, Tracker

TRACKERS = (*IN_REPOSITORY, "forge")


@dataclass(frozen=True)
class Selection:
    """The issues that are to become tasks, each after its blockers."""

    tracker: Tracker
    issues: list[Issue]


def select(project: Project, issue_id: str | None, label: str | None, tracker_name: str | None) -> Selection:
    """Select one issue or else, without an id, those that are ready or have the label."""
    return _many(project, label, tracker_name) if issue_id is None else _one(project, issue_id, tracker_name)


def _one(project: Project, issue_id: str, tracker_name: str | None) -> Selection:
    """Select one issue. A number is that of the forge, unless a tracker is named. Raises if it has a task."""
    issue_id = issue_id.strip().removeprefix("#")
    if not re.fullmatch(r"\w[\w.-]{0,99}", issue_id, re.ASCII):
        raise SupervisorError(f"{issue_id!r} is no issue's id.", "Give one such as 42 or shop-a5e3.")
    tracker = _tracker(project, tracker_name or ("forge" if issue_id.isdecimal() else None))
    issue = tracker.issue(str(int(issue_id)) if issue_id.isdecimal() else issue_id)
    added = _tasks(project, tracker)
    _require_new(issue, added)
    if not issue.is_open:
        raise SupervisorError(f"The issue {issue.id} is closed.", "Reopen it first.")
    if not issue.are_blockers_known:
        project.user.warn(f"What blocks {issue.id} could not be read, so it waits for nothing.")
    elif missing := some([each for each in issue.blockers if each not in added], 5):
        project.user.warn(f"{issue.id} is blocked by {missing}, which has no task, so it does not wait.")
    return Selection(tracker, [issue])


def _many(project: Project, label: str | None, tracker_name: str | None) -> Selection:
    """Select the issues that are ready, or the open ones with a label, as far as they have no task yet."""
    if label is not None and not (label.strip() and label.isprintable()):
        raise SupervisorError(
            "The label is empty, or has control characters.", "Leave it out, or correct it."
        )
    tracker = _tracker(project, tracker_name)
    listed, added = {issue.id: issue for issue in tracker.open_issues(label)}, _tasks(project, tracker)
    if len(listed) > MAX_ISSUES:
        raise SupervisorError(f"{tracker.name} has over {MAX_ISSUES} such issues.", "Choose some by a label.")
    chosen: dict[str, Issue] = {}
    warn = project.user.warn
    if known := [issue_id for issue_id in listed if issue_id in added]:
        warn(f"These have tasks already: {some(known, 10)}.")
    for issue in _blockers_first(listed):
        if issue.id in added:
            continue
        if issue.is_epic:
            warn(f"{issue.id} is left out, as it is an epic.")
        elif missing := [each for each in issue.blockers if each not in added and each not in chosen]:
            warn(f"{issue.id} is left out, as it is blocked by {some(missing, 5)}, which has no task.")
        else:
            chosen[issue.id] = issue
    return Selection(tracker, list(chosen.values()))


def _blockers_first(issues: Mapping[str, Issue]) -> list[Issue]:
    try:
        order = TopologicalSorter({each.id: each.blockers for each in issues.values()}).static_order()
        return [issues[issue_id] for issue_id in order if issue_id in issues]
    except CycleError as error:
        cycle = " -> ".join(error.args[1])
        raise SupervisorError(
            f"These issues block each other: {cycle}.", "Correct that in the tracker."
        ) from None


def _tracker(project: Project, name: str | None) -> Tracker:
    project.require_owner("add tasks from issues")
    if name not in (None, *TRACKERS):
        raise SupervisorError(f"There is no tracker {name}.", f"Use one of {', '.join(TRACKERS)}.")
    env, address = process.inheritable(), name or trackers.in_repository(project.root) or "forge"
    if address == "forge":
        address = url_chosen_for_gh(Remotes(project.root), env) or default_forge(project).url
    return trackers.at(project.root, address, env)


def _tasks(project: Project, tracker: Tracker) -> dict[str, Task]:
    """Return the tasks that were made from this tracker's issues, by the issue's id."""
    names = ("", tracker.name.casefold())
    return {t.issue.id: t for t in project.store.tasks() if t.issue and t.issue.tracker.casefold() in names}


def _require_new(issue: Issue, added: Mapping[str, Task]) -> None:
    if task := added.get(issue.id):
        if task.state is State.DRAFT:
            hint = f"`supervisor start --only {task.name}` starts it."
        elif task.worktree:
            hint = f"`supervisor redo {task.name}` starts it over."
        else:
            hint = f"`supervisor show {task.name}` says what it waits for."
        raise SupervisorError(
            f"The issue {issue.id} has a task already: {task.name}, which is {task.state}.", hint
        )


def preview(project: Project, selection: Selection, request: adding.NewTask) -> str:
    """Return the question whether to add so many tasks."""
    number = len(selection.issues)
    return f"Add {count(number, 'draft')}?" if request.draft else f"Start {count(number, 'agent')}?"


def add(project: Project, selection: Selection, request: adding.NewTask) -> list[Task]:
    """Add a task for each issue, all or none, with the request's keys. A `parent` is made if it is new.

    This creates the store if there is none, so go on with `project.reopened()`.
    """
    if not selection.issues:
        return []
    if len(selection.issues) > 1 and {"name", "branch"} & request.values.keys():
        raise SupervisorError("Several tasks cannot share a name or a branch.", "Leave that out.")
    answered = _asked_once(project, request)
    project, tracker, tasks = project.created(), selection.tracker, []
    store, parent = project.store, request.values.get("parent", "").strip()
    with store.transaction():
        added = _tasks(project, tracker)
        if parent and not store.find(parent):
            adding.add(project, adding.NewTask({"name": parent}, request.folder, draft=True, milestone=True))
        for issue in selection.issues:
            _require_new(issue, added)
            reference = _reference(project.root, tracker, issue)
            link = IssueLink(tracker.name, tracker.address, issue.id, reference)
            values = _keys(issue, reference, request, added)
            named = replace(request, values=values, milestone=False, default_name=f"issue-{issue.id}")
            added[issue.id] = task = store.change(adding.add(project, named, answered), issue=link)
            tasks.append(task)
    return [store.task(task.id) for task in tasks]


def _asked_once(project: Project, request: adding.NewTask) -> adding.Prepare:
    """Settle the model and who pays before the store is locked, and return what gives them to each task."""
    if request.draft:
        return adding.prepare_one
    keys = {
        key: text for key, text in request.values.items() if key not in ("after", "parent", "prompt_file")
    }
    defaults = settings.for_new_task(project.root, project.store).defaults
    sample = make_spec(keys | {"prompt": "the issues"}, request.folder, defaults=defaults)
    chosen, billing = adding.prepare_one(project.created(), sample)

    def answered(_: Project, spec: Spec) -> tuple[Spec, Billing | None]:
        return replace(spec, model=chosen.model), billing

    return answered


def _keys(issue: Issue, reference: str, request: adding.NewTask, added: Mapping[str, Task]) -> dict[str, str]:
    values = dict(request.values)
    if blockers := [added[each].name for each in issue.blockers if each in added]:
        values["after"] = ",".join([*blockers, values.get("after", "")]).strip(",")
    if issue.priority:
        values.setdefault("priority", str(issue.priority))
    return adding.with_prompt(values, _prompt(issue, reference), request.folder)


def _reference(root: Path, tracker: Tracker, issue: Issue) -> str:
    """Return how a pull request names an issue of a forge. For any other issue, that is empty."""
    if tracker.name in IN_REPOSITORY:
        return ""
    is_chosen_apart = url_chosen_for_gh(Remotes(root), process.inheritable())
    return f"{tracker.name if is_chosen_apart else ''}#{issue.id}"


def _prompt(issue: Issue, reference: str) -> str:
    form = "briefs/issue_on_forge.md" if reference else "briefs/issue_closed_by_us.md"
    ending = template(form).format(reference=reference)
    title, body = exact_line(issue.title, 300), printable(issue.body).strip()
    return quoting_template(
        "briefs/issue.md", reference=reference or issue.id, title=title, body=body, ending=ending.strip()
    )
