"""How tasks are related: parents and children, competing attempts, and prerequisites."""

from collections.abc import Iterable, Iterator

from supervisor.model import HALTED, SUCCEEDED, Kind, State, Task
from supervisor.store.store import Store


class Graph:
    """A snapshot of all tasks, indexed by name and by parent."""

    def __init__(self, tasks: Iterable[Task]) -> None:
        self.by_name = {task.name: task for task in tasks}
        self._children: dict[str | None, list[Task]] = {}
        self._attempts: dict[int, list[Task]] = {}
        for task in self.by_name.values():
            if task.attempt_of is None:
                self._children.setdefault(task.spec.parent, []).append(task)
            else:
                self._attempts.setdefault(task.attempt_of, []).append(task)

    def children(self, task: Task) -> list[Task]:
        return self._children.get(task.name, [])

    def attempts(self, task: Task) -> list[Task]:
        return self._attempts.get(task.id, [])

    def descendants(self, task: Task) -> list[Task]:
        """Return the task's children and competing attempts, and theirs in turn."""
        found = self.children(task) + self.attempts(task)
        for each in found:
            found += self.children(each) + self.attempts(each)
        return found

    def parts(self, task: Task) -> list[Task]:
        """Return the tasks that exist only for this one's sake, and theirs in turn.

        Those are its attempts and the children that it has added itself. Of a milestone, they are all.
        """
        children = [child for child in self.children(task) if child.delegated or task.kind is Kind.MILESTONE]
        return [part for each in children + self.attempts(task) for part in (each, *self.parts(each))]

    def ancestors(self, task: Task) -> Iterator[Task]:
        """Yield the task's parent, then that one's parent, and so on."""
        while parent := self.by_name.get(task.spec.parent or ""):
            yield parent
            task = parent

    def is_below(self, task: Task, other: Task) -> bool:
        """Whether `other` is one of the task's ancestors."""
        return any(ancestor.id == other.id for ancestor in self.ancestors(task))

    def late_children(self, task: Task) -> list[Task]:
        """Return the children that were added after the task had started, as a lead's are."""
        return [child for child in self.children(task) if child.name not in task.after and not child.cleaned]

    def unfinished_children(self, task: Task) -> list[Task]:
        """Return the late children that have not ended, or whose work is still in the merge queue."""
        return [
            child
            for child in self.late_children(task)
            if child.state not in SUCCEEDED | HALTED or child.in_merge_queue
        ]

    def prerequisites(self, task: Task) -> tuple[str, ...]:
        """Return the names of the tasks that must be done before this one starts.

        They are its own `after`, that of its ancestors, and its children. Coming after a milestone
        means coming after all the tasks in it.
        """
        names = list(task.spec.after)
        if not task.delegated:
            names += [name for ancestor in self.ancestors(task) for name in ancestor.spec.after]
        if task.kind is not Kind.RULE:
            names += self._children_that_end(task)
        for name in names:
            before = self.by_name.get(name)
            if before and before.kind is Kind.MILESTONE:
                names += self._children_that_end(before)
        return tuple(dict.fromkeys(names))

    def _children_that_end(self, task: Task) -> list[str]:
        return [child.name for child in self.children(task) if child.kind is not Kind.RULE]


def added_by(store: Store, task: Task) -> Task | None:
    """Return the lead or the standing rule that has added this task as its child, if one has."""
    return store.find(task.spec.parent) if task.delegated and task.spec.parent else None


def update_prerequisites(store: Store) -> None:
    """Recompute `Task.after` for each task that has not started. Call it after any change to the graph."""
    graph = Graph(store.tasks())
    for task in graph.by_name.values():
        if task.prepared or task.attempt_of:
            continue
        after = graph.prerequisites(task)
        if after != task.after:
            store.change(task, after=list(after))
            if task.kind is Kind.MILESTONE:  # a milestone is open again when its children change
                store.enqueue(task, only_from={*SUCCEEDED, State.DRAFT})
