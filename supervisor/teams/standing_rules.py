"""Standing rules. A task with `every` or `on` runs no agent itself: each firing is a new child of it."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count

from supervisor.config.names import TakenNames
from supervisor.files import template
from supervisor.model import KEEPER, PENDING, READY, Cause, RuleHistory, Spec, State, Subject, Task
from supervisor.store import messages
from supervisor.store.store import Store
from supervisor.tasks import inbox_items
from supervisor.tasks.graph import Graph, update_prerequisites
from supervisor.tasks.readiness import Board, Obstacle, obstacle
from supervisor.teams import overseer
from supervisor.text import bullets, duration, one_line

HOUR = 3600.0
MAX_TRIGGERS = 100
_TRIGGER_STATES = {"task-done": State.DONE, "task-failed": State.FAILED, "merged": State.MERGED}


def approve(store: Store, rule: Task, actor: str, now: float) -> None:
    """Switch a rule on, as it is written now. Nothing that happened before now makes it fire."""
    history = replace(rule.rule_history, last=now, cursor=store.last_event(), pending=[], asked="")
    store.enqueue(
        rule, actor=actor, approved=Subject.of_rule(rule.spec), needs_approval=False, rule_history=history
    )


def update(store: Store, rule: Task, board: Board, now: float, branches: Iterable[str] | None) -> bool:
    """Ask for a rule's approval, fire it, or record why it does not fire.

    A firing needs git's `branches`. Without them, a due rule is left as it is, and the result is True.
    """
    if rule.approved != Subject.of_rule(rule.spec):
        _ask_for_approval(store, rule)
        return False
    if rule.state not in PENDING:
        return False
    history = _brought_up_to_date(store, board.graph, rule, now)
    reason = _why_not(rule.spec, history, obstacle(rule, board, now), now)
    if reason is None:
        if branches is None:
            return True
        history = _fire(store, board.graph, rule, history, now, branches)
    else:
        store.move(rule, State.QUEUED if rule.spec.every else State.BLOCKED, reason)
    if history != rule.rule_history:
        store.change(rule, rule_history=history)
    return False


def _why_not(spec: Spec, history: RuleHistory, in_the_way: Obstacle | None, now: float) -> str | None:
    """Return why a rule does not fire now, or None if it does. Any number of triggers make one firing."""
    due_in = history.last + spec.every - now if spec.every else None
    if not history.pending and (due_in is None or due_in > 0):
        when = [f"in {duration(max(60, round(due_in / 60) * 60))}"] if due_in else []
        when += [f"on {spec.on}"] if spec.on else []
        return f"fires {' or '.join(when)}"
    if in_the_way:
        return f"is due, but {in_the_way.text}"
    if len(history.fired) >= (spec.max_per_hour or 0):
        return f"is due, but has reached max_per_hour = {spec.max_per_hour}"
    return None


def _ask_for_approval(store: Store, rule: Task) -> None:
    spec, history = rule.spec, rule.rule_history
    if rule.state is not State.DRAFT:
        store.move(rule, State.DRAFT, f"does nothing until `supervisor approve {rule.name}`", approved=None)
    subject = str(Subject.of_rule(spec))
    if history.asked == subject:
        return
    inbox_items.close(store, rule, inbox_items.DraftApproval)
    when = [f"every {duration(spec.every)}"] if spec.every else []
    when += [f"on {spec.on}"] if spec.on else []
    text = f"A standing rule would start an agent {' and '.join(when)}, at most {spec.max_per_hour} an hour:"
    inbox_items.post(store, rule, inbox_items.DraftApproval(), f"{text}\n\n{spec.prompt}")
    store.change(rule, rule_history=replace(history, asked=subject))


def _brought_up_to_date(store: Store, graph: Graph, rule: Task, now: float) -> RuleHistory:
    history = rule.rule_history
    triggers = dict.fromkeys([*history.pending, *_new_triggers(store, graph, rule, history.cursor)])
    # After the clock has jumped back, what lies in the future counts as having happened now.
    return replace(
        history,
        last=min(history.last, now),
        fired=[min(at, now) for at in history.fired if now - at < HOUR],
        pending=list(triggers)[-MAX_TRIGGERS:],
        cursor=store.last_event(),
    )


def _new_triggers(store: Store, graph: Graph, rule: Task, cursor: int) -> list[str]:
    """Return a line for each event after `cursor` that should make the rule fire."""
    spec, found = rule.spec, []
    for event in store.events(cursor) if spec.on or spec.screen else []:
        task = graph.by_name.get(event.task or "")
        # A rule is never triggered by its own firings, or by what they delegated.
        if not task or task.attempt_of or graph.is_below(task, rule) or not spec.watches(task):
            continue
        is_new_state = event.kind == "state" and not event.data.get("again")
        reached_state = spec.on and is_new_state and event.data["state"] == _TRIGGER_STATES[spec.on]
        routine_alert = spec.screen and event.kind == "inbox" and event.data.get("topic") in overseer.ROUTINE
        if reached_state or routine_alert:
            found.append(f"{task.name}: {one_line(event.text)}")
    return found


def _fire(
    store: Store, graph: Graph, rule: Task, history: RuleHistory, now: float, branches: Iterable[str]
) -> RuleHistory:
    taken = TakenNames((task.spec for task in store.tasks()), branches)
    numbered = ((f"{rule.name}-{n}", f"{rule.spec.branch}-{n}") for n in count(history.count + 1))
    name, branch = taken.first_free(numbered)
    spec = replace(
        rule.spec, name=name, branch=branch, parent=rule.name, after=(), every=None, on=None,
        max_per_hour=None, budget=None, context=None,
    )  # fmt: skip
    why = "\n".join(history.pending) or "Its interval has passed."
    store.log(rule.name, KEEPER, "fired", f"{name}: {one_line(why)}")
    firing = store.add_task(
        spec, State.QUEUED, READY, KEEPER, position=rule.position, environment=rule.environment,
        target=rule.target, base_commit=rule.base_commit, delegated=True, cause=Cause.READY,
    )  # fmt: skip
    update_prerequisites(store)
    note = template("briefs/firing.md").format(rule=rule.name, why=why)
    if findings := inbox_items.find(store, inbox_items.RuleFinding, rule):
        reported = [one_line(message.text, 400) for message, _ in findings]
        note += template("briefs/reported.md").format(findings=bullets(reported, 20))
    if spec.role == overseer.ROLE:
        note += overseer.digest(store, [task for task in graph.by_name.values() if spec.watches(task)], now)
    messages.to_agent(store, firing, KEEPER, "note", note)
    number = int(name.rpartition("-")[2])
    return replace(history, last=now, pending=[], fired=[*history.fired, now], count=number)
