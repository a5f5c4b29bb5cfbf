"""What a person does with tmux, through libtmux: look at an agent's screen, and go to its pane."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from supervisor.errors import SupervisorError
from supervisor.hosts import tmux
from supervisor.model import Run

if TYPE_CHECKING:
    import libtmux


def _open(pane: tmux.Pane) -> libtmux.Pane:
    import libtmux

    # Not looked up in `Server.panes`, which libtmux cannot parse in a locale that is not UTF-8.
    return libtmux.Pane(server=libtmux.Server(socket_path=pane.socket), pane_id=pane.id)


def screen(run: Run) -> str | None:
    """Return the plain text of the run's pane with its scrollback, or None if the pane is gone."""
    # This first call has a timeout, so a server that hangs is found out before libtmux waits for it.
    pane = tmux.verified_pane(run)
    if pane is None:
        return None
    return tmux.tidied(_open(pane).capture_pane(start=-tmux.SCROLLBACK, join_wrapped=True) or [])


def is_inside(pane: tmux.Pane) -> bool:
    """Whether this process runs in the pane's own tmux server, so that `show` returns at once."""
    return os.environ.get("TMUX", "").rsplit(",", 2)[0] == pane.socket


def show(pane: tmux.Pane) -> None:
    """Take the user to a pane's window. From outside its server, this returns when they detach."""
    target = _open(pane)
    target.cmd("select-window")
    done = target.cmd("switch-client") if is_inside(pane) else _attach(target)
    if done.returncode and done.stderr:
        raise SupervisorError(f"tmux could not show the window: {' '.join(done.stderr)}")


def _attach(pane: libtmux.Pane) -> libtmux.common.tmux_cmd:
    # The user may be inside another server, and tmux refuses to nest while `$TMUX` is set.
    outer = os.environ.pop("TMUX", None)
    try:
        # `-u` has tmux draw our symbols whatever the locale says.
        return pane.server.cmd("-u", "attach-session", "-t", pane.pane_id)
    finally:
        if outer is not None:
            os.environ["TMUX"] = outer
