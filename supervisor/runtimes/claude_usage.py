"""Reads what Claude Code has used: each request from its transcripts, and its own running total."""

from __future__ import annotations

import shlex
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from supervisor.runtimes.base import Job, Usage

# The keys of the four token counts, in the order of `Usage`'s fields: in one request, and in a total.
_REQUEST_TOKENS = ("input_tokens", "output_tokens", "cache_read_input_tokens", "cache_creation_input_tokens")
_TOTAL_TOKENS = ("inputTokens", "outputTokens", "cacheReadInputTokens", "cacheCreationInputTokens")


def status_line(job: Job) -> dict[str, Any]:
    """Return a `statusLine` setting that reports Claude's running cost to the keeper.

    In a window, the status line command is the only place to which Claude tells that cost. If the user has a
    status line command, it still gets the same input, and its output still shows.
    """
    users_command = job.status_line.get("command")
    run_users_command = (
        f'; printf %s "$input" | /bin/sh -c {shlex.quote(str(users_command))}' if users_command else ""
    )
    return {
        **job.status_line,
        "type": "command",
        "command": f'input=$(cat); printf %s "$input" | {job.report}{run_users_command}',
    }


def usage_files(folder: Path, transcript: str | None, headless: bool) -> list[str]:
    """Return globs for the conversation's transcript, those of its subagents, and a headless run's output."""
    patterns = []
    if transcript:
        patterns += [transcript, f"{transcript.removesuffix('.jsonl')}/subagents/*.jsonl"]
    if headless:
        patterns.append(str(folder / "output"))
    return patterns


def usage(entry: Mapping[str, Any]) -> Iterator[Usage]:
    """Yield the meter reading, if any, in a transcript's line, an output line or a status line report."""
    # Requests are read from transcripts, whose lines have `sessionId`. The output's counts are unfinished.
    if entry.get("type") == "assistant" and "sessionId" in entry and (used := entry["message"].get("usage")):
        uncached, output, read, written = (used.get(name) or 0 for name in _REQUEST_TOKENS)
        yield Usage(entry["message"]["id"], entry["message"].get("model"), uncached, output, read, written)
    elif entry.get("type") == "cost-state":
        yield replace(total(entry, entry.get("totalCostUSD")), meter=entry["sessionId"], kind="checkpoint")
    elif entry.get("type") == "result":
        yield total(entry, entry.get("total_cost_usd"))
    elif isinstance(entry.get("cost"), dict) and "session_id" in entry:
        # The input of the status line.
        model = (entry.get("model") or {}).get("id")
        yield Usage(entry["session_id"], model, cost_usd=entry["cost"].get("total_cost_usd"), kind="total")


def total(entry: Mapping[str, Any], cost: float | None) -> Usage:
    """Return the total in a `result` or `cost-state` event as one reading, whose cost is `cost`.

    The tokens of all the conversation's models are summed, and put under the model that cost the most.
    """
    models = entry.get("modelUsage") or {}
    costliest = max(models, key=lambda name: models[name].get("costUSD") or 0, default=None)
    counts = [sum(used.get(name) or 0 for used in models.values()) for name in _TOTAL_TOKENS]
    uncached, output, read, written = counts
    return Usage(entry.get("session_id", ""), costliest, uncached, output, read, written, cost, "total")
