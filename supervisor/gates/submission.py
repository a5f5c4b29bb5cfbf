"""What every gate is given."""

from collections.abc import Callable
from dataclasses import dataclass

from supervisor.jobs.context import Context
from supervisor.model import Subject, Task


@dataclass(frozen=True)
class Submission:
    """A commit or a plan that a task has handed in."""

    context: Context
    task: Task
    subject: Subject


# A gate returns if the work passes. It raises `Rejected` to send the work back to the agent, or `Undecided`
# to ask the user. It must be safe to run again, as the keeper may die at any moment.
Gate = Callable[[Submission], None]
