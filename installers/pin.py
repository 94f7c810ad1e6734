"""Rewrites the pins from pyproject.toml, for every platform, and notes where they have wheels. Needs uv.

python3 installers/pin.py              keeps the present versions where they still fit
python3 installers/pin.py --upgrade    takes the newest
"""

import importlib.util
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

FOLDER = Path(__file__).resolve().parent
PRODUCT_PINS, TEST_PINS = FOLDER / "requirements.txt", FOLDER / "requirements-dev.txt"
HEADER = "# Written by installers/pin.py from pyproject.toml."
WHEELS = FOLDER / "wheels.json"
PYTHONS = [f"3.{minor}" for minor in range(11, 18)]
# As run.py names each system: its oldest release that is tried, and uv's name for that.
SYSTEMS = {
    "Windows x86_64": ("", "x86_64-pc-windows-msvc"),
    "Windows arm64": ("", "aarch64-pc-windows-msvc"),
    "macOS arm64": ("14", "aarch64-apple-darwin"),
    "macOS x86_64": ("14", "x86_64-apple-darwin"),
    "Linux x86_64 with glibc": ("2.34", "x86_64-manylinux_2_34"),
    "Linux aarch64 with glibc": ("2.39", "aarch64-manylinux_2_39"),
}


def uv():
    command = [sys.executable, "-m", "uv"] if importlib.util.find_spec("uv") else [shutil.which("uv")]
    if command == [None]:
        sys.exit("This needs uv: python3 -m pip install uv")
    return command


def resolve(preferred, options):
    with tempfile.TemporaryDirectory() as scratch:
        output = Path(scratch, "pins.txt")
        output.write_text("\n".join(preferred))  # uv keeps the versions that it finds in its output file
        command = [*uv(), "pip", "compile", FOLDER.parent / "pyproject.toml", "--output-file", output, *options]
        command += ["--universal", "--python-version=3.11", "--no-header", "--no-annotate", "--quiet"]
        if subprocess.call(command):
            sys.exit("The pins are unchanged.")
        return output.read_text().splitlines()


def has_wheels(system, python):
    oldest, platform = SYSTEMS[system]
    variables = {**os.environ, "MACOSX_DEPLOYMENT_TARGET": f"{oldest}.0"} if "macOS" in system else None
    with tempfile.TemporaryDirectory() as scratch:
        command = [*uv(), "pip", "install", "--dry-run", "--target", scratch, "--requirement", PRODUCT_PINS]
        command += ["--no-deps", "--only-binary=:all:", f"--python-platform={platform}", f"--python-version={python}"]
        done = subprocess.run(command, env=variables, capture_output=True, text=True, check=False)
    if done.returncode and "No solution found" not in done.stderr:
        sys.exit(f"{done.stderr}{WHEELS.name} is unchanged.")
    return not done.returncode


def note_wheels():
    """For run.py, which refuses any other Python or system before it downloads anything."""
    found = {}
    for system, (oldest, _) in SYSTEMS.items():
        if pythons := [python for python in PYTHONS if has_wheels(system, python)]:
            found[system] = {"oldest": oldest, "pythons": pythons}
        print(f"{system} {oldest}".strip(), ", ".join(pythons) or "no wheels", sep=": ")
    lines = ",\n".join(f"  {json.dumps(system)}: {json.dumps(entry)}" for system, entry in found.items())
    WHEELS.write_text(f"{{\n{lines}\n}}\n", newline="\n")


def main(options):
    present = [line for path in (PRODUCT_PINS, TEST_PINS) if path.exists() for line in path.read_text().splitlines()]
    everything = resolve(present, ["--extra=dev", *options])
    product = resolve(everything, [])
    for path, lines in ((PRODUCT_PINS, product), (TEST_PINS, [line for line in everything if line not in product])):
        path.write_text("\n".join([HEADER, *lines, ""]), newline="\n")
    note_wheels()


if __name__ == "__main__":
    main(sys.argv[1:])
