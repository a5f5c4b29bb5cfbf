import pytest

from supervisor.spend.metering import price

TOKENS = (1000, 100, 10_000, 3000)


@pytest.mark.parametrize(
    ("model", "priced_as"),
    [
        ("claude-sonnet-5-9", "claude-sonnet-5-5"),
        ("claude-opus-7", "claude-opus-5-5"),
        ("anthropic/claude-opus-5.6", "claude-opus-5-5"),
        ("claude-opus-5-6[1m]", "claude-opus-5-5"),
        ("us.anthropic.claude-opus-4-6-v1", "claude-opus-4-6"),
    ],
)
def test_a_claude_model_that_is_not_listed_costs_what_the_one_before_it_does(model, priced_as):
    assert price(model, TOKENS) == price(priced_as, TOKENS) > 0


@pytest.mark.parametrize("model", [None, "", "nobodys-model", "claude-limerick-9"])
def test_any_other_unknown_model_has_no_price(model):
    assert price(model, TOKENS) is None


def test_a_write_to_the_one_hour_cache_costs_twice_the_input():
    assert price("claude-opus-4-6", (0, 0, 0, 3000), 2000) == pytest.approx((1000 * 6.25 + 2000 * 10) / 1e6)
