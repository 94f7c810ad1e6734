import os
import subprocess
import sys

import pytest


@pytest.mark.skipif(not hasattr(os, "fork"), reason="the victims are forks")
def test_being_killed_loses_nothing(pytestconfig):
    command = [sys.executable, "-m", "tests.benchmarks.crashes", "15"]
    done = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, text=True)
    assert done.stdout.startswith("15 kills, nothing lost"), done.stderr
