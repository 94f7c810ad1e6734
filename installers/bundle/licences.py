"""Reads each part's licence, and fails the build on code under the GPL or the AGPL.

It goes by what a package states and by the names of files. It does not look inside compiled libraries. The wheels of
NumPy, SciPy and scikit-learn hold GCC's run-time libraries, whose licence has an exception that lets us carry them.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from installers.bundle.tools import BuildError, files_in

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_GPL = re.compile(r"(?<![a-z])A?GPL|GNU (Affero )?General Public", re.IGNORECASE)
# Such code arrives inside packages whose own licence is harmless: Python's, and the LGPL wheel of Qt.
_GPL_FILE = re.compile(
    r"(lib)?(readline|history|_?gdbm\w*)[.\d-].*(so|dylib|dll|pyd)[.\d]*$"
    r"|(lib)?Qt6?(CanvasPainter|Charts|Coap|DataVisualization|Graphs|Grpc|HttpServer|Lottie|Mqtt|NetworkAuth"
    r"|QmlCompiler|Quick3D|QuickTimeline|VirtualKeyboard|Wayland\w*Compositor)"
    r"|(lib)?(qtvirtualkeyboard|qlottie|qt-wayland-compositor)"
    r"|(assistant|designer|linguist|lrelease|lupdate|qml(cachegen|format|lint|ls)|rcc|uic)(\.exe)?$",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Component:
    name: str
    version: str
    licence: str
    texts: tuple[Path, ...] = ()


def component_of(distribution: metadata.Distribution) -> Component:
    about = distribution.metadata
    classes = [line.split(" :: ")[-1] for line in about.get_all("Classifier", []) if line.startswith("License ::")]
    free_text = about.get("License", "").strip()
    licence = about.get("License-Expression") or " AND ".join(classes) or " ".join(free_text.split()[:30])
    files = (file for file in distribution.files or () if file.suffix not in {".py", ".pyi"})
    texts = tuple(Path(str(file.locate())) for file in files if _LICENCE_FILE.search(str(file)))
    return Component(distribution.name, distribution.version, licence, texts)


def needs_gpl(licence: str) -> bool:
    """False where we may choose another licence. In doubt, true."""
    if "(" in licence or " AND " in licence:
        return bool(_GPL.search(licence))
    return all(_GPL.search(choice) for choice in licence.split(" OR "))


def refuse_gpl(components: Iterable[Component], folder: Path) -> None:
    faults = [
        f"{part.name}: {part.licence or 'states no licence'}"
        for part in components
        if not part.licence or needs_gpl(part.licence)
    ]
    compiled = (file for file in files_in(folder) if file.suffix not in {".py", ".pyc"})  # QtPy has a stub for each
    faults += [str(file.relative_to(folder)) for file in compiled if _GPL_FILE.match(file.name)]
    if faults:
        raise BuildError("\n  ".join(["We ship no GPL or AGPL code, and these are or may be such:", *faults]))
