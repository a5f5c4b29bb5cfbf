"""The action layer, which every shell calls.

The public API is `Supervisor`, with `SupervisorError`. The modules of this package are private.
"""

from supervisor.api.facade import Supervisor
from supervisor.errors import SupervisorError

__all__ = ["Supervisor", "SupervisorError"]
