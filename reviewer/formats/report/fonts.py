"""Finds the fonts that a PDF needs: the shipped one, and the system's for the characters which that lacks."""

import functools
import os
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

import platformdirs
import uharfbuzz

from reviewer.host.folders import resource

REGULAR, BOLD = resource("fonts", "Roboto-Regular.ttf"), resource("fonts", "Roboto-Bold.ttf")
_FOLDERS = ("/usr/share/fonts", "/usr/local/share/fonts", "/System/Library/Fonts", "/Library/Fonts")
_PLAIN_SANS = re.compile(r"segoeui|msyh|yugoth|malgun|nirmala|leelaw|arial|notosans|dejavusans", re.IGNORECASE)
_STYLED = re.compile(r"bold|italic|oblique|light|thin|black|condensed|mono|serif", re.IGNORECASE)
_PLACEHOLDERS = "lastresort"  # macOS has a font that "covers" everything with boxes
_MAY_NOT_BE_EMBEDDED = 0x02


@functools.cache
def shipped_characters() -> frozenset[str]:
    return frozenset(map(chr, _face(REGULAR).unicodes))


@functools.lru_cache(maxsize=2)  # the warning asks first, and then the writer
def fallbacks(characters: frozenset[str]) -> tuple[list[Path], set[str]]:
    """The fonts to add for those characters, and the characters that none has."""
    missing = {one for one in characters - shipped_characters() if not (one.isspace() or is_invisible(one))}
    chosen = []
    for path in sorted(_installed(), key=_preference) if missing else ():
        face = _face(path)
        has = face.unicodes
        if (covered := {one for one in missing if ord(one) in has}) and _can_be_embedded(face):
            chosen.append(path)
            missing -= covered
        if not missing:
            break
    return chosen, missing


def is_invisible(character: str) -> bool:
    """Joiners, marks of direction and variation selectors need no glyph."""
    return unicodedata.category(character) == "Cf" or "\ufe00" <= character <= "\ufe0f"


def _installed() -> Iterator[Path]:
    windows = Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts")
    for folder in (windows, platformdirs.user_fonts_path(), *map(Path, _FOLDERS)):
        for path in folder.rglob("*.[tToO][tT][fFcC]"):
            if _PLACEHOLDERS not in path.name.lower() and os.access(path, os.R_OK) and path.is_file():
                yield path


def _preference(path: Path) -> tuple[bool, bool, int, str]:
    """Of a family, the regular style has the shortest name."""
    return bool(_STYLED.search(path.name)), not _PLAIN_SANS.match(path.name), len(path.name), path.name


def _face(path: Path) -> uharfbuzz.Face:
    return uharfbuzz.Face(uharfbuzz.Blob.from_file_path(path))


def _can_be_embedded(face: uharfbuzz.Face) -> bool:
    tables = set(face.table_tags)
    has_outlines = bool(tables & {"glyf", "CFF "}) and not tables & {"sbix", "CBDT"}
    rights = int.from_bytes(face.reference_table("OS/2").data[8:10])
    return has_outlines and tables >= {"OS/2", "post", "name"} and not rights & _MAY_NOT_BE_EMBEDDED
