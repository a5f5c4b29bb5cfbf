"""`python -m docs.generate` writes the reference pages from the code. `make snapshots` runs it."""

import re
from pathlib import Path

from docs import commands
from docs.tables import TABLES

FOLDER = Path(__file__).parent
MARKED = re.compile(r"(?ms)^(<!-- generated: (\w+) -->\n).*?^(<!-- end -->)$")


def pages():
    """Return the text that each generated page should have, by its file name."""
    reference = (FOLDER / "reference.md").read_text()
    assert {found[2] for found in MARKED.finditer(reference)} == set(TABLES), "each table needs its markers"
    filled = MARKED.sub(lambda found: f"{found[1]}\n{TABLES[found[2]]()}\n{found[3]}", reference)
    return {"commands.md": commands.page(), "reference.md": filled}


if __name__ == "__main__":
    for name, text in pages().items():
        (FOLDER / name).write_text(text)
