"""`supervisor dashboard`, `ui` and `mcp`: start the terminal dashboard, the web UI or the MCP server.

Each imports its shell only when it runs, as the libraries behind them are slow to load.
"""

from pathlib import Path

import click

from supervisor.cli import options
from supervisor.cli.terminal import on_terminal, print_json, say
from supervisor.errors import SupervisorError
from supervisor.project.project import Project, open_project


@click.command()
@options.with_project
def dashboard(project: Project) -> None:
    """See and steer all tasks in the terminal."""
    from supervisor.dashboard.app import Dashboard

    if not on_terminal():
        raise SupervisorError("The dashboard needs a terminal.", "Without one: supervisor status --watch")
    Dashboard(project).run()


@click.command()
@options.with_project
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="By default, the same as last time. 0 is any free one.",
)
@options.as_json
def ui(project: Project, port: int | None, as_json: bool) -> None:
    """See and steer all tasks in a browser. It serves this machine only, until Ctrl-C."""
    from supervisor.web import server

    def announce(url: str) -> None:
        if as_json:
            print_json({"url": url}, indent=None)
        else:
            say(f"Open {url}\nWhoever has this link can run commands as you. Ctrl-C stops the server.")
            say("The link is new each time. Once you have opened it, tabs from an earlier run work again.")

    server.serve(project, port, announce)


@click.command()
@options.directory
def mcp(directory: Path) -> None:
    """Serve the Model Context Protocol on stdio, for your own Claude Code. `init --mcp` registers it."""
    from supervisor.mcp.tools import build

    open_project(directory).require_human("use the MCP server")
    build(directory).run()
