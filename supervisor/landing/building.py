"""Builds the merges of a batch, each on top of the one before, with the project's hooks and signing.

Only a task that is merged straight onto the target can be told why it cannot land. A later one may have
failed because of work that will never land, so it waits for the next batch.
"""

import shlex
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from supervisor.errors import SupervisorError
from supervisor.git import checkout, diffs, hooks, objects, refs, trees
from supervisor.git.remotes import RemoteBranch, Remotes
from supervisor.guard import inspection
from supervisor.jobs import faults, run_command
from supervisor.jobs.context import Context, Superseded
from supervisor.landing import conflicts
from supervisor.landing.merge_batch import Batch, Candidate, Merge
from supervisor.landing.scratch_worktree import Scratch
from supervisor.model import KEEPER, State, Task
from supervisor.store import facts
from supervisor.tasks import commit_messages, limits, merge_queue, readiness
from supervisor.text import some, tail
from supervisor.workspace import bases, landed, targets
from supervisor.workspace.combine import combine


def build(batch: Batch) -> list[Candidate]:
    """Return the batch's merges. The tasks that have none are left out of the batch."""
    context, first = batch.context, batch.tasks[0]
    chain: list[Candidate] = []
    for task in list(batch.tasks):
        candidate = None
        try:
            with context.limiting_programs(task):
                candidate = merge_next(batch, task, chain)
        except Superseded:
            pass
        except (SupervisorError, OSError) as error:
            if not chain:
                batch.give_up(task, error)
        except Exception as error:
            # The job's errors count against its first task, which this one will be in a later batch.
            if task is first or faults.concerns_all_tasks(error):
                raise
        if candidate:
            chain.append(candidate)
        else:
            with suppress(Superseded):
                context.show_progress(task, f"waits to be merged into {batch.target}")
            batch.leave_out(task)
    return chain


def merge_next(batch: Batch, task: Task, chain: Sequence[Candidate]) -> Candidate | None:
    """Merge a task on top of the chain. Return None if it is not to land with this batch."""
    context, store, root = batch.context, batch.context.store, batch.context.repository.root
    context.require_unmoved(task)
    ahead = [replace(each.task, landed=each.task.commit, landed_as=each.commit) for each in chain]
    is_pushed = targets.pushes(store, task, batch.target)
    remote = Remotes(root).for_landing(batch.target, task.spec.base) if is_pushed else None
    if _lacks_prerequisite(context, task, ahead) or (chain and not _fits(task, remote, chain[0].merge)):
        return None
    start = chain[0].merge.tip if chain else _present_tip(context, task, batch.target, remote)
    tip = chain[-1].commit if chain else start
    # An earlier keeper may have moved the target, and died before it could record that.
    for commit in facts.merge_commits(task).read(store):
        if objects.is_ancestor(root, commit, start):
            # The commit may be from the middle of a batch, and so never have been checked.
            batch.record_landed([(task, commit)], remote, tip=start)
            return None
    if task.commit is None or _needs_its_gates(context, task, task.commit):
        with context.deciding(task):
            limits.count_restart(store, task)
            facts.hand_in(task).write(store, facts.HandIn())
            store.move(task, State.CHECKING, "goes through its gates again before its merge")
        return None
    if remote:
        targets.require_only_own_commits(root, store.task(task.id), remote, tip)
    ours = landed.with_landed_parents(root, store, task, tip, task.commit, ahead)
    tree, conflicting = combine(root, ours, task.commit)
    others = landed.landed_since(root, store, task, start, ahead)
    merge = Merge(context, task, task.commit, batch.target, start, tip, ours, tree, others, remote)
    if not conflicting and tree != (chain[-1].merge.tree if chain else objects.tree_of(root, tip)):
        return _commit(batch, merge, chain)
    if not chain:
        _settle_without_commit(batch, merge, conflicting)
    return None


def _present_tip(context: Context, task: Task, target: str, remote: RemoteBranch | None) -> str:
    root = context.repository.root
    tip = targets.fetch(root, remote, context.environment(task)) if remote else refs.branch_tip(root, target)
    if tip is None:
        raise SupervisorError(f"the branch {target} no longer exists.", "Name another with --into.")
    return tip


def _lacks_prerequisite(context: Context, task: Task, ahead: Sequence[Task]) -> bool:
    """Whether a task that it comes after has been left out of the batch without landing."""
    obstacle = readiness.before_merge(task, {each.name: each for each in context.store.prerequisites(task)})
    return bool(obstacle and set(obstacle.tasks) - {each.name for each in ahead})


def _fits(task: Task, remote: RemoteBranch | None, first: Merge) -> bool:
    """Whether a task lands in the same place as the first, and has its code run within the same limits."""
    own, other = task.spec, first.task.spec
    return (remote, own.sandbox, own.sandbox_write) == (first.remote, other.sandbox, other.sandbox_write)


def _commit(batch: Batch, merge: Merge, chain: Sequence[Candidate]) -> Candidate:
    task = merge.task
    if not chain:
        batch.show_progress(f"merging into {merge.label}")
    # Each distinct command runs once in each folder, with the timeout of the first task that has it.
    checks: dict[tuple[str, str | None], Task] = {}
    for each in (task, *merge.others, *(chain[-1].checks if chain else ())):
        if each.spec.check:
            checks.setdefault((each.spec.check, each.spec.folder), each)
    setups = {each.id: each for each in (*(chain[-1].setups if chain else ()), task, *checks.values())}
    commit = _commit_merge(merge, batch.scratch, list(setups.values()), is_first=not chain)
    return Candidate(merge, commit, list(checks.values()), list(setups.values()))


def _settle_without_commit(batch: Batch, merge: Merge, conflicting: Sequence[str]) -> None:
    """Deal with a task that conflicts with its target, or has nothing new for it."""
    context, task = merge.context, merge.task
    if conflicting:
        conflicts.in_files(merge, conflicting)
    elif task.merge_round:
        reason = f"nothing of its own work is left after its clash with {merge.target}."
        with context.deciding(task):
            merge_queue.give_up(context.store, task, f"{reason} Merge it again to accept that.")
    else:
        batch.record_landed([(task, None)], merge.remote)


def _needs_its_gates(context: Context, task: Task, commit: str) -> bool:
    """Whether the task has work, gates or findings of the guard that no verdict has covered."""
    if task.planning:
        return False
    store, repository = context.store, context.repository
    tip = refs.branch_tip(repository.root, task.spec.branch)
    if tip != commit and (tip or task.workspace.exists):
        return True
    if facts.merge_request(task).read(store).take or facts.gates_changed(task).read(store):
        return True
    # With `--into`, it may have taken in work of a target that its gates did not know of.
    if task.merge_into != task.target:
        task = bases.update(store, repository.root, task, commit)
    return bool(inspection.unapproved(store, repository, task, commit))


def _commit_merge(merge: Merge, scratch: Scratch, owners: Sequence[Task], *, is_first: bool) -> str:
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
        _run_hooks(merge, scratch, own_messages, "rebase")
        return rebased
    strategy = "squash" if strategy == "rebase" else strategy  # its commits could not be replayed
    second_parent = merge.work if strategy == "merge" else None
    messages = commit_messages.for_landing(task, own_messages, as_merge=bool(second_parent))
    messages = [wanted] if wanted else messages
    message = _run_hooks(merge, scratch, messages, strategy) if has_hooks else messages[0]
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


def _run_hooks(merge: Merge, scratch: Scratch, messages: Sequence[str], strategy: str) -> str:
    """Run the hooks as for a commit on the target, and return the message that they accept, or raise."""
    context, task, path = merge.context, merge.task, scratch.path
    if not hooks.any_before_commit(context.repository, path):
        return messages[0] if messages else ""
    second_parent = merge.work if strategy == "merge" else None
    stand_in = hooks.stand_in_for_branch(context.repository, path, merge.target, merge.tip, second_parent)
    script = hooks.script(stand_in, merge.tree, messages, need_all=strategy == "rebase")
    subject, timeout, label = scratch.new_subject(), task.spec.check_timeout, "the hooks for its merge"
    result = run_command.shell(context, task, "commit", subject, script, path, timeout, label=label)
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
