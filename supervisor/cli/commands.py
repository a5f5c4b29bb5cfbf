"""The list of `supervisor`'s subcommands. It imports nothing, so it is cheap to load at startup."""

# The sections of `--help`, with each command and the module in `supervisor.cli` that defines it.
# That module is imported only when the command is needed.
GROUPS = {
    "Every day": {
        "start": "start",
        "add": "add",
        "status": "status",
        "report": "report",
        "inbox": "inbox",
        "approve": "inbox",
        "reject": "inbox",
        "diff": "diff",
        "send": "send",
        "merge": "merge",
    },
    "Look closer": {
        "show": "show",
        "run": "run",
        "attach": "attach",
        "ui": "screens",
        "dashboard": "screens",
        "log": "log",
        "costs": "costs",
        "wait": "wait",
    },
    "Change course": {
        "stop": "stop_resume",
        "resume": "stop_resume",
        "done": "done",
        "redo": "discard",
        "discard": "discard",
        "restore": "clean",
        "task": "task",
    },
    "Share and tidy up": {"sync": "remote", "pr": "remote", "clean": "clean"},
    "Set up": {
        "init": "init",
        "doctor": "doctor",
        "roles": "library",
        "pipelines": "library",
        "demo": "demo",
        "mcp": "mcp",
        "completion": "completion",
    },
}
COMMANDS = {name: module for group in GROUPS.values() for name, module in group.items()}
# Other words for a command, each with the words that it stands for.
ALIASES = {"ls": ["status"], "list": ["status"], "watch": ["status", "--watch"]}
