"""Below the limit of 2,000 tasks, time and memory grow linearly. Above any limit, the refusal is quick."""

import statistics

from benchmarks.harness import Figure, medians, sandbox
from tests.team import Team

# It prints the seconds and the peak memory of a command.
MEASURED = """
import resource, subprocess, sys, time
began = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
TOO_MUCH = {
    "a 50 MB file": "[task]\nprompt = Go.\n" + "# padding\n" * 5_000_000,
    "2,001 tasks": "".join(f"[task]\nprompt = Do thing {i}.\n" for i in range(2001)),
    "a 4 MB prompt": "[task]\nprompt =\n" + f"    {'word ' * 15}\n" * 50_000,
}


def cost(installed, tasks, flags):
    """The tasks are one chain, which is the worst for all that follows `after`."""
    with sandbox(installed) as box:
        team = Team(box)
        team.use_stand_in()
        team.write(t0="HANG:", **{f"t{i}": {"after": f"t{i - 1}"} for i in range(1, tasks)})
        return [
            float(word) for word in box.run("python", "-c", MEASURED, "supervisor", *flags).stdout.split()
        ]


def measure(installed):
    for name, flags in (("--dry-run", ["--dry-run"]), ("A start", [])):
        (slow, large), (fast, small) = (
            map(statistics.median, zip(*(cost(installed, tasks, flags) for _ in range(3)), strict=True))
            for tasks in (2000, 200)
        )
        yield Figure(f"{name}, 2,000 tasks / 200: time", slow / fast, 10, "x", f"{slow:.2f} s / {fast:.2f} s")
        yield Figure(f"{name}, 2,000 tasks / 200: memory", large / small, 10, "x")
    with sandbox(installed) as box:
        for name, text in TOO_MUCH.items():
            box.write({"large": text, "small": "[task]\nprompt = Go."})
            refused, read = medians(
                lambda: box.supervisor("--dry-run", "-f", "large", code=1),
                lambda: box.supervisor("--dry-run", "-f", "small"),
                repeats=5,
            )
            detail = f"{refused:.2f} s / {read:.2f} s"
            yield Figure(f"Refusing {name} / reading one task", refused / read, 3, "x", detail)
