"""Puts tasks in the merge queue, and predicts for `merge --dry-run` how their merges would go."""

import shlex
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from graphlib import TopologicalSorter
from typing import NamedTuple

from supervisor import process
from supervisor.errors import SupervisorError
from supervisor.git import index, objects, refs
from supervisor.git.remotes import RemoteBranch, Remotes
from supervisor.git.repository import branch_names, branches, commit_of
from supervisor.landing import undone_merges
from supervisor.model import HALTED, SUCCEEDED, Kind, State, Task
from supervisor.project import settings
from supervisor.project.project import Project
from supervisor.project.task_environment import EnvironmentRefresher
from supervisor.remotes import publishing, pull_requests, syncing
from supervisor.store import facts
from supervisor.tasks import lifecycle, merge_queue, readiness
from supervisor.text import some
from supervisor.workspace import targets, uncommitted
from supervisor.workspace.combine import combine
from supervisor.workspace.landed import with_landed_parents

UNCOMMITTED_CHOICES = ("none", "edits", "all")
_STAYS_LOCAL = (
    "This merge is local, so run `git pull --no-rebase` before you push. With --push, it lands on the remote."
)
_NEXT_STEPS = {
    State.DRAFT: "`supervisor start --only {name}` starts it.",
    State.WAITING: "`supervisor inbox` shows what it needs from you.",
    **dict.fromkeys(
        HALTED, "`supervisor resume {name}` continues it, and `done {name}` has it checked as it is."
    ),
}


class Uncommitted(NamedTuple):
    """What has been written in a finished task's worktree since its work was committed."""

    edited: list[str]
    untracked: list[str]

    def taken(self, which: str) -> list[str]:
        """Return the files that one of `UNCOMMITTED_CHOICES` adds to the merge."""
        return {"none": [], "edits": self.edited, "all": self.edited + self.untracked}[which]

    def describe(self, which: str) -> str:
        """Return the sentences that say which of the files are merged, and which are not."""
        taken = self.taken(which)
        left = [name for name in self.edited + self.untracked if name not in taken]
        parts = (("Uncommitted, and merged too", taken), ("Uncommitted, and left out", left))
        return " ".join(f"{label}: {some(names, 20)}." for label, names in parts if names)


def _uncommitted_in(project: Project, task: Task) -> Uncommitted:
    """Return the files in a task's worktree that are neither committed nor the output of its commands."""
    if task.cleaned or task.planning or not (task.prepared and task.workspace.exists):
        return Uncommitted([], [])
    names = uncommitted.written_by_anyone(project.store, task)
    untracked = set(index.untracked(task.workspace.path, [])) if names else set()
    return Uncommitted([n for n in names if n not in untracked], [n for n in names if n in untracked])


def awaits_pull_request(task: Task, into: str | None = None, push: bool | None = None) -> bool:
    """Whether `merge` opens the task's pull request, as its `merge = pr` was set after it had finished."""
    is_plain = into is None and push is None
    has_work = task.state is State.DONE and task.commit not in (None, task.base_commit)
    return is_plain and has_work and task.spec.merge == "pr" and not task.pull_request


def preview(
    project: Project, tasks: Sequence[Task], into: str | None = None, *, message: str | None = None,
    take: str | None = None, push: bool | None = None,
) -> str:  # fmt: skip
    """Warn of what the user should know before `request`, and return the question to ask them."""
    if take not in (None, *UNCOMMITTED_CHOICES):
        raise SupervisorError(
            f"`uncommitted` cannot be {take}.", f"Use one of {', '.join(UNCOMMITTED_CHOICES)}."
        )
    if message is not None and (len(tasks) != 1 or not message.strip()):
        raise SupervisorError(
            "A message needs some text, and exactly one task.", "Merge the tasks one by one."
        )
    undone_merges.notice(project)
    if not project.user.only_previews:  # the user may yet say no
        undone_merges.notice_removed_by_hand(project, tasks)
    to_publish = [task for task in tasks if awaits_pull_request(task, into, push)]
    order = _landing_order(project, [task for task in tasks if task not in to_publish], into)
    preview_pr(project, to_publish)
    project.user.warn(*_notices(project, order, push))
    if take or not project.user.is_present:  # or else `request` asks about them
        for task, _ in order:
            if files := _uncommitted_in(project, task).describe(take or "edits"):
                project.user.warn(
                    f"{task.name}: {files}" + ("" if take else " `--uncommitted` changes that.")
                )
    landing = defaultdict(list)
    for task, target in order:
        landing[target + ", and push that" * _pushes(project, task, target, push)].append(task.name)
    questions = [f"Merge {some(names, 5)} into {target}?" for target, names in landing.items()]
    return " ".join([*questions, *(f"Push {t.name}, and open its pull request?" for t in to_publish)])


def _notices(project: Project, order: Sequence[tuple[Task, str]], push: bool | None) -> Iterator[str]:
    """Yield what the user should know before these tasks are merged into these targets."""
    store = project.store
    for task, _ in order:
        if facts.is_undone(task).read(store):
            yield f"You had undone the merge of {task.name}. This brings its work back."
        yield from (f"{task.name}: {warning}" for warning in publishing.warnings(store, task))
        if (pull := task.pull_request_record) and pull.state == "open":
            state = pull_requests.summary(pull, task.name, task.commit)
            yield f"{task.name} is merged without the forge ({state})."
    local = {target for task, target in order if not _pushes(project, task, target, push)}
    yield from syncing.notices_if_behind(project, local, _STAYS_LOCAL)
    if push or any(target not in local for _, target in order):
        yield from _unpushed_notices(project)


def _pushes(project: Project, task: Task, target: str, push: bool | None) -> bool:
    wanted = project.store.settings().push if push is None else push
    return targets.pushes(project.store, task, target, wanted)


def _remote_for(project: Project, task: Task, target: str, push: bool | None) -> RemoteBranch | None:
    """Return the remote branch that a merge would land on, or None. Raises if it has no place to land."""
    if _pushes(project, task, target, push):
        remote = Remotes(project.root).for_landing(target, task.spec.base)
        if _is_merged_only_here(project, task, target):
            raise SupervisorError(
                f"{task.name} is merged into your {target} already, but that is not pushed.",
                f"`git push {shlex.join([remote.remote, target])}` publishes it.",
            )
        return remote
    if not refs.branch_tip(project.root, target):
        raise SupervisorError(
            f"{task.name} cannot be merged into {target}, which is no local branch.",
            f"Merge with --push, or create it with `git branch {shlex.quote(target)} REMOTE/BRANCH`.",
        )
    return None


def _is_merged_only_here(project: Project, task: Task, target: str) -> bool:
    """Whether all of a task's work has landed on the local branch, in a commit that is not pushed."""
    if not (task.state is State.MERGED and task.landed_as):
        return False
    root, upstream = project.root, Remotes(project.root).upstream(target)
    if upstream is None:
        return False
    is_local = objects.is_ancestor(root, task.landed_as, f"refs/heads/{target}")
    return is_local and not objects.is_ancestor(root, task.landed_as, upstream.ref)


def _unpushed_notices(project: Project) -> Iterator[str]:
    """Yield a sentence for each local target that has merged tasks which its upstream lacks."""
    names = defaultdict(list)
    for task in project.store.tasks_in([State.MERGED]):
        if task.target and _is_merged_only_here(project, task, task.target):
            names[task.target].append(task.name)
    for target, merged in sorted(names.items()):
        yield (
            f"Merged into your {target} earlier, and not pushed by this command: {some(merged, 5)}. "
            f"On {target}, `git pull --no-rebase && git push` publishes that work."
        )


def mergeable(project: Project) -> list[Task]:
    """Return the tasks of `merge --all`: every finished one, but for pull requests and judged branches."""
    undone_merges.notice(project)
    return [
        task
        for task in project.store.tasks()
        if task.spec.prompt
        and not (task.cleaned or task.pull_request or task.attempt_of or task.kind is Kind.EXISTING_BRANCH)
        and (task.state is State.DONE or merge_queue.was_given_up(project.store, task))
    ]


def _landing_order(
    project: Project, tasks: Sequence[Task], into: str | None = None
) -> list[tuple[Task, str]]:
    """Return these tasks and their unmerged prerequisites, in the order of landing, each with its target."""
    by_name = {task.name: task for task in project.store.tasks()}

    def earlier(name: str) -> Sequence[str]:
        obstacle = readiness.before_merge(by_name[name], by_name)
        return obstacle.tasks if obstacle else ()

    names = dict.fromkeys(name for task in tasks for name in (task.name, *earlier(task.name)))
    # A milestone has no work of its own. Its children are among its prerequisites.
    wanted = [by_name[name] for name in names if by_name[name].spec.prompt]
    known = branch_names(project.root)
    target_of = {task.name: _target(project, task, into, known) for task in wanted}
    graph = {task.name: earlier(task.name) for task in sorted(wanted, key=readiness.by_urgency)}
    return [(by_name[name], target_of[name]) for name in TopologicalSorter(graph).static_order()]


def _target(project: Project, task: Task, into: str | None, known: Collection[str]) -> str:
    """Return the branch that a task would be merged into. Raises if it cannot be merged."""
    lifecycle.require_not_cleaned(task)
    if task.state not in SUCCEEDED and not merge_queue.was_given_up(project.store, task):
        raise SupervisorError(
            f"{task.name} is {task.state}, and only a task that is done can be merged.",
            _NEXT_STEPS.get(task.state, "`supervisor wait {name}` waits for it.").format(name=task.name),
        )
    target = into or merge_queue.target_of(project.store, task)
    if target is None:
        raise SupervisorError(f"{task.name} did not start from a branch.", "Name one with --into BRANCH.")
    if target not in known or target == task.spec.branch:
        raise SupervisorError(
            f"{task.name} cannot be merged into {target}.", "Name another branch with --into."
        )
    return target


def _require_only_own_commits(project: Project, task: Task, remote: RemoteBranch) -> None:
    """Raise if a push would publish the user's commits. The keeper would say so too, but for each task."""
    root, last_fetched = project.root, commit_of(project.root, remote.ref)
    if not last_fetched or refs.branch_tip(root, task.spec.branch) != task.commit:
        return  # only the keeper can tell, as it first works out the base of any new commits
    try:
        targets.require_only_own_commits(root, task, remote, last_fetched)
    except SupervisorError:
        # The remote may have them by now.
        targets.require_only_own_commits(
            root, task, remote, targets.fetch(root, remote, process.inheritable())
        )


def request(
    project: Project, tasks: Sequence[Task], into: str | None = None, *, message: str | None = None,
    take: str | None = None, push: bool | None = None,
) -> list[Task]:  # fmt: skip
    """Queue these tasks and their unmerged prerequisites, and return them all. `preview` comes first.

    `message` is for the commit of the one task that is named. `take` is one of `UNCOMMITTED_CHOICES`.
    `push` overrides the setting of that name. A task that `awaits_pull_request` gets that instead.
    """
    if not tasks:
        return []
    store, environment = project.store, EnvironmentRefresher(project, needs_key=False)
    to_publish = [task for task in tasks if awaits_pull_request(task, into, push)]
    tasks, files = [task for task in tasks if task not in to_publish], {}
    order = _landing_order(project, tasks, into)
    settings.require_projects_check(project.root, store, [task for task, _ in order])
    take = take or _ask_about_uncommitted(project, [task for task, _ in order])
    for task, target in order:
        if remote := _remote_for(project, task, target, push):
            _require_only_own_commits(project, task, remote)
        files[task.id] = _uncommitted_in(project, task).taken(take)
    if to_publish:
        publishing.request(project, to_publish)
    with store.transaction():
        order = _landing_order(project, tasks, into)
        for task, target in order:
            wanted = facts.merge_request(task)
            own_message = message if message and task.id == tasks[0].id else wanted.read(store).message
            wanted.write(store, facts.MergeRequest(own_message, files.get(task.id, []), push))
            if task.in_merge_queue:
                store.change(task, merge_into=target)
            else:
                environment.refresh(task)
                merge_queue.enter(store, task, target, project.actor)
    return [*to_publish, *(task for task, _ in order)]


def _ask_about_uncommitted(project: Project, tasks: Sequence[Task]) -> str:
    """Return which uncommitted files to merge. If the user is not there to ask, that is the edits."""
    if not project.user.is_present:
        return "edits"
    found = {task.name: files for task in tasks if (files := _uncommitted_in(project, task).taken("all"))}
    if not found:
        return "edits"
    for name, files in found.items():
        project.user.say(f"{name} has uncommitted files, written after it finished: {some(files, 20)}")
    return "all" if project.user.confirm("Commit and merge those too?") else "none"


def preview_pr(
    project: Project, tasks: Sequence[Task], *, draft: bool = False, title: str | None = None
) -> str:
    """Warn of what the user should know before `publishing.request`, and return the question to ask them."""
    for task in tasks:
        publishing.require_finished_work(project, task)
        found = [*publishing.warnings(project.store, task), _uncommitted_in(project, task).describe("none")]
        if (draft or title) and publishing.has_open_pull_request(project, task):
            found.append("Its pull request is open already, so --draft and --title change nothing.")
        project.user.warn(*(f"{task.name}: {warning}" for warning in found if warning))
    return f"Push {some([task.name for task in tasks], 5)}, and open or update its pull request?"


@dataclass(frozen=True)
class Prediction:
    """How one merge would go, as `merge --dry-run --json` prints it."""

    name: str
    into: str
    changes: bool
    conflicts: list[str]
    edited: list[str]  # tracked files with uncommitted changes in its worktree
    untracked: list[str]
    refusal: str | None = None  # why it would not be pushed


def predict(
    project: Project, tasks: Sequence[Task], into: str | None = None, push: bool | None = None
) -> list[Prediction]:
    """Merge each task on top of those before it, in memory. It runs no check, and moves no local branch."""
    root, tips, predictions = project.root, branches(project.root), []
    undone_merges.notice(project)
    order = _landing_order(project, tasks, into)
    project.user.warn(*_notices(project, order, push))
    settings.require_projects_check(root, project.store, [task for task, _ in order])
    for task, target in order:
        refusal = None
        if remote := _remote_for(project, task, target, push):
            target = str(remote)
            tips[target] = tips.get(target) or targets.fetch(root, remote, process.inheritable())
            try:
                targets.require_only_own_commits(root, task, remote, tips[target])
            except SupervisorError as error:
                refusal = error.message
        tip, work = tips[target], tips.get(task.spec.branch) or task.commit or task.workspace.base
        tree, conflicts = combine(root, with_landed_parents(root, project.store, task, tip, work), work)
        changes = tree != objects.tree_of(root, tip)
        edited, untracked = _uncommitted_in(project, task)
        predictions.append(Prediction(task.name, target, changes, conflicts, edited, untracked, refusal))
        if not (conflicts or refusal):
            tips[target] = objects.commit_tree(root, tree, [tip, work], "Prediction")
    return predictions
