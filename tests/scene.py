"""A team of a dozen tasks in every state, for screenshots. Its agents are scripted and its costs made up."""

import time

from tests.sandbox import until

PLAN = (
    r"## Passkey login\n\n1. Add a `credentials` table, with one row for each passkey.\n"
    r"2. Serve the two WebAuthn ceremonies under `/auth/passkey`.\n"
    r"3. Offer a passkey on the login page, and **keep passwords** as the fallback.\n\n"
    r"Sessions do not change, so nobody is logged out."
)
CART = "def total(items):\n    return sum(item.price for item in items)\n"
FIXED = (
    r"def total(items):\n    cents = sum(round(item.price * 100) for item in items)\n    return cents / 100\n"
)
FILES = {"cart.py": CART, "search.py": "LIMIT = 10\n"}


def done(words):
    return rf"SAY: {words}\nOUTCOME: done"


def stage(team):
    box = team.box
    box.commit(FILES)
    box.program("pytest", team.pause())
    box.program(
        "lint", "grep -q 'import math' cart.py && echo 'cart.py:1: math is never used' && exit 1; true"
    )
    scripts = {
        "plan-passkeys": [f"PLAN: {PLAN}"],
        "fix-rounding": [
            f"RUN: printf 'import math\\n{FIXED}' > cart.py\n{done('Totals are summed in cents.')}",
            f"RUN: printf '{FIXED}' > cart.py\n{done('Totals are now summed in **cents**.')}",
        ],
        "fix-rounding.opus": [r"SAY: The rounding is right, and the change is small.\nOUTCOME: approved"],
        "search-index": ["RUN: echo 'LIMIT = 50' > search.py\nRUN: pytest tests/test_search.py"],
        "search-filters": ["RUN: echo 'LIMIT = 25' > search.py\nRUN: pytest tests/test_filters.py"],
        "drop-old-orders": ["ASK: psql shop -c 'DROP TABLE orders_2019'"],
        "dark-mode": [f"RUN: echo 'body {{}}' > dark.css\n{done('The settings page has a dark mode.')}"],
        "upgrade-django": [done("Upgraded.")],
        "api-docs": [f"RUN: echo '# API' > api.md\n{done('Every route is documented.')}"],
    }
    for name, turns in scripts.items():
        team.script(name, *turns)
    tasks = {
        "plan-passkeys": {"prompt": "Plan passkey login.", "mode": "plan", "model": "opus"},
        "passkey-api": {"prompt": "Build the server's part of the plan.", "after": "plan-passkeys"},
        "passkey-page": {"prompt": "Build the login page.", "after": "plan-passkeys"},
        "passkey-tests": {"prompt": "Test passkeys from end to end.", "after": "passkey-api, passkey-page"},
        "search": {"prompt": ""},
        "search-index": {"prompt": "Index product names.", "parent": "search"},
        "search-filters": {"prompt": "Add price filters.", "parent": "search"},
        "fix-rounding": {
            "prompt": "Cart totals are sometimes a cent off. Find out why, and fix it.",
            "check": "lint", "review": "reviewer", "review_model": "opus", "budget": 5,
        },
        "drop-old-orders": {"prompt": "Archive the orders of 2019."},
        "dark-mode": {"prompt": "Add a dark mode.", "merge": "auto"},
        "upgrade-django": {"prompt": "Upgrade Django.", "check": "echo '3 failed'; false", "rounds": 1},
        "api-docs": {"prompt": "Document the API.", "model": "haiku"},
    }  # fmt: skip
    team.start("gatekeeper = off", **tasks)
    states = {"plan-passkeys": "waiting", "fix-rounding": "done", "drop-old-orders": "waiting"}
    for name, state in (
        states | {"dark-mode": "merged", "upgrade-django": "failed", "api-docs": "done"}
    ).items():
        team.wait(name, state)
    until(lambda: team.tasks()["search-index"]["overlaps"])
    box.supervisor("send", "search-index", "--note", "Product names may hold accents.")
    for number, name in enumerate(name for name in scripts if "." not in name):
        model, cost = tasks[name].get("model", "sonnet"), 0.21 + (number * 7 % 5) * 0.33
        role = "planner" if "plan" in name else "builder"
        team.sql(f"UPDATE tasks SET cost_usd = {cost} WHERE name = '{name}'")
        team.sql(
            "INSERT INTO spend (at, task, run_id, role, model, input, output, cache_read, cost_usd) VALUES"
            f" ({time.time() - 3600 * number}, '{name}', 1, '{role}', '{model}', 8123, 9410, 412000, {cost})"
        )


def crowd(team):
    """Bring the scene to 40 tasks, whose long names differ only near their ends."""
    stem, tasks = "migrate-the-billing-service-to-the-new-queue", {}
    for region in ("europe", "america", "asia", "oceania"):
        names = [f"{stem}-{region}-{step}" for step in ("schema", "writer", "reader", "backfill", "cutover")]
        afters = [[], names[:1], names[:1], names[1:2], [names[0], *names[2:4]]]
        tasks |= {name: {"after": ", ".join(after)} for name, after in zip(names, afters, strict=True)}
        team.script(names[0], r"SAY: The old table has rows with no currency. Shall I assume euros?")
    for number in range(8):
        name = f"rewrite-the-checkout-page-with-server-side-rendering-part-{number}"
        write = f"mkdir -p shop/checkout/views; printf '{FIXED}' > shop/checkout/views/part_{number}.py"
        team.script(
            name, f"RUN: {write}; seq 900 > uv{number}.lock\n{done('The page renders on the server.')}"
        )
        tasks[name] = {"check": "true"}
    team.write("gatekeeper = off", cwd=team.box.folder, **tasks)
    team.box.supervisor("-f", team.box.folder / "tasks.conf")
    team.box.supervisor("wait", *tasks, code=3)
