"""Which file of a planner's `produces` gets its plan."""

import pytest

from supervisor.agents.turns import plan_file
from supervisor.model import Spec


@pytest.mark.parametrize(
    ("path", "is_the_plans"),
    [
        ("PLAN.md", True),
        ("docs/test_plan2.md", True),
        ("docs/plans/login.md", True),
        ("docs/explanation.md", False),
        ("planets/mars.md", False),
        ("biplan.md", False),
    ],
)
def test_a_planner_that_builds_needs_the_whole_word_in_the_path(path, is_the_plans):
    spec = Spec("a", "a", "Plan it.", mode="plan", produces=(path,))
    assert plan_file(spec, has_builders=False) == (path if is_the_plans else None)
    assert plan_file(spec, has_builders=True) == path
