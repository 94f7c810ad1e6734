"""The ZIP container of DOCX, XLSX, ODS and ReqIFz."""

import contextlib
import io
import lzma
import posixpath
import zipfile
import zlib
from collections.abc import Callable, Iterator
from urllib.parse import unquote

from reviewer.formats.reading import limits, safe_xml
from reviewer.formats.reading.source import damaged, protected

_FAULTS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError, NotImplementedError)


@contextlib.contextmanager
def _as_damage() -> Iterator[None]:
    try:
        yield
    except _FAULTS as error:
        raise damaged() from error


class Archive:
    def __init__(self, data: bytes) -> None:
        with _as_damage():
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        members = self._zip.infolist()
        # zipfile stops at a member's declared size, so a false one cannot get past this.
        if sum(member.file_size for member in members) > limits.MAX_UNPACKED_BYTES:
            raise limits.too_large(f"{limits.MAX_UNPACKED_BYTES // 2**30} GB when unpacked")
        if any(member.flag_bits & 1 for member in members):
            raise protected()
        self.names = [member.filename for member in members]
        self._members = {_key(member.filename): member for member in members}

    def __contains__(self, name: str) -> bool:
        return _key(name) in self._members

    def size(self, name: str) -> int:
        return self._members[_key(name)].file_size if name in self else 0

    def chunks(self, name: str, watch: Callable[[float], None] | None = None) -> Iterator[bytes]:
        """A member, piece by piece. `watch` is told the share that has been read."""
        if name not in self:
            raise damaged()
        member = self._members[_key(name)]
        # Only Deflate is unpacked in bounded steps, and no office program writes anything else.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise damaged()
        done = 0
        with _as_damage(), self._zip.open(member) as file:
            while chunk := file.read(safe_xml.CHUNK):
                yield chunk
                done += len(chunk)
                if watch:
                    watch(done / member.file_size)

    def tree(self, name: str | None) -> safe_xml.Element | None:
        return safe_xml.parse(self.chunks(name)) if name and name in self else None

    def related(self, part: str = "") -> dict[str, tuple[str, str]]:
        """An Office part's relationships: by id, the kind and the member. Links to the outside are ignored."""
        folder, name = posixpath.split(part)
        root = self.tree(posixpath.join(folder, "_rels", f"{name}.rels"))
        return {
            link.get("Id", ""): (
                link.get("Type", "").rpartition("/")[2],
                posixpath.normpath(posixpath.join(folder, unquote(link.get("Target", "")))).lstrip("/"),
            )
            for link in (() if root is None else root)
            if link.get("TargetMode") != "External"
        }

    def part(self, kind: str, of: str = "") -> str | None:
        return next((member for found, member in self.related(of).values() if found == kind), None)

    def main_part(self) -> str | None:
        usual = (name for name in ("word/document.xml", "xl/workbook.xml") if name in self)
        return self.part("officeDocument") or next(usual, None)


def _key(name: str) -> str:
    return name.replace("\\", "/").lstrip("/").lower()
