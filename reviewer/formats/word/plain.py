"""Writes a new Word document of the requirements, and annotates it as if it had been the source."""

import itertools
from dataclasses import replace
from pathlib import Path

from reviewer.formats.reading.safe_xml import Element
from reviewer.formats.word.annotating import annotate
from reviewer.formats.word.elements import place_of
from reviewer.formats.word.markup import Markup
from reviewer.formats.writing import labels
from reviewer.formats.writing.package import Package, zipped
from reviewer.formats.writing.placing import Placed, with_relatives
from reviewer.formats.writing.steps import watched
from reviewer.formats.writing.summary import provenance
from reviewer.host.folders import resource
from reviewer.model.progress import Progress
from reviewer.model.report import Report, ReportRow
from reviewer.model.specification import Anchor

_PARTS = {
    "[Content_Types].xml": "content-types.xml",
    "_rels/.rels": "package-links.xml",
    "docProps/custom.xml": "properties.xml",
    "word/_rels/document.xml.rels": "document-links.xml",
    "word/document.xml": "document.xml",
    "word/styles.xml": "styles.xml",
    "word/settings.xml": "settings.xml",
    "word/footer1.xml": "footer.xml",
}
_INDENT = 360  # twentieths of a point, for each lead-in above an item
_LABEL_WIDTH, _LETTER_WIDTH = 900, 115
_MAX_LABEL_LETTERS, _MAX_DEPTH = 22, 6
EXPORT_LABEL = "Reference"
NO_SECTION, RATIONALE_LABEL = "Requirements", "Rationale: "


def warnings(report: Report) -> tuple[str, ...]:
    return ()


def write(report: Report, path: Path, progress: Progress) -> None:
    report = with_relatives(report)
    package = Package(zipped({member: resource("word", name).read_bytes() for member, name in _PARTS.items()}))
    longest = min(max((len(entry.row.id) for entry in report.rows), default=0), _MAX_LABEL_LETTERS)
    body = _Body(package.patch(package.main), max(_LABEL_WIDTH, (longest + 2) * _LETTER_WIDTH))
    body.add("Title", f"Review of {report.title}")
    for name, value in provenance(report)[1:]:
        body.add("Subtitle", f"{name}: {value}")
    if report.export_key:
        # In the text and in a property, since the author may delete the one and a program may drop the other.
        body.add("Subtitle", f"{EXPORT_LABEL}: {report.export_key}")
        next(package.patch("docProps/custom.xml").iter("{*}lpwstr")).text = f"{EXPORT_LABEL}: {report.export_key}"
    placed = []
    for heading, entries in itertools.groupby(watched(report.rows, progress), labels.heading_of(report)):
        body.add("Heading1", heading or NO_SECTION)
        placed += [Placed(body.add_requirement(entry)) for entry in entries]
    annotate(package, report, placed, progress)
    package.save(path)


class _Body:
    def __init__(self, root: Element, label_width: int) -> None:
        self._markup = Markup(root, "", "")
        self._end = next(root.iter("{*}sectPr"))
        self._label_width = label_width
        self._numbers = itertools.count()

    def add(self, style: str, text: str, label: str = "", **indents: str) -> tuple[Anchor, ...]:
        """A paragraph. Returns the anchors of `text`, as a reader would give them."""
        make, run = self._markup.make, self._markup.run
        properties = make("pPr", make("pStyle", val=style), *([make("ind", **indents)] if indents else []))
        lead = [run(label, make("rPr", make("b")))] if label else []
        # Each character must keep its offset, and CR LF would become one break.
        self._end.addprevious(make("p", properties, *lead, run(text.replace("\r\n", " \n"))))
        return (Anchor(0, len(text), place_of(next(self._numbers)), len(lead)),)

    def add_requirement(self, entry: ReportRow) -> ReportRow:
        """Returns the entry with anchors into this document."""
        row, indent = entry.row, self._label_width + min(entry.depth, _MAX_DEPTH) * _INDENT
        text, rationale = row.imported.text or row.text, row.imported.rationale or row.rationale
        anchors = self.add("Requirement", text, f"{row.id}\t", left=str(indent), hanging=str(self._label_width))
        below = self.add("Rationale", rationale, RATIONALE_LABEL, left=str(indent)) if rationale else ()
        here = replace(row.imported, text=text, rationale=rationale, anchors=anchors, rationale_anchors=below)
        return replace(entry, row=replace(row, imported=here))
