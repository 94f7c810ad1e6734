"""Writes a ReqIF source back, with the review in added attributes of its objects."""

from pathlib import Path, PurePath

from reviewer.formats.reading.archive import Archive
from reviewer.formats.reading.safe_xml import Element
from reviewer.formats.reqif.attributes import Attributes
from reviewer.formats.reqif.objects import members
from reviewer.formats.writing.package import Package, parsed, serialised, zipped
from reviewer.formats.writing.placing import Placed, placed_rows, placing_warning
from reviewer.formats.writing.review_columns import ReviewColumns
from reviewer.formats.writing.selection import source_of
from reviewer.formats.writing.steps import watched
from reviewer.formats.writing.summary import timestamp
from reviewer.formats.writing.text import plain
from reviewer.model.errors import ReviewerError
from reviewer.model.progress import Progress
from reviewer.model.report import Report


def warnings(report: Report) -> tuple[str, ...]:
    files, attachments = _members(source_of(report))
    if len(files) > 1:
        raise ReviewerError("The source holds several ReqIF files. Export it as .reqifz.")
    lost = f"A .reqif file cannot hold the source's {len(attachments):,} attached files. A .reqifz keeps them."
    return (*([lost] if attachments else []), *placing_warning(report))


def write(report: Report, path: Path, progress: Progress) -> None:
    data = source_of(report)
    files, _ = _members(data)
    root = parsed(b"".join(Archive(data).chunks(files[0])) if files else data)
    _annotate([root], report, progress)
    path.write_bytes(serialised(root))


class AsArchive:
    """The writer of a .reqifz, which keeps the source's attached files."""

    @staticmethod
    def warnings(report: Report) -> tuple[str, ...]:
        return tuple(placing_warning(report))

    @staticmethod
    def write(report: Report, path: Path, progress: Progress) -> None:
        data = source_of(report)
        if not _members(data)[0]:
            data = zipped({f"{PurePath(report.documents[0].name).stem}.reqif": data})
        package = Package(data)
        _annotate([package.patch(name) for name in _members(data)[0]], report, progress)
        package.save(path)


def _members(data: bytes) -> tuple[list[str], list[str]]:
    """A ReqIF archive's ReqIF files and its other files. A bare file has neither."""
    if not data.startswith(b"PK"):
        return [], []
    files = members(archive := Archive(data))
    return files, [name for name in archive.names if name not in files and not name.endswith("/")]


def _annotate(roots: list[Element], report: Report, progress: Progress) -> None:
    groups: dict[str, list[Placed]] = {}
    for placed in placed_rows(report):
        groups.setdefault(placed.entry.row.imported.anchors[0].place.rpartition(" ")[0], []).append(placed)
    review = ReviewColumns(report)
    values = {identifier: review.values(group) for identifier, group in groups.items()}
    columns = review.used_by(list(values.values()))
    for content in (content for root in roots for content in root.iter("{*}REQ-IF-CONTENT")):
        attributes = Attributes(content, timestamp(report))
        types = {item.get("IDENTIFIER"): item for item in content.iterfind("{*}SPEC-TYPES/{*}SPEC-OBJECT-TYPE")}
        for item in watched(content.findall("{*}SPEC-OBJECTS/{*}SPEC-OBJECT"), progress):
            line = values.get(item.get("IDENTIFIER", ""))
            object_type = types.get((item.findtext("{*}TYPE/{*}SPEC-OBJECT-TYPE-REF") or "").strip())
            if line is not None and object_type is not None:
                attributes.clear_ours(item)
                for column in columns:
                    attributes.add_value(item, attributes.define(object_type, column.header), plain(line[column]))
