"""The command behind installers/build.py."""

import argparse
import sys
import tempfile
from pathlib import Path

import platformdirs

from installers.bundle import linux, macos, windows
from installers.bundle.product import ROOT, SLUG
from installers.bundle.tools import BuildError, Places
from reviewer.model.errors import ReviewerError

SYSTEMS = {"windows": windows.build, "linux": linux.build, "macos": macos.build}


def main() -> int:
    parser = argparse.ArgumentParser(prog="build.py", description="Builds one system's installers.")
    parser.add_argument("system", choices=SYSTEMS)
    parser.add_argument("--output", type=Path, default=ROOT / "dist", help="where they go (default: dist)")
    parser.add_argument(
        "--cache", type=Path, default=platformdirs.user_cache_path(f"{SLUG}-build"), help="where downloads are kept"
    )
    arguments = parser.parse_args()
    output, cache = arguments.output.absolute(), arguments.cache.absolute()
    try:
        for folder in (output, cache):
            folder.mkdir(parents=True, exist_ok=True)
        # Beside the output, so that a build which fails leaves nothing there and one that succeeds is only renamed.
        with tempfile.TemporaryDirectory(dir=output, prefix=".part-") as scratch:
            for product in SYSTEMS[arguments.system](Places(Path(scratch), cache)):
                print(product.replace(output / product.name))
    except (BuildError, ReviewerError, OSError) as error:
        print(f"The build failed. {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
