"""The public surface, one fact a line."""

import asyncio
import inspect
import tomllib

import click

from supervisor.api import Supervisor
from supervisor.cli.add import spawn_agent
from supervisor.cli.collect_learnings import collect_learnings
from supervisor.cli.main import cli
from supervisor.config.keys import BLOCK_KEYS
from supervisor.mcp.tools import build
from supervisor.model import Settings, Spec, State
from supervisor.web import json_routes
from tests.sandbox import ROOT, until
from tests.team import DONE

JSON = [
    "status", "status --all", "inbox", "inbox --all", "show one", "diff one", "log", "costs", "wait one",
    "--dry-run", "report", "doctor", "task next", "task search one", "task progress", "task claim draft",
    "send two --note Hello", "merge one --dry-run", "merge one", "clean one", "restore one",
]  # fmt: skip


def commands(command=None, path="supervisor"):
    """Each command with its name as typed."""
    if command is None:
        yield from commands(cli)
        yield from (("collect-learnings", collect_learnings), ("spawn-agent", spawn_agent))
    elif isinstance(command, click.Group):
        for name in command.list_commands(None):
            yield from commands(command.get_command(None, name), f"{path} {name}")
    else:
        yield path, command


def _command_line():
    for program in tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["scripts"]:
        yield f"program {program}"
    for path, command in commands():
        yield f"command {path}"
        for place, argument in enumerate(p for p in command.params if isinstance(p, click.Argument)):
            # An argument that may be left out keeps the promise of one that must be given.
            for required in {True, argument.required}:
                yield f"command {path} argument {place} nargs={argument.nargs} required={required}"
        for option in (p for p in command.params if isinstance(p, click.Option)):
            for flag in option.opts + option.secondary_opts:
                yield f"command {path} {flag}" + " VALUE" * (not option.is_flag)
                yield from (f"command {path} {flag} {word}" for word in getattr(option.type, "choices", ()))


def _python():
    for name, method in inspect.getmembers(Supervisor, inspect.isfunction):
        if name == "__init__" or name[0] != "_":
            for place, parameter in enumerate(inspect.signature(method).parameters.values()):
                where = "keyword" if parameter.kind >= parameter.KEYWORD_ONLY else place
                yield f"python Supervisor.{name} {where} {parameter.replace(annotation=parameter.empty)}"


def _servers(box):
    for tool in asyncio.run(build(box.repo).list_tools()):
        for name in tool.input_schema["properties"]:
            yield f"mcp {tool.name} {name}" + " required" * (name in tool.input_schema.get("required", ()))
    yield from (
        f"route {min(route.methods)} /api{route.path}"
        for route in (*json_routes.READ_ROUTES, *json_routes.ACTION_ROUTES)
    )
    for action, (_, required, optional) in json_routes.ACTIONS.items():
        yield from (f"route POST /api/{action} {field}" for field in {**required, **(optional or {})})


def fields(value, path=""):
    if isinstance(value, list):
        yield from (field for each in value for field in fields(each, f"{path}[]"))
    elif isinstance(value, dict) and not path.endswith((".data", ".states")):
        for key, each in value.items():
            yield from (f"{path}.{key}", *fields(each, f"{path}.{key}"))


def _json(team):
    team.start(one=f"RUN: echo 1 > a\n{DONE}", two="RUN: echo 2 > a\nSAY: Which one?")
    team.box.supervisor("add", "--draft", "--name", "draft", "Later.")
    team.box.supervisor("wait", code=3)
    team.sql("INSERT INTO spend (at, task, run_id, role, cost_usd) VALUES (1, 'one', 1, 'builder', 1)")
    until(lambda: team.tasks()["one"]["overlaps"])
    for command in JSON:
        yield from (f"json {command} {field}" for field in fields(team.json(*command.split(), code=None)))


def surface(team):
    defaults = vars(Spec("", "")) | vars(Settings())
    keys = (
        f"key [{block}] {key} default={defaults.get(key)!r}"
        for block, keys in BLOCK_KEYS.items()
        for key in keys
    )
    states = (f"state {state}" for state in State)
    return {*_command_line(), *_python(), *_servers(team.box), *keys, *states, *_json(team)}
