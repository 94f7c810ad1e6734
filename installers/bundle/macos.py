"""The app for Apple silicon, and its disk image. Any system can lay out the app; only a Mac can sign and pack it."""

import plistlib
import sys
from pathlib import Path

from installers.bundle import icons
from installers.bundle.product import NAME, SLUG, VERSION, WORDS, fill
from installers.bundle.staging import stage
from installers.bundle.targets import MACOS, OLDEST_MACOS, PYTHON
from installers.bundle.tools import Places, call, say

_IDENTIFIER = f"org.{SLUG}"


def build(places: Places) -> list[Path]:
    image = places.scratch / "image"
    app = image / f"{NAME}.app"
    stage(MACOS, app / "Contents" / "Resources", places)
    complete_app(app)
    name = places.scratch / f"{SLUG}-{VERSION}-macos"
    if sys.platform != "darwin":
        say("This is not a Mac, so there is no signature and no disk image. Packing the app as an archive")
        archive = Path(f"{name}-unsigned.tar.gz")
        call("tar", "-czf", archive, app.name, folder=image)
        return [archive]
    say("Packing the disk image")
    call("codesign", "--force", "--deep", "--sign", "-", app)
    (image / "Applications").symlink_to("/Applications")
    call("hdiutil", "create", "-volname", NAME, "-srcfolder", image, "-fs", "HFS+", "-format", "ULFO", f"{name}.dmg")
    return [Path(f"{name}.dmg")]


def complete_app(app: Path) -> None:
    contents = app / "Contents"
    fill("macos/reviewer", contents / "MacOS" / "reviewer")
    programs = contents / "Resources" / "runtime" / "bin"
    (programs / f"python{PYTHON}").rename(contents / "MacOS" / "python")
    programs.rmdir()
    (contents / "lib").symlink_to("Resources/runtime/lib")  # Python looks in ../lib
    (contents / "Resources" / "icon.icns").write_bytes(icons.macos_icon())
    (contents / "Info.plist").write_bytes(plistlib.dumps(_description()))


def _description() -> dict[str, object]:
    project = f"{_IDENTIFIER}.project"
    return {
        "CFBundleName": NAME,
        "CFBundleDisplayName": NAME,
        "CFBundleIdentifier": f"{_IDENTIFIER}.app",
        "CFBundleVersion": VERSION,
        "CFBundleShortVersionString": VERSION,
        "CFBundlePackageType": "APPL",
        "CFBundleExecutable": "reviewer",
        "CFBundleIconFile": "icon.icns",
        "LSMinimumSystemVersion": f"{OLDEST_MACOS}.0",
        "LSArchitecturePriority": [MACOS.machine],  # a script has none, and macOS would ask for Rosetta
        "NSHighResolutionCapable": True,
        "CFBundleDocumentTypes": [
            {
                "CFBundleTypeName": WORDS["FILE_TYPE"],
                "CFBundleTypeRole": "Editor",
                "LSHandlerRank": "Owner",
                "LSItemContentTypes": [project],
            }
        ],
        "UTExportedTypeDeclarations": [
            {
                "UTTypeIdentifier": project,
                "UTTypeDescription": WORDS["FILE_TYPE"],
                "UTTypeIconFile": "icon.icns",
                "UTTypeConformsTo": ["public.data", "public.content"],
                "UTTypeTagSpecification": {
                    "public.filename-extension": [WORDS["SUFFIX"].removeprefix(".")],
                    "public.mime-type": [WORDS["MEDIA_TYPE"]],
                },
            }
        ],
    }
