"""Turns the usage that agents report into rows of the `spend` table.

A run has spent the sum of its requests, priced by the agent or else by genai-prices. Some agents also give
their own running total, which comes late but includes what no transcript shows. The rows are corrected to it.

The meters of a task (`store/spend.py`) are named:

- `METER`: the highest reading of one request or counter, by the agent's own name for it;
- `RUN requests` and `RUN totals`: what a run has spent, by each of the two ways of counting;
- `RUN booked`: how much of that is in the `spend` table;
- `RUN total METER` and `checkpoint METER`: a conversation's total in this run, and as it was last saved;
- `RUN subagents`: the transcripts that a run's subagents have reported, each with its model.
"""

import glob
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, BinaryIO

from supervisor.model import Run, Task
from supervisor.runtimes import json_fields
from supervisor.runtimes.agent_output import json_object
from supervisor.runtimes.registry import runtime
from supervisor.runtimes.runtime import Usage
from supervisor.store import spend, spool
from supervisor.store.spend import Amount
from supervisor.store.store import Store

PIECE = 1 << 20  # the most bytes that are read at once

# A Claude model's family and version, also inside a cloud's id such as `us.anthropic.claude-opus-4-6-v1`.
_CLAUDE = re.compile(r"claude-([a-z]+)-(\d\d?)(?:[-.](\d))?(?!\d)")


def read_usage_files(store: Store, task: Task, run: Run) -> None:
    """Record the usage in the lines that were added to a run's transcripts since they were last read."""
    agent = runtime(run.runtime)
    transcript = run.transcript or (task.transcript if run.kind == "agent" else None)
    for pattern in agent.usage_files(store.layout.run(run.id), transcript, run.headless):
        # A path may have brackets in it, so only a star counts as a pattern.
        for path in glob.glob(glob.escape(pattern).replace("[*]", "*")):
            _read_file(store, task, run, path, None, may_signal=not run.headless)
    for path, model in spend.subagents(store, task, run).items():
        _read_file(store, task, run, path, model, may_signal=False)


def _read_file(store: Store, task: Task, run: Run, path: str, model: str | None, *, may_signal: bool) -> None:
    """Record the usage in the new lines of one file. `model` is assumed where a line names none."""
    agent, began = runtime(run.runtime), datetime.fromtimestamp(run.started, UTC).isoformat()
    read_before = reached = spend.read_offset(store, task, path)
    for entry, offset in read_new_lines(path, read_before):
        reached = offset
        if not entry:
            continue
        for usage in agent.usage(entry):
            named = replace(usage, meter=usage.meter or f"{path} total", model=usage.model or model)
            take(store, task, run, [named])
        # Some agents tell only their transcript that a turn has ended. We pass that through the spool, so
        # that it is seen in order with what the hooks report.
        if may_signal and json_fields.text(entry, "timestamp") > began and agent.signal(entry):
            spool.drop(store.layout, run.id, entry)
    if reached != read_before:
        spend.set_read_offset(store, task, path, reached)


def finish(store: Store, task: Task, run: Run, *, complete: bool) -> None:
    """Record the last usage of an ended run. Only a `complete` run is sure to have given its total."""
    read_usage_files(store, task, run)
    if complete:
        _record_difference(store, task, store.change_run(run, busy=False), spend.last_model(store, run))
    if not runtime(run.runtime).PROFILE.metered and run.last_active:
        spend.record(store, task, run, _role_of(task, run), run.model, Amount())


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
    start = spend.meter(store, task, checkpoint)
    grown = _advance(store, task, f"{run.id} total {usage.meter}", reading, start)
    if usage.kind == "checkpoint":
        _advance(store, task, checkpoint, reading, Amount())
    if grown:
        _add(store, task, f"{run.id} totals", grown)
        _record_difference(store, task, run, model)


def _advance(store: Store, task: Task, name: str, reading: Amount, start: Amount) -> Amount:
    """Move a meter up to a reading, never down, and return how far it went. A new one begins at `start`."""
    last = spend.meter(store, task, name) or start
    highest = _highest(last, reading)
    if highest != last:
        spend.set_meter(store, task, name, highest)
    return _difference(highest, last)


def _record_difference(store: Store, task: Task, run: Run, model: str | None) -> None:
    """Add the row that makes the run's rows sum to what its meters say."""
    requests = spend.meter(store, task, f"{run.id} requests")
    totals = spend.meter(store, task, f"{run.id} totals")
    due = _highest(requests, totals)
    # During a turn, our estimate may be ahead of the agent's own figure. After it, that figure is right.
    if totals.cost_usd and not store.run(run.id).busy:
        due = Amount(due.tokens, totals.cost_usd)
    if change := _difference(due, spend.meter(store, task, f"{run.id} booked")):
        spend.record(store, task, run, _role_of(task, run), model, change)
        spend.set_meter(store, task, f"{run.id} booked", due)


def _role_of(task: Task, run: Run) -> str:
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
    old = spend.meter(store, task, name)
    cost = old.cost_usd if more.cost_usd is None else (old.cost_usd or 0) + more.cost_usd
    tokens = tuple(sum(pair) for pair in zip(old.tokens, more.tokens, strict=True))
    spend.set_meter(store, task, name, Amount(tokens, cost))


def read_new_lines(path: str, offset: int) -> Iterator[tuple[dict[str, Any] | None, int]]:
    """Yield the JSON object in each line from `offset` on, or None, with the offset to go on from.

    A last line that is unfinished does not move the offset, so it is read again next time. Never much of the
    file is held in memory.
    """
    with suppress(OSError):
        # Opening a named pipe would wait for ever.
        size = os.path.getsize(path) if os.path.isfile(path) else offset
        if size == offset:
            return
        if size < offset:  # the file was written anew
            offset = 0
        with open(path, "rb") as file:
            file.seek(offset)
            # What is written while we read is left for next time, so that a fast writer cannot keep us here.
            while file.tell() < size:
                entry, is_whole = _next_line(file, size)
                offset = file.tell() if is_whole else offset
                yield entry, offset
                if not is_whole:
                    return


def _next_line(file: BinaryIO, size: int) -> tuple[dict[str, Any] | None, bool]:
    """Return the JSON object in the next line, if it has one, and whether that line is finished."""
    start = last = file.readline(PIECE)
    end, was_cut = b"", False
    while last and not last.endswith(b"\n") and file.tell() < size:
        last = file.readline(PIECE)
        was_cut = was_cut or len(end) + len(last) > PIECE
        end = (end + last)[-PIECE:]
    return _without_middle(start, end) if was_cut else _parse(start + end), last.endswith(b"\n")


def _without_middle(start: bytes, end: bytes) -> dict[str, Any] | None:
    """Parse a huge line, of which only the start and the end were kept.

    What makes a line huge is one long string, such as an image. Cutting out its middle leaves valid JSON,
    which still has the line's token counts.
    """
    # Either cut may have split an escape.
    start = (start[:-6] + start[-6:].partition(b"\\")[0]).rstrip(b"\\")
    return _parse(start + end) or _parse(start + end[1:])


def _parse(line: bytes) -> dict[str, Any] | None:
    return json_object(line.decode(errors="replace"))


def price(model: str | None, tokens: tuple[int, ...], cache_write_1h: int = 0) -> float | None:
    """Return the dollars that these tokens cost, or None if the model's price is unknown.

    `tokens` are the input, the output, the cache reads and the cache writes. `cache_write_1h` is how many of
    those writes went to the one-hour cache.
    """
    import genai_prices

    listed = _listed_name(model or "")
    if listed is None:
        return None
    plain, output, cache_read, cache_write = tokens
    usage = genai_prices.Usage(
        input_tokens=plain + cache_read + cache_write, output_tokens=output, cache_read_tokens=cache_read,
        cache_write_tokens=cache_write, cache_write_1h_tokens=min(cache_write_1h, cache_write),
    )  # fmt: skip
    try:
        return float(genai_prices.calc_price(usage, listed).total_price)
    except (LookupError, ValueError):
        return None


@lru_cache(maxsize=64)
def _listed_name(model: str) -> str | None:
    """Return the name in the price list by which a model is priced, or None if there is none."""
    import genai_prices

    for name in (model.rpartition("/")[2], *_same_or_earlier(model)):
        with suppress(LookupError, ValueError):
            genai_prices.calc_price(genai_prices.Usage(input_tokens=1), name)
            return name
    return None


def _same_or_earlier(model: str) -> Iterator[str]:
    """Yield the plain name of a Claude model, and then those of the earlier versions of its family.

    Claude Code moves to a new model before the price list has it, and a budget needs a figure meanwhile.
    """
    if found := _CLAUDE.search(model):
        for version in range(10 * int(found[2]) + int(found[3] or 0), 39, -1):
            major, minor = divmod(version, 10)
            yield f"claude-{found[1]}-{major}" + (f"-{minor}" if minor else "")
