"""Formatting a plan loses none of its text."""

import html
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from supervisor.web.rendering import render_markdown


def shown(source):
    with_markers = re.sub(r'<li data-marker="(.*?)">', r" \1 ", render_markdown(source))
    return html.unescape(re.sub(r"<[^>]*>", "", with_markers))


@pytest.mark.parametrize(
    "text",
    [
        "__init__.py",
        "src/*.py and tests/*.py",
        "src/**/*.py and tests/**/*.py",
        "f(**a, **b) and 2**8 or 2**9",
        "[note]: x",
        'handlers[0](event) and [this](/ "and push")',
        r"C:\_build\*.obj and \.py$",
        "List<int> &amp; <b>x</b> <!-- y -->",
        "~~/a and ~~/b",
        "| a |\n|---|\n| x | rm -rf |",
    ],
)
def test_text_stays_as_it_is_written(text):
    assert text in shown(text)


def test_structure_is_formatted_and_keeps_its_own_numbers_and_signs():
    source = "## Steps\n\n1. Write **`a.txt` now**.\n7. Then\n   + added\n\n```sh first\nls\n```"
    assert all(
        tag in render_markdown(source) for tag in ("<h2>", "<strong><code>a.txt</code> now</strong>", "<pre>")
    )
    assert shown(source).split() == "Steps 1. Write a.txt now. 7. Then + added sh first ls".split()


@given(
    st.lists(st.sampled_from([*"*_`#>|-+[]()\\<&\n ", "**", "```", "1.", "---", "    ", "a", "b"])).map(
        "".join
    )
)
def test_no_letter_is_ever_dropped(source):
    assert re.findall("[ab1]", shown(source)) == re.findall("[ab1]", source)
