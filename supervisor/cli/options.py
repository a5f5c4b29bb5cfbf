"""The options that commands share."""

from __future__ import annotations

from pathlib import Path

import click

directory = click.option(
    "-C", "directory", type=click.Path(path_type=Path), default=".", metavar="PATH",
    help="Act as if run in this folder.",
)  # fmt: skip
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
