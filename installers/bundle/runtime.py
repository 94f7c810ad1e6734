"""Python itself, unpacked from conda-forge. It finds its files relative to itself, so it can be moved."""

import asyncio
import shutil
import tempfile
from pathlib import Path

import rattler
from rattler import package_streaming
from rattler.exceptions import GatewayError, SolverError

from installers.bundle.licences import Component
from installers.bundle.targets import OLDEST_GLIBC, OLDEST_MACOS, PYTHON
from installers.bundle.tools import BuildError, files_in

# Python's package asks for these, and the product does not. The first two are under the GPL.
_LEFT_OUT = {
    *("readline", "ld_impl_linux-64"),
    *("tk", "ncurses", "libnsl", "libxcrypt", "ca-certificates", "tzdata", "vc", "zstd"),
    *("libgcc", "libgcc-ng", "libgomp", "_openmp_mutex", "_libgcc_mutex"),  # every Linux has its own
}


def install_python(platform: str, target: Path, cache: Path) -> list[Component]:
    components = []
    for record in _solve(f"python {PYTHON}.*", platform, cache):
        if (name := record.name.normalized) not in _LEFT_OUT:
            package = _unpacked(record, cache)
            shutil.copytree(package, target, symlinks=True, dirs_exist_ok=True)
            shutil.rmtree(target / "info")
            texts = tuple(files_in(package / "info" / "licenses"))
            components.append(Component(name, str(record.version), record.license or "", texts))
    return components


def install_builder(target: Path, cache: Path) -> tuple[Path, Path]:
    """The same Python release for this computer, and pip. Only that release can write the bundle's bytecode."""
    platform = str(rattler.Platform.current())
    install_python(platform, target, cache)
    records = _solve("pip", platform, cache)
    pip = next(record for record in records if record.name.normalized == "pip")
    return target / "bin" / f"python{PYTHON}", _unpacked(pip, cache) / "site-packages" / "pip"


def _solve(wanted: str, platform: str, cache: Path) -> list[rattler.RepoDataRecord]:
    oldest = {"__glibc": f"2.{OLDEST_GLIBC}", "__osx": str(OLDEST_MACOS), "__unix": "0", "__win": "10"}
    system = [
        rattler.GenericVirtualPackage(rattler.PackageName(name), rattler.Version(version), rattler.BuildString("0"))
        for name, version in oldest.items()
        if (name == "__win") == platform.startswith("win")
    ]
    solving = rattler.solve(
        ["conda-forge"],
        [f"python {PYTHON}.*", wanted],
        gateway=rattler.Gateway(cache / "index"),
        platforms=[platform, "noarch"],
        virtual_packages=system,
    )
    try:
        return asyncio.run(solving)
    except (GatewayError, SolverError) as error:
        raise BuildError(f"conda-forge does not give {wanted} for {platform}: {error}") from error


def _unpacked(record: rattler.RepoDataRecord, cache: Path) -> Path:
    folder = cache / "conda" / record.subdir / record.file_name
    if not folder.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            draft = Path(scratch, "files")
            asyncio.run(package_streaming.download_and_extract(rattler.Client(), record.url, draft, record.sha256))
            draft.rename(folder)
    return folder
