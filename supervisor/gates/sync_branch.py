"""Merges a task's target, and what others have pushed to its branch, into it before its gates."""

from supervisor.config import library
from supervisor.errors import SupervisorError
from supervisor.files import template
from supervisor.gates import commit, worktree_merge
from supervisor.gates.verdicts import Rejected
from supervisor.git import checkout, objects, refs, transfer
from supervisor.git.remotes import Remotes
from supervisor.jobs.context import Context, Superseded
from supervisor.model import KEEPER, State, Task
from supervisor.remotes import open_pull_request
from supervisor.store import facts
from supervisor.tasks import lifecycle
from supervisor.text import bullets, some
from supervisor.workspace import bases, landed, targets
from supervisor.workspace.combine import combine


def run(context: Context, task: Task) -> None:
    """Take the task's `facts.sync_steps`. Raises `Superseded` once its agent has conflicts to resolve."""
    stored = facts.sync_steps(task)
    while steps := stored.read(context.store):
        context.show_progress(task, "syncing")
        try:
            (_with_own_remote_branch if steps[0] == "branch" else _with_target)(context, task)
        finally:
            stored.write(context.store, steps[1:])


def _with_own_remote_branch(context: Context, task: Task) -> None:
    root, env, branch = context.repository.root, context.environment(task), task.spec.branch
    record, upstream = context.store.task(task.id).pull_request_record, Remotes(root).upstream(branch)
    head = refs.head(task.workspace.path)
    if record and record.state == "open":
        theirs = open_pull_request.fetch_branch(context, task, record, head)
        label = f"the branch of pull request #{record.number}"
    elif upstream and upstream.branch == branch:
        theirs, label = transfer.fetch(root, upstream, env), str(upstream)
    else:
        return
    if theirs is None or objects.is_ancestor(root, theirs, head):
        return
    pushed = record.pushed if record else None
    if pushed and not objects.is_ancestor(root, pushed, head):
        _keep_as_parent(context, task, pushed)
    if conflicts := _merge(context, task, theirs, theirs, label):
        # This costs a round, or an agent that drops the merge would be asked again without end.
        raise Rejected(f"conflicts with {label}", "sync", **_details(context, label, conflicts))


def _keep_as_parent(context: Context, task: Task, pushed: str) -> None:
    """Make a pushed commit that the agent has rewritten an ancestor again, so that no push needs force."""
    path = task.workspace.path
    head, env = refs.head(path), context.environment(task)
    message = f"Merge the pushed version of {task.spec.branch}"
    joined = objects.commit_tree(path, f"{head}^{{tree}}", [head, pushed], message, env)
    refs.move_branch(path, task.spec.branch, head, joined, "merge: by supervisor")


def _with_target(context: Context, task: Task) -> None:
    store, root = context.store, context.repository.root
    record = store.task(task.id).pull_request_record
    before = store.find(record.stacked_on) if record and record.stacked_on else None
    if before and before.state is not State.MERGED and (its := before.pull_request_record):
        tip, label = its.pushed, before.spec.branch
    elif remote := targets.remote_source(store, Remotes(root), task):
        before, tip, label = None, targets.fetch(root, remote, context.environment(task)), str(remote)
    else:
        before, tip, label = None, refs.branch_tip(root, task.target or ""), task.target or "its base"
    if tip is None:
        raise SupervisorError(f"{label} no longer exists.")
    head = refs.head(task.workspace.path)
    if objects.is_ancestor(root, tip, head):
        return
    conflicts = _merge(context, task, landed.with_landed_parents(root, store, task, tip, head), tip, label)
    if before:
        bases.move(store, store.task(task.id), tip)
    if conflicts:
        feedback = template("feedback/sync.md").strip().format(**_details(context, label, conflicts))
        with context.deciding(task):
            store.log(task.name, KEEPER, "synced", f"conflicts with {label} in {some(conflicts, 10)}")
            lifecycle.tell(store, task, KEEPER, "feedback", feedback)
        raise Superseded


def _merge(context: Context, task: Task, source: str, tip: str, label: str) -> list[str]:
    """Merge `source`, which stands for `tip`. Commit that if it is clean, or else return the conflicts."""
    path = task.workspace.path
    head = refs.head(path)
    if objects.is_ancestor(path, tip, head):
        return []
    tree, conflicts = combine(path, source, head)
    worktree_merge.make_room(context, task, head, tree)
    if not refs.commits_between(path, tip, head):
        worktree_merge.fast_forward(context, task, tip, label)
        return []
    worktree_merge.start_merge(context, task, source, label)
    checkout.set_second_parent(path, tip)  # `source` may be an internal commit, which must not be pushed
    if conflicts:
        facts.has_sync_conflicts(task).write(context.store, True)
    else:
        commit.commit_all(context, task)
        context.store.log(task.name, KEEPER, "synced", f"merged {label} at {tip[:9]}")
    return conflicts


def _details(context: Context, label: str, conflicts: list[str]) -> dict[str, str]:
    role = library.load_role(context.repository.root, "merger").brief
    return {"source": label, "role": role, "files": bullets(conflicts)}
