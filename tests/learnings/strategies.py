"""Memory files and additions to them, generated as trees so that tests know what belongs where."""

from hypothesis import strategies as st

from supervisor.learnings.outline import parse

HEADINGS = {
    ("App",): "# App",
    ("App", "Web"): "## Web",
    ("App", "Web", "Tests"): "### Tests",
    ("App", "Api"): "## Api",
    ("App", "Api", "Tests"): "### Tests",
    ("App", "Known Pitfalls"): "## Known Pitfalls",
}
SHAPES = [
    "- note {}",
    "- note {}\n  goes on",
    "- note {0}\n  - inner {0}",
    "- note {}\n  ```sh\n  # no heading\n\n  - no bullet\n  ```",
    "Paragraph {}",
    "```\n# code {}\n```",
]


def entries(numbers):
    """Each is a section and a number, which decides the block's text."""
    entry = st.tuples(st.sampled_from(list(HEADINGS)), st.sampled_from(numbers))
    return st.lists(entry, max_size=6, unique_by=lambda pair: pair[1])


old_entries, new_entries = entries(range(12)), entries(range(12, 24))
styles = st.tuples(st.sampled_from("-*+"), st.sampled_from(["\n", "\r\n"]), st.booleans(), st.booleans())


def text_of(number):
    return SHAPES[number % len(SHAPES)].format(number)


def render(found, style=("-", "\n", False, True)):
    marker, newline, bom, final_newline = style
    parts = []
    for path, heading in HEADINGS.items():
        if len(path) == 1 or any(section[: len(path)] == path for section, _ in found):
            parts.append(f"\n{heading}\n\n")
            for text in (text_of(number) for section, number in found if section == path):
                parts.append(f"{marker}{text[1:]}\n" if text[0] == "-" else f"\n{text}\n\n")
    text = "".join(parts).strip() + "\n" * final_newline
    return "\ufeff" * bom + text.replace("\n", newline)


def walk(blocks):
    for block in blocks:
        yield block
        yield from walk(block.children)


def contents(text):
    """Every block, nested ones too, as its section and key."""
    sections = parse(text).sections
    assert len({section.path for section in sections}) == len(sections), "a heading is doubled"
    return [(tuple(h.name for h in s.path), block.key) for s in sections for block in walk(s.blocks)]
