"""Reads and edits the hooks in an agent's JSON settings file. It does no I/O.

Claude Code and Gemini CLI share the format. Each event has a list of groups, and each group a list of hooks:

    {"hooks": {"Stop": [{"matcher": "", "hooks": [{"type": "command", "command": "notify"}]}]}}
"""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from supervisor.errors import SupervisorError
from supervisor.runtimes import json_fields

Hook = dict[str, Any]


def hooks_of(settings: Mapping[str, Any], event: str) -> list[Hook]:
    """Return the hooks of all the groups of `event` in parsed settings, skipping whatever is malformed."""
    groups = json_fields.items(settings, "hooks", event)
    return [hook for group in groups for hook in _hooks_in(group)]


def with_hooks(
    text: str | bytes | None,
    name: str,
    add: Mapping[str, Sequence[Any]],
    *,
    remove: Callable[[str, Hook], bool] | None = None,
) -> str | None:
    """Return the text of a settings file with its hooks edited, or None if nothing would change.

    `text` is the file's content, or None if there is no file yet. First the hooks for which
    `remove(event, hook)` is true are taken out, along with any group that this leaves empty. Then each
    group in `add` is appended to its event, unless the event already has all of that group's hooks.
    All other settings stay. Raises, calling the file `name`, if the text is not JSON of the expected shape.
    """
    settings = _parse(text, name)
    before = json.dumps(settings)
    events = settings.get("hooks", {})
    if not isinstance(events, dict):
        raise _malformed(name, "`hooks` is not an object")
    if remove:
        for event in events:
            _remove_hooks(json_fields.items(events, event), event, remove)
    for event, groups in add.items():
        if not isinstance(events.get(event, []), list):
            raise _malformed(name, f"`hooks.{event}` is not a list")
        present = hooks_of(settings, event)
        for group in groups:
            if not all(_is_among(hook, present) for hook in _hooks_in(group)):
                settings.setdefault("hooks", events).setdefault(event, []).append(group)
    if json.dumps(settings) == before:
        return None
    edited = json.dumps(settings, indent=2, ensure_ascii=False) + "\n"
    # A lone surrogate cannot be written as UTF-8, so it goes back to being a JSON escape.
    return edited.encode(errors="backslashreplace").decode()


def _parse(text: str | bytes | None, name: str) -> dict[str, Any]:
    if text is None:
        return {}
    try:
        # `json` skips a BOM in bytes, but not in a string.
        settings = json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else text)
    except ValueError as error:
        raise SupervisorError(
            f"{name} is not plain JSON: {error}.", "Correct it and take out any comments, then try again."
        ) from None
    if not isinstance(settings, dict):
        raise _malformed(name, "it is not a JSON object")
    return settings


def _malformed(name: str, reason: str) -> SupervisorError:
    return SupervisorError(f"{name} cannot be read: {reason}.", "Correct it, then try again.")


def _remove_hooks(groups: list[Any], event: str, remove: Callable[[str, Hook], bool]) -> None:
    """Take the hooks that `remove` picks out of `groups`, in place, and drop the groups that this empties."""
    for group in list(groups):
        unwanted = [hook for hook in _hooks_in(group) if remove(event, hook)]
        for hook in unwanted:
            group["hooks"].remove(hook)
        if unwanted and not group["hooks"]:
            groups[:] = [other for other in groups if other is not group]


def _is_among(hook: Hook, others: Sequence[Hook]) -> bool:
    """Return whether one of `others` is the same hook. The command decides, as users may edit a timeout."""
    if "command" in hook:
        return any(other.get("command") == hook["command"] for other in others)
    return hook in others


def _hooks_in(group: Any) -> list[Hook]:
    return [hook for hook in json_fields.items(group, "hooks") if isinstance(hook, dict)]
