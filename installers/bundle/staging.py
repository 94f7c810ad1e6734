"""Lays out what every build holds: Python, the libraries, the product, its models and the licence notices.

Nothing is frozen: Qt stays replaceable, as its licence asks, and workers start as they do in a checkout.
"""

import shutil
from pathlib import Path

from installers.bundle import notices
from installers.bundle.libraries import install_libraries
from installers.bundle.licences import Component, refuse_gpl
from installers.bundle.runtime import install_builder, install_python
from installers.bundle.targets import Target
from installers.bundle.tools import Places, call, require, say
from installers.bundle.trimming import objdump, trim
from reviewer.language.models import ENGLISH, OPTIONAL_MODELS, ensure_model


def stage(target: Target, folder: Path, places: Places) -> Path:
    """Fill `folder` with the notices and a runtime, and return the runtime's folder."""
    require({objdump(): "binutils"})
    runtime = folder / "runtime"
    site = runtime / target.library / "site-packages"
    say("Unpacking Python")
    components = install_python(target.conda_platform, runtime, places.cache)
    python, pip = install_builder(places.scratch / "builder", places.cache)
    say("Installing the libraries")
    components += install_libraries(target, site, [python, "-I", pip], places)
    say("Trimming")
    trim(target, runtime)
    say("Adding the models")
    components += _add_models(site / "reviewer" / "_resources" / "models")
    refuse_gpl(components, folder)
    notices.write_notices(folder / notices.FILE_NAME, components, str((site / "PySide6").relative_to(folder)))
    say("Compiling")
    # An installed copy never writes bytecode, and archives do not keep the times by which Python would validate it.
    options = ["-q", "-j0", "--invalidation-mode=unchecked-hash", "-s", str(folder)]
    call(python, "-I", "-W", "ignore", "-m", "compileall", *options, runtime / target.library)
    return runtime


def _add_models(folder: Path) -> list[Component]:
    models = (ENGLISH, *OPTIONAL_MODELS)
    return [
        notices.model_component(model, shutil.copytree(ensure_model(model), folder / model.folder_name))
        for model in models
    ]
