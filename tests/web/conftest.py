import pytest
from playwright.sync_api import expect

from tests.browser import serving

expect.set_options(timeout=45_000)


@pytest.fixture
def page(team, box, chromium):
    with serving(box) as url, chromium(url) as page:
        page.on("dialog", lambda dialog: dialog.accept())
        yield page
