"""Sets the keeper up. `control.wake` sends it the private folder and the lock, on a socket at stdin."""

import os
import socket
from pathlib import Path

from supervisor.git.repository import Repository, discover
from supervisor.keeper import faults
from supervisor.keeper.jobs import Context
from supervisor.keeper.service import Keeper
from supervisor.runtimes.registry import runtime
from supervisor.store import facts
from supervisor.store.layout import Layout
from supervisor.store.store import Store
from supervisor.worktrees import main_checkout


def main() -> None:
    runtime("claude")  # import the usual adapter now, while the command is still storing its tasks
    parent = socket.socket(fileno=os.dup(0))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    folder, locks, _, _ = socket.recv_fds(parent, 8192, 1)
    if not locks:
        return
    os.set_inheritable(locks[0], False)
    layout = Layout(Path(os.fsdecode(folder)))
    os.dup2(os.open(layout.keeper_log, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600), 2)
    faults.start_log(layout)
    store = Store(layout)
    common = layout.folder.parent
    if facts.COMMON.read(store) != str(common):
        facts.COMMON.write(store, str(common))
    if common.name == ".git" and facts.ROOT.read(store) == str(common.parent):
        repository = Repository(common.parent, common)  # the usual layout needs no call to git
    else:
        repository = main_checkout.as_last_used(discover(common), store)
    Keeper(Context(repository, store)).serve(locks[0], caught_up=parent.close)
