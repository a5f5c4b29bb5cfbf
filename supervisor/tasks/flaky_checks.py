"""Notices flaky checks: those that fail, and then pass on the very same files."""

import time
from collections import Counter

from supervisor.model import KEEPER, Spec, Task, checksum
from supervisor.redaction import redact
from supervisor.store import facts
from supervisor.store.store import Store
from supervisor.text import count, one_line

REMEMBERED = 7 * 86400.0  # seconds for which a flaky failure is counted
_KEPT = 200  # failures, and flaky failures


def observe(store: Store, task: Task, spec: Spec, tree: str, place: str, *, passed: bool) -> bool:
    """Record a verdict of the check of `spec` on a tree, and tell whether it shows the check to be flaky.

    Only runs in one `place` are compared, as a task's worktree has ignored files that a merge lacks.
    """
    conditions = (spec.check, spec.folder, spec.setup, spec.check_timeout, spec.sandbox, spec.sandbox_write)
    key = f"{tree} {place} {checksum(ascii(conditions))}"
    with store.transaction():
        failures = facts.CHECK_FAILURES.read(store)
        others = [each for each in failures if each != key]
        if not passed:
            facts.CHECK_FAILURES.write(store, [*others[-_KEPT:], key])
        if not passed or others == failures:
            return False
        facts.CHECK_FAILURES.write(store, others)
        flakes = facts.FLAKES.read(store)[-_KEPT:]
        facts.FLAKES.write(store, [*flakes, {"at": time.time(), "check": _label(spec)}])
        text = f"`{_label(spec)}` failed and then passed on the same files, so no task is blamed"
        store.log(task.name, KEEPER, "flaky", text)
        return True


def forget_failures(store: Store, place: str) -> None:
    """Keep a later pass in this place from counting as flaky, as its ignored files have changed."""
    with store.transaction():
        failures = facts.CHECK_FAILURES.read(store)
        facts.CHECK_FAILURES.write(store, [each for each in failures if each.split(" ")[1] != place])


def counts(store: Store) -> dict[str, int]:
    """Return how often each check has been flaky in the last week, the worst first."""
    recent = (each["check"] for each in facts.FLAKES.read(store) if time.time() - each["at"] < REMEMBERED)
    return dict(Counter(recent).most_common())


def is_known(store: Store, spec: Spec) -> bool:
    """Whether the check of `spec` has been flaky in the last week."""
    return _label(spec) in counts(store)


def sentences(store: Store) -> list[str]:
    """Describe each flaky check for the user."""
    return [
        f"`{check}` is flaky: it failed and then passed on the same files, "
        f"{count(times, 'time')} in the last week."
        for check, times in counts(store).items()
    ]


def _label(spec: Spec) -> str:
    return one_line(redact(spec.check or ""), 100)
