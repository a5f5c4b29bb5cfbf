"""Parents and children: what a task waits for, and what it inherits."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from supervisor.files import template
from supervisor.model import KEEPER, READY, SUCCEEDED, State, Task
from supervisor.store import messages
from supervisor.store.store import Store


class Family:
    """All the tasks, looked up by name and by parent."""

    def __init__(self, tasks: Iterable[Task]) -> None:
        self.by_name = {task.name: task for task in tasks}
        self._children: dict[str | None, list[Task]] = {}
        self._tries: dict[int, list[Task]] = {}
        for task in self.by_name.values():
            parent = task.spec.parent if task.spec.parent in self.by_name else None
            if task.attempt_of is None:
                self._children.setdefault(parent, []).append(task)
            else:
                self._tries.setdefault(task.attempt_of, []).append(task)

    def children(self, task: Task | None) -> list[Task]:
        """With None, the tasks that have no parent."""
        return self._children.get(task.name if task else None, [])

    def tries(self, task: Task) -> list[Task]:
        return self._tries.get(task.id, [])

    def descendants(self, task: Task) -> list[Task]:
        """Competing tries too."""
        found = self.children(task) + self.tries(task)
        for each in found:
            found += self.children(each) + self.tries(each)
        return found

    def ancestors(self, task: Task) -> Iterator[Task]:
        """The nearest first."""
        while parent := self.by_name.get(task.spec.parent or ""):
            yield (task := parent)

    def late_children(self, task: Task) -> list[Task]:
        """The children that came after it had started, such as those that it delegated to."""
        return [child for child in self.children(task) if child.name not in task.after and not child.cleaned]

    def prerequisites(self, task: Task) -> tuple[str, ...]:
        """Its own blockers, its ancestors', and its children. A milestone stands for all that is in it."""
        names = list(task.spec.after)
        if not task.delegated:
            names += [name for ancestor in self.ancestors(task) for name in ancestor.spec.after]
        if not task.spec.is_rule:
            names += [child.name for child in self.children(task) if not child.spec.is_rule]
        for name in names:
            if (before := self.by_name.get(name)) and not before.spec.prompt:
                names += [child.name for child in self.children(before) if not child.spec.is_rule]
        return tuple(dict.fromkeys(names))


def relink(store: Store) -> None:
    """Work out anew what each unstarted task waits for. Call it after any change to the graph."""
    family = Family(store.tasks())
    for task in family.by_name.values():
        if not (task.prepared or task.attempt_of) and (after := family.prerequisites(task)) != task.after:
            store.change(task, after=list(after))
            if not task.spec.prompt:
                store.move(task, State.QUEUED, READY, only_from={*SUCCEEDED, State.DRAFT})


def inheritance(store: Store, task: Task) -> list[str]:
    """Its own and its ancestors' context, and what their finished tasks have learned."""
    if not (task.spec.parent or task.spec.context or task.after != task.spec.after):
        return []
    family = Family(store.tasks())
    line = [task, *family.ancestors(task)][::-1]
    parts = [
        template("briefs/context.md").strip().format(name=each.name, text=each.spec.context)
        for each in line
        if each.spec.context
    ]
    if lessons := "\n".join(f"- {text} (from {source})" for source, text in learned(store, family, line)):
        parts.append(template("briefs/learned.md").strip().format(lessons=lessons))
    return parts


def learned(store: Store, family: Family, tasks: list[Task]) -> list[tuple[str, str]]:
    """The lessons of these tasks, with those that have risen to them from finished children."""
    sources = list(tasks)
    for task in sources:
        sources += [
            child for child in family.children(task) if child.state in SUCCEEDED and child not in tasks
        ]
    names = {task.name for task in sources}
    found = {
        each.text: each.source
        for each in store.learnings()
        if each.source in names and each.status != "declined"
    }
    return [(source, text) for text, source in found.items()]


def share(store: Store, task: Task, lesson: str) -> None:
    """A new lesson reaches the siblings that are at work, as a note."""
    if task.spec.parent:
        for sibling in store.tasks():
            if (
                sibling.spec.parent == task.spec.parent
                and sibling.id != task.id
                and sibling.state is State.WORKING
            ):
                text = template("briefs/learned.md").strip().format(lessons=f"- {lesson} (from {task.name})")
                messages.to_agent(store, sibling, KEEPER, "note", text)
