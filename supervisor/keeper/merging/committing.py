"""Makes the commits that land a task, in the scratch worktree, with the project's hooks and signing."""

from __future__ import annotations

import shlex
from collections.abc import Sequence

from supervisor.errors import SupervisorError
from supervisor.git import checkout, diffs, hooks, objects, refs, trees
from supervisor.guard import inspection
from supervisor.keeper import commands
from supervisor.keeper.merging.merge import Merge
from supervisor.keeper.merging.scratch import Scratch
from supervisor.model import KEEPER, Task
from supervisor.store import facts
from supervisor.tasks import commit_messages
from supervisor.text import some, tail


def commit(merge: Merge, scratch: Scratch, owners: Sequence[Task], *, is_first: bool) -> str:
    """Commit a merge in the scratch worktree, and return the commit.

    Hooks may need the `setup` of the `owners`. The merges after the first of a batch share its setup.
    """
    context, task, root, path = merge.context, merge.task, merge.context.repository.root, scratch.path
    wanted = facts.merge_request(task).read(context.store).message
    strategy = _strategy(merge, has_message=bool(wanted))
    own_messages = refs.messages_between(root, task.workspace.base, merge.work)
    rebased = _rebase(merge, scratch) if strategy == "rebase" else None
    scratch.check_out(task, rebased or merge.tip, merge.tree)
    has_hooks = hooks.may_exist(context.repository, hooks.AROUND_COMMIT)
    if has_hooks and (is_first or not scratch.has_been_set_up):
        scratch.set_up(context, task, owners)
    if rebased:
        _run_hooks(merge, scratch, own_messages, None, need_all=True)
        return rebased
    second_parent = merge.work if strategy == "merge" else None
    messages = commit_messages.for_landing(task, own_messages, as_merge=bool(second_parent))
    messages = [wanted] if wanted else messages
    message = _run_hooks(merge, scratch, messages, second_parent) if has_hooks else messages[0]
    env = context.git_environment(task, path)
    done = checkout.commit_without_hooks(path, message, env, second_parent=second_parent)
    if not done.ok:
        raise SupervisorError(f"git would not commit the merge: {tail(done.err + done.out, 15)}")
    made = refs.head(path)
    if objects.tree_of(path, made) != merge.tree:
        raise SupervisorError("`setup` has staged changes to the merged files.", "Have it stage nothing.")
    if has_hooks:
        hooks.run_post_commit(path, env)
    return made


def _strategy(merge: Merge, *, has_message: bool) -> str:
    """Return the project's `merge_strategy`, or `squash` where the task's own commits cannot be used."""
    context = merge.context
    root, strategy = context.repository.root, context.store.settings().merge_strategy
    # Its first merge was reverted.
    is_merged_again = merge.ours != merge.tip and objects.is_ancestor(root, merge.work, merge.tip)
    if strategy == "squash" or is_merged_again or (strategy == "rebase" and has_message):
        return "squash"
    # Where the target has its base, only its own commits are new, and git finds those far sooner.
    base = merge.task.workspace.base
    has_base = not merge.task.landed and not refs.only_in(root, (base,), (merge.start,))
    for finding in inspection.in_history(root, base if has_base else merge.tip, merge.work):
        why = f"an earlier commit of its branch {finding.what} ({some(finding.paths, 5)})"
        context.store.log(merge.task.name, KEEPER, "left out", f"its history, as {why}")
        return "squash"
    return "squash" if _has_setup_files_in_history(merge) else strategy


def _has_setup_files_in_history(merge: Merge) -> bool:
    """Whether the agent has committed what `setup` wrote, which a later commit then took out again."""
    root, written = merge.context.repository.root, facts.setup_files(merge.task).read(merge.context.store)
    changes = diffs.in_commits(root, refs.commits_between(root, merge.tip, merge.work)) if written else []
    committed = {change.path for change in changes if change.path in written}
    return bool(committed and committed - trees.changes(root, merge.task.workspace.base, merge.work).keys())


def _rebase(merge: Merge, scratch: Scratch) -> str | None:
    """Replay the task's commits on the target. Return the last of them, if that has the merged tree."""
    task, path = merge.task, scratch.path
    scratch.forget_files()
    scratch.check_out(task, merge.tip, merge.tip)
    env = merge.context.git_environment(task, path)
    replayed = checkout.rebase(path, merge.tip, task.workspace.base, merge.work, env)
    return refs.head(path) if replayed and objects.tree_of(path, "HEAD") == merge.tree else None


def _run_hooks(
    merge: Merge,
    scratch: Scratch,
    messages: Sequence[str],
    second_parent: str | None,
    *,
    need_all: bool = False,
) -> str:
    """Run the hooks as for a commit on the target, and return the message that they accept, or raise."""
    context, task, path = merge.context, merge.task, scratch.path
    if not hooks.any_before_commit(context.repository, path):
        return messages[0] if messages else ""
    stand_in = hooks.stand_in_for_branch(context.repository, path, merge.target, merge.tip, second_parent)
    script, timeout = hooks.script(stand_in, merge.tree, messages, need_all=need_all), task.spec.check_timeout
    result = commands.shell(
        context, task, "commit", scratch.new_subject(), script, path, timeout, label="the hooks for its merge"
    )
    if not result.failure:
        return hooks.accepted_message(stand_in) if messages else ""
    # The exit code is that of our script, and not the hook's.
    said = result.failure if result.run.timed_out else result.failure.partition(")")[2]
    if result.run.exit == hooks.Refusal.CHANGED_FILES:
        hint = "Run it on the task's branch, and commit."
        raise SupervisorError("a commit hook changed the merged files.", hint)
    if result.run.exit == hooks.Refusal.MESSAGE:
        hint = f"\n\nGive one with: supervisor merge {shlex.quote(task.name)} --message TEXT"
        raise SupervisorError(f"a commit hook refused the message. {said}", hint)
    hint = f"\n\nFix that in its worktree. If {merge.target} takes only pull requests, set `merge = pr`."
    raise SupervisorError(f"a commit hook refused the merge into {merge.target}. {said}", hint)
