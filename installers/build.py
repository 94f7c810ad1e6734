"""Builds one system's installers, in the private environment that run.py makes. docs/packaging.md has the details.

python3 installers/build.py windows | linux | macos
"""

import sys

import run

if __name__ == "__main__":
    try:
        run.prepare([run.PRODUCT_PINS, run.TEST_PINS])
    except run.SetupError as error:
        sys.exit(str(error))
    sys.exit(run.hand_over([str(run.PYTHON), "-P", "-m", "installers.bundle", *sys.argv[1:]]))
