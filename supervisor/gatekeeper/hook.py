"""The PermissionRequest hook. It prints a decision, or prints nothing to leave the agent's own dialog up."""

import json
import os
import sys
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

from supervisor import process
from supervisor.files import template
from supervisor.gatekeeper.allowed import Allowed, as_prefix, request_key
from supervisor.gatekeeper.effects import request_deletes
from supervisor.gatekeeper.judge import judge
from supervisor.gatekeeper.rules import decide
from supervisor.gatekeeper.scope import SHELL_TOOLS, PermissionRequest, Scope, leaves_sandbox
from supervisor.git.repository import worktrees
from supervisor.hosts import hook_files, launcher
from supervisor.model import Kind, Run, Task, Verdict
from supervisor.redaction import redact
from supervisor.runtimes import claude_permissions, claude_requests, claude_settings
from supervisor.store import environments, facts, messages, spend
from supervisor.store.layout import Layout
from supervisor.store.store import Store
from supervisor.text import one_line

POLL = 0.2


def main() -> None:
    """Decide the request on stdin, log the verdict, and print it in the form that Claude Code reads."""
    folder = Path(os.environ["SUPERVISOR_RUN"])
    payload = json.load(sys.stdin.buffer)
    store = Store(Layout(folder.parent.parent))
    run = store.run(int(folder.name))
    task = store.task(run.task_id)
    request = PermissionRequest(payload["tool_name"], payload.get("tool_input") or {}, Path(payload["cwd"]))
    scope = _scope(store, task, run, read_only=run.read_only or payload.get("permission_mode") == "plan")
    actor, verdict = _verdict(store, task, run, request, scope)
    if amount := spend.Amount(verdict.tokens, verdict.cost_usd):
        spend.record(store, task, run, "gatekeeper", verdict.model, amount)
    what = claude_requests.describe(request.tool, request.input)
    if request.tool in SHELL_TOOLS and leaves_sandbox(request, scope):
        verdict = replace(verdict, reason=f"Outside the sandbox: {verdict.reason}")
    refused = {}
    if verdict.decision == "ask" and (why := _why_nobody_is_asked(store, task, request)):
        verdict = replace(verdict, decision="deny", reason=why)
        refused = {} if request.tool in claude_requests.TOPICS else {"refused": one_line(what)}
    store.log(
        task.name, actor, "permission", f"{verdict.decision}: {one_line(what)} ({verdict.reason})",
        decision=verdict.decision, tool=request.tool, reason=verdict.reason, **refused,
    )  # fmt: skip
    decision: dict[str, Any] | None
    if verdict.decision == "ask":
        decision = _from_user(store, run, request, scope, verdict.reason)
    elif verdict.decision == "deny":
        decision = {"behavior": "deny", "message": verdict.reason}
    else:
        decision = {"behavior": "allow"}
    if decision:
        # A denied call fires no hook of its own, so we report its end.
        _report(folder, request, "called" if decision["behavior"] == "deny" else "answered")
        output = {"hookEventName": "PermissionRequest", "decision": decision}
        print(json.dumps({"hookSpecificOutput": output}))


def _why_nobody_is_asked(store: Store, task: Task, request: PermissionRequest) -> str | None:
    """Return what to tell an agent whose request is not put to the user, or None if it is."""
    topic = claude_requests.TOPICS.get(request.tool, "permission")
    if topic == "question" and task.delegated:
        # At the end of its turn, a question goes to its lead, or leaves its rule free to fire again.
        return template("feedback/ask_at_the_end.md").strip()
    # Nobody is there to answer for a standing rule's firing, or for the children that it has added.
    above = task
    while topic == "permission" and above.delegated and (parent := store.find(above.spec.parent or "")):
        if parent.kind is Kind.RULE:
            return template("feedback/unattended.md").strip()
        above = parent
    return None


def _scope(store: Store, task: Task, run: Run, read_only: bool) -> Scope:
    """Return where the run may write, and which checkouts belong to others."""
    own = task.workspace.path
    checkouts = {worktree.path for worktree in worktrees(own)}
    if root := facts.ROOT.read(store):
        checkouts.add(Path(root))
        if not (common := store.layout.folder.parent).is_relative_to(root):
            checkouts.add(common)
    scope = Scope(own, tuple(checkouts - {own}), read_only)
    if not hook_files.is_confined(store.layout.run(run.id)):
        return scope
    # Claude reads the project's settings where it starts, and the local ones in the main checkout.
    folders = (task.start_folder, Path(root or own))
    unconfined = [each for folder in folders for each in claude_settings.user_settings(folder).unconfined]
    return replace(scope, confined=True, unconfined=tuple(unconfined))


def _verdict(
    store: Store, task: Task, run: Run, request: PermissionRequest, scope: Scope
) -> tuple[str, Verdict]:
    """Return who has decided the request, and how: the rules, an earlier answer, or else the model."""
    root = facts.ROOT.read(store)
    # Claude applies the user's rules itself, except in a read-only task, whose every command comes to us.
    rules = claude_permissions.shell_rules(Path(root)) if root and scope.read_only else None
    if verdict := decide(request, scope, Allowed(task.spec.allow, task.spec.check, task.spec.folder, rules)):
        return "rules", verdict
    key = request_key(request, scope.read_only)
    allowed_by = store.who_allowed(task, key)
    if allowed_by == "human":
        return "rules", Verdict("allow", "you have approved the same request with --always")
    model = store.settings().gatekeeper
    if model == "off":
        return "rules", Verdict("ask", "the gatekeeper is off")
    if allowed_by == "model":
        return "rules", Verdict("allow", "the gatekeeper has allowed the same request before")
    # Claude hides its login token from hooks, so the judge starts from what the agent was given.
    env, billing = environments.load(store.layout, run.environment), store.layout.run(run.id) / "billing.json"
    verdict = judge(request, scope, task.spec.prompt, model, settings=billing, env=env)
    # The same deletion may find other files there the next time.
    if verdict.decision == "allow" and not request_deletes(request):
        store.allow_request(task, key, by_human=False)
    return "gatekeeper", verdict


def _from_user(
    store: Store, run: Run, request: PermissionRequest, scope: Scope, why: str
) -> dict[str, Any] | None:
    """Put the request in the inbox, and wait for the decision. Returns None if it is not answered there.

    Claude does not tell a hook about an answer given in its window, so this also watches that dialog.
    """
    folder, parent = store.layout.run(run.id), os.getppid()
    digest = claude_requests.digest(request.tool, request.input)
    permissions, began = store.task(run.task_id).spec.permissions, time.monotonic()
    earlier = messages.dialog_answers(store, run, digest)
    topic = claude_requests.TOPICS.get(request.tool, "permission")
    what = claude_requests.in_full(request.tool, request.input)
    _report(
        folder, request, "asks", topic=topic, text=what if topic != "permission" else f"{what}\n\n({why})",
        **(_for_always(request, scope) if topic == "permission" else {}),
    )  # fmt: skip
    while os.getppid() == parent and store.run(run.id).ended is None:
        time.sleep(POLL)
        for item in messages.dialog_answers(store, run, digest)[len(earlier) :]:
            if item.approved is None:
                return None
            return claude_requests.decision(request.tool, request.input, item, permissions)
        if not run.headless and time.monotonic() - began > 1 and claude_settings.dialog_is_closed(os.environ):
            _report(folder, request, "answered")
            break
    return None


def _for_always(request: PermissionRequest, scope: Scope) -> dict[str, str]:
    """Return what `approve --always` needs to know about a request."""
    command = as_prefix(request) or ""
    # A task's `allow` is stored and shown, so a command with a secret in it stays out.
    return {
        "key": request_key(request, scope.read_only),
        "command": command if redact(command) == command else "",
    }


def _report(folder: Path, request: PermissionRequest, kind: str, **fields: str) -> None:
    """Tell the keeper about a request. It goes through the spool, in order with the agent's other reports."""
    digest = claude_requests.digest(request.tool, request.input)
    signal = {"kind": kind, "tool": request.tool, "digest": digest, **fields}
    process.run(launcher.report_command(folder), stdin=json.dumps({"signal": signal}))


if __name__ == "__main__":
    main()
