"""The pinned libraries and the product, as wheels for the target system."""

from collections.abc import Sequence
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

from installers.bundle.licences import Component, component_of
from installers.bundle.product import INSTALLERS, ROOT
from installers.bundle.targets import PYTHON, Target
from installers.bundle.tools import Places, call, remove

# With these, spaCy packages a model and the hub's client downloads faster. An installed copy does neither.
_LEFT_OUT = {"setuptools", "hf-xet"}


def pins_for(target: Target) -> list[str]:
    lines = (INSTALLERS / "requirements.txt").read_text("utf-8").splitlines()
    pins = (Requirement(line) for line in lines if not line.startswith("#"))
    fitting = (pin for pin in pins if not pin.marker or pin.marker.evaluate(target.markers))
    return [f"{pin.name}{pin.specifier}" for pin in fitting if pin.name not in _LEFT_OUT]


def install_libraries(target: Target, site: Path, pip: Sequence[str | Path], places: Places) -> list[Component]:
    product, wheels = places.scratch / "wheel", places.cache / "wheels"
    call(*pip, "wheel", "--no-deps", "--wheel-dir", product, ROOT)
    wanted = ["--no-deps", "--only-binary=:all:", f"--python-version={PYTHON}", *pins_for(target)]
    wanted += [f"--platform={platform}" for platform in target.wheel_platforms]
    call(*pip, "download", "--dest", wheels, *wanted)
    offline = ["--no-index", "--find-links", str(wheels)]
    call(*pip, "install", "--target", site, "--no-compile", *offline, *product.glob("*.whl"), *wanted)
    # Both would name the folders of the computer that builds.
    for path in (site / "bin", *site.glob("*.dist-info/direct_url.json")):
        remove(path)
    return [component_of(distribution) for distribution in metadata.distributions(path=[str(site)])]
