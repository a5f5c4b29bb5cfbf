"""What a user can do, and the rules about who may do it.

The public API is `Supervisor`, with `SupervisorError`. The modules of this package are private.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from supervisor.errors import SupervisorError

if TYPE_CHECKING:
    from supervisor.api.facade import Supervisor

__all__ = ["Supervisor", "SupervisorError"]


def __getattr__(name: str) -> Any:
    # Imported on demand, as it imports the whole package and would slow down `status`.
    if name != "Supervisor":
        raise AttributeError(name)
    from supervisor.api.facade import Supervisor

    return Supervisor
