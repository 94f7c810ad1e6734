"""The Windows installer and portable ZIP, built on Linux."""

import shutil
from pathlib import Path, PureWindowsPath

from packaging.version import Version

from installers.bundle import icons, notices
from installers.bundle.product import NAME, SLUG, VERSION, fill
from installers.bundle.staging import stage
from installers.bundle.targets import PYTHON, WINDOWS
from installers.bundle.tools import Places, call, files_in, require, say

_COMPILER, _RESOURCE_COMPILER = "x86_64-w64-mingw32-gcc", "x86_64-w64-mingw32-windres"
_PYTHON_LIBRARY = f"python{PYTHON.replace('.', '')}"


def build(places: Places) -> list[Path]:
    require({"makensis": "nsis"} | dict.fromkeys((_COMPILER, _RESOURCE_COMPILER), "gcc-mingw-w64-x86-64-win32"))
    folder = places.scratch / NAME
    stage(WINDOWS, folder, places)
    add_launchers(folder)
    say("Packing the installer")
    name = f"{SLUG}-{VERSION}-windows"
    installer = pack_installer(folder).rename(places.scratch / f"{name}-setup.exe")
    say("Packing the ZIP")
    return [installer, Path(shutil.make_archive(str(places.scratch / name), "zip", places.scratch, NAME))]


def add_launchers(folder: Path) -> None:
    scratch, runtime = folder.parent, folder / "runtime"
    # With this file, Python takes no path from the registry or the environment.
    (runtime / f"{_PYTHON_LIBRARY}._pth").write_text("DLLs\nLib\nLib/site-packages\nimport site\n")
    fill("windows/reviewer_windowed.py", runtime / "Lib" / "site-packages" / "reviewer_windowed.py")
    fill("windows/user_path.py", runtime / "user_path.py")
    (scratch / "icon.ico").write_bytes(icons.windows_icon())
    numbers = ",".join(map(str, (*Version(VERSION).release, 0, 0, 0)[:4]))
    for name in ("launcher.c", "launcher.rc", "launcher.manifest"):
        fill(f"windows/{name}", scratch / name, PYTHON_LIBRARY=_PYTHON_LIBRARY, VERSION_NUMBERS=numbers)
    call(_RESOURCE_COMPILER, "launcher.rc", "resources.o", folder=scratch)
    command = [_COMPILER, "-Os", "-s", "-Wall", "-Werror", "-municode", "launcher.c", "resources.o"]
    call(*command, "-o", folder / "reviewer.exe", folder=scratch)
    call(*command, "-o", folder / f"{NAME}.exe", "-mwindows", "-DWINDOWED", folder=scratch)


def pack_installer(folder: Path) -> Path:
    scratch, files = folder.parent, files_in(folder)
    (scratch / "removals.nsh").write_text(removals(folder), "utf-8")
    fill(
        "windows/installer.nsi",
        scratch / "installer.nsi",
        PYTHON_LIBRARY=_PYTHON_LIBRARY,
        NOTICES=notices.FILE_NAME,
        LONGEST_NAME=str(max(len(str(file.relative_to(folder))) for file in files)),
        KILOBYTES=str(sum(file.stat().st_size for file in files) // 1024),
    )
    call("makensis", "-V2", "-WX", "-INPUTCHARSET", "UTF8", "installer.nsi", folder=scratch)
    return scratch / "packed.exe"


def removals(folder: Path) -> str:
    """NSIS commands that delete what is in `folder` now, and nothing that is put there later."""
    lines = []
    for path in sorted(folder.rglob("*"), reverse=True):  # a folder after what it holds
        name = str(PureWindowsPath(path.relative_to(folder))).replace("$", "$$")
        lines.append(f'{"RMDir" if path.is_dir() else "Delete"} "$INSTDIR\\{name}"\n')
    return "".join(lines)
