"""Keeps what a reviewer or a failed command printed, as it was, for the feedback that the agent gets.

A run's own `output` is redacted when the run ends, before its job reads it. The exact copy lies with the
secrets of the run's environment, and is deleted with them.
"""

from __future__ import annotations

from supervisor.files import write_atomically
from supervisor.hosts import launcher
from supervisor.model import Run
from supervisor.redaction import redact, without_model_keys
from supervisor.store.layout import Layout
from supervisor.store.store import Store


def save(store: Store, run: Run) -> None:
    """Copy the end of a run's output, if redaction would change it. Call it before that is redacted."""
    exact = without_model_keys(_output(store.layout, run))
    if redact(exact) != exact:
        with store.transaction():  # or the keeper could delete the half-written file as unneeded
            write_atomically(store.layout.exact_output(run.environment, run.id), exact, 0o600)


def read(layout: Layout, run: Run) -> str:
    """Return the end of an ended run's output: the exact copy if there is one, or else the stored output."""
    try:
        return layout.exact_output(run.environment, run.id).read_bytes().decode(errors="replace")
    except FileNotFoundError:
        return _output(layout, run)


def _output(layout: Layout, run: Run) -> str:
    return launcher.output(layout.run(run.id), 4_000_000 if run.kind == "review" else 64_000)
