"""What kind of trouble an error is, and when a limit ends, as pure functions."""

import json
from datetime import UTC, datetime

import pytest

from supervisor.agents.retries import reset_time
from supervisor.runtimes import claude
from supervisor.runtimes.agent_output import failure

NOW = datetime(2026, 12, 26, 9, tzinfo=UTC).timestamp()


@pytest.mark.parametrize(
    ("text", "status", "topic", "model"),
    [
        (
            "API Error: Server is temporarily limiting requests (not your usage limit)",
            429,
            "rate_limit",
            None,
        ),
        ("You've hit your 5-hour limit · resets 8:24pm (UTC)", 429, "usage_limit", None),
        ("You've hit your Sonnet limit · resets Dec 30, 7:34pm (UTC)", 429, "usage_limit", "sonnet"),
        ("You've hit your weekly limit. Opus uses it up faster.", 429, "usage_limit", None),
        ("You've hit your channel's monthly spend limit.", 429, "usage_limit", None),
        ("API Error: 529 Try again in a moment", None, "outage", None),
        ("Opus is experiencing high load, please use /model", None, "outage", None),
        ("unexpected status 503 Service Unavailable", None, "outage", None),
        ("API Error: 500 Internal error", None, "other", None),
        ("Please run /login · API Error: 403 This model is not available to you", None, "request", None),
        ("Blocked by your proxy", 403, "request", None),
        ("OAuth token revoked · Please run /login", 403, "login", None),
        ("This organization has been disabled.", 400, "login", None),
        ("API key not valid. Please pass a valid API key.", 400, "login", None),
        ("max_tokens is invalid: too many tokens, invalid for this model", 400, "request", None),
        ("Not logged in · Please run /login", None, "login", None),
        ("The security token included in the request is expired", 403, "login", None),
        ("No.", 401, "login", None),
    ],
)
def test_the_kind_of_a_failure(text, status, topic, model):
    signal = failure(text, status)
    assert (signal.topic, signal.model) == (topic, model)


@pytest.mark.parametrize(
    ("info", "status", "expected"),
    [
        ({"rateLimitType": "seven_day_opus", "resetsAt": 5}, 429, ("usage_limit", "opus", 5)),
        ({"rateLimitType": "five_hour", "resetsAt": 5}, 429, ("usage_limit", None, 5)),
        ({}, 429, ("rate_limit", None, None)),
        ({"rateLimitType": "five_hour", "status": "allowed_warning"}, 429, ("rate_limit", None, None)),
        ({"rateLimitType": "five_hour", "isUsingOverage": True}, 529, ("outage", None, None)),
    ],
)
def test_claudes_rate_limit_event_counts_whatever_the_wording(info, status, expected):
    event = {"type": "rate_limit_event", "rate_limit_info": {"status": "rejected"} | info}
    result = {"type": "result", "is_error": True, "result": "Later.", "api_error_status": status}
    signal = claude.ending(f"{json.dumps(event)}\n{json.dumps(result)}")
    assert (signal.topic, signal.model, signal.resets) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("You've hit your limit · resets 3pm (UTC)", (2026, 12, 26, 15, 1)),
        ("5-hour limit reached, resets at 12:30am (Europe/Paris)", (2026, 12, 26, 23, 31)),
        ("resets 8:58am (UTC)", (2026, 12, 26, 8, 59)),
        ("resets Dec 30, 9:52am (UTC)", (2026, 12, 30, 9, 53)),
        ("resets Jan 2 at 12pm (Asia/Tokyo)", (2027, 1, 2, 3, 1)),
        ("resets Jan 1, 2027, 7pm (UTC)", (2027, 1, 1, 19, 1)),
        ("resets Dec 30 (UTC)", (2026, 12, 30, 0, 1)),
        ("Try again at Dec 30th, 2026 9:52 PM (UTC).", (2026, 12, 30, 21, 53)),
        ("or try again in 2 days 3 hours 5 minutes.", (2026, 12, 28, 12, 6)),
        ("resets Feb 30, 9am (UTC)", None),
        ("Usage limit reached, and it resets soon", None),
    ],
)
def test_the_time_of_a_reset(text, expected):
    assert reset_time(text, NOW) == (expected and datetime(*expected, tzinfo=UTC).timestamp())
