"""Removes what the product never runs: developers' tools, test suites, other languages and most of Qt."""

import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from installers.bundle.targets import PYTHON, Target
from installers.bundle.tools import BuildError, call, files_in, remove

# Qt is kept by name, so a module that a later release adds stays out until someone has read its licence.
QT_MODULES = {"Core", "Gui", "Widgets", "Svg"}
_QT_HELPERS = {"DBus", "XcbQpa", "WaylandClient", "WlShellIntegration"}
_QT_PLUG_INS = {
    *("qwindows", "qcocoa", "qxcb", "qwayland", "qoffscreen", "qmodernwindowsstyle", "qmacstyle"),
    *("qsvg", "qsvgicon", "qgif", "qico", "qjpeg"),
    *("composeplatforminputcontextplugin", "ibusplatforminputcontextplugin", "qxdgdesktopportal", "qgtk3"),
    *("xdg-shell", "wl-shell-plugin", "adwaita", "bradient"),
}
_QT_MODULE = re.compile(r"(?:lib)?Qt6?([A-Z0-9]\w*)\.")
_QT_SUPPORT = re.compile(r"(lib)?(pyside6\.|icu|msvcp|vcruntime|concrt|vcomp)|\w+\.py$|Qt$|lib$|plugins$|support$")

_TOP = ("include", "libs", "share", "man", "ssl", "etc", "Scripts", "Tools", "Library", "compiler_compat", "*conda*")
_STANDARD = ("test", "idlelib", "tkinter", "turtle*", "curses", "ensurepip", "lib2to3", "venv", "config-*")
_EXTENSIONS = ("readline", "_gdbm", "_dbm", "_tkinter", "_curses", "_crypt", "nis", "*_test", "_test", "xx", "_xx")
_IN_LIBRARIES = (
    *("**/tests", "**/include", "*.dist-info/sboms"),
    "olefile/olefile2.py",  # for Python 2
    "lxml/isoschematron",  # two of its files have no licence
    "onnxruntime/capi/*onnxruntime.*",  # for programs in C: the Python module holds its own copy
    *("onnxruntime/datasets", "onnxruntime/quantization", "onnxruntime/tools", "onnxruntime/transformers"),
    *("PIL/_avif.*", "PIL/.dylibs/libavif*", "pillow.libs/libavif*"),  # a picture format, which Pillow can do without
    *("sklearn/datasets/data", "sklearn/datasets/descr", "sklearn/datasets/images"),
)
# Of these folders, the product reads only the files that match. The notices credit no other icon font.
_ONLY_PART = {"qtawesome/fonts": "materialdesignicons6-*", "spellchecker/resources": "en.*"}
_SHARED_LIBRARY = re.compile(r"\.(so[.\d]*|dylib|dll|pyd)$")
_FOR_DEVELOPERS = {".a", ".lib", ".pdb", ".h", ".hpp", ".c", ".cpp", ".pyx", ".pxd", ".pyi", ".f90", ".cmake"}
_LINK = re.compile(r"^\s*(?:NEEDED|DLL Name:|name)\s+(\S+)", re.MULTILINE)


def objdump() -> str:
    """LLVM's reads every system's binaries. GNU's reads those of Linux and Windows."""
    return "llvm-objdump" if shutil.which("llvm-objdump") else "objdump"


def trim(target: Target, runtime: Path) -> None:
    # Windows looks for Python's own DLLs beside it.
    for library in runtime.glob("Library/bin/*.dll"):
        library.replace(runtime / library.name)
    before = {file.name for file in files_in(runtime) if _is_binary(file)}
    _trim_python(runtime, runtime / target.library)
    site = runtime / target.library / "site-packages"
    _trim_qt(site / "PySide6")
    for path in [*_unused_in_libraries(site), *runtime.rglob("__pycache__")]:
        remove(path)
    for file in files_in(runtime):
        if file.suffix in _FOR_DEVELOPERS or not file.exists():  # the latter is a link to what has gone
            file.unlink()
    refuse_broken_links(runtime, before)


def refuse_broken_links(runtime: Path, before: set[str]) -> None:
    """Fail if a binary needs one that was trimmed. For a system that we cannot start, nothing else would show it."""
    binaries = [file for file in files_in(runtime) if _is_binary(file)]
    gone = {name.lower() for name in before} - {file.name.lower() for file in binaries}
    faults = [
        f"{file.relative_to(runtime)} needs {link}"
        for file in binaries
        for link in _LINK.findall(call(objdump(), "-p", file))
        if link.rpartition("/")[2].lower() in gone
    ]
    if faults:
        raise BuildError("\n  ".join(["Trimming removed a library that is needed:", *faults]))


def _is_binary(file: Path) -> bool:
    return bool(_SHARED_LIBRARY.search(file.name)) or (f"{file.name}.framework" in file.parts and file.is_file())


def _trim_python(runtime: Path, standard: Path) -> None:
    unwanted = [path for name in _TOP for path in runtime.glob(name)]
    unwanted += [path for name in _STANDARD for path in standard.glob(name)]
    for folder in (runtime / "DLLs", standard / "lib-dynload"):
        unwanted += [path for name in _EXTENSIONS for path in folder.glob(f"{name}*")]
    unwanted += [path for path in runtime.glob("bin/*") if path.name != f"python{PYTHON}"]
    unwanted += runtime.glob("venv*.exe")
    if standard.parent != runtime:
        # The program has Python linked in, so it needs no libpython.
        others = (path for path in standard.parent.iterdir() if path != standard)
        unwanted += [path for path in others if not _is_binary(path) or path.name.startswith("libpython")]
    for path in unwanted:
        remove(path)


def _unused_in_libraries(site: Path) -> Iterator[Path]:
    for pattern in _IN_LIBRARIES:
        yield from site.glob(pattern)
    for folder, wanted in _ONLY_PART.items():
        yield from (path for path in site.glob(f"{folder}/*") if not path.match(wanted))


def _trim_qt(pyside: Path) -> None:
    for path in (*pyside.iterdir(), *pyside.glob("Qt/*"), *pyside.glob("Qt/lib/*")):
        module = _QT_MODULE.match(path.name)
        if not (module[1] in QT_MODULES | _QT_HELPERS if module else _QT_SUPPORT.match(path.name)):
            remove(path)
    for folder in (*pyside.glob("plugins/*"), *pyside.glob("Qt/plugins/*")):
        for plug_in in folder.iterdir():
            if plug_in.stem.removeprefix("lib") not in _QT_PLUG_INS:
                remove(plug_in)
        if not any(folder.iterdir()):
            folder.rmdir()
