"""What an agent is told about its task: the prompt, inherited context and lessons, and earlier results."""

from dataclasses import dataclass

from supervisor.files import template
from supervisor.model import KEEPER, SUCCEEDED, State, Task
from supervisor.store import facts, messages
from supervisor.store.store import Store
from supervisor.tasks.graph import Graph


def text(store: Store, task: Task) -> str:
    """Return the task's prompt, then what it inherits, then the plans and results of its prerequisites."""
    inherited, form = inheritance(store, task), template("briefs/context.md").strip()
    parts = [task.spec.prompt]
    parts += [form.format(name=name, text=context) for name, context in inherited.contexts.items()]
    if inherited.lessons:
        parts.append(_listed(inherited.lessons))
    form = template("briefs/prerequisite.md").strip()
    for before in filter(None, map(store.find, task.after)):
        if before.plan:
            parts.append(form.format(what="plan", name=before.name, text=before.plan))
        if before.result and before.result != before.plan:
            parts.append(form.format(what="result", name=before.name, text=before.result))
    return "\n\n".join(parts)


@dataclass(frozen=True)
class Inheritance:
    contexts: dict[str, str]  # by the name of the task that has it, from the top down
    lessons: dict[str, str]  # each with its source


def inheritance(store: Store, task: Task) -> Inheritance:
    """Return the `context` of the task and its ancestors, and the lessons learned among them."""
    if not (task.spec.parent or task.spec.context or task.after != task.spec.after):
        return Inheritance({}, {})
    graph = Graph(store.tasks())
    top_down = [task, *graph.ancestors(task)][::-1]
    contexts = {each.name: each.spec.context for each in top_down if each.spec.context}
    return Inheritance(contexts, _lessons(store, graph, top_down))


def _lessons(store: Store, graph: Graph, tasks: list[Task]) -> dict[str, str]:
    """Return the lessons of these tasks and of their finished descendants, each with its source."""
    sources = list(tasks)
    for task in sources:
        sources += [c for c in graph.children(task) if c.state in SUCCEEDED and c not in tasks]
    names = {task.name for task in sources}
    kept = (each for each in store.learnings() if each.source in names and each.status != "declined")
    return {each.text: each.source for each in kept}


def _listed(lessons: dict[str, str]) -> str:
    lines = "\n".join(f"- {lesson} (from {source})" for lesson, source in lessons.items())
    return template("briefs/learned.md").strip().format(lessons=lines)


def record_lesson(store: Store, task: Task, lesson: str) -> None:
    """Store a task's lesson, and pass it as a note to the task's siblings that are working."""
    store.add_learning(task.name, lesson)
    facts.LESSON_SOURCES.write(store, list(dict.fromkeys([*facts.LESSON_SOURCES.read(store), task.name])))
    if not task.spec.parent:
        return
    for other in store.tasks():
        if other.spec.parent == task.spec.parent and other.id != task.id and other.state is State.WORKING:
            messages.to_agent(store, other, KEEPER, "note", _listed({lesson: task.name}))
