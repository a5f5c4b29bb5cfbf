"""Remembers, for each task, the requests that were allowed, so that nobody is asked about them twice.

Only a hash of each request is stored. A denial is never remembered.
"""

from __future__ import annotations

import hashlib
import json
from dataclasses import replace
from typing import Literal

from supervisor.gatekeeper.scope import SHELL_TOOLS, Request
from supervisor.model import Task
from supervisor.store import facts
from supervisor.store.store import Store

# The fields of a shell request that do not change what runs. In another tool's input they may matter.
_COSMETIC = ("description", "timeout", "timeout_ms")


def key(request: Request, read_only: bool = False) -> str:
    """Return the text that identical requests share: those with the same tool, folder and input.

    `read_only` is part of it, because a verdict for an agent that may write is none for one that may not.
    """
    arguments = dict(request.input)
    if request.tool in SHELL_TOOLS:
        arguments = {
            name: value for name, value in arguments.items() if name not in _COSMETIC and value is not False
        }
    identity = json.dumps([request.tool, str(request.cwd), arguments, read_only], sort_keys=True)
    return hashlib.sha256(identity.encode()).hexdigest()[:32]


def remember(store: Store, task: Task, key: str, by_human: bool) -> None:
    """Record that the request with this key is allowed for the rest of the task."""
    with store.transaction():
        known = facts.allowed_requests(task).read(store)
        if by_human:
            known = replace(known, by_human=[*known.by_human, key])
        else:
            known = replace(known, by_model=[*known.by_model, key])
        facts.allowed_requests(task).write(store, known)


def allowed_by(store: Store, task: Task, key: str) -> Literal["human", "model"] | None:
    """Return who has allowed the request with this key in this task, or None if nobody has."""
    known = facts.allowed_requests(task).read(store)
    if key in known.by_human:
        return "human"
    return "model" if key in known.by_model else None


def forget(store: Store, task: Task) -> None:
    """Have each of the task's requests decided anew."""
    facts.allowed_requests(task).write(store, facts.AllowedRequests())
