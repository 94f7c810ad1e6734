"""The real launcher, pip and venv, on a small checkout whose packages the tests build. No network."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

LAUNCHER = Path(__file__).resolve().parents[2] / "installers" / "run.py"
ECHO = """
import json, os, sys, gauge
print(json.dumps({"arguments": sys.argv[1:], "folder": os.getcwd(), "gauge": gauge.VERSION, "in": sys.stdin.read()}))
sys.exit(1 if "fail" in sys.argv else 0)
"""


class Checkout:
    def __init__(self, folder):
        self.root, self.wheels, self.desk = folder / "my chéckout", folder / "wheels", folder / "desk"
        for made in (self.root / "installers", self.root / "reviewer", self.wheels, self.desk):
            made.mkdir(parents=True)
        shutil.copy(LAUNCHER, self.root / "installers")
        (self.root / "reviewer" / "__init__.py").touch()
        (self.root / "reviewer" / "__main__.py").write_text(ECHO)
        for version in ("1", "2"):
            self.publish("gauge", version, f"VERSION = {version}")
        self.publish("pytest", "1", ECHO)
        self.pin("gauge==1")
        (self.root / "installers" / "requirements-dev.txt").write_text("pytest==1\n")

    def publish(self, name, version, code):
        with zipfile.ZipFile(self.wheels / f"{name}-{version}-py3-none-any.whl", "w") as wheel:
            wheel.writestr(f"{name}.py", code)
            info = f"{name}-{version}.dist-info"
            wheel.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n")
            wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
            wheel.writestr(f"{info}/RECORD", "")

    def pin(self, line):
        (self.root / "installers" / "requirements.txt").write_text(line + "\n")

    def start(self, *arguments):
        variables = os.environ | {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": self.wheels.as_uri(), "PYTHONPATH": "."}
        command = [sys.executable, self.root / "installers" / "run.py", *arguments]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        return subprocess.Popen(command, cwd=self.desk, env=variables, text=True, **pipes)

    def run(self, *arguments):
        return finish(self.start(*arguments))


def finish(process):
    out, err = process.communicate("typed")
    return process.returncode, json.loads(out) if out else None, err


@pytest.fixture
def checkout(tmp_path):
    return Checkout(tmp_path)


def test_two_first_launches_install_once_and_later_ones_are_silent(checkout):
    (checkout.desk / "gauge.py").write_text("raise SystemExit('a file of the user was imported')")
    arguments = ["check", "my spec.docx", "*", "$HOME"]
    first, second = map(finish, [checkout.start(*arguments), checkout.start("fail")])
    assert first[:2] == (0, {"arguments": arguments, "folder": str(checkout.desk), "gauge": 1, "in": "typed"})
    assert second[0] == 1
    assert (first[2] + second[2]).count("Setting up") == 1

    status, _, said = checkout.run()
    assert (status, said) == (0, "")

    status, seen, said = checkout.run("test", "-k", "pump")
    assert (status, seen["arguments"][-3:]) == (0, ["-k", "pump", str(checkout.root / "tests")])
    assert "requirements-dev.txt" in said
    assert "Setting up" not in said
    assert checkout.run("test", "gauge.py::test_one")[1]["arguments"][-1] == "gauge.py::test_one"


def test_a_failed_install_is_explained_then_recovers_and_follows_new_pins(checkout):
    checkout.pin("gauge==3")
    status, seen, said = checkout.run()
    assert (status, seen) == (2, None)
    assert "run the same command again" in said
    assert "Traceback" not in said

    half_written = checkout.root / ".environment" / "half-written"
    half_written.touch()
    checkout.publish("gauge", "3", "VERSION = 3")
    assert checkout.run()[1]["gauge"] == 3
    assert not half_written.exists()

    checkout.pin("gauge==2")
    assert checkout.run()[1]["gauge"] == 2
