"""Turns the usage that agents report into rows of the `spend` table.

A run has spent the sum of its requests, priced by the agent or else by genai-prices. Some agents also give
their own running total, which comes late but includes what no transcript shows. The rows are corrected to it.

The meters of a task (`store/meters.py`) are named:

- `METER`: the highest reading of one request or counter, by the agent's own name for it;
- `RUN requests` and `RUN totals`: what a run has spent, by each of the two ways of counting;
- `RUN booked`: how much of that is in the `spend` table;
- `RUN total METER` and `checkpoint METER`: a conversation's total in this run, and as it was last saved;
- `RUN subagents`: the transcripts that a run's subagents have reported, each with its model.
"""

from __future__ import annotations

import glob
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import Any

from supervisor.model import Run, Task
from supervisor.runtimes import fields, usage_lines
from supervisor.runtimes.base import Usage
from supervisor.runtimes.prices import price
from supervisor.runtimes.registry import runtime
from supervisor.store import meters, spend, spool
from supervisor.store.spend import Amount
from supervisor.store.store import Store


def read_usage_files(store: Store, task: Task, run: Run) -> None:
    """Record the usage in the lines that were added to a run's transcripts since they were last read."""
    agent = runtime(run.runtime)
    transcript = run.transcript or (task.transcript if run.kind == "agent" else None)
    began = datetime.fromtimestamp(run.started, UTC).isoformat()
    for pattern in agent.usage_files(store.layout.run(run.id), transcript, run.headless):
        # A path may have brackets in it, so only a star counts as a pattern.
        for path in glob.glob(glob.escape(pattern).replace("[*]", "*")):
            for entry in _new_entries(store, task, path):
                _take_line(store, task, run, entry, path, None)
                # Some agents tell only their transcript that a turn has ended. We pass that through the
                # spool, so that it is seen in order with what the hooks report.
                if not run.headless and fields.text(entry, "timestamp") > began and agent.signal(entry):
                    spool.drop(store.layout, run.id, entry)
    for path, model in meters.subagents(store, task, run).items():
        for entry in _new_entries(store, task, path):
            _take_line(store, task, run, entry, path, model)


def _take_line(
    store: Store, task: Task, run: Run, entry: dict[str, Any], path: str, model: str | None
) -> None:
    """Record the usage in one line of the file `path`. `model` is assumed if the line names none."""
    for usage in runtime(run.runtime).usage(entry):
        named = usage._replace(meter=usage.meter or f"{path} total", model=usage.model or model)
        take(store, task, run, [named])


def finish(store: Store, task: Task, run: Run, *, complete: bool) -> None:
    """Record the last usage of an ended run. Only a `complete` run is sure to have given its total."""
    read_usage_files(store, task, run)
    if complete:
        _record_difference(store, task, store.change_run(run, busy=False), spend.last_model(store, run))
    if not runtime(run.runtime).PROFILE.metered and run.last_active:
        spend.record(store, task, run, role_of(task, run), run.model, Amount())


def _new_entries(store: Store, task: Task, path: str) -> Iterator[dict[str, Any]]:
    began_at = reached = meters.offset(store, task, path)
    for entry, offset in usage_lines.read(path, began_at):
        reached = offset
        if entry:
            yield entry
    if reached != began_at:
        meters.set_offset(store, task, path, reached)


def take(store: Store, task: Task, run: Run, readings: Iterable[Usage]) -> None:
    """Record how much these readings add to what was known. A reading that comes twice adds nothing."""
    for usage in readings:
        reading = Amount((usage.input, usage.output, usage.cache_read, usage.cache_write), usage.cost_usd)
        model = usage.model or run.model
        if usage.kind != "requests":
            _take_total(store, task, run, usage, reading, model)
        elif grown := _advance(store, task, usage.meter, reading, Amount()):
            cost = grown.cost_usd
            if usage.cost_usd is None:
                cost = price(model, grown.tokens, usage.cache_write_1h)
            _add(store, task, f"{run.id} requests", Amount(grown.tokens, cost))
            _record_difference(store, task, run, model)


def _take_total(store: Store, task: Task, run: Run, usage: Usage, reading: Amount, model: str | None) -> None:
    # A resumed conversation counts on from its last checkpoint, which a killed agent never wrote.
    checkpoint = f"checkpoint {usage.meter}"
    start = meters.amount(store, task, checkpoint)
    grown = _advance(store, task, f"{run.id} total {usage.meter}", reading, start)
    if usage.kind == "checkpoint":
        _advance(store, task, checkpoint, reading, Amount())
    if grown:
        _add(store, task, f"{run.id} totals", grown)
        _record_difference(store, task, run, model)


def _advance(store: Store, task: Task, name: str, reading: Amount, start: Amount) -> Amount:
    """Move a meter up to a reading, never down, and return how far it went. A new one begins at `start`."""
    last = meters.amount(store, task, name) or start
    highest = _highest(last, reading)
    if highest != last:
        meters.set_amount(store, task, name, highest)
    return _difference(highest, last)


def _record_difference(store: Store, task: Task, run: Run, model: str | None) -> None:
    """Add the row that makes the run's rows sum to what its meters say."""
    requests = meters.amount(store, task, f"{run.id} requests")
    totals = meters.amount(store, task, f"{run.id} totals")
    due = _highest(requests, totals)
    # During a turn, our estimate may be ahead of the agent's own figure. After it, that figure is right.
    if totals.cost_usd and not store.run(run.id).busy:
        due = Amount(due.tokens, totals.cost_usd)
    if change := _difference(due, meters.amount(store, task, f"{run.id} booked")):
        spend.record(store, task, run, role_of(task, run), model, change)
        meters.set_amount(store, task, f"{run.id} booked", due)


def role_of(task: Task, run: Run) -> str:
    """Return the role under which `costs --by role` lists a run."""
    if run.kind != "agent":
        return run.role or "reviewer"
    return "merger" if task.merge_round else task.role or "builder"


def _highest(one: Amount, other: Amount) -> Amount:
    costs = [cost for cost in (one.cost_usd, other.cost_usd) if cost is not None]
    return Amount(tuple(map(max, one.tokens, other.tokens)), max(costs, default=None))


def _difference(new: Amount, old: Amount) -> Amount:
    cost = None if new.cost_usd is None else round(new.cost_usd - (old.cost_usd or 0), 10)
    return Amount(tuple(now - before for now, before in zip(new.tokens, old.tokens, strict=True)), cost)


def _add(store: Store, task: Task, name: str, more: Amount) -> None:
    old = meters.amount(store, task, name)
    cost = old.cost_usd if more.cost_usd is None else (old.cost_usd or 0) + more.cost_usd
    tokens = tuple(sum(pair) for pair in zip(old.tokens, more.tokens, strict=True))
    meters.set_amount(store, task, name, Amount(tokens, cost))
