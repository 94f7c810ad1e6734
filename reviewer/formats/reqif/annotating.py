"""Adds the review to the objects of a ReqIF source, as attributes of their own."""

from reviewer.formats.reading.archive import Archive
from reviewer.formats.reading.safe_xml import Element
from reviewer.formats.reqif.attributes import Attributes
from reviewer.formats.reqif.objects import members
from reviewer.formats.writing.placing import Placed, placed_rows
from reviewer.formats.writing.review_columns import ReviewColumns
from reviewer.formats.writing.steps import watched
from reviewer.formats.writing.summary import timestamp
from reviewer.formats.writing.text import plain
from reviewer.model.progress import Progress
from reviewer.model.report import Report


def members_of(data: bytes) -> tuple[list[str], list[str]]:
    """A ReqIF archive's ReqIF files and its other files. A bare file has neither."""
    if not data.startswith(b"PK"):
        return [], []
    files = members(archive := Archive(data))
    return files, [name for name in archive.names if name not in files and not name.endswith("/")]


def annotate(roots: list[Element], report: Report, progress: Progress) -> None:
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
