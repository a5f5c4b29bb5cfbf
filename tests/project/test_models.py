import pytest

from supervisor.model import Billing, Spec
from supervisor.project import models
from tests.mocks import anthropic_api
from tests.sandbox import KEY

BILLING = Billing("api", "the test", KEY)


@pytest.fixture(autouse=True)
def fresh_run(api, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_BASE_URL", api.url + "/")
    models._fetch.cache_clear()


def test_every_page_is_fetched_once_a_run(api, monkeypatch):
    names = [f"claude-opus-{number}" for number in range(2100)]
    monkeypatch.setattr(anthropic_api, "MODELS", names)
    monkeypatch.setenv("ANTHROPIC_CUSTOM_HEADERS", "X-Team: a:b\nX-Other: c")
    for _ in range(2):
        assert [model.name for model in models.catalogue(BILLING).models] == names
    assert [(r["headers"]["x-api-key"], r["headers"]["x-team"]) for r in api.requests()] == [(KEY, "a:b")] * 3


@pytest.mark.parametrize("page", [[], {"data": []}, {"data": [1]}, {"data": [{"id": "a"}], "has_more": True}])
def test_an_odd_answer_gives_the_aliases(monkeypatch, page):
    monkeypatch.setattr(anthropic_api, "models_page", lambda query: page)
    found = models.catalogue(BILLING)
    assert found.problem and not found.live
    assert "sonnet" in [model.name for model in found.models]


@pytest.mark.parametrize("url", ["http://127.0.0.1:9", "no url", "http://[", "{api}/missing"])
def test_an_unusable_address_gives_the_aliases(api, monkeypatch, url):
    monkeypatch.setenv("ANTHROPIC_BASE_URL", url.format(api=api.url))
    found = models.catalogue(BILLING)
    assert found.problem and not found.live


def test_only_unknown_claude_models_are_unlisted(monkeypatch):
    monkeypatch.setattr(anthropic_api, "MODELS", ["claude-opus-5-6", "claude-haiku-4-5-20251001"])
    fine = ["sonnet", "opus[1m]", "opusplan", "claude-opus-5-6[1m]", "claude-haiku-4-5"]
    specs = [Spec(name, name, model=name) for name in fine] + [
        Spec("other", "other", model="gpt", runtime="codex"),
        Spec("old", "old", model="claude-3-opus", review_model="opsu"),
    ]
    found = models.catalogue(BILLING)
    assert models.unlisted(found, specs, "claude-3-opus") == {
        "claude-3-opus": ["old", "the gatekeeper"],
        "opsu": ["old"],
    }
    assert models.unlisted(found, [], "off") == {}
    assert models.unlisted(models.Catalogue(), specs, "opus") == {}
    assert models.replacements(found, "opsu") == ["opus", "claude-opus-5-6"]
