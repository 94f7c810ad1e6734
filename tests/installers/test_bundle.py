import ast
import io
import os
import plistlib
import re
import shutil
import subprocess
import sys
from importlib import metadata

import pytest
from PIL import Image

from installers.bundle import icons, linux, macos, notices, product, trimming, windows
from installers.bundle.libraries import pins_for
from installers.bundle.licences import Component, component_of, needs_gpl, refuse_gpl
from installers.bundle.targets import LINUX, MACOS, PYTHON, WINDOWS
from installers.bundle.tools import BuildError, files_in, require
from installers.windows.user_path import changed
from reviewer.language.models import ENGLISH, OPTIONAL_MODELS

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="runs Linux programs")


def lay_out(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()
    return folder


def names_in(folder):
    return {file.relative_to(folder).as_posix() for file in files_in(folder)}


@pytest.mark.parametrize(
    ("licence", "refused"),
    [
        ("GPL-3.0-only", True),
        ("AGPL-3.0-or-later", True),
        ("GNU General Public License v2 (GPLv2)", True),
        ("Dual Licensed - GNU AFFERO GPL 3.0 or Artifex Commercial License", True),
        ("MIT AND GPL-2.0-only", True),
        ("(MIT OR Apache-2.0) AND GPL-2.0-only", True),
        ("GPL-2.0-only OR GPL-3.0-only", True),
        ("LGPL-3.0-only OR GPL-2.0-only OR GPL-3.0-only", False),
        ("GNU Lesser General Public License v3 (LGPLv3)", False),
        ("MPL-2.0 AND MIT", False),
    ],
)
def test_a_licence_is_refused_unless_we_may_choose_another(licence, refused):
    assert needs_gpl(licence) is refused


@pytest.mark.parametrize(
    "name",
    [
        *("libreadline.so.8", "libreadline.8.dylib", "readline.cpython-312-darwin.so", "libgdbm_compat.so.4"),
        *("_gdbm.cpython-312-x86_64-linux-gnu.so", "Qt6Charts.dll", "libQt6WaylandCompositor.so.6", "QtLottie"),
        *("libqtvirtualkeyboardplugin.so", "uic.exe"),
    ],
)
def test_a_gpl_file_fails_the_build_whatever_its_package_says(tmp_path, name):
    harmless = ("qtpy/QtCharts.py", "Qt6Core.dll", "libQt6WaylandClient.so.6", "history.json")
    refuse_gpl([Component("qt", "6", "LGPL-3.0-only")], lay_out(tmp_path, *harmless))
    with pytest.raises(BuildError, match=re.escape(name)):
        refuse_gpl([], lay_out(tmp_path, f"lib/{name}"))


@pytest.mark.parametrize("licence", ["", "GPL-3.0-only"])
def test_a_package_with_the_gpl_or_no_licence_fails_the_build(tmp_path, licence):
    with pytest.raises(BuildError, match="stranger"):
        refuse_gpl([Component("stranger", "1", licence)], tmp_path)


def test_every_library_of_the_product_passes_the_licence_check(tmp_path):
    target = {"win32": WINDOWS, "darwin": MACOS}.get(sys.platform, LINUX)
    parts = [component_of(metadata.distribution(pin.partition("==")[0])) for pin in pins_for(target)]
    assert {"spacy", "lxml"} <= {part.name for part in parts if part.texts}
    refuse_gpl(parts, tmp_path)


def test_the_pins_are_chosen_for_the_target_and_not_for_this_computer():
    on_windows, on_debian = ([pin.partition("==")[0] for pin in pins_for(target)] for target in (WINDOWS, LINUX))
    assert "pywin32-ctypes" in set(on_windows) - set(on_debian)
    assert "secretstorage" in set(on_debian) - set(on_windows)
    assert on_windows.count("numpy") == 1
    assert not {"pytest", "setuptools"} & set(on_windows)


def test_the_product_imports_only_the_qt_modules_that_are_shipped():
    sources = (path.read_text("utf-8") for path in (product.ROOT / "reviewer" / "gui").rglob("*.py"))
    imports = [node for source in sources for node in ast.walk(ast.parse(source)) if isinstance(node, ast.ImportFrom)]
    used = {node.module.removeprefix("PySide6.Qt") for node in imports if (node.module or "").startswith("PySide6.")}
    assert "Widgets" in used
    assert used <= trimming.QT_MODULES


def test_trimming_keeps_what_the_product_runs(tmp_path, monkeypatch):
    monkeypatch.setattr(trimming, "call", lambda *_: "")  # these binaries are empty
    qt = "Lib/site-packages/PySide6"
    kept = {"python.exe", "DLLs/_ssl.pyd", "Lib/os.py", f"{qt}/__init__.py", f"{qt}/Qt6Core.dll", f"{qt}/QtCore.pyd"}
    kept |= {f"{qt}/plugins/platforms/qwindows.dll", "Lib/site-packages/numpy/testing/__init__.py"}
    gone = {"DLLs/_tkinter.pyd", "Lib/idlelib/idle.py", "include/Python.h", "Lib/site-packages/numpy/tests/test_a.py"}
    gone |= {f"{qt}/Qt6Novelty.dll", f"{qt}/designer.exe", f"{qt}/QtCore.pyi", f"{qt}/plugins/sqldrivers/qsqlite.dll"}
    trimming.trim(WINDOWS, lay_out(tmp_path, *kept, *gone, "Library/bin/sqlite3.dll"))
    assert names_in(tmp_path) == kept | {"sqlite3.dll"}


@pytest.mark.parametrize(
    ("kept", "gone"),
    [
        ("onnxruntime/capi/onnxruntime_pybind11_state.pyd", "onnxruntime/capi/onnxruntime.dll"),
        ("onnxruntime/capi/libonnxruntime_providers_shared.so", "onnxruntime/capi/libonnxruntime.so.1.32.0"),
        ("qtawesome/fonts/materialdesignicons6-webfont-charmap-6.json", "qtawesome/fonts/phosphor-1.3.0.ttf"),
        ("spellchecker/resources/en.json.gz", "spellchecker/resources/de.json.gz"),
    ],
)
def test_trimming_tells_a_needed_file_from_its_neighbour(tmp_path, monkeypatch, kept, gone):
    monkeypatch.setattr(trimming, "call", lambda *_: "")
    site = lay_out(tmp_path / "Lib" / "site-packages", "PySide6/__init__.py", kept, gone)
    trimming.trim(WINDOWS, tmp_path)
    assert names_in(site) == {"PySide6/__init__.py", kept}


def test_trimming_takes_none_of_the_products_own_files(tmp_path, monkeypatch):
    monkeypatch.setattr(trimming, "call", lambda *_: "")
    places = {"reviewer": "reviewer", "resources": "reviewer/_resources", "docs": "reviewer/_resources/docs"}
    own = {f"{place}/{name}" for source, place in places.items() for name in names_in(product.ROOT / source)}
    own = {name for name in own if "__pycache__" not in name}
    site = lay_out(tmp_path / "Lib" / "site-packages", "PySide6/__init__.py", *own)
    trimming.trim(WINDOWS, tmp_path)
    assert "reviewer/_resources/weights/tagger.onnx" in own
    assert own <= names_in(site)


@on_linux
def test_trimming_fails_if_it_removes_a_library_that_another_needs(tmp_path):
    from PySide6 import QtSvg

    shutil.copy(QtSvg.__file__, tmp_path)
    trimming.refuse_broken_links(tmp_path, {"libQt6Quick.so.6"})
    with pytest.raises(BuildError, match=r"needs libQt6Svg\.so\.6"):
        trimming.refuse_broken_links(tmp_path, {"libQt6Svg.so.6"})


def test_the_notices_name_every_model_and_quote_the_licences(tmp_path):
    (tmp_path / "LICENSE").write_text("Terms of @the model@")
    models = [notices.model_component(model, tmp_path) for model in (ENGLISH, *OPTIONAL_MODELS)]
    notices.write_notices(tmp_path / "notices", [*models, Component("PySide6_Essentials", "6.1", "LGPL")], "lib/Qt")
    text = (tmp_path / "notices").read_text("utf-8")
    for part in ("GNU LESSER GENERAL PUBLIC LICENSE", "Version 2.1, February", "Apache License", "lib/Qt", "Terms of"):
        assert part in text
    assert all(f"{model.name} {model.version}" in text for model in models)
    assert not re.search("@[A-Z_]+@", text)


@pytest.mark.parametrize(("draw", "size"), [(icons.windows_icon, 256), (icons.macos_icon, 1024)])
def test_another_library_reads_the_icons(qapp, draw, size):
    image = Image.open(io.BytesIO(draw())).convert("RGBA")
    assert image.size == (size, size)
    assert image.getpixel((0, 0))[3] == 0
    assert image.getpixel((size // 2, size // 2))[3] == 255


def test_the_uninstaller_names_each_file_before_its_folder(tmp_path):
    assert windows.removals(lay_out(tmp_path, "a/b/$c.py", "a.exe")).splitlines() == [
        r'Delete "$INSTDIR\a.exe"',
        r'Delete "$INSTDIR\a\b\$$c.py"',
        r'RMDir "$INSTDIR\a\b"',
        r'RMDir "$INSTDIR\a"',
    ]


@pytest.mark.parametrize("path", ["", r"C:\a", r"%HOME%\bin;;C:\ours2;", r"C:\x;" * 500])
def test_adding_our_folder_to_the_path_and_removing_it_changes_nothing_else(path):
    added = changed(path, r"C:\ours", wanted=True)
    assert added.split(";")[-1] == r"C:\ours"
    assert changed(added, "c:\\OURS\\", wanted=True) == added
    assert changed(added, r"C:\ours", wanted=False) == path


@on_linux
def test_a_portable_copy_adds_and_removes_its_menu_entry(tmp_path):
    copy, data = tmp_path / "100% $é", tmp_path / "data"
    linux.add_menu_script(copy)
    variables = {**os.environ, "XDG_DATA_HOME": str(data)}
    subprocess.run([copy / "add-to-menu"], env=variables, check=True)
    entry = (data / "applications" / "requirements-reviewer.desktop").read_text("utf-8")
    assert re.findall("^Exec=.*", entry, re.MULTILINE) == [rf'Exec="{tmp_path}/100%% \\$é/reviewer" %f']
    assert len(list(data.rglob("requirements-reviewer.*"))) == 3
    subprocess.run([copy / "add-to-menu", "--remove"], env=variables, check=True)
    assert list(data.rglob("requirements-reviewer.*")) == []


@on_linux
def test_the_app_holds_what_its_description_names(qapp, tmp_path):
    contents = lay_out(tmp_path / "Contents", f"Resources/runtime/bin/python{PYTHON}", "Resources/runtime/lib/a")
    macos.complete_app(tmp_path)
    description = plistlib.loads((contents / "Info.plist").read_bytes())
    assert os.access(contents / "MacOS" / description["CFBundleExecutable"], os.X_OK)
    for name in (f"Resources/{description['CFBundleIconFile']}", "MacOS/python", "lib/a"):
        assert (contents / name).is_file()
    assert description["UTExportedTypeDeclarations"][0]["UTTypeTagSpecification"]["public.filename-extension"] == [
        "review"
    ]


def test_a_missing_program_is_named_with_its_package():
    with pytest.raises(BuildError, match=r"needs no-such-program\. .* apt install its-package"):
        require({"no-such-program": "its-package"})
