"""Copies a ZIP package, such as a DOCX or an XLSX, with some XML parts patched and every other byte as it was."""

import io
import posixpath
import zipfile
from collections.abc import Mapping
from pathlib import Path

from lxml import etree

from reviewer.formats.reading.archive import Archive
from reviewer.formats.reading.safe_xml import Element, parse, pieces

_RELATIONSHIPS = "http://schemas.openxmlformats.org/package/2006/relationships"
# Office refuses a file whose content type is a template's unless its name is too.
_FROM_TEMPLATE = {
    "application/vnd.openxmlformats-officedocument.wordprocessingml.template.main+xml": (
        "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"
    ),
    "application/vnd.openxmlformats-officedocument.spreadsheetml.template.main+xml": (
        "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml"
    ),
    "application/vnd.ms-word.template.macroenabledtemplate.main+xml": (
        "application/vnd.ms-word.document.macroEnabled.main+xml"
    ),
    "application/vnd.ms-excel.template.macroenabled.main+xml": "application/vnd.ms-excel.sheet.macroEnabled.main+xml",
}
_CONTENT_TYPES = "[Content_Types].xml"


def add(parent: Element, name: str, text: str | None = None, /, **attributes: str) -> Element:
    """A new last child, in its parent's namespace."""
    child = etree.SubElement(parent, parent.tag[: parent.tag.find("}") + 1] + name, attributes)
    child.text = text
    return child


def parsed(data: bytes) -> Element:
    """The whole of a part that a reader has accepted, seen as the reader saw it."""
    return parse(pieces(data.lstrip(b" \t\r\n")), whole=True)


def serialised(root: Element) -> bytes:
    return etree.tostring(root, xml_declaration=True, encoding="UTF-8", standalone=True)


def zipped(members: Mapping[str, bytes]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def signature_warning(archive: Archive) -> list[str]:
    signed = any(name.lower().startswith("_xmlsignatures/") for name in archive.names)
    return ["The source is digitally signed. The signature will not be valid in the copy."] if signed else []


class Package:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self.archive = Archive(data)
        self.main = self.archive.main_part() or ""
        folder, name = posixpath.split(self.main)
        self._links_name = posixpath.join(folder, "_rels", f"{name}.rels")
        self._spellings = {name.replace("\\", "/").lstrip("/").lower(): name for name in self.archive.names}
        self._patched: dict[str, Element] = {}

    def patch(self, name: str) -> Element:
        """A part's root. It is written back with whatever is done to it."""
        name = self._spellings.get(name.lower(), name)
        if name not in self._patched:
            self._patched[name] = parsed(b"".join(self.archive.chunks(name)))
        return self._patched[name]

    def external_links(self) -> dict[str, str]:
        """The addresses outside the package that the main part refers to, by relationship id."""
        links = self.archive.tree(self._links_name)
        external = () if links is None else links.iterfind("{*}Relationship[@TargetMode='External']")
        return {link.get("Id", ""): link.get("Target", "") for link in external}

    def patch_or_add(self, kind: str, empty: Element, content_type: str) -> Element:
        """The main part's companion of that kind, such as "comments". `empty` becomes it if there is none."""
        name = self.archive.part(kind, self.main)
        if name and name in self.archive:
            return self.patch(name)
        if name is None:
            name = posixpath.join(posixpath.dirname(self.main), f"{kind}.xml")
            while name in self.archive:
                name = name.replace(".xml", "1.xml")
            if self._links_name not in self.archive:
                self._patched.setdefault(
                    self._links_name, parsed(f'<Relationships xmlns="{_RELATIONSHIPS}"/>'.encode())
                )
            links = self.patch(self._links_name)
            link = {"Type": self._relationship_prefix() + kind, "Target": posixpath.basename(name)}
            add(links, "Relationship", Id=f"rIdReview{len(links)}", **link)
        self._patched[name] = empty
        types = self.patch(_CONTENT_TYPES)
        if all(item.get("PartName") != f"/{name}" for item in types.iterfind("{*}Override")):
            add(types, "Override", PartName=f"/{name}", ContentType=content_type)
        return empty

    def save(self, path: Path) -> None:
        """The copy of a template is an ordinary document or workbook."""
        types = self.archive.tree(_CONTENT_TYPES)
        for at, item in enumerate(() if types is None else types):
            if ordinary := _FROM_TEMPLATE.get(item.get("ContentType", "").lower()):
                self.patch(_CONTENT_TYPES)[at].set("ContentType", ordinary)
        waiting = dict(self._patched)
        with (
            zipfile.ZipFile(io.BytesIO(self._data)) as source,
            zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as copy,
        ):
            for name in dict.fromkeys(source.namelist()):
                if name in waiting:
                    copy.writestr(name, serialised(waiting.pop(name)))
                elif name.endswith("/"):
                    copy.mkdir(name)
                else:
                    with copy.open(name, "w") as member:
                        member.writelines(self.archive.chunks(name))
            for name, root in waiting.items():
                copy.writestr(name, serialised(root))

    def _relationship_prefix(self) -> str:
        """Strict Open XML names relationships differently."""
        if "purl.oclc.org" in self.patch(self.main).tag:
            return "http://purl.oclc.org/ooxml/officeDocument/relationships/"
        return "http://schemas.openxmlformats.org/officeDocument/2006/relationships/"
