"""The files in a run's folder through which the keeper and the agent's hooks signal to each other.

"A hook" here is one execution of the run's `report` script, which `launcher.py` writes and explains.
Agents that are running during an upgrade keep their old script, so these names and meanings must not change.

`hold`
    The keeper asks the agent to wait after its next tool call, usually so that a message can be pasted
    safely. The keeper creates it (`ask_to_hold`). The next hook after a tool call renames it to `held`,
    unless the keeper has removed it first (`release`).
`held`
    The agent is held: every hook before or after a tool call waits while this file exists. A hook creates
    it from `hold`, or the keeper creates it directly (`holding`). The keeper removes it (`release`), and so
    does a hook that has waited too long.
`metered`
    The run has a spending limit, so each tool call needs the keeper's go-ahead. The keeper creates and
    removes it (`require_tickets`), and hooks only look for it.
`PID.ticket`
    One tool call waits for that go-ahead. If `metered` exists, the hook before a tool call creates a ticket,
    named after its own process id, and waits while the ticket exists. The keeper removes the ticket once it
    has seen what the agent has spent so far.
`unmetered`
    A hook got no go-ahead, and has ended the agent. It renames `metered` to this, which a full disk allows.
`NUMBER.note`
    Text for the model that needs no turn of its own. NUMBER is the message's id. The keeper creates it
    (`leave_note`). The next hook whose output can reach the model renames it to `NUMBER.note.taken` and
    prints the text. No hook waits for a note.
`NUMBER.note.taken`
    The receipt for a note, by which the keeper knows that it was delivered (`note_taken`). It stays as long
    as the run's folder does. When the run ends, `launcher.redact_files` empties notes and receipts alike.
`stop-hooks`
    The user's settings have Stop hooks, which may send the agent back to work after it has replied. The
    keeper creates it before the run starts (`mark_stop_hooks`), and is its only reader. It stays as long as
    the run's folder does.
`confined`
    The agent's commands run in the sandbox. The keeper creates it before the run starts (`mark_confined`),
    and the gatekeeper reads it, as the task's `sandbox` key may have changed since.

A hook waits for about five seconds at most for `held`, and then lets the agent go on. It waits for about
fifteen for its ticket, and then ends the agent, as nobody is counting what that spends.
"""

import contextlib
from collections.abc import Iterator
from pathlib import Path


def leave_note(folder: Path, number: int, escaped: str) -> None:
    """Leave a note for the next hook that can pass text to the model, unless a hook has taken it already.

    `number` is the message's id. `escaped` is the text as a JSON string without its outer quotes, because the
    hook puts it into JSON as it is.
    """
    if not note_taken(folder, number):
        # Written under another name first, so that no hook reads half of it.
        unfinished = folder / "note"
        unfinished.write_text(escaped)
        unfinished.rename(folder / f"{number:09}.note")


def note_taken(folder: Path, number: int) -> bool:
    """Return whether a hook has passed the note with this message id to the model."""
    return (folder / f"{number:09}.note.taken").exists()


def ask_to_hold(folder: Path) -> None:
    """Ask the agent to wait in its hook after its next tool call. `is_held` tells when it does."""
    (folder / "hold").touch()


def is_held(folder: Path) -> bool:
    """Return whether the agent is held, that is, whether its tool-call hooks wait for `release`."""
    return (folder / "held").exists()


@contextlib.contextmanager
def holding(folder: Path) -> Iterator[None]:
    """Hold the agent during the `with` block, and release it afterwards.

    While it is held, the agent begins no tool call and so opens no dialog. A hook gives up waiting after
    about five seconds, so keep the block short.
    """
    (folder / "held").touch()
    try:
        yield
    finally:
        release(folder)


def release(folder: Path) -> None:
    """Let a held agent go on, and withdraw any request to hold it."""
    (folder / "hold").unlink(missing_ok=True)
    (folder / "held").unlink(missing_ok=True)


def require_tickets(folder: Path, wanted: bool) -> None:
    """Set whether each of the agent's tool calls must wait until the keeper removes its ticket file."""
    marker = folder / "metered"
    if wanted:
        marker.touch()
    else:
        marker.unlink(missing_ok=True)


def stopped_unmetered(folder: Path) -> bool:
    """Return whether a hook has ended the agent because a tool call got no go-ahead."""
    return (folder / "unmetered").exists()


def tickets(folder: Path) -> Iterator[tuple[Path, float]]:
    """Yield the ticket file of each waiting tool call, with the time at which the call began to wait.

    Removing a ticket lets its tool call go ahead.
    """
    for ticket in folder.glob("*.ticket"):
        with contextlib.suppress(FileNotFoundError):
            yield ticket, ticket.stat().st_mtime


def has_stop_hooks(folder: Path) -> bool:
    """Return whether the run was marked as having Stop hooks of the user's, by `mark_stop_hooks`."""
    return (folder / "stop-hooks").exists()


def mark_stop_hooks(folder: Path) -> None:
    """Record that the user has Stop hooks, so that this run's reply may not be the end of its turn."""
    (folder / "stop-hooks").touch()


def mark_confined(folder: Path) -> None:
    """Record that this run's commands are in the sandbox."""
    (folder / "confined").touch()


def is_confined(folder: Path) -> bool:
    """Return whether this run's commands are in the sandbox."""
    return (folder / "confined").exists()
