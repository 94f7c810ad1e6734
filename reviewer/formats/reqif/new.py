"""Writes a new ReqIF file: a specification for each document, with its sections, lead-ins and items."""

from itertools import groupby
from pathlib import Path

from lxml import etree

from reviewer import __version__
from reviewer.formats.reading.safe_xml import Element
from reviewer.formats.reqif.attributes import XHTML, Attributes, child, refer
from reviewer.formats.writing import review_columns
from reviewer.formats.writing.finding_keys import digest
from reviewer.formats.writing.labels import PRODUCT
from reviewer.formats.writing.layout import free_header, normal_header
from reviewer.formats.writing.package import add, serialised
from reviewer.formats.writing.placing import Placed, with_relatives
from reviewer.formats.writing.steps import watched
from reviewer.formats.writing.summary import provenance, timestamp
from reviewer.formats.writing.text import clean, plain
from reviewer.model.progress import Progress
from reviewer.model.report import Report, ReportRow

_NAMESPACE = "http://www.omg.org/spec/ReqIF/20110401/reqif.xsd"
# The first three are the names that requirements tools agree on.
ID, TEXT, CHAPTER, RATIONALE = "ReqIF.ForeignID", "ReqIF.Text", "ReqIF.ChapterName", "Rationale"
_ORIGINAL = f"{review_columns.PREFIX}Original text"
# On each object, because a requirements tool keeps attributes and writes a header of its own.
EXPORT = f"{review_columns.PREFIX}Export"
_FORMATTED = (TEXT, CHAPTER)


def key_of(identifier: str) -> str:
    """The key of the row that an object was written for."""
    return identifier.removeprefix("_")


def warnings(report: Report) -> tuple[str, ...]:
    return ()


def write(report: Report, path: Path, progress: Progress) -> None:
    report = with_relatives(report)
    root = etree.fromstring(f'<REQ-IF xmlns="{_NAMESPACE}" xmlns:xhtml="{XHTML}"/>')
    _add_header(root, report)
    content = _Content(add(add(root, "CORE-CONTENT"), "REQ-IF-CONTENT"), report)
    sections = groupby(watched(report.rows, progress), lambda entry: (entry.row.document, entry.row.imported.section))
    for (document, section), entries in sections:
        under = content.add_section(document, section)
        nodes: dict[str | None, Element] = {}
        for entry in entries:
            nodes[entry.row.key] = content.add_requirement(entry, nodes.get(entry.row.imported.lead_in, under))
    path.write_bytes(serialised(root))


def _add_header(root: Element, report: Report) -> None:
    identifier = f"_{digest(report.project, timestamp(report), length=32)}"
    header = add(add(root, "THE-HEADER"), "REQ-IF-HEADER", IDENTIFIER=identifier)
    fields = {
        "COMMENT": "; ".join(f"{name}: {value}" for name, value in provenance(report)),
        "CREATION-TIME": timestamp(report),
        "REQ-IF-TOOL-ID": f"{PRODUCT} {__version__}",
        "REQ-IF-VERSION": "1.0",
        "SOURCE-TOOL-ID": PRODUCT,
        "TITLE": report.title,
    }
    for name, value in fields.items():
        add(header, name, clean(value))


class _Content:
    def __init__(self, content: Element, report: Report) -> None:
        self._attributes = attributes = Attributes(content, timestamp(report))
        types, self._objects = add(content, "SPEC-TYPES"), add(content, "SPEC-OBJECTS")
        self._type = attributes.identified(types, "SPEC-OBJECT-TYPE", "_reviewer-requirement", "Requirement")
        kind = attributes.identified(types, "SPECIFICATION-TYPE", "_reviewer-specification", "Specification")
        specifications = add(content, "SPECIFICATIONS")
        self._specifications = {}
        for document in report.documents:
            made = attributes.identified(specifications, "SPECIFICATION", f"_{document.key}", document.name)
            refer(made, "TYPE", kind)
            self._specifications[document.key] = made
        self._review = review_columns.ReviewColumns(report)
        ours = (ID, TEXT, CHAPTER, RATIONALE, _ORIGINAL, EXPORT, *(column.header for column in self._review.all))
        taken = set(map(normal_header, ours))
        names = dict.fromkeys(name for document in report.documents for name in document.columns)
        self._source_names = {name: free_header(name, "source", taken) for name in names}
        self._export_key = report.export_key
        self._headings: set[str] = set()

    def add_section(self, document: str, title: str) -> Element:
        """Returns the node under which its requirements go."""
        if not title:
            return self._specifications[document]
        key = digest(document, title, length=32)
        while key in self._headings:  # a title that comes again
            key = digest(key, length=32)
        self._headings.add(key)
        return self._add(key, {CHAPTER: title}, self._specifications[document])

    def add_requirement(self, entry: ReportRow, under: Element) -> Element:
        row = entry.row
        values = {ID: row.id, TEXT: row.text, RATIONALE: row.rationale}
        values |= {
            self._source_names[name]: value for name, value in row.imported.columns if name in self._source_names
        }
        values[_ORIGINAL] = row.imported.text if row.is_edited else ""
        for column, value in self._review.values([Placed(entry)]).items():
            if column not in (review_columns.REVISED_TEXT, review_columns.REVISED_RATIONALE):
                values[column.header] = plain(value)
        values[EXPORT] = self._export_key
        return self._add(row.key, values, under)

    def _add(self, key: str, values: dict[str, str], under: Element) -> Element:
        attributes = self._attributes
        item = attributes.identified(self._objects, "SPEC-OBJECT", f"_{key}")
        refer(item, "TYPE", self._type)
        for name, value in values.items():
            if value:
                kind = "XHTML" if name in _FORMATTED else "STRING"
                attributes.add_value(item, attributes.define(self._type, name, kind), value)
        node = attributes.identified(child(under, "CHILDREN"), "SPEC-HIERARCHY", f"_{key}-node")
        refer(node, "OBJECT", item)
        return node
