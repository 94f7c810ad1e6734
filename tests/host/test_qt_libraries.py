import importlib.util
import platform
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from reviewer.host import qt_libraries
from reviewer.host.qt_libraries import CORE, WAYLAND, X11, check_qt_libraries
from reviewer.model.errors import ReviewerError

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere Qt brings its own libraries")
ABSENT = {"libabsent.so.7": ("libabsent7", "absent")}


@pytest.fixture(autouse=True)
def no_desktop(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)


@pytest.mark.parametrize("named", ["", "xcb", "wayland;xcb", "wayland-egl"])
def test_no_display(monkeypatch, named):
    monkeypatch.setenv("QT_QPA_PLATFORM", named)
    with pytest.raises(ReviewerError, match="there is no display"):
        check_qt_libraries()


def test_a_display_that_does_not_answer(monkeypatch):
    monkeypatch.setattr(qt_libraries, "X11", {})
    monkeypatch.setenv("DISPLAY", "misspelt")
    with pytest.raises(ReviewerError, match="display misspelt does not answer"):
        check_qt_libraries()


@pytest.mark.parametrize(
    ("release", "advice"),
    [
        ({"ID": "debian"}, "sudo apt install libabsent7"),
        ({"ID": "linuxmint", "ID_LIKE": "ubuntu"}, "sudo apt install libabsent7"),
        ({"ID": "rocky", "ID_LIKE": "rhel centos fedora"}, "sudo dnf install 'libabsent.so.7()(64bit)'"),
        ({"ID": "arch"}, "sudo pacman -S absent"),
        ({"ID": "other"}, "provide libabsent.so.7. Debian calls them: libabsent7"),
    ],
)
def test_a_missing_library_names_its_package(monkeypatch, release, advice):
    monkeypatch.setattr(qt_libraries, "X11", ABSENT)
    monkeypatch.setattr(platform, "freedesktop_os_release", lambda: release)
    monkeypatch.setenv("DISPLAY", "misspelt")
    with pytest.raises(ReviewerError) as refusal:
        check_qt_libraries()
    assert str(refusal.value).endswith(advice)


def test_only_the_plug_in_in_use_needs_its_libraries(monkeypatch):
    monkeypatch.setattr(qt_libraries, "X11", ABSENT)
    monkeypatch.setenv("DISPLAY", "misspelt")
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb;offscreen")
    assert check_qt_libraries() is None


@pytest.mark.skipif(not shutil.which("xvfb-run"), reason="Xvfb is not installed")
def test_a_real_display_passes_without_importing_qt_and_then_qt_starts():
    script = (
        "import sys; from reviewer.host.qt_libraries import check_qt_libraries; check_qt_libraries();"
        "print('PySide6' in sys.modules);"
        "from PySide6.QtWidgets import QApplication; print(QApplication().platformName())"
    )
    done = subprocess.run(["xvfb-run", "-a", sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["False", "xcb"]


@pytest.mark.skipif(not shutil.which("readelf"), reason="readelf is not installed")
def test_the_lists_name_all_that_the_installed_qt_links_to():
    qt = Path(importlib.util.find_spec("PySide6").origin).parent / "Qt"
    modules = ("Core", "Gui", "Widgets", "DBus", "Svg", "XcbQpa", "WaylandClient")
    files = [*(qt / "lib" / f"libQt6{name}.so.6" for name in modules), qt / "plugins" / "platforms" / "libqxcb.so"]
    needed = set(re.findall(r"NEEDED.*\[(.+)\]", subprocess.check_output(["readelf", "-d", *files], text=True)))
    bundled = {path.name for path in (qt / "lib").iterdir()}
    everywhere = re.compile(r"ld-linux|lib(c|m|z|dl|rt|pthread|gcc_s|stdc\+\+)\.so")
    assert {name for name in needed - bundled if not everywhere.match(name)} <= {*CORE, *X11, *WAYLAND}
