"""The real launcher, pip and venv, on a small checkout whose packages the tests build. No network."""

import contextlib
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile

import pytest

from installers import run

WHEELS = json.loads(run.WHEELS.read_text("utf-8"))
CHECKS = ("host/__init__.py", "host/qt_libraries.py", "host/visual_cpp.py", "model/__init__.py", "model/errors.py")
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
        shutil.copy(run.__file__, self.root / "installers")
        for name in CHECKS:
            (self.root / "reviewer" / name).parent.mkdir(exist_ok=True)
            shutil.copy(run.ROOT / "reviewer" / name, self.root / "reviewer" / name)
        self.have_wheels_for(run.this_python())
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

    def have_wheels_for(self, *pythons):
        systems = {run.this_system()[0]: {"oldest": "", "pythons": pythons}}
        (self.root / "installers" / "wheels.json").write_text(json.dumps(systems))

    def start(self, *arguments, stderr=subprocess.PIPE):
        variables = os.environ | {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": self.wheels.as_uri(), "PYTHONPATH": "."}
        variables |= {"QT_QPA_PLATFORM": "offscreen"}
        command = [sys.executable, self.root / "installers" / "run.py", *arguments]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": stderr}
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
    assert next(said for said in (first[2], second[2]) if "Setting up" in said).splitlines()[1:] == [
        "[1/3] Making a private environment",
        "[2/3] Downloading the packages",
        "[3/3] Installing the packages",
        "Ready.",
    ]

    status, _, said = checkout.run()
    assert (status, said) == (0, "")

    status, seen, said = checkout.run("test", "-k", "pump")
    assert (status, seen["arguments"][-3:]) == (0, ["-k", "pump", str(checkout.root / "tests")])
    assert said.splitlines() == ["[1/2] Downloading the test tools", "[2/2] Installing the test tools", "Ready."]
    assert checkout.run("test", "gauge.py::test_one")[1]["arguments"][-1] == "gauge.py::test_one"


def test_a_failed_install_is_explained_then_recovers_and_follows_new_pins(checkout):
    checkout.pin("gauge==3")
    status, seen, said = checkout.run()
    assert (status, seen) == (2, None)
    assert "No matching distribution found for gauge==3" in said
    assert "run the same command again" in said
    assert "Traceback" not in said

    half_written = checkout.root / ".environment" / "half-written"
    half_written.touch()
    checkout.publish("gauge", "3", "VERSION = 3")
    assert checkout.run()[1]["gauge"] == 3
    assert not half_written.exists()

    checkout.pin("gauge==2")
    assert checkout.run()[1]["gauge"] == 2


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pty module")
def test_a_terminal_shows_the_count_and_keeps_only_the_steps(checkout):
    import pty

    screen, terminal = pty.openpty()
    process, shown = checkout.start("rules", stderr=terminal), b""
    os.close(terminal)
    process.stdin.close()
    with open(screen, "rb", buffering=0) as stream, contextlib.suppress(OSError):  # noqa: PTH123 - Linux ends with EIO
        while piece := stream.read(1000):
            shown += piece
    with process:
        assert process.wait() == 0
    assert re.search(r"\r\[[23]/3\] \w+ the packages  \[[# ]{20}\] [01] of 1, \d+ s", shown.decode())
    assert [line.rpartition("\r")[2].rstrip() for line in shown.decode().split("\r\n")[1:-1]] == [
        "[1/3] Making a private environment",
        "[2/3] Downloading the packages",
        "[3/3] Installing the packages",
        "Ready.",
    ]


def test_progress_counts_wheels_and_leaves_out_those_of_other_systems():
    said = """\
Ignoring colorama: markers 'sys_platform == "win32"' don't match your environment
Collecting lxml==6.2.1 (from -r requirements.txt (line 2))
  Downloading lxml-6.2.1-cp311-cp311-win_amd64.whl.metadata (3.6 kB)
Collecting xlrd==2.0.2 (from -r requirements.txt (line 3))
  Using cached xlrd-2.0.2-py2.py3-none-any.whl.metadata (3.5 kB)
Processing c:\\my wheels\\idna-3.22-py3-none-any.whl (from -r requirements.txt (line 4))
Downloading lxml-6.2.1-cp311-cp311-win_amd64.whl (4.0 MB)
"""
    assert run.progress_of(said, listed=4, installed=0) == ("Downloading", 2, 3)
    said += "Installing collected packages: idna, lxml, xlrd\n"
    assert run.progress_of(said, listed=4, installed=1) == ("Installing", 1, 3)


def test_a_python_without_wheels_is_told_before_anything_is_made(checkout):
    checkout.have_wheels_for("3.98", "3.99")
    status, _, said = checkout.run("rules")
    assert status == 2
    assert f"not made for Python {run.this_python()}. Use one of 3.98, 3.99" in said
    assert re.search(r"^  (python|py -)3\.99 .*run\.py.? rules$", said, re.MULTILINE)
    assert not (checkout.root / ".environment").exists()


@pytest.mark.parametrize(
    ("system", "release", "python", "named"),
    [
        ("Windows x86_64", "", "3.13t", "Python 3.13t"),
        ("Windows 32-bit", "", "3.12", "Windows 32-bit"),
        ("macOS x86_64", "15.1", "3.12", "macOS x86_64 15.1"),
        ("macOS arm64", "13.6.9", "3.12", "macOS arm64 14 or later"),
        ("Linux x86_64 with glibc", "2.4", "3.12", "with glibc 2.34 or later"),
        ("Linux x86_64 without glibc", "", "3.12", "without glibc"),
    ],
)
def test_what_has_no_wheels_is_named(system, release, python, named):
    with pytest.raises(run.SetupError, match=named):
        run.check_wheels(WHEELS, system, release, python)


@pytest.mark.parametrize(
    ("system", "release"),
    [("Windows x86_64", ""), ("macOS arm64", "14.0"), ("Linux x86_64 with glibc", "2.34"), run.this_system()],
)
def test_the_systems_that_we_build_for_and_this_one_have_wheels(system, release):
    run.check_wheels(WHEELS, system, release, run.this_python())


@pytest.mark.skipif(sys.platform != "linux", reason="only on Linux does Qt need the system's libraries")
def test_a_library_that_qt_lacks_is_named_before_the_wait_and_stops_no_command(checkout):
    check = checkout.root / "reviewer" / "host" / "qt_libraries.py"
    check.write_text(check.read_text("utf-8").replace("libEGL.so.1", "libAbsent.so.1"), "utf-8")
    (checkout.desk / "spec.docx").touch()
    for arguments in ((), ("spec.docx",), ("test",)):
        status, _, said = checkout.run(*arguments)
        assert status == 2
        assert said.startswith("The window needs system libraries")
        assert not (checkout.root / ".environment").exists()
    assert checkout.run("check", "spec.docx")[0] == 0


def test_a_missing_cpp_runtime_is_named_before_the_wait_whatever_the_command(checkout):
    check = checkout.root / "reviewer" / "host" / "visual_cpp.py"
    lacking = check.read_text("utf-8").replace("msvcp140.dll", "absent140.dll").replace('"win32"', repr(sys.platform))
    check.write_text(lacking, "utf-8")
    status, _, said = checkout.run("rules")
    assert status == 2
    assert "lacks the Microsoft Visual C++ runtime" in said
    assert not (checkout.root / ".environment").exists()
