"""The PermissionRequest hook. It prints a decision, or prints nothing to leave the agent's own dialog up."""

from __future__ import annotations

import json
import os
import sys
import time
from pathlib import Path
from typing import Any

from supervisor import process
from supervisor.gatekeeper.judge import judge
from supervisor.gatekeeper.rules import Request, Scope, decide
from supervisor.git.repository import worktrees
from supervisor.hosts import launcher
from supervisor.model import Run, Task, Verdict
from supervisor.runtimes import claude, claude_requests, claude_settings
from supervisor.store import environments, facts, messages, spend
from supervisor.store.layout import Layout
from supervisor.store.store import Store
from supervisor.text import one_line

POLL = 0.2


def main() -> None:
    folder = Path(os.environ["SUPERVISOR_RUN"])
    payload = json.load(sys.stdin.buffer)
    store = Store(Layout(folder.parent.parent))
    run = store.run(int(folder.name))
    task = store.task(run.task_id)
    request = Request(payload["tool_name"], payload.get("tool_input") or {}, Path(payload["cwd"]))
    actor, verdict = _verdict(
        store, task, run, request, run.read_only or payload.get("permission_mode") == "plan"
    )
    if amount := spend.Amount(verdict.tokens, verdict.cost_usd):
        spend.record(store, task, run, "gatekeeper", verdict.model, amount)
    what = claude.describe(request.tool, request.input)
    store.log(
        task.name, actor, "permission", f"{verdict.decision}: {one_line(what)} ({verdict.reason})",
        decision=verdict.decision, tool=request.tool, reason=verdict.reason,
    )  # fmt: skip
    decision: dict[str, Any] | None
    if verdict.decision == "ask":
        decision = _from_human(store, run, request, verdict.reason)
    elif verdict.decision == "deny":
        decision = {"behavior": "deny", "message": verdict.reason}
    else:
        decision = {"behavior": "allow"}
    if decision:
        # A denied call fires no hook of its own, so we report its end.
        _report(folder, request, "called" if decision["behavior"] == "deny" else "answered")
        print(
            json.dumps({"hookSpecificOutput": {"hookEventName": "PermissionRequest", "decision": decision}})
        )


def _verdict(store: Store, task: Task, run: Run, request: Request, read_only: bool) -> tuple[str, Verdict]:
    own = task.workspace.path
    places = {worktree.path for worktree in worktrees(own)}
    if root := facts.ROOT.read(store):
        places.add(Path(root))
        if not (common := store.layout.folder.parent).is_relative_to(root):
            places.add(common)
    scope = Scope(own, tuple(places - {own}), read_only)
    if verdict := decide(request, scope):
        return "rules", verdict
    model = store.settings().gatekeeper
    if model == "off":
        return "rules", Verdict("ask", "the gatekeeper is off")
    # Claude hides its login token from hooks, so the judge starts from what the agent was given.
    env, billing = environments.load(store.layout, run.environment), store.layout.run(run.id) / "billing.json"
    return "gatekeeper", judge(request, scope, task.spec.prompt, model, settings=billing, env=env)


def _from_human(store: Store, run: Run, request: Request, why: str) -> dict[str, Any] | None:
    """Wait for an answer from the inbox. Claude does not tell us of one given in its window."""
    folder, parent = store.layout.run(run.id), os.getppid()
    digest = claude.digest(request.tool, request.input)

    permissions, began = store.task(run.task_id).spec.permissions, time.monotonic()
    earlier = messages.dialog_answers(store, run, digest)
    topic = claude.TOPICS.get(request.tool, "permission")
    what = claude_requests.in_full(request.tool, request.input)
    _report(
        folder, request, "asks", topic=topic, text=what if topic != "permission" else f"{what}\n\n({why})"
    )
    while os.getppid() == parent and store.run(run.id).ended is None:
        time.sleep(POLL)
        for item in messages.dialog_answers(store, run, digest)[len(earlier) :]:
            answered = item.approved is not None
            return claude.decision(request.tool, request.input, item, permissions) if answered else None
        if not run.headless and time.monotonic() - began > 1 and claude_settings.dialog_is_closed(os.environ):
            _report(folder, request, "answered")
            break
    return None


def _report(folder: Path, request: Request, kind: str, **fields: str) -> None:
    """Tell the keeper about a request. It goes through the spool, in order with the agent's other reports."""
    signal = {
        "kind": kind,
        "tool": request.tool,
        "digest": claude.digest(request.tool, request.input),
        **fields,
    }
    process.run(launcher.report_command(folder), stdin=json.dumps({"signal": signal}))


if __name__ == "__main__":
    main()
