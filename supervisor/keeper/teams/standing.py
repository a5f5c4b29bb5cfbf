"""Standing rules: a task with `every` or `on` runs nothing itself, and each firing is a child of it."""

from __future__ import annotations

import json
import zlib
from dataclasses import dataclass, field, replace
from functools import partial

from supervisor.errors import SupervisorError
from supervisor.files import template
from supervisor.git.repository import branches
from supervisor.keeper.agents import recovery
from supervisor.keeper.context import Context
from supervisor.keeper.spending.limits import limits
from supervisor.keeper.teams import overseer
from supervisor.keeper.teams.family import Family, relink
from supervisor.model import KEEPER, LIVE, PENDING, READY, SUCCEEDED, Spec, State, Task
from supervisor.store import messages
from supervisor.store.store import Store
from supervisor.text import duration, one_line

HOUR = 3600.0
_STATES = {"task-done": State.DONE, "task-failed": State.FAILED, "merged": State.MERGED}


@dataclass(frozen=True)
class Memory:
    """What a rule knows of its past."""

    last: float = 0.0  # its latest firing, or its approval
    cursor: int = 0  # the latest event that it has seen
    pending: list[str] = field(default_factory=list)  # what has happened since its latest firing
    fired: list[float] = field(default_factory=list)  # the times of its firings in the last hour
    count: int = 0
    asked: str = ""  # the version of it that the human was last asked to approve


def version(spec: Spec) -> str:
    """Any edit changes it, and so withdraws the approval."""
    stated = {key: value for key, value in vars(spec).items() if value != getattr(Spec, key, None)}
    return f"rule-{zlib.crc32(json.dumps(stated, sort_keys=True).encode()):08x}"


def approve(store: Store, rule: Task, actor: str, now: float) -> None:
    _remember(
        store, rule, replace(_memory(store, rule), last=now, cursor=store.last_event(), pending=[], asked="")
    )
    store.move(rule, State.QUEUED, READY, actor=actor, approved=version(rule.spec), held=False)


def why_not(spec: Spec, memory: Memory, obstacle: str | None, now: float) -> str | None:
    """Why the rule does not fire now. However many events or intervals have passed, they make one firing."""
    due_in = memory.last + spec.every - now if spec.every else None
    if not memory.pending and (due_in is None or due_in > 0):
        timed = f"fires in {duration(max(60, round(due_in / 60) * 60))}" if due_in else None
        return " or ".join(filter(None, [timed, spec.on and f"{'' if timed else 'fires '}on {spec.on}"]))
    if obstacle:
        return f"is due, but {obstacle}"
    if len(memory.fired) >= (spec.max_per_hour or 0):
        return f"is due, but has reached max_per_hour = {spec.max_per_hour}"
    return None


def tick(context: Context, family: Family, now: float) -> None:
    for rule in (task for task in family.by_name.values() if task.spec.is_rule and not task.cleaned):
        if rule.approved != version(rule.spec):
            _ask(context.store, rule)
        elif rule.state in PENDING:
            _weigh(context, family, rule, now)
        for firing in family.children(rule):
            if firing.state in SUCCEEDED and not (firing.cleaned or firing.merge_into) and _is_idle(firing):
                context.spawn([("task", firing.id)], partial(_clean, context, firing))


def _ask(store: Store, rule: Task) -> None:
    memory, spec = _memory(store, rule), rule.spec
    if rule.state is not State.DRAFT:
        store.move(rule, State.DRAFT, f"does nothing until `supervisor approve {rule.name}`", approved=None)
    if memory.asked != version(spec):
        for item in messages.inbox(store, rule):
            messages.close(store, item)
        when = " and ".join(
            filter(
                None, [f"every {duration(spec.every)}" if spec.every else None, spec.on and f"on {spec.on}"]
            )
        )
        text = f"A standing rule would start an agent {when}, at most {spec.max_per_hour} an hour:"
        text += f"\n\n{spec.prompt}"
        messages.to_human(store, rule, "approval", text, draft=True)
        _remember(store, rule, replace(memory, asked=version(spec)))


def _weigh(context: Context, family: Family, rule: Task, now: float) -> None:
    store, before = context.store, _memory(context.store, rule)
    # After the clock has jumped back, what lies in the future counts as having happened now.
    memory = replace(
        before, last=min(before.last, now), fired=[min(at, now) for at in before.fired if now - at < HOUR],
        pending=list(dict.fromkeys([*before.pending, *_triggers(store, family, rule, before.cursor)]))[-100:],
        cursor=store.last_event(),
    )  # fmt: skip
    reason = why_not(rule.spec, memory, _obstacle(store, family, rule, now), now)
    if reason is None:
        memory = _fire(context, family, rule, memory, now)
    elif (state := State.QUEUED if rule.spec.every else State.BLOCKED, reason) != (rule.state, rule.reason):
        store.move(rule, state, reason)
    if memory != before:
        _remember(store, rule, memory)


def _triggers(store: Store, family: Family, rule: Task, cursor: int) -> list[str]:
    spec, found = rule.spec, []
    for event in store.events(cursor) if spec.on or spec.screen else []:
        task = family.by_name.get(event.task or "")
        # Never by its own firings, or by what they delegated.
        if task and not task.attempt_of and rule not in family.ancestors(task) and spec.watches(task):
            happened = event.kind == "state" and spec.on and event.data["state"] == _STATES[spec.on]
            if happened or (
                spec.screen and event.kind == "inbox" and event.data.get("topic") in overseer.ROUTINE
            ):
                found.append(f"{task.name}: {one_line(event.text)}")
    return found


def _obstacle(store: Store, family: Family, rule: Task, now: float) -> str | None:
    for firing in family.children(rule):
        if firing.state in LIVE | PENDING:
            return f"its last firing, {firing.name}, is {firing.state}"
    for name in rule.after:
        if name not in family.by_name or family.by_name[name].state not in SUCCEEDED:
            return f"it waits for {name}"
    if (pause := recovery.pause_of(store)) and pause.holds(now):
        return f"nothing new starts: {pause.reason}"
    for limit in limits(store, family.by_name.values()):
        if limit.reached and rule in limit.covered:
            return f"{limit} is spent"
    return None


def _fire(context: Context, family: Family, rule: Task, memory: Memory, now: float) -> Memory:
    store, number = context.store, memory.count + 1
    taken = {name.casefold() for name in (*family.by_name, *branches(context.repository.root))}
    while {f"{rule.name}-{number}".casefold(), f"{rule.spec.branch}-{number}".casefold()} & taken:
        number += 1
    spec = replace(
        rule.spec, name=f"{rule.name}-{number}", branch=f"{rule.spec.branch}-{number}", parent=rule.name,
        after=(), every=None, on=None, max_per_hour=None, budget=None, context=None,
    )  # fmt: skip
    why = "\n".join(memory.pending) or "Its interval has passed."
    store.log(rule.name, KEEPER, "fired", f"{spec.name}: {one_line(why)}")
    firing = store.add_task(
        spec, State.QUEUED, READY, KEEPER, position=rule.position, environment=rule.environment,
        target=rule.target, base_commit=rule.base_commit, delegated=True,
    )  # fmt: skip
    relink(store)
    news = template("briefs/firing.md").format(rule=rule.name, why=why)
    if spec.role == overseer.ROLE:
        news += overseer.digest(store, [task for task in family.by_name.values() if spec.watches(task)], now)
    messages.to_agent(store, firing, KEEPER, "note", news)
    return replace(memory, last=now, pending=[], fired=[*memory.fired, now], count=number)


def _is_idle(firing: Task) -> bool:
    """It changed nothing, and we have not yet tried to clean it."""
    return firing.commit == firing.base_commit and firing.reported != firing.since


def _clean(context: Context, firing: Task) -> None:
    from supervisor.keeper.workspaces import removal

    context.store.change(firing, reported=firing.since)
    try:
        removal.remove(context.store, context.repository, firing, force=False)
    except SupervisorError as error:
        context.store.log(firing.name, KEEPER, "warning", f"not cleaned: {error}")


def _memory(store: Store, rule: Task) -> Memory:
    return Memory(**store.fact(f"rule:{rule.id}", {}))


def _remember(store: Store, rule: Task, memory: Memory) -> None:
    store.set_fact(f"rule:{rule.id}", vars(memory))
