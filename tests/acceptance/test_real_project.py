"""A published Python package with a src/ layout, from the first run to a pushed, green main."""

import ast
import os
import subprocess
import sys

import pytest

from tests.acceptance.real_project import Edits, eight_tasks

PACKAGE, VERSION = "itsdangerous", "2.2.0"
BUILD_BACKEND = "flit_core==3.12.0"  # the package pins all else that it needs

# What tells pip where its index is, and how to reach it.
INDEX_OPTIONS = {
    "index-url", "extra-index-url", "find-links", "no-index", "trusted-host", "cert", "client-cert", "proxy",
    "timeout", "default-timeout", "retries",
}  # fmt: skip
NETWORK_VARIABLES = {
    "HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "SSL_CERT_FILE", "SSL_CERT_DIR", "REQUESTS_CA_BUNDLE",
}  # fmt: skip
# Read at import, as each test has an empty environment.
NETWORK = {name: value for name, value in os.environ.items() if name.upper() in NETWORK_VARIABLES}
PIP_CONFIG = {
    name: value
    for name, value in os.environ.items()
    if name == "HOME" or name.startswith(("PIP_", "XDG_CONFIG_"))
}
PIP = (sys.executable, "-m", "pip")


def write_test(name, statement, claim):
    return f"printf '%s\\n' '{statement}' 'def test_{name}():' '    assert {claim}' > tests/test_{name}.py"


EDITS = Edits(
    test=".venv/bin/pytest -q",
    feature="echo 'def shout(text): return text.upper()' > src/itsdangerous/loud.py && "
    + write_test("loud", "from itsdangerous.loud import shout", 'shout("a") == "A"'),
    mistake="""sed -i.old 's/.rstrip(b"=")/.rstrip()/' src/itsdangerous/encoding.py && rm src/*/*.old""",
    repair="""sed -i.old 's/.rstrip()/.replace(b"=", b"")/' src/itsdangerous/encoding.py && rm src/*/*.old""",
    new_test=write_test("empty", "from itsdangerous import want_bytes", 'want_bytes("") == b""'),
)


def index_variables():
    """Return the variables with which pip reaches this machine's index from an empty HOME."""
    listed = subprocess.check_output([*PIP, "config", "list"], env=PIP_CONFIG, text=True)
    settings = dict(line.split("=", 1) for line in listed.splitlines())
    return NETWORK | {
        f"PIP_{option.upper().replace('-', '_')}": ast.literal_eval(settings[f"{section}.{option}"])
        for section in ("global", "download", ":env:")  # the last wins, as in pip
        for option in INDEX_OPTIONS
        if f"{section}.{option}" in settings
    }


def fetch(box):
    """Unpack the package into the repository, and have pip find all that it needs in a folder from now on."""
    downloads = box.folder / "downloads"
    box.env["PIP_CONFIG_FILE"] = os.devnull
    online = box.env | index_variables()

    def download(*wanted):
        code = subprocess.call([*PIP, "download", "-q", "-d", downloads, *wanted], cwd=box.repo, env=online)
        assert code == 0, "pip could not download from its index"

    download("--no-deps", "--no-binary", PACKAGE, f"{PACKAGE}=={VERSION}")
    box.run("tar", "xf", downloads / f"{PACKAGE}-{VERSION}.tar.gz", "--strip-components=1")
    pins = box.repo / "requirements/tests.txt"
    pins.write_text(pins.read_text().replace("freezegun==1.4.0", "freezegun==1.5.1"))  # for Python 3.13
    download("-r", "requirements/tests.txt", BUILD_BACKEND)
    box.env |= {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(downloads)}


@pytest.mark.slow
@pytest.mark.timeout(900)
def test_eight_tasks_land_with_one_interruption_and_no_judge(real, box, api, bubblewrap):
    fetch(box)
    box.write({".gitignore": "__pycache__/\n"})  # a source distribution comes without one
    outcome = eight_tasks(real, api, EDITS)

    assert outcome.changed == [
        "AUTHORS.md", "HACKING.md", "README.md", "SECURITY.md", "src/itsdangerous/encoding.py",
        "src/itsdangerous/loud.py", "tests/test_empty.py", "tests/test_loud.py",
    ]  # fmt: skip
    [interruption] = outcome.interruptions
    assert "plan: Add one helper" in interruption and outcome.judge_calls == 0
    # Seven tasks change files, and three of them hand in twice. The conflict makes a second batch.
    assert (outcome.runs["check"], outcome.runs["merge"], outcome.runs["agent"]) == (10, 2, 8)
