"""The Debian package and the portable archive."""

import shutil
from pathlib import Path

from installers.bundle import icons, notices
from installers.bundle.product import SLUG, VERSION, fill
from installers.bundle.staging import stage
from installers.bundle.targets import LINUX, OLDEST_GLIBC, PYTHON
from installers.bundle.tools import Places, call, files_in, require, say
from reviewer.host import qt_libraries

_BASE = (f"libc6 (>= 2.{OLDEST_GLIBC})", "libgcc-s1", "libstdc++6", "zlib1g")


def build(places: Places) -> list[Path]:
    require({"dpkg-deb": "dpkg", "tar": "tar"})
    root = places.scratch / "root"
    folder = root / "opt" / SLUG
    stage(LINUX, folder, places)
    fill("linux/reviewer", folder / "reviewer", PYTHON=PYTHON)
    say("Packing the Debian package")
    package = pack_package(root, places.scratch / f"{SLUG}_{VERSION}_amd64.deb")
    say("Packing the archive")
    add_menu_script(folder)
    archive = places.scratch / f"{SLUG}-{VERSION}-linux.tar.gz"
    call("tar", "--create", "--gzip", "--owner=0", "--group=0", "--file", archive, SLUG, folder=folder.parent)
    return [package, archive]


def pack_package(root: Path, package: Path) -> Path:
    _add_desktop_files(root / "usr" / "share")
    for link, file in (("usr/bin/reviewer", "reviewer"), (f"usr/share/doc/{SLUG}/copyright", notices.FILE_NAME)):
        (root / link).parent.mkdir(parents=True)
        (root / link).symlink_to(f"/opt/{SLUG}/{file}")
    qt = {**qt_libraries.CORE, **qt_libraries.X11, **qt_libraries.WAYLAND}
    depends = ", ".join((*_BASE, *sorted({debian for debian, _ in qt.values()})))
    size = sum(file.lstat().st_size for file in files_in(root))
    fill("linux/control", root / "DEBIAN" / "control", DEPENDS=depends, KILOBYTES=str(size // 1024))
    # Whatever the builder's umask, every user may read and only the owner may write.
    call("chmod", "-R", "u=rwX,go=rX", root)
    call("dpkg-deb", "--build", "--root-owner-group", "-Zzstd", "-z6", root, package)
    return package


def add_menu_script(folder: Path) -> None:
    _add_desktop_files(folder / "share")
    fill("linux/add-to-menu", folder / "add-to-menu")


def _add_desktop_files(share: Path) -> None:
    fill("linux/menu-entry.desktop", share / "applications" / f"{SLUG}.desktop")
    fill("linux/file-type.xml", share / "mime" / "packages" / f"{SLUG}.xml")
    icon = share / "icons" / "hicolor" / "scalable" / "apps" / f"{SLUG}.svg"
    icon.parent.mkdir(parents=True)
    shutil.copyfile(icons.ICON, icon)
