"""Reads what Claude Code has used: each request from its transcripts, and its own running total."""

import shlex
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from supervisor.runtimes import json_fields
from supervisor.runtimes.runtime import Invocation, Usage

# The keys of the four token counts, in the order of `Usage`'s fields: in one request, and in a total.
_REQUEST_TOKENS = ("input_tokens", "output_tokens", "cache_read_input_tokens", "cache_creation_input_tokens")
_TOTAL_TOKENS = ("inputTokens", "outputTokens", "cacheReadInputTokens", "cacheCreationInputTokens")


def status_line(invocation: Invocation) -> dict[str, Any]:
    """Return a `statusLine` setting that reports Claude's running cost to the keeper.

    In a window, the status line command is the only place to which Claude tells that cost. If the user has a
    status line command, it still gets the same input, and its output still shows.
    """
    users_command = invocation.status_line.get("command")
    run_users_command = (
        f'; printf %s "$input" | /bin/sh -c {shlex.quote(str(users_command))}' if users_command else ""
    )
    return {
        **invocation.status_line,
        "type": "command",
        "command": f'input=$(cat); printf %s "$input" | {invocation.report}{run_users_command}',
    }


def usage_files(folder: Path, transcript: str | None, headless: bool) -> list[str]:
    """Return globs for the conversation's transcript, those of its subagents, and a headless run's output."""
    patterns = []
    if transcript:
        subagents = f"{transcript.removesuffix('.jsonl')}/subagents"
        patterns += [transcript, f"{subagents}/*.jsonl", f"{subagents}/workflows/*/agent-*.jsonl"]
    if headless:
        patterns.append(str(folder / "output"))
    return patterns


def usage(entry: Mapping[str, Any]) -> Iterator[Usage]:
    """Yield the meter reading, if any, in a transcript's line, an output line or a status line report."""
    kind = entry.get("type")
    # Requests are read from transcripts. The output's lines have `session_id`, and unfinished counts.
    is_transcript = "sessionId" in entry or "session_id" not in entry
    if kind == "assistant" and is_transcript and json_fields.mapping(entry, "message", "usage"):
        yield _request(entry)
    elif kind == "cost-state":
        saved = total(entry, json_fields.dollars(entry, "totalCostUSD"))
        yield replace(saved, meter=json_fields.name(entry, "sessionId") or "", kind="checkpoint")
    elif kind == "result":
        yield total(entry, json_fields.dollars(entry, "total_cost_usd"))
    elif json_fields.mapping(entry, "cost") and (session := json_fields.name(entry, "session_id")):
        # The input of the status line.
        cost = json_fields.dollars(entry, "cost", "total_cost_usd")
        yield Usage(session, json_fields.name(entry, "model", "id"), cost_usd=cost, kind="total")


def _request(entry: Mapping[str, Any]) -> Usage:
    used = json_fields.mapping(entry, "message", "usage")
    uncached, output, read, written = (json_fields.tokens(used, name) for name in _REQUEST_TOKENS)
    one_hour = json_fields.tokens(used, "cache_creation", "ephemeral_1h_input_tokens")
    meter = json_fields.name(entry, "message", "id") or json_fields.name(entry, "requestId")
    return Usage(
        meter or json_fields.fingerprint(entry), json_fields.name(entry, "message", "model"),
        uncached, output, read, max(written, one_hour), cache_write_1h=one_hour,
    )  # fmt: skip


def total(entry: Mapping[str, Any], cost: float | None) -> Usage:
    """Return the total in a `result` or `cost-state` event as one reading, whose cost is `cost`.

    The tokens of all the conversation's models are summed, and put under the model that cost the most.
    """
    models = json_fields.mapping(entry, "modelUsage")
    costliest = max(models, key=lambda name: json_fields.dollars(models, name, "costUSD") or 0, default=None)
    counts = [sum(json_fields.tokens(used, name) for used in models.values()) for name in _TOTAL_TOKENS]
    uncached, output, read, written = counts
    session = json_fields.name(entry, "session_id") or ""
    return Usage(session, json_fields.name(costliest), uncached, output, read, written, cost, "total")
