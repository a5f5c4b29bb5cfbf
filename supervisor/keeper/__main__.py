"""The keeper's entry point, which `control.wake` starts with the private folder as its argument.

Its standard input is the lock. It closes its standard output once the store is current.
"""

import os
import sys
from pathlib import Path

from supervisor.git.repository import discover
from supervisor.jobs import faults
from supervisor.jobs.context import Context
from supervisor.keeper.service import Keeper
from supervisor.project import location
from supervisor.store import facts
from supervisor.store.layout import Layout
from supervisor.store.store import Store


def main() -> None:
    layout = Layout(Path(sys.argv[1]))
    lock, nothing = os.dup(0), os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)  # or the programs that we start would hold the lock too
    os.dup2(os.open(layout.keeper_log, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600), 2)
    faults.start_log(layout)
    with open(os.dup(1), "wb") as waiting_command:
        os.dup2(nothing, 1)
        store, common = Store(layout), layout.folder.parent
        if facts.COMMON.read(store) != str(common):
            facts.COMMON.write(store, str(common))
        repository = location.as_last_used(discover(common), store)
        Keeper(Context(repository, store)).serve(lock, caught_up=waiting_command.close)


if __name__ == "__main__":
    main()
