"""The JSON routes, and who may use them."""

import httpx
import psutil
import pytest

from tests.browser import serving
from tests.team import DONE


@pytest.fixture
def web(team, box):
    with serving(box) as url:
        base, _, token = url.partition("/?token=")
        with httpx.Client(base_url=base, headers={"Authorization": f"Bearer {token}"}, timeout=60) as client:
            client.token, client.base = token, base
            yield client


def test_only_the_holder_of_the_token_gets_in(web, box):
    port = int(web.base.rpartition(":")[2])
    listening = [
        c.laddr for p in box.processes() for c in p.net_connections() if c.status == psutil.CONN_LISTEN
    ]
    assert listening == [("127.0.0.1", port)]
    assert httpx.get(f"{web.base}/healthz").json() == {"ok": True}
    for path in ("/", "/api/tasks", "/api/stream", "/static/app.js", "/?token=wrong", "/?token=é"):
        assert httpx.get(web.base + path).status_code == 401
    assert web.get("/api/tasks", headers={"Host": f"example.invalid:{port}"}).status_code == 403
    assert web.post("/api/stop", headers={"Origin": "http://127.0.0.1:1"}, json={}).status_code == 403

    with httpx.Client(base_url=web.base) as browser:
        welcome = browser.get("/", params={"token": web.token})
        assert welcome.headers["location"] == "/"
        assert (
            "HttpOnly" in welcome.headers["set-cookie"] and "SameSite=strict" in welcome.headers["set-cookie"]
        )
        assert "default-src 'none'" in browser.get("/").headers["content-security-policy"]
        draft = {"prompt": "Later.", "draft": True}
        assert browser.post("/api/add", json=draft).status_code == 403
        assert browser.post("/api/add", json=draft, headers={"Origin": web.base}).status_code == 200
    assert web.get("/api/tasks").json()["count"] == 1


def test_bad_requests_get_a_reason_and_change_nothing(web):
    assert web.get("/api/add?prompt=x").status_code == 405
    assert web.post("/api/add", json={"prompt": "x" * (1 << 20)}).status_code == 413
    assert web.get("/api/tasks/nobody").status_code == web.get("/task/nobody").status_code == 404
    for path, body in [
        ("add", b"[1"),
        ("add", b"[]"),
        ("add", b'{"prompt": 1}'),
        ("add", b'{"prompt": "x", "mdoe": "plan"}'),
        ("add", b'{"prompt": "x", "prompt_file": "README.md"}'),
        ("approve", b'{"item": 99999999999999999999}'),
        ("stop", b'{"task": "nobody"}'),
        ("merge", b'{"task": "a", "force": true}'),
        ("send", b'{"to": "\\ud800", "text": "x"}'),
    ]:
        answer = web.post(f"/api/{path}", content=body)
        assert answer.status_code == 400 and answer.json()["error"], body
    for query in (
        "tasks?limit=0",
        "tasks?offset=-1",
        "tasks?state=late",
        "events?after=x",
        "costs?by=colour",
    ):
        assert web.get(f"/api/{query}").status_code == 400
    assert web.get("/api/tasks").json() == {"tasks": [], "next": None, "count": 0}


def test_pages_cover_each_row_once(team, web):
    team.start(one=DONE, two=DONE, three="SAY: Which one?")
    team.box.supervisor("wait", code=3)

    def all_of(route, key, cursor):
        rows, position = [], 0
        while position is not None:
            found = web.get(f"/api/{route}", params={"limit": 2, cursor: position}).json()
            rows, position = rows + found[key], found["next"]
        return rows

    assert all_of("tasks", "tasks", "offset") == list(team.tasks().values())
    assert all_of("events", "events", "after") == team.json("log")["events"]
    [item] = all_of("inbox", "items", "offset")
    assert web.get("/api/costs").json()["total"] == team.json("costs")["total"]
    assert [task["name"] for task in web.get("/api/tasks?state=waiting").json()["tasks"]] == ["three"]
    assert web.post("/api/approve", json={"item": item["id"], "answer": DONE}).status_code == 200
    assert team.wait("three", "done")["result"] == web.get("/api/tasks/three").json()["result"]
