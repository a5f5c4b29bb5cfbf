"""Turns agents' meter readings into rows in the books.

A run has spent the sum of its requests, priced by the agent or else by genai-prices. Claude also gives its
own running total, which comes late but includes what no transcript shows. The books are corrected to that.
"""

from __future__ import annotations

import glob
import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from supervisor.model import Run, Task
from supervisor.runtimes.base import Usage
from supervisor.runtimes.reading import json_lines
from supervisor.runtimes.registry import runtime
from supervisor.store import spend, spool
from supervisor.store.spend import Amount
from supervisor.store.store import Store


def read_ledgers(store: Store, task: Task, run: Run) -> None:
    """Take what the run's files have gained."""
    agent = runtime(run.runtime)
    transcript = run.transcript or (task.transcript if run.kind == "agent" else None)
    began = datetime.fromtimestamp(run.started, UTC).isoformat()
    for pattern in agent.usage_files(store.layout.run(run.id), transcript, run.headless):
        # A path may hold brackets, so only a star makes it a pattern.
        for path in glob.glob(glob.escape(pattern).replace("[*]", "*")):
            for entry in _gained(store, task, path):
                take(
                    store,
                    task,
                    run,
                    (replace(u, meter=u.meter or f"{path} total") for u in agent.usage(entry)),
                )
                if not run.headless and str(entry.get("timestamp", "")) > began and agent.signal(entry):
                    # Through the spool, so that it is seen in order with what the hooks report.
                    spool.drop(store.layout, run.id, entry)


def close(store: Store, task: Task, run: Run, *, complete: bool) -> None:
    """The last reading of a run that has ended. One that was cut short may not have given its last total."""
    read_ledgers(store, task, run)
    if complete:
        last = store.rows(
            "SELECT model FROM spend WHERE run_id = ? AND role != 'gatekeeper' ORDER BY id DESC", run.id
        )
        _settle(store, task, store.change_run(run, busy=False), last[0][0] if last else run.model)
    if not runtime(run.runtime).PROFILE.metered and run.active:
        spend.book(store, task, run, role_of(task, run), run.model, Amount())


def _gained(store: Store, task: Task, path: str) -> Iterator[dict[str, Any]]:
    offset = _meter(store, task, path) or 0
    size = os.path.getsize(path)
    if size != offset:
        with open(path, "rb") as file:
            file.seek(offset := offset if offset < size else 0)
            text = file.read()
        # An unfinished last line is read again next time.
        if whole := text.rfind(b"\n") + 1:
            _set_meter(store, task, path, offset + whole)
        yield from json_lines(text.decode(errors="replace"))


def take(store: Store, task: Task, run: Run, readings: Iterable[Usage]) -> None:
    for usage in readings:
        now = Amount((usage.input, usage.output, usage.cache_read, usage.cache_write), usage.cost_usd)
        model = usage.model or run.model
        if usage.kind == "requests":
            grown = _advance(store, task, usage.meter, now, Amount())
            if grown:
                cost = grown.cost_usd if usage.cost_usd is not None else price(model, grown.tokens)
                _add(store, task, f"{run.id} requests", Amount(grown.tokens, cost))
                _settle(store, task, run, model)
        else:
            _take_total(store, task, run, usage, now, model)


def _take_total(store: Store, task: Task, run: Run, usage: Usage, now: Amount, model: str | None) -> None:
    """A resumed conversation counts on from its last checkpoint, which a killed agent never wrote."""
    checkpoint = f"checkpoint {usage.meter}"
    grown = _advance(store, task, f"{run.id} total {usage.meter}", now, _amount(store, task, checkpoint))
    if usage.kind == "checkpoint":
        _advance(store, task, checkpoint, now, Amount())
    if grown:
        _add(store, task, f"{run.id} totals", grown)
        _settle(store, task, run, model)


def _advance(store: Store, task: Task, name: str, now: Amount, start: Amount) -> Amount:
    """Move a meter to a reading, never backwards, and return how far it went."""
    last = _amount(store, task, name) or start
    highest = _highest(last, now)
    if highest != last:
        _set_meter(store, task, name, [highest.tokens, highest.cost_usd])
    return _difference(highest, last)


def _settle(store: Store, task: Task, run: Run, model: str | None) -> None:
    """Book whatever brings the run's rows up to date."""
    requests, totals, booked = (
        _amount(store, task, f"{run.id} {name}") for name in ("requests", "totals", "booked")
    )
    due = _highest(requests, totals)
    # During a turn, our estimate may be ahead of the agent's own figure. At rest, that figure is right.
    if totals.cost_usd and not store.run(run.id).busy:
        due = Amount(due.tokens, totals.cost_usd)
    if change := _difference(due, booked):
        spend.book(store, task, run, role_of(task, run), model, change)
        _set_meter(store, task, f"{run.id} booked", [due.tokens, due.cost_usd])


def role_of(task: Task, run: Run) -> str:
    if run.kind != "agent":
        return run.role or "reviewer"
    return "merger" if task.merge_round else task.role or "builder"


def price(model: str | None, tokens: tuple[int, ...]) -> float | None:
    import genai_prices

    plain, output, cache_read, cache_write = tokens
    usage = genai_prices.Usage(
        input_tokens=plain + cache_read + cache_write, output_tokens=output, cache_read_tokens=cache_read,
        cache_write_tokens=cache_write,
    )  # fmt: skip
    try:
        return float(genai_prices.calc_price(usage, (model or "").rpartition("/")[2]).total_price)
    except (LookupError, ValueError):
        return None


def _highest(one: Amount, other: Amount) -> Amount:
    costs = [cost for cost in (one.cost_usd, other.cost_usd) if cost is not None]
    return Amount(tuple(map(max, one.tokens, other.tokens)), max(costs, default=None))


def _difference(new: Amount, old: Amount) -> Amount:
    cost = None if new.cost_usd is None else round(new.cost_usd - (old.cost_usd or 0), 10)
    return Amount(tuple(now - before for now, before in zip(new.tokens, old.tokens, strict=True)), cost)


def _add(store: Store, task: Task, name: str, more: Amount) -> None:
    old = _amount(store, task, name)
    cost = old.cost_usd if more.cost_usd is None else (old.cost_usd or 0) + more.cost_usd
    _set_meter(store, task, name, [[sum(pair) for pair in zip(old.tokens, more.tokens, strict=True)], cost])


def _amount(store: Store, task: Task, name: str) -> Amount:
    found = _meter(store, task, name)
    return Amount(tuple(found[0]), found[1]) if found else Amount()


def _meter(store: Store, task: Task, name: str) -> Any:
    found = store.rows("SELECT reading FROM meters WHERE task_id = ? AND name = ?", task.id, name)
    return found[0][0][0] if found else None


def _set_meter(store: Store, task: Task, name: str, reading: Any) -> None:
    store.rows("REPLACE INTO meters VALUES (?, ?, ?)", task.id, name, [reading])
