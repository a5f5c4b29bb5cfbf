"""The order of the gates, the small ones among them, and the job that runs them for a `checking` task.

The guard has two gates: the agent hears once of each finding that it can fix, and the rest go to the user.
Before any gate, the job writes an approved plan to the file that `produces` names. For a reply with no
OUTCOME line, it only finds out whether the agent has changed any files.
"""

import shlex
from collections.abc import Sequence
from dataclasses import replace

from supervisor.agents import turns
from supervisor.errors import SupervisorError, explained
from supervisor.files import write_atomically
from supervisor.gates import commit, sync_branch, verdicts
from supervisor.gates.check import check
from supervisor.gates.review import choose_winner, clean_attempts, review
from supervisor.gates.submission import Gate, Submission
from supervisor.git import changes, refs
from supervisor.guard import inspection
from supervisor.guard.changed_files import GuardFinding
from supervisor.jobs import run_setup
from supervisor.jobs.context import Context
from supervisor.learnings import harvest, memory_files
from supervisor.model import KEEPER, State, Subject, Task, checksum
from supervisor.remotes import open_pull_request, pull_requests
from supervisor.store import facts
from supervisor.tasks import inbox_items, lifecycle, limits
from supervisor.text import bullets, some
from supervisor.workspace import bases, file_globs, uncommitted


def _allowed_files(work: Submission) -> None:
    """Reject a commit that changes files outside the task's `files`."""
    allowed, workspace = work.task.spec.files, work.task.workspace
    if not allowed:
        return
    changed = changes.changed_paths(workspace.path, workspace.base, tip=work.subject.id)
    seeds = work.context.layout.seeds(work.task.id)
    memory = memory_files.task_memory_files(work.context.repository.root, seeds)
    if outside := file_globs.outside([path for path in changed if path not in memory], allowed):
        raise verdicts.Rejected(
            "changed files that it may not", "files", files=bullets(outside), allowed=", ".join(allowed),
            base=workspace.base,
        )  # fmt: skip


def _produced_files(work: Submission) -> None:
    """Reject work that lacks a file of the task's `produces`."""
    if absent := file_globs.missing(work.task.workspace.path, work.task.spec.produces):
        raise verdicts.Rejected("did not produce its files", "produces", files=bullets(absent))


def _user_approval(work: Submission) -> None:
    """Ask the user, if the task has `approve = yes`."""
    task = work.task
    # A task that builds its own plan was approved as a plan.
    if not task.spec.approve or task.building:
        return
    if task.planning:
        raise verdicts.Undecided(work.subject, "has a plan for you", task.plan or "")
    summary = changes.diff(task.workspace.path, task.workspace.base, tip=work.subject.id, stat=True)
    raise verdicts.Undecided(
        work.subject, "passed its gates, and waits for your approval", f"{task.result or ''}\n\n{summary}"
    )


# Cheap gates come first. The user is asked only about work that has passed these.
COMMIT_GATES: Sequence[Gate] = (_allowed_files, _produced_files, check, review)


def run(context: Context, task: Task) -> None:
    """Take a `checking` task through its gates, and store the verdict."""
    store = context.store
    try:
        with context.limiting_programs(task):
            _judge(context, task)
    except verdicts.Rejected as rejection:
        with context.deciding(task):
            verdicts.reject(store, task, rejection)
    except verdicts.Undecided as question:
        with context.deciding(task):
            verdicts.ask_user(store, task, question)
    except verdicts.NotItsFault as problem:
        with context.deciding(task):
            store.forget_failed_verdicts(task)
            failure = inbox_items.TaskFailed(at_gates=True)
            inbox_items.escalate(store, task, failure, problem.reason, problem.detail)
    except (SupervisorError, OSError) as error:
        with context.deciding(task):
            # Where the worktree is gone, `resume` must start the agent, as a launch rebuilds it.
            failure = inbox_items.TaskFailed(at_gates=not lifecycle.has_lost_worktree(task))
            inbox_items.escalate(store, task, failure, f"could not be finished: {explained(error)}")


def _judge(context: Context, task: Task) -> None:
    if reply := facts.unclear_reply(task).read(context.store):
        has_changes = _has_changes(context, task)
        with context.deciding(task):
            turns.ended_without_outcome(context.store, task, reply, has_changes=has_changes)
        return
    if task.winner:
        clean_attempts(context, task)
    if task.competing:
        choose_winner(context, task)
    elif task.planning:
        _judge_plan(context, task)
    else:
        _judge_commit(context, task)


def _judge_plan(context: Context, task: Task) -> None:
    plan = Submission(context, task, Subject.of_plan(task.plan or ""))
    if task.approved != plan.subject:
        review(plan)
        _user_approval(plan)
    with context.deciding(task):
        turns.accept_plan(context.store, task)


def _judge_commit(context: Context, task: Task) -> None:
    store, workspace = context.store, task.workspace
    if not workspace.exists:
        raise SupervisorError(f"its worktree {workspace.path} is gone.", "Resuming rebuilds it.")
    _write_plan_file(context, task)
    head = commit.commit_all(context, task)
    harvest.flag_new_lessons(store, context.repository, task)
    with context.deciding(task):
        task = lifecycle.after_hand_in(store, task, head)
    if task.state is State.MERGED:
        return
    sync_failure = None
    if facts.sync_steps(task).read(store):
        sync_failure = _sync(context, task)
        head = refs.head(workspace.path)
        task = replace(task, base_commit=store.task(task.id).base_commit)
    try:
        run_setup.run_if_due(context, task)
    except run_setup.SetupFailed as error:
        raise verdicts.NotItsFault(error.reason, error.output) from None
    task = bases.update(store, context.repository.root, task, head)
    work = Submission(context, task, Subject.of_commit(head))
    if facts.gates_changed(task).read(store):
        with context.deciding(task):
            task = store.change(task, commit=None, approved=None)
            facts.gates_changed(task).write(store, False)
    # The guard runs even on a commit that has passed before, as its verdict depends on the target too.
    _guard_tells_agent(work)
    if task.approved != work.subject and task.commit != head:
        for gate in () if facts.plan_only_commit(task).read(store) else COMMIT_GATES:
            gate(work)
        with context.deciding(task):
            facts.plan_only_commit(task).write(store, False)
            task = store.change(task, commit=head)
    _guard_asks_user(work)
    if task.approved != work.subject:
        _user_approval(work)
    if refs.head(workspace.path) != head or facts.sync_steps(task).read(store):
        limits.count_restart(store, task)
        return  # the task is still `checking`, so the keeper runs the gates again
    _finish(context, task, head, sync_failure)


def _sync(context: Context, task: Task) -> str | None:
    """Sync a task, and return why that failed, if it did. Its work is no worse for that, so it goes on."""
    try:
        sync_branch.run(context, task)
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
    if head != task.base_commit and pull_requests.wants_push(store.task(task.id)):
        context.require_unmoved(task)
        try:
            open_pull_request.publish(context, task, head)
        except SupervisorError as error:
            if isinstance(error, open_pull_request.NeedsSync) and not sync_failure:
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
            inbox_items.post(store, task, inbox_items.StepFailed("sync"), sync_failure)
        if push_failure:
            inbox_items.post(store, task, inbox_items.StepFailed("pr"), push_failure)


def _guard_tells_agent(work: Submission) -> None:
    """Reject a commit with findings that its agent has not been told of, if it has a round left."""
    context, task = work.context, work.task
    files = inspection.changed_files(context.repository.root, task.workspace.base, work.subject.id)
    facts.weakened_tests(task).write(context.store, inspection.weakened_test_warnings(files))
    stored = facts.guard_history(task)
    history = stored.read(context.store)
    fixable = [finding for finding in _findings(work) if finding.fix]
    if task.round + 1 < task.spec.rounds and any(finding.id not in history.told for finding in fixable):
        stored.write(context.store, replace(history, told=[*history.told, *(each.id for each in fixable)]))
        described = "\n\n".join(f"{_described(finding)}\n{finding.fix}" for finding in fixable)
        raise verdicts.Rejected(_summary(fixable), "guard", findings=described)


def _guard_asks_user(work: Submission) -> None:
    """Ask the user to approve the findings that are left."""
    if findings := _findings(work):
        ids, stored = [finding.id for finding in findings], facts.guard_history(work.task)
        history = stored.read(work.context.store)
        stored.write(work.context.store, replace(history, asked=ids))
        text = "\n\n".join(
            _described(each) + (f"\nIts agent was told: {each.fix}" if each.id in history.told else "")
            for each in findings
        )
        raise verdicts.Undecided(Subject("guard", checksum(" ".join(ids))), _summary(findings), text)


def _findings(work: Submission) -> list[GuardFinding]:
    return inspection.unapproved(work.context.store, work.context.repository, work.task, work.subject.id)


def _summary(findings: Sequence[GuardFinding]) -> str:
    return "; ".join(f"{finding.what} ({some(finding.paths, 3)})" for finding in findings)


def _described(finding: GuardFinding) -> str:
    return f"It {finding.what}:\n{bullets(finding.paths)}"


def _write_plan_file(context: Context, task: Task) -> None:
    """Write the plan, unless that was done before or the task's agent has written that file itself."""
    name, top = facts.plan_file(task).read(context.store), task.workspace.path
    if name is None:
        return
    if not (top / name).resolve().is_relative_to(top.resolve()):
        raise SupervisorError(f"its plan cannot be written, as {name} leads out of its worktree.")
    if name not in changes.changed_paths(top, task.workspace.base):
        (top / name).parent.mkdir(parents=True, exist_ok=True)
        write_atomically(top / name, f"{(task.plan or '').strip()}\n")
    with context.deciding(task):
        facts.plan_file(task).write(context.store, None)
        facts.hand_in(task).write(context.store, None)


def _has_changes(context: Context, task: Task) -> bool:
    """Whether the agent has work that has not been through the gates."""
    if task.planning or not task.workspace.exists:
        return False
    before = lifecycle.recall_finished(context.store, task)
    if refs.head(task.workspace.path) != (before.head if before else task.commit or task.base_commit):
        return True
    uncommitted.record_users_files(context.store, task)
    return bool(uncommitted.own_files(context.store, task))
