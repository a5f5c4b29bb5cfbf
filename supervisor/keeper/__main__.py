"""The keeper's process. `control.wake` starts it, with the lock already held."""

import sys
from pathlib import Path

from supervisor.git.repository import discover
from supervisor.keeper.context import Context
from supervisor.keeper.service import Keeper
from supervisor.store.layout import Layout
from supervisor.store.store import Store

if __name__ == "__main__":
    folder, lock = Path(sys.argv[1]), int(sys.argv[2])
    store = Store(Layout(folder))
    Keeper(Context(discover(Path(store.fact("root", folder.parent))), store)).serve(lock)
