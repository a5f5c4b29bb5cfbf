"""The public Python API: `Supervisor`, with `SupervisorError`. It only converts arguments and results."""

import copy
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from supervisor import actions
from supervisor.board import adding, claims, cleaning, from_issues, reconcile, scheduler
from supervisor.config.values import as_texts
from supervisor.errors import SupervisorError
from supervisor.gates import task_diff
from supervisor.inbox import answers, mail
from supervisor.model import SUCCEEDED, Task
from supervisor.project.project import Project, User, open_project
from supervisor.spend import totals
from supervisor.store import events
from supervisor.views import details, digest, event_log, listing, overview

__all__ = ["Supervisor", "SupervisorError"]

Value = str | int | float | bool | Sequence[str] | None
# The methods that change tasks, each through one of `actions`.
_ACTIONS = (
    "add add_issues start_pipeline edit block unblock delete reopen start batch claim done send comment stop "
    "resume redo discard clean restore approve reject sync merge pr"
).split()


class Supervisor:
    """The tasks of the repository that holds `path`.

    Results are plain data, the same as the commands' JSON. A refusal raises `SupervisorError`, and nothing
    asks a question. An `assistant` acts for the user, but cannot approve, merge or raise a limit.
    """

    def __init__(self, path: Path | str = ".", *, assistant: bool = False) -> None:
        project = open_project(path)
        self._opened = replace(project, actor="assistant") if assistant and not project.is_agent else project
        self._user: User | None = None

    @property
    def _project(self) -> Project:
        self._opened = self._opened.reopened()
        self._opened.catch_up()
        return replace(self._opened, user=self._user or User())

    def _call(self, user: User, action: str, /, *args: Any, **options: Any) -> Any:
        """Call the method of an action, and have it tell `user` what it has to say."""
        if action not in _ACTIONS:
            raise SupervisorError(f"There is no action {action}.", f"Use one of {', '.join(_ACTIONS)}.")
        # A copy, as several threads may be using this object.
        caller = copy.copy(self)
        caller._opened, caller._user = self._project, user
        return getattr(caller, action)(*args, **options)

    def preview(self, action: str, /, *args: Any, **options: Any) -> dict[str, Any]:
        """What to know before calling a method that changes tasks: its `notices`, and any `question`.

        This changes no task. The method may still refuse, and may have further notices about what it did.
        """
        user, question = User(only_previews=True), ""
        try:
            self._call(user, action, *args, **options)
        except actions.Previewed as previewed:
            question = str(previewed)
        return {"notices": user.notices, "question": question}

    def perform(self, action: str, /, *args: Any, **options: Any) -> dict[str, Any]:
        """Call a method that changes tasks, and return its `result`, with a `summary` and its `notices`."""
        user = User()
        result = self._call(user, action, *args, **options)
        return {"result": result, "summary": user.summary, "notices": user.notices}

    def _task(self, name: str) -> Task:
        return self._project.store.named(name)

    def _task_if_named(self, name: str | None) -> Task | None:
        return self._task(name) if name else None

    def _named(self, *names: str) -> list[Task]:
        return [self._task(name) for name in names]

    def _infos(self, tasks: Iterable[Task]) -> list[listing.TaskInfo]:
        return [listing.describe(self._project.store.task(task.id)) for task in tasks]

    def tasks(
        self, *, cleaned: bool = False, parent: str | None = None, states: Sequence[str] = ()
    ) -> list[listing.TaskInfo]:
        """Every task, or those below `parent` and in these `states`, with its state and the reason for it."""
        project, top = self._project, self._task_if_named(parent)
        found = listing.filtered(project, listing.tasks(project, cleaned=cleaned), top, states)
        listed = [listing.describe(task) for task in found]
        listing.ask_for_scan(self._project)
        return listed

    def show(self, name: str) -> dict[str, Any]:
        """One task in depth: also its prompt, plan, runs, recent tool calls and last screen."""
        return details.detail(self._project, name)

    def diff(self, name: str, *, stat: bool = False, since_feedback: bool = False) -> str:
        """All that a task has changed, committed or not, or only since you last wrote to its agent."""
        return task_diff.changes_of(self._project, name, stat=stat, since_feedback=since_feedback).diff

    def report(self, since: float | None = None) -> dict[str, Any]:
        """What needs you and is ready, and what has landed, failed and been learned since you last looked.

        `since`, in seconds since the epoch, takes the place of that moment.
        """
        return digest.as_data(digest.build(self._project, since))

    def mark_seen(self, until: float) -> None:
        """Count as your last look at the report the moment that its `until` gives."""
        digest.mark_seen(self._project, until)

    def events(
        self, name: str | None = None, *, kinds: Sequence[str] = (), last: int | None = 100
    ) -> list[dict[str, Any]]:
        """The log, oldest first."""
        wanted = events.Filter(name and event_log.logged_name(self._project, name), tuple(kinds))
        return [vars(event) for event in event_log.events(self._project, wanted, last=last)]

    def inbox(self) -> list[dict[str, Any]]:
        """What needs the human, oldest first."""
        return [vars(item) for item in answers.entries(self._project)]

    def costs(self, by: str = "task") -> dict[str, Any]:
        """Tokens and dollars by task, model, role or day."""
        return totals.report(self._project, by)

    def next(self, limit: int = 1, *, milestone: str | None = None) -> list[listing.TaskInfo]:
        """The most urgent tasks that are ready to be started or claimed, of all or of a milestone."""
        return self._infos(claims.claimable(self._project, self._task_if_named(milestone))[:limit])

    def search(self, text: str) -> list[listing.TaskInfo]:
        """The tasks whose name, reason, model, prompt, context, plan or result have all of these words."""
        return self._infos(overview.search(self._project, text))

    def progress(self, name: str | None = None) -> dict[str, Any]:
        """How far the work below a task has come, or all work."""
        return overview.progress(self._project, self._task_if_named(name))

    def add(self, /, prompt: str = "", *, draft: bool = False, **keys: Value) -> listing.TaskInfo:
        """Add a task with any task keys, and start it unless it is a draft. A name alone is a milestone."""
        request = adding.NewTask.from_keys(self._project, {"prompt": prompt, **keys}, draft=draft)
        return listing.describe(actions.add(self._project, request))

    def add_issues(
        self, issue: str | None = None, *, label: str | None = None, tracker: str | None = None,
        draft: bool = False, **keys: Value,
    ) -> list[listing.TaskInfo]:  # fmt: skip
        """Add a task for one issue or else, where it has none, for each that is ready or has the label."""
        project = self._project
        selection = from_issues.select(project, issue, label, tracker)
        added = actions.add_issues(project, selection, adding.NewTask(as_texts(keys), project.root, draft))
        return [listing.describe(task) for task in added]

    def start_pipeline(
        self, /, name: str, goal: str, *, model: str | None = None, **keys: Value
    ) -> list[listing.TaskInfo]:
        """Start a pipeline, with any keys as for `--set`, and return its tasks."""
        project, flags = self._project, reconcile.Flags(model, overrides=as_texts(keys))
        source = reconcile.read_pipeline(project, name, goal, flags)
        changes = actions.start_file(project, source, reconcile.compare(project, source))
        return self._infos(self._named(*(each.spec.name for each in changes if each.action != "dropped")))

    def edit(self, name: str, **keys: Value) -> listing.TaskInfo:
        """Change a task's keys. None gives a key its default."""
        return listing.describe(actions.edit(self._project, self._task(name), as_texts(keys, none="")))

    def block(self, name: str, *blockers: str) -> listing.TaskInfo:
        """Have a task come after others."""
        return listing.describe(actions.block(self._project, self._task(name), self._named(*blockers)))

    def unblock(self, name: str, *blockers: str) -> listing.TaskInfo:
        """Take these tasks out of a task's `after` key. With no names, empty that key."""
        return listing.describe(actions.unblock(self._project, self._task(name), blockers))

    def delete(self, name: str) -> None:
        """Remove a task that has not started, or that was cleaned."""
        actions.delete(self._project, self._task(name))

    def reopen(self, name: str) -> listing.TaskInfo:
        """Put an ended task back on the board, as a draft."""
        return listing.describe(actions.reopen(self._project, self._task(name)))

    def start(self, *names: str) -> list[listing.TaskInfo]:
        """Start drafts, or those in milestones."""
        return self._infos(actions.start_drafts(self._project, self._named(*names)))

    def batch(self, operations: Sequence[Mapping[str, Any]]) -> list[listing.TaskInfo | None]:
        """Apply `add`, `edit`, `block`, `unblock`, `delete`, `reopen` and `start`, all or none.

        Each is a mapping with `op` and its arguments. Where a task is named, `$0` is the result of the first.
        """
        return actions.batch(self._project, operations)

    def claim(self, name: str | None = None, *, by: str) -> dict[str, Any]:
        """Take a ready task, or the next of all or of a milestone, with its branch, worktree and prompt."""
        return details.claimed(self._project, actions.claim(self._project, self._task_if_named(name), by))

    def done(self, name: str, *, result: str | None = None, learnings: Sequence[str] = ()) -> dict[str, Any]:
        """Send a task to its gates. If a claimed one fails them, the result's `feedback` says why."""
        task = actions.done(self._project, self._task(name), result=result, learnings=learnings)
        return {**listing.describe(task), "feedback": claims.feedback(self._project, task)}

    def send(self, to: str, text: str, *, priority: str = "normal", reply_to: int | None = None) -> list[int]:
        """Write to a task, `@all`, `@ROLE` or `@human`, and return the messages' ids. `low` wakes nobody."""
        return [
            sent.id for sent in actions.send(self._project, to, text, priority=priority, reply_to=reply_to)
        ]

    def comment(self, name: str, comments: Sequence[Mapping[str, Any]], text: str = "") -> list[int]:
        """Send comments on lines as one message, which quotes each place, and return that message's id.

        Each has a `path`, a `line` and a `text`. It may have a `quote`, and `removed` if it is gone.
        """
        task, parsed = self._task(name), [mail.parse_comment(each) for each in comments]
        return self.send(task.name, mail.comments_message(self._project, task, parsed, text))

    def stop(self, *names: str, reason: str = "") -> list[listing.TaskInfo]:
        """End tasks' processes, and those of the tasks below them. Their work stays."""
        return self._infos(actions.stop(self._project, self._named(*names), reason))

    def resume(
        self, *names: str, fresh: bool = False, budget: float | None = None, reason: str = ""
    ) -> list[listing.TaskInfo]:
        """Continue those of these tasks that are stopped or failed, and return them."""
        return self._infos(
            actions.resume(self._project, self._named(*names), fresh=fresh, budget=budget, reason=reason)
        )

    def redo(self, name: str, prompt: str | None = None) -> listing.TaskInfo:
        """Discard a task's work, and start it over from the present tip of its base."""
        return listing.describe(actions.redo(self._project, self._task(name), prompt))

    def discard(self, *names: str) -> list[listing.TaskInfo]:
        """Stop tasks, and throw their work away. `restore` undoes that."""
        outcomes = actions.discard(self._project, self._named(*names))
        cleaning.require_cleaned(outcomes)
        return self._infos(self._named(*(outcome.name for outcome in outcomes)))

    def clean(self, *names: str) -> list[listing.TaskInfo]:
        """Remove the windows, worktrees and branches of finished tasks, unless they have unmerged work."""
        tasks = self._named(*names)
        cleaning.require_cleaned(actions.clean(self._project, tasks))
        return self._infos(tasks)

    def restore(self, name: str) -> listing.TaskInfo:
        """Undo a `clean`, a `discard` or a `redo`. No agent starts."""
        actions.restore(self._project, self._task(name))
        return listing.describe(self._task(name))

    def approve(self, item: str | int, answer: str = "", *, always: bool = False) -> dict[str, Any]:
        """Say yes to an inbox item, given by its id or its task's name, or answer a question.

        With `always`, the task may repeat a permission request. The result's `added` is then the command
        that was put in the task's `allow`, or None, and its `outcome` says that in a sentence.
        """
        which = f"#{item}" if isinstance(item, int) else item
        return vars(actions.answer(self._project, which, True, answer, always=always))

    def reject(self, item: str | int, why: str) -> dict[str, Any]:
        """Say no to an inbox item."""
        return vars(actions.answer(self._project, f"#{item}" if isinstance(item, int) else item, False, why))

    def sync(self, *names: str) -> list[dict[str, Any]]:
        """Bring tasks up to date with their targets. `wait` sees them through their gates.

        Each result has the task's `name`, and an `action`: `syncing`, `later`, `up to date` or `skipped`.
        """
        return [dict(each) for each in actions.sync(self._project, self._named(*names))]

    def merge(
        self, *names: str, into: str | None = None, message: str | None = None, uncommitted: str = "edits",
        push: bool | None = None,
    ) -> list[listing.TaskInfo]:  # fmt: skip
        """Put tasks and their unmerged prerequisites in the merge queue. `wait` sees them land.

        `uncommitted` says what is merged of the files that were changed since: `none`, `edits` or `all`.
        `push` overrides the setting of that name.
        """
        project, tasks = self._project, self._named(*names)
        return self._infos(actions.merge(project, tasks, into, message=message, take=uncommitted, push=push))

    def pr(self, *names: str, draft: bool = False, title: str | None = None) -> list[listing.TaskInfo]:
        """Push finished tasks, and open their pull requests. After `wait`, `pull_request` has each URL."""
        return self._infos(actions.pr(self._project, self._named(*names), draft=draft, title=title))

    def wait(self, *names: str, timeout: float | None = None) -> bool:
        """Wait until these tasks, or all, cannot move without the human. True if done or merged in time."""
        project = self._project
        in_time = project.wait_until(lambda: not scheduler.can_move(project, names), timeout)
        return in_time and all(task.state in SUCCEEDED for task in scheduler.waited_for(project, names))
