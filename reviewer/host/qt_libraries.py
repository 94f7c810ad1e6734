"""Says what Qt lacks on Linux before it starts: Qt itself would abort the process, often with no useful word."""

import ctypes
import os
import platform
import sys
from collections.abc import Mapping

from reviewer.model.errors import ReviewerError

# Each library that Qt links to and a minimal system may lack, with its package on Debian and on Arch.
Libraries = Mapping[str, tuple[str, str]]
CORE: Libraries = {
    "libEGL.so.1": ("libegl1", "libglvnd"),
    "libGL.so.1": ("libgl1", "libglvnd"),
    "libX11.so.6": ("libx11-6", "libx11"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig"),
    "libfreetype.so.6": ("libfreetype6", "freetype2"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2"),
    "libgthread-2.0.so.0": ("libglib2.0-0", "glib2"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon"),
    "libzstd.so.1": ("libzstd1", "zstd"),
}
X11: Libraries = {
    "libX11-xcb.so.1": ("libx11-xcb1", "libx11"),
    "libxcb.so.1": ("libxcb1", "libxcb"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm"),
    "libxcb-image.so.0": ("libxcb-image0", "xcb-util-image"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms"),
    "libxcb-randr.so.0": ("libxcb-randr0", "libxcb"),
    "libxcb-render.so.0": ("libxcb-render0", "libxcb"),
    "libxcb-render-util.so.0": ("libxcb-render-util0", "xcb-util-renderutil"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb"),
    "libxcb-shm.so.0": ("libxcb-shm0", "libxcb"),
    "libxcb-sync.so.1": ("libxcb-sync1", "libxcb"),
    "libxcb-util.so.1": ("libxcb-util1", "xcb-util"),
    "libxcb-xfixes.so.0": ("libxcb-xfixes0", "libxcb"),
    "libxcb-xkb.so.1": ("libxcb-xkb1", "libxcb"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11"),
}
WAYLAND: Libraries = {
    "libwayland-client.so.0": ("libwayland-client0", "wayland"),
    "libwayland-cursor.so.0": ("libwayland-cursor0", "wayland"),
}
_WITHOUT_A_WINDOW = "Start it from a desktop, or use the command line: `reviewer --help` lists the commands."


def check_qt_libraries() -> None:
    """Raise `ReviewerError` if the window cannot open."""
    if not sys.platform.startswith("linux"):
        return
    needs = {"xcb": X11, "wayland": WAYLAND}
    # Qt tries its plug-ins in turn, so one that works is enough.
    lacking = {plug_in: _missing({**CORE, **needs.get(plug_in, {})}) for plug_in in _plug_ins()}
    loadable = [plug_in for plug_in, missing in lacking.items() if not missing]
    if not loadable:
        missing = min(lacking.values(), key=len)
        raise ReviewerError(f"The window needs system libraries that are not installed. {_how_to_install(missing)}")
    if loadable == ["xcb"] and not _display_answers():
        display = os.environ["DISPLAY"]
        raise ReviewerError(f"The window cannot open: the display {display} does not answer. {_WITHOUT_A_WINDOW}")


def _plug_ins() -> list[str]:
    """The platform plug-ins that Qt will try and that have a display to draw on."""
    has_display = {
        "wayland": bool(os.environ.get("WAYLAND_DISPLAY") or os.environ.get("XDG_SESSION_TYPE") == "wayland"),
        "xcb": bool(os.environ.get("DISPLAY")),
    }
    named = os.environ.get("QT_QPA_PLATFORM") or "wayland;xcb"
    names = (entry.partition(":")[0].partition("-")[0] for entry in named.lower().split(";"))
    if usable := [name for name in names if name and has_display.get(name, True)]:
        return usable
    raise ReviewerError(f"The window cannot open: there is no display. {_WITHOUT_A_WINDOW}")


def _missing(libraries: Libraries) -> Libraries:
    missing = {}
    for library, packages in libraries.items():
        try:
            ctypes.CDLL(library)  # Qt is about to load it anyway
        except OSError:
            missing[library] = packages
    return missing


def _display_answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    # The connection stays open: a server that loses its only client resets, and would refuse Qt meanwhile.
    return not xcb.xcb_connection_has_error(ctypes.c_void_p(xcb.xcb_connect(None, None)))


def _how_to_install(missing: Libraries) -> str:
    debian, arch = (" ".join(sorted(set(names))) for names in zip(*missing.values(), strict=True))
    provides = " ".join(f"'{library}()(64bit)'" for library in missing)
    commands = {
        "debian": f"apt install {debian}",
        "ubuntu": f"apt install {debian}",
        "fedora": f"dnf install {provides}",
        "suse": f"zypper install {provides}",
        "arch": f"pacman -S {arch}",
    }
    if family := next((name for name in _distribution() if name in commands), None):
        return f"Run: sudo {commands[family]}"
    return f"Install the packages that provide {', '.join(missing)}. Debian calls them: {debian}"


def _distribution() -> list[str]:
    """Its name, then the names of those that it derives from."""
    try:
        release = platform.freedesktop_os_release()
    except OSError:
        return []
    return f"{release.get('ID', '')} {release.get('ID_LIKE', '')}".split()
