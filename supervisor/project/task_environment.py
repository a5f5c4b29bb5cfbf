"""Gives a task the environment and the API key of the command that sets it going again."""

from functools import cache

from supervisor.errors import SupervisorError
from supervisor.model import Billing, Task
from supervisor.project.billing import choose
from supervisor.project.project import Project

# Checks and merges need no key. With a blank one, an agent fails and bills no other account.
_NO_KEY = Billing("api", "nobody", " ")


class EnvironmentRefresher:
    """Create it outside a transaction, as finding out who pays is slow, and call `refresh` inside one."""

    def __init__(self, project: Project, *, needs_key: bool = True) -> None:
        """Without `needs_key`, a command that cannot tell who pays still gives tasks its environment."""
        self._project, self._needs_key = project, needs_key
        self._billing: Billing | None = None
        self._problem = SupervisorError(
            "There is no saved environment.", "Run `supervisor` in the repository."
        )
        self._save = cache(project.save_environment)
        if not project.is_agent and project.store.on_disk:
            try:
                self._billing = choose(project)
            except SupervisorError as error:
                self._problem = error

    def refresh(self, task: Task) -> None:
        """Give the task this command's environment. If that has no key, the task keeps what it has."""
        store = self._project.store
        if self._billing:
            name = self._save(self._billing)
        elif store.layout.environment(task.environment).exists():
            return
        elif agent := self._project.calling_task():
            name = agent.environment
        elif self._needs_key and task.spec.uses_claude:
            raise self._problem
        else:
            name = self._save(_NO_KEY)
        store.change(task, environment=name)
