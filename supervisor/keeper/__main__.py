"""The keeper's process. It waits for `control.wake` to hand it a repository and the lock."""

import os
import socket
from pathlib import Path

from supervisor.git.repository import Repository, discover
from supervisor.keeper.context import Context
from supervisor.keeper.service import Keeper
from supervisor.store.layout import Layout
from supervisor.store.store import Store


def main() -> None:
    line = socket.socket(fileno=os.dup(0))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    folder, locks, _, _ = socket.recv_fds(line, 8192, 1)
    if not locks:
        return
    layout = Layout(Path(os.fsdecode(folder)))
    os.dup2(os.open(layout.keeper_log, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600), 2)
    store = Store(layout)
    common = layout.folder.parent
    repository = (
        Repository(common.parent, common)
        if common.name == ".git"
        else discover(Path(store.fact("root", common)))
    )
    Keeper(Context(repository, store)).serve(locks[0], caught_up=line.close)


if __name__ == "__main__":
    main()
