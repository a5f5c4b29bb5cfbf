"""What Claude Code has used: each request from its transcripts, and its own running total."""

from __future__ import annotations

import shlex
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from supervisor.runtimes.base import Job, Usage

_TOKENS = ("inputTokens", "outputTokens", "cacheReadInputTokens", "cacheCreationInputTokens")


def status_line(job: Job) -> dict[str, Any]:
    """In a window, only the status line is told the cost. The user's own still gets it, and still shows."""
    theirs = job.status_line.get("command")
    shown = f'; printf %s "$input" | /bin/sh -c {shlex.quote(str(theirs))}' if theirs else ""
    return {
        **job.status_line,
        "type": "command",
        "command": f'input=$(cat); printf %s "$input" | {job.report}{shown}',
    }


def usage_files(folder: Path, transcript: str | None, headless: bool) -> list[str]:
    own = [transcript, f"{transcript.removesuffix('.jsonl')}/subagents/*.jsonl"] if transcript else []
    return [*own, *([str(folder / "output")] if headless else [])]


def usage(entry: Mapping[str, Any]) -> Iterator[Usage]:
    # Only a transcript has `sessionId`. The lines of the output stream hold unfinished counts.
    if entry.get("type") == "assistant" and "sessionId" in entry and (used := entry["message"].get("usage")):
        names = ("input_tokens", "output_tokens", "cache_read_input_tokens", "cache_creation_input_tokens")
        plain, output, read, written = (used.get(name) or 0 for name in names)
        yield Usage(entry["message"]["id"], entry["message"].get("model"), plain, output, read, written)
    elif entry.get("type") == "cost-state":
        yield replace(total(entry, entry.get("totalCostUSD")), meter=entry["sessionId"], kind="checkpoint")
    elif entry.get("type") == "result":
        yield total(entry, entry.get("total_cost_usd"))
    elif isinstance(entry.get("cost"), dict) and "session_id" in entry:
        model = (entry.get("model") or {}).get("id")
        yield Usage(entry["session_id"], model, cost_usd=entry["cost"].get("total_cost_usd"), kind="total")


def total(entry: Mapping[str, Any], cost: float | None) -> Usage:
    models = entry.get("modelUsage") or {}
    dearest = max(models, key=lambda name: models[name].get("costUSD") or 0, default=None)
    plain, output, read, written = (sum(each.get(name) or 0 for each in models.values()) for name in _TOKENS)
    return Usage(entry.get("session_id", ""), dearest, plain, output, read, written, cost, "total")
