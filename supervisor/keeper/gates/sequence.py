"""The order of the gates, the small ones among them, and the job that runs them for a `checking` task."""

from __future__ import annotations

import shlex
from collections.abc import Sequence
from dataclasses import replace

from supervisor.errors import SupervisorError, explained
from supervisor.git import changes, refs
from supervisor.keeper import setup
from supervisor.keeper.gates import commit, comparison, guard, plan_file, pull_request, sync, unclear_reply
from supervisor.keeper.gates.check import check
from supervisor.keeper.gates.review import review
from supervisor.keeper.gates.submission import Gate, Submission
from supervisor.keeper.jobs import Context
from supervisor.learnings import discovery, harvest
from supervisor.model import KEEPER, State, Subject, Task
from supervisor.store import facts
from supervisor.tasks import finished, inbox, lifecycle, limits, pull_requests, verdicts
from supervisor.tasks.verdicts import NotItsFault, Rejected, Undecided
from supervisor.text import bullets
from supervisor.worktrees import bases, patterns


def allowed_files(work: Submission) -> None:
    """Reject a commit that changes files outside the task's `files`."""
    allowed, workspace = work.task.spec.files, work.task.workspace
    if not allowed:
        return
    changed = changes.changed_paths(workspace.path, workspace.base, tip=work.subject.id)
    seeds = work.context.layout.seeds(work.task.id)
    memory = discovery.task_memory_files(work.context.repository.root, seeds)
    if outside := patterns.outside([path for path in changed if path not in memory], allowed):
        raise Rejected(
            "changed files that it may not", "files", files=bullets(outside), allowed=", ".join(allowed),
            base=workspace.base,
        )  # fmt: skip


def produced_files(work: Submission) -> None:
    """Reject work that lacks a file of the task's `produces`."""
    if absent := patterns.missing(work.task.workspace.path, work.task.spec.produces):
        raise Rejected("did not produce its files", "produces", files=bullets(absent))


def human_approval(work: Submission) -> None:
    """Ask the human, if the task has `approve = yes`."""
    task = work.task
    # A task that builds its own plan was approved as a plan.
    if not task.spec.approve or task.building:
        return
    if task.planning:
        raise Undecided(work.subject, "has a plan for you", task.plan or "")
    summary = changes.diff(task.workspace.path, task.workspace.base, tip=work.subject.id, stat=True)
    raise Undecided(
        work.subject, "passed its gates, and waits for your approval", f"{task.result or ''}\n\n{summary}"
    )


# Cheap gates come first. The human is asked only about work that has passed these.
COMMIT_GATES: Sequence[Gate] = (allowed_files, produced_files, check, review)
PLAN_GATES: Sequence[Gate] = (review,)


def run(context: Context, task: Task) -> None:
    """Take a `checking` task through its gates, and store the verdict."""
    try:
        with context.limiting_programs(task):
            _judge(context, task)
    except Rejected as rejection:
        with context.deciding(task):
            verdicts.reject(context.store, task, rejection)
    except Undecided as question:
        with context.deciding(task):
            verdicts.ask_human(context.store, task, question)
    except NotItsFault as problem:
        with context.deciding(task):
            context.store.forget_failed_verdicts(task)
            inbox.escalate(context.store, task, inbox.Failure(at_gates=True), problem.reason, problem.detail)
    except (SupervisorError, OSError) as error:
        with context.deciding(task):
            # Where the worktree is gone, `resume` must start the agent, as a launch rebuilds it.
            failure = inbox.Failure(at_gates=not lifecycle.has_lost_worktree(task))
            inbox.escalate(context.store, task, failure, f"could not be finished: {explained(error)}")


def _judge(context: Context, task: Task) -> None:
    if reply := facts.unclear_reply(task).read(context.store):
        unclear_reply.act_on(context, task, reply)
        return
    if task.winner:
        comparison.clean_attempts(context, task)
    if task.competing:
        comparison.choose_winner(context, task)
    elif task.planning:
        _judge_plan(context, task)
    else:
        _judge_commit(context, task)


def _judge_plan(context: Context, task: Task) -> None:
    plan = Submission(context, task, Subject.of_plan(task.plan or ""))
    if task.approved != plan.subject:
        for gate in (*PLAN_GATES, human_approval):
            gate(plan)
    with context.deciding(task):
        verdicts.accept_plan(context.store, task)


def _judge_commit(context: Context, task: Task) -> None:
    store, workspace = context.store, task.workspace
    if not workspace.exists:
        raise SupervisorError(f"its worktree {workspace.path} is gone.", "Resuming rebuilds it.")
    plan_file.write_if_due(context, task)
    head = commit.commit_all(context, task)
    harvest.flag_new_lessons(store, context.repository, task)
    with context.deciding(task):
        task = finished.after_hand_in(store, task, head)
    if task.state is State.MERGED:
        return
    sync_failure = None
    if facts.sync_steps(task).read(store):
        sync_failure = _sync(context, task)
        head = refs.head(workspace.path)
        task = replace(task, base_commit=store.task(task.id).base_commit)
    try:
        setup.run_if_due(context, task)
    except setup.SetupFailed as error:
        raise NotItsFault(error.reason, error.output) from None
    task = bases.update(store, context.repository.root, task, head)
    work = Submission(context, task, Subject.of_commit(head))
    if facts.gates_changed(task).read(store):
        with context.deciding(task):
            task = store.change(task, commit=None, approved=None)
            facts.gates_changed(task).write(store, False)
    # The guard runs even on a commit that has passed before, as its verdict depends on the target too.
    guard.tell_agent(work)
    if task.approved != work.subject and task.commit != head:
        for gate in () if facts.plan_only_commit(task).read(store) else COMMIT_GATES:
            gate(work)
        with context.deciding(task):
            facts.plan_only_commit(task).write(store, False)
            task = store.change(task, commit=head)
    guard.ask_human(work)
    if task.approved != work.subject:
        human_approval(work)
    if refs.head(workspace.path) != head or facts.sync_steps(task).read(store):
        limits.count_restart(store, task)
        return  # the task is still `checking`, so the keeper runs the gates again
    _finish(context, task, head, sync_failure)


def _sync(context: Context, task: Task) -> str | None:
    """Sync a task, and return why that failed, if it did. Its work is no worse for that, so it goes on."""
    try:
        sync.run(context, task)
    except SupervisorError as error:
        with context.deciding(task):
            facts.sync_steps(task).write(context.store, [])
            facts.hand_in(task).write(context.store, facts.HandIn())
            context.store.log(task.name, KEEPER, "synced", f"not synced: {error.message}")
        return f"not synced: {explained(error)}"
    facts.hand_in(task).write(context.store, facts.HandIn())
    return None


def _finish(context: Context, task: Task, head: str, sync_failure: str | None) -> None:
    """Push work that has passed its gates, if the user wants that, and mark its task as done."""
    store, push_failure = context.store, None
    if head != task.base_commit and pull_requests.wants_push(store, task):
        context.require_unmoved(task)
        try:
            pull_request.publish(context, task, head)
        except SupervisorError as error:
            if isinstance(error, pull_request.NeedsSync) and not sync_failure:
                limits.count_restart(store, task)
                facts.sync_steps(task).write(store, ["branch"])
                return
            if task.spec.merge == "pr" and not task.pull_request:
                then = f"`supervisor resume {shlex.quote(task.name)}` then tries again."
                raise SupervisorError(error.message, f"{error.hint} {then}".strip()) from None
            push_failure = f"not pushed: {explained(error)}"
    with context.deciding(task):
        verdicts.accept_work(store, store.task(task.id), head)
        if sync_failure:
            inbox.post(store, task, inbox.StepFailed("sync"), sync_failure)
        if push_failure:
            inbox.post(store, task, inbox.StepFailed("pr"), push_failure)
