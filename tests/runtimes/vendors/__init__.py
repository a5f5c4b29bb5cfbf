"""Each vendor's real CLI, kept off the network and pointed at the mock."""

from tests.sandbox import ROOT


def link(box, name):
    program = ROOT / f".tools/{name}/node_modules/.bin/{name}"
    assert program.exists(), f"{name} is missing: run `make npm-{name}`"
    box.program(name, f'exec "{program}" "$@"')
