import subprocess
import sys

import pytest

from tests.sandbox import ROOT


@pytest.mark.slow
@pytest.mark.timeout(900)
def test_nothing_is_lost_run_twice_or_left_red():
    """`make faults` is the long form."""
    trial = [sys.executable, "-m", "tests.faults", "1", "30", "40"]
    done = subprocess.run(trial, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
