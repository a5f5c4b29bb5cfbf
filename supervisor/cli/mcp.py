"""`supervisor mcp`: run the MCP server on stdin and stdout."""

from __future__ import annotations

from pathlib import Path

import click

from supervisor.api.project import open_project
from supervisor.cli import options


@click.command()
@options.directory
def mcp(directory: Path) -> None:
    """Serve the Model Context Protocol on stdio, for your own Claude Code. `init --mcp` registers it."""
    open_project(directory).require_human("use the MCP server")
    from supervisor.mcp.server import build

    build(directory).run()
