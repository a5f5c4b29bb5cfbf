"""Checks the agent CLIs other than Claude Code. All are optional, so a missing one is not a problem."""

from __future__ import annotations

import re
import shutil
from collections.abc import Iterator

from supervisor import process
from supervisor.api.doctor.findings import Finding, ok, warning
from supervisor.runtimes import command
from supervisor.runtimes.registry import NAMES, runtime


def installed() -> Iterator[Finding]:
    """List the installed agent CLIs, and warn about each that is not the version that we test with."""
    found = [name for name in NAMES if name != "claude" and shutil.which(runtime(name).PROFILE.program)]
    for name in found:
        profile = runtime(name).PROFILE
        done = process.run([profile.program, "--version"], timeout=60)
        number = re.search(r"\d+(?:\.\d+)+", done.out + done.err)
        version = number[0] if number else "of an unknown version"
        if version == profile.tested:
            yield ok(f"{name} {version}")
        else:
            advice = f"Nothing, unless it misbehaves. Then install {profile.tested}."
            yield warning(f"{name} {version}, and supervisor is tested with {profile.tested}.", advice)
    presets = [name for name in command.PRESETS if shutil.which(command.program(name, None))]
    for name in presets:
        yield ok(f"{name}, as a plain command")
    if not (found or presets):
        yield ok("No other agent CLI is installed.")
