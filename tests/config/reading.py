"""Reads task files from strings."""

import io
from pathlib import Path

import pytest

from supervisor.config.taskfile import read_taskfile
from supervisor.errors import SupervisorError


def read(text, folder=Path("/nonexistent"), **options):
    return read_taskfile(io.BytesIO(text.encode()), "tasks.conf", folder, **options)


def only(text, **options):
    (spec,) = read(text, **options).specs
    return spec


def names(text, **options):
    return [spec.name for spec in read(text, **options).specs]


def errors(text, **options):
    with pytest.raises(SupervisorError) as caught:
        read(text, **options)
    assert caught.value.hint
    return caught.value.message


def tasks(*prompts):
    return "".join(f"[task]\nprompt = {prompt}\n" for prompt in prompts)
