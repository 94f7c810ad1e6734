import re
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).resolve().parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
PRODUCT_PINS, TEST_PINS = "requirements.txt", "requirements-dev.txt"


def pins(*names):
    lines = (line for name in names for line in (ROOT / "installers" / name).read_text().splitlines())
    return [line for line in lines if not line.startswith("#")]


@pytest.mark.parametrize(
    ("wanted", "files"),
    [(PROJECT["dependencies"], [PRODUCT_PINS]), (PROJECT["optional-dependencies"]["dev"], [PRODUCT_PINS, TEST_PINS])],
    ids=["product", "tests"],
)
def test_the_pins_cover_pyproject(wanted, files):
    pinned = [Requirement(line) for line in pins(*files)]
    for need in map(Requirement, wanted):
        versions = [next(iter(pin.specifier)).version for pin in pinned if pin.name == canonicalize_name(need.name)]
        assert versions, f"{need} is not pinned: run installers/pin.py"
        assert all(version in need.specifier for version in versions), f"{need} has moved: run installers/pin.py"


def test_a_pin_is_a_name_a_version_and_perhaps_a_marker():
    lines = pins(PRODUCT_PINS, TEST_PINS)
    assert [line for line in lines if not re.fullmatch(r"[a-z0-9-]+==[\w.]+( ; [^/@]+)?", line)] == []
    assert any("win32" in line for line in lines)


def test_the_wheel_holds_the_code_and_the_resources_and_finds_them_outside_the_checkout(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    site = tmp_path / "site"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)

    def files(folder):
        found = (path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
        return {path.relative_to(folder) for path in found}

    resources = {"_resources" / path for path in files(ROOT / "resources")}
    resources |= {"_resources/docs" / path for path in files(ROOT / "docs")}  # the Help menu shows them
    assert files(site / "reviewer") == files(ROOT / "reviewer") | resources
    assert "reviewer = reviewer.__main__:main" in next(site.glob("*.dist-info/entry_points.txt")).read_text()
    where = "from reviewer.host.folders import resource; print(resource('words'))"
    found = subprocess.run([sys.executable, "-c", where], cwd=site, capture_output=True, text=True, check=True)
    assert Path(found.stdout.strip()) == site / "reviewer" / "_resources" / "words"
