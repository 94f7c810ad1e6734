"""Rewrites the pins from pyproject.toml, for every platform. Needs uv.

python3 installers/pin.py              keeps the present versions where they still fit
python3 installers/pin.py --upgrade    takes the newest
"""

import importlib.util
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

FOLDER = Path(__file__).resolve().parent
PRODUCT_PINS, TEST_PINS = FOLDER / "requirements.txt", FOLDER / "requirements-dev.txt"
HEADER = "# Written by installers/pin.py from pyproject.toml."


def resolve(preferred, options):
    uv = [sys.executable, "-m", "uv"] if importlib.util.find_spec("uv") else [shutil.which("uv")]
    if uv == [None]:
        sys.exit("This needs uv: python3 -m pip install uv")
    with tempfile.TemporaryDirectory() as scratch:
        output = Path(scratch, "pins.txt")
        output.write_text("\n".join(preferred))  # uv keeps the versions that it finds in its output file
        command = [*uv, "pip", "compile", FOLDER.parent / "pyproject.toml", "--output-file", output, *options]
        command += ["--universal", "--python-version=3.11", "--no-header", "--no-annotate", "--quiet"]
        if subprocess.call(command):
            sys.exit("The pins are unchanged.")
        return output.read_text().splitlines()


def main(options):
    present = [line for path in (PRODUCT_PINS, TEST_PINS) if path.exists() for line in path.read_text().splitlines()]
    everything = resolve(present, ["--extra=dev", *options])
    product = resolve(everything, [])
    for path, lines in ((PRODUCT_PINS, product), (TEST_PINS, [line for line in everything if line not in product])):
        path.write_text("\n".join([HEADER, *lines, ""]), newline="\n")


if __name__ == "__main__":
    main(sys.argv[1:])
