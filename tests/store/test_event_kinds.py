"""Compares the declared kinds of event with the source's calls of `Store.log`."""

import ast

from supervisor.store.events import EVENT_KINDS
from tests.sandbox import ROOT


def calls(method):
    for path in sorted((ROOT / "supervisor").rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Call) and getattr(node.func, "attr", None) == method:
                yield f"{path.relative_to(ROOT)}:{node.lineno}", node


def test_the_kinds_that_are_written_are_the_declared_ones():
    written = set()
    for place, call in calls("log"):
        if not ast.unparse(call.func.value).endswith(("store", "self")):
            continue  # such as a forge's log of a check
        kind = getattr(call.args[2], "value", None)
        assert kind in EVENT_KINDS, f"{place} must name a kind of store/events.py, as a literal"
        assert {keyword.arg for keyword in call.keywords} - {None} <= set(EVENT_KINDS[kind].data), place
        written.add(kind)
    assert written == set(EVENT_KINDS)


def test_only_the_stores_log_method_writes_events():
    places = [place for place, call in calls("insert") if getattr(call.args[0], "value", None) == "events"]
    assert [place.partition(":")[0] for place in places] == ["supervisor/store/store.py"]
