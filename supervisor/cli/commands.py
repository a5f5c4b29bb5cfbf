"""The list of `supervisor`'s subcommands. It imports nothing, so it is cheap to load at startup."""

# Each command, in the order of `--help`, with the module in `supervisor.cli` that defines it.
# That module is imported only when the command is needed.
COMMANDS = {
    "start": "start",
    "init": "init",
    "demo": "demo",
    "status": "status",
    "show": "show",
    "diff": "diff",
    "log": "log",
    "costs": "costs",
    "add": "add",
    "wait": "wait",
    "inbox": "inbox",
    "approve": "inbox",
    "reject": "inbox",
    "send": "send",
    "attach": "attach",
    "done": "done",
    "stop": "stop_resume",
    "resume": "stop_resume",
    "merge": "merge",
    "clean": "clean",
    "restore": "clean",
    "task": "task",
    "dashboard": "screens",
    "ui": "screens",
    "mcp": "mcp",
    "doctor": "doctor",
    "completion": "completion",
}
