"""Claude's requests to use a tool: how they are put into words, recognised again, and answered.

ACP agents' requests are translated to Claude's tools, so they are worded here too.
"""

import hashlib
import json
from collections.abc import Iterable, Mapping
from difflib import SequenceMatcher
from typing import Any

from supervisor.model import Message
from supervisor.runtimes import json_fields

# The tools by which Claude asks the user for something other than a permission, with their `Signal.topic`.
TOPICS = {"ExitPlanMode": "plan", "AskUserQuestion": "question"}
_UNSANDBOXED = "OUTSIDE THE SANDBOX:"
# The arguments that have a file's new text, each with the words that introduce it.
_NEW_TEXTS = {"content": "The whole file becomes:", "new_source": "The cell's source:"}


def describe(tool: str, arguments: Mapping[str, Any]) -> str:
    """Return the gist of a tool call: its command, plan or questions, or else the tool and its target."""
    if tool == "ExitPlanMode":
        return str(arguments.get("plan", ""))
    if tool == "AskUserQuestion":
        return "\n".join(map(_question, json_fields.items(arguments, "questions")))
    subject = _subject(tool, arguments)
    if subject is None:
        return f"{tool} {_as_json(arguments)}"
    if tool != "Bash":
        return f"{tool} {arguments[subject]}"
    mark = f"{_UNSANDBOXED} " if arguments.get("dangerouslyDisableSandbox") else ""
    return f"{mark}{arguments[subject]}"


def in_full(tool: str, arguments: Mapping[str, Any]) -> str:
    """Return what `describe` says and then, after a blank line, all that it leaves out of a request."""
    details = []
    if tool == "AskUserQuestion":
        details = [
            line for question in json_fields.items(arguments, "questions") for line in _options(question)
        ]
    elif tool != "ExitPlanMode" and (subject := _subject(tool, arguments)):
        rest = {name: value for name, value in arguments.items() if name != subject}
        details = _lines(rest, writes_file=tool in ("Write", "Edit", "NotebookEdit"))
    return "\n\n".join(filter(None, [describe(tool, arguments), "\n".join(details)]))


def _subject(tool: str, arguments: Mapping[str, Any]) -> str | None:
    """Return the name of the argument that says what a call is about, if it has one."""
    names = ("command",) if tool == "Bash" else ("file_path", "notebook_path", "url")
    return next((name for name in names if json_fields.text(arguments, name)), None)


def _lines(arguments: Mapping[str, Any], *, writes_file: bool) -> list[str]:
    """Return every argument as lines of text. One that we do not know is shown as JSON, never left out."""
    rest, change = dict(arguments), []
    if isinstance(rest.get("old_string"), str) and isinstance(rest.get("new_string"), str):
        if isinstance(rest.get("replace_all"), bool) and rest.pop("replace_all"):
            change.append("Replaces EVERY occurrence:")
        change += _diff(rest.pop("old_string"), rest.pop("new_string"))
    for name, heading in _NEW_TEXTS.items():
        if writes_file and isinstance(rest.get(name), str):
            change += [heading, *_marked("+", rest.pop(name).removesuffix("\n").split("\n"))]
    edits = json_fields.items(rest, "edits")
    if edits and all(isinstance(edit, Mapping) for edit in edits):
        for number, edit in enumerate(rest.pop("edits"), 1):
            change += [f"Change {number} of {len(edits)}:", *_lines(edit, writes_file=writes_file)]
    return [*(f"{name}: {_as_json(value)}" for name, value in rest.items()), *change]


def _diff(old: str, new: str) -> list[str]:
    """Return all lines of both texts, marked as in a patch."""
    before, after = (text.split("\n") if text else [] for text in (old, new))
    lines = []
    for change, old_from, old_to, new_from, new_to in SequenceMatcher(None, before, after).get_opcodes():
        if change == "equal":
            lines += _marked(" ", before[old_from:old_to])
        else:
            lines += _marked("-", before[old_from:old_to]) + _marked("+", after[new_from:new_to])
    return lines


def _marked(mark: str, lines: Iterable[str]) -> list[str]:
    return [f"{mark} {line}" for line in lines]


def _as_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def _question(question: Any) -> str:
    options = " / ".join(
        json_fields.text(option, "label") for option in json_fields.items(question, "options")
    )
    return f"{json_fields.text(question, 'question')} ({options})"


def _options(question: Any) -> list[str]:
    """Return what a question's options mean, as far as the agent has explained them."""
    lines = [
        f"{json_fields.text(option, 'label')}: {explanation}"
        for option in json_fields.items(question, "options")
        for name in ("description", "preview")
        if (explanation := json_fields.text(option, name))
    ]
    return [*lines, "You may choose several."] if json_fields.value(question, "multiSelect") else lines


def digest(tool: str, arguments: Mapping[str, Any]) -> str:
    """Return a short hash of a tool call, which is the same in its permission request and at its end."""
    # The arguments of a plan or a question change once it is answered, so they are left out.
    subject = [tool] if tool in TOPICS else [tool, arguments]
    return hashlib.sha256(json.dumps(subject, sort_keys=True).encode()).hexdigest()[:16]


def decision(tool: str, arguments: Mapping[str, Any], item: Message, permissions: str) -> dict[str, Any]:
    """Turn the user's answer to the inbox item `item` into the decision for Claude's PermissionRequest hook.

    `permissions` is the permission mode that Claude switches to if the item is a plan and was approved.
    """
    if not item.approved:
        return {"behavior": "deny", "message": item.answer or "The user said no."}
    if tool == "AskUserQuestion":
        answers = {question.get("question"): item.answer for question in arguments.get("questions", [])}
        return {"behavior": "allow", "updatedInput": {**arguments, "answers": answers}}
    if tool != "ExitPlanMode":
        return {"behavior": "allow"}
    # Claude takes a plan as approved only if the decision has `updatedInput`.
    mode = {"type": "setMode", "mode": permissions, "destination": "session"}
    return {"behavior": "allow", "updatedInput": dict(arguments), "updatedPermissions": [mode]}
