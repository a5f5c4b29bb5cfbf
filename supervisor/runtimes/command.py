"""The adapter for any other agent CLI, which is run as one command for each turn.

`hosts.plain` runs the command and reports for it. Whatever the command prints counts as the agent's reply.
"""

import shlex
from collections.abc import Mapping
from typing import Any

from supervisor import process
from supervisor.runtimes import agent_output, json_fields
from supervisor.runtimes.runtime import Invocation, Launch, Profile, Runtime, Signal

PROFILE = Profile(
    "", unasked="whatever its command lets it, with no sandbox of ours.", metered=False, interactive=False,
    resumes=False, read_only=False, takes_notes=False,
)  # fmt: skip
# Commands that the user can name as a runtime without writing a `[runtime NAME]` block.
PRESETS = {
    # Aider must leave no file in the worktree: its history is discarded, and with no map it writes no cache.
    "aider": "aider --model {model} --yes-always --no-pretty --no-stream --no-gitignore --no-check-update"
    " --map-tokens 0 --chat-history-file /dev/null --input-history-file /dev/null"
    " --message-file {prompt_file}",
    "agy": "agy --dangerously-skip-permissions --print-timeout 24h"
    " --print 'Do what the file {prompt_file} says.'",
    "amp": "amp --dangerously-allow-all -x",
    "cursor": "cursor-agent -p --force --output-format text --model {model}",
    "goose": "goose run --no-session --quiet -i {prompt_file}",
    "sapling": "sp run --quiet --model {model} --prompt-file {prompt_file}",
}


def _words(name: str, command: str | None) -> list[str]:
    """Split a runtime's command into words: the `command` of its block, or else the preset called `name`."""
    return shlex.split(command or PRESETS[name])


def program(name: str, command: str | None) -> str:
    """Return the executable of the runtime `name`. `command` is from its block, or None for a preset."""
    return _words(name, command)[0]


def wants_model(name: str, command: str | None) -> bool:
    """Return whether the runtime's command has a `{model}` placeholder, and so needs the `model` key."""
    return any("{model}" in word for word in _words(name, command))


def launch(invocation: Invocation) -> Launch:
    """Return how to run the command under `hosts.plain`, with the brief and the message as one prompt."""
    # Placeholders are filled in after splitting, so that a value with spaces stays within one argument.
    model, prompt_file = invocation.spec.model or "", str(invocation.folder / "prompt")
    filled = [
        word.replace("{model}", model).replace("{prompt_file}", prompt_file)
        for word in _words(invocation.spec.runtime, invocation.command)
    ]
    argv = [*process.python_module("supervisor.hosts.plain"), *filled]
    return Launch(argv, f"{invocation.brief}\n\n{invocation.message}")


def ending(output: str) -> Signal | None:
    """Return the signal that `hosts.plain.conclude` wrote at the end of the output, or else None."""
    for entry in reversed(agent_output.json_lines(output)):
        if "ending" in entry:
            return _concluded(json_fields.mapping(entry, "ending"))
    return None


def _concluded(written: Mapping[str, Any]) -> Signal | None:
    match kind := written.get("kind"):
        case "replied" | "error" | "interrupted":
            text, topic = json_fields.text(written, "text"), json_fields.text(written, "topic")
            model, denied = json_fields.name(written, "model"), json_fields.tokens(written, "denied")
            return Signal(kind, text, model=model, topic=topic, denied=denied)
    return None


RUNTIME = Runtime(PROFILE, launch, ending)
