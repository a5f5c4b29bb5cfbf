"""A user who writes tasks.conf before the first run."""

import pytest

from tests.team import DONE


@pytest.mark.parametrize("keys", [{}, {"check": "true"}])
def test_the_first_start_names_the_projects_check_once_unless_a_task_has_one(team, box, keys):
    box.commit({"Makefile": "test:\n\ttrue\n"})
    team.write(a={"prompt": DONE, **keys})
    first = box.supervisor("--headless", "--wait").stdout
    assert ("`make test`" in first and "init --detect" in first) == (not keys)
    team.write(a={"prompt": DONE, **keys}, b=DONE)
    assert "init --detect" not in box.supervisor("--headless", "--wait").stdout
