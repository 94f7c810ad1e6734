"""Real projects, checked by the real rules in this process, and the files that go out and come back."""

import csv
import functools
import io
import zipfile

import openpyxl
from lxml import etree

from reviewer.detectors.rules.engine import check_rows
from reviewer.extraction import load_source, read_file
from reviewer.formats.exports import format_for
from reviewer.formats.returned import returned_export
from reviewer.formats.writing.selection import ExportOptions
from reviewer.language.models import ENGLISH, find_model
from reviewer.language.parser import load_parser
from reviewer.model.checks import Detections
from reviewer.model.finding import Origin
from reviewer.review import exporting
from reviewer.review.incoming import examine
from reviewer.review.merge_plan import Resolution
from reviewer.review.opening import create_project

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
PUMP = {
    "R-1": "The pump shall stop quickly when the door opens.",
    "R-2": "The display shall be user-friendly and the keypad shall be user-friendly.",
    "R-3": "The logger shall keep up to 12 records.",
    "R-4": "The valve shall close within TBD seconds, if possible.",
    "R-5": "The controller shall send the report to the server when it restarts.",
    "R-6": "The battery shall last 8 hours at 20 degrees Celsius.",
}


@functools.cache
def _parser():
    return load_parser(find_model(ENGLISH))


def check(review):
    state = review.state
    results = check_rows([state.input_of(row) for row in state.live_rows()], state.profile, _parser())
    review.findings.take(Origin.RULE, Detections(dict(zip(state.order, results, strict=True))))


def write_csv(path, rows, headers=("ID", "Requirement")):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([headers, *(rows.items() if isinstance(rows, dict) else rows)])
    return path


def project_of(path, **options):
    review = create_project(path.with_suffix(".review"), read_file(path, **options), path)
    check(review)
    return review


def row(review, shown_id):
    return next(found for found in review.state.live_rows() if found.id == shown_id)


def finding(review, shown_id, words, number=0):
    return [judged for judged in review.findings.of(row(review, shown_id).key) if words in judged.finding.text][number]


def everything(review):
    state = review.state
    decisions = {key: dict(found) for key, found in state.decisions.items() if found}
    return dict(state.documents), dict(state.rows), decisions


def export(review, path, kind=None, only=None, **options):
    report = exporting.report_of(review, only, with_sources=True)
    exporting.export(review, report, path, format_for(path, kind), ExportOptions(**options), force=True)
    return path


def arrival_of(review, path):
    source = load_source(path)
    return examine(review, source, returned_export(source))


def planner_of(review, path):
    """A Word copy that holds changes and no reply is taken as a revision."""
    arrival = arrival_of(review, path)
    if path.suffix == ".docx" and arrival.is_also_revision and not arrival.feedback({}).entries:
        return arrival.revision(review, arrival.candidates[0], path)
    return arrival.feedback or arrival.revision(review, arrival.candidates[0], path)


def bring(review, path, answer=None):
    """Merge the file, with one answer to all its questions. The edits in a Word file are all ticked."""
    planner = planner_of(review, path)
    merge, answers = planner({}), {}
    if answer:
        merge = planner(answers := {question.key: answer for question in merge.questions})
    if path.suffix == ".docx" and merge.taken != merge.entries:
        merge = planner(answers | {entry.key: Resolution.THEIRS for entry in merge.entries if not entry.is_taken})
    merge.perform(review)
    check(review)
    return merge


class Book:
    """A workbook in its reader's hands."""

    def __init__(self, path):
        self.book = openpyxl.load_workbook(path)

    def cell(self, sheet, header, shown_id, words="", number=0):
        headers, *lines = self.book[sheet].iter_rows()
        at = {cell.value: column for column, cell in enumerate(headers)}
        lines = [line for line in lines if line[at["ID"]].value == shown_id]
        return [line for line in lines if not words or words in line[at["Text"]].value][number][at[header]]

    def reverse(self, sheet, visible_only=False):
        headers, *lines = self.book[sheet].iter_rows()
        moving = [at for at, cell in enumerate(headers) if not (visible_only and cell.value.startswith("reviewer:"))]
        values = [[cell.value for cell in line] for line in reversed(lines)]
        for line, new in zip(lines, values, strict=True):
            for at in moving:
                line[at].value = new[at]

    def save(self, path):
        self.book.save(path)
        return path


def with_replies(path, target, replies, threaded=True):
    """Answers the comments that contain each key of `replies`, as Word does or, unthreaded, as LibreOffice does."""
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    comments, body = etree.fromstring(parts["word/comments.xml"]), etree.fromstring(parts["word/document.xml"])
    links = []
    for number, (wanted, text) in enumerate(replies.items(), 9000):
        parent = next(one for one in comments if wanted in "".join(one.itertext()))
        reply = etree.SubElement(comments, f"{W}comment", {f"{W}id": str(number), f"{W}author": "Bo"})
        paragraph = etree.SubElement(reply, f"{W}p")
        etree.SubElement(etree.SubElement(paragraph, f"{W}r"), f"{W}t").text = text
        if threaded:
            for element, name in ((parent[-1], f"1000{number}"), (paragraph, f"2000{number}")):
                element.set("{http://schemas.microsoft.com/office/word/2010/wordml}paraId", name)
            links.append(f'<x:commentEx x:paraId="2000{number}" x:paraIdParent="1000{number}" x:done="0"/>')
            continue
        mark = body.find(f".//{W}commentReference[@{W}id='{parent.get(W + 'id')}']").getparent()
        mark.addnext(run := etree.Element(f"{W}r"))
        etree.SubElement(run, f"{W}commentReference", {f"{W}id": str(number)})
    parts["word/comments.xml"], parts["word/document.xml"] = etree.tostring(comments), etree.tostring(body)
    if links:
        office = "http://schemas.microsoft.com/office"
        parts["word/threads.xml"] = f'<x:commentsEx xmlns:x="{office}/word/2012/wordml">{"".join(links)}</x:commentsEx>'
        link = f'<Relationship Id="t" Type="{office}/2011/relationships/commentsExtended" Target="threads.xml"/>'
        name = "word/_rels/document.xml.rels"
        parts[name] = parts[name].replace(b"</Relationships>", f"{link}</Relationships>".encode())
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    target.write_bytes(data.getvalue())
    return target
