"""Reads the notes and comments that are pinned to a workbook's cells."""

import re
from collections.abc import Iterator

from reviewer.formats.excel.xlsx import sheet_parts
from reviewer.formats.reading.archive import Archive
from reviewer.formats.reading.safe_xml import Element, stream
from reviewer.formats.reading.text import clean
from reviewer.model.feedback import NotTaken

_REASON = "A note or comment on a cell is not merged."
# Excel 365 repeats each thread as a note for older programs, some of which keep only that.
_THREAD_PREAMBLE = re.compile(r"\A\[Threaded comment\].*?\n\s*Comment:", re.S)


def xlsx_notes(archive: Archive) -> Iterator[NotTaken]:
    for name, part, _ in sheet_parts(archive):
        threads = _children(archive, "threadedComment", part, "{*}threadedComment")
        threaded = {comment.get("ref") for comment in threads}
        notes = [note for note in _children(archive, "comments", part, "{*}comment") if note.get("ref") not in threaded]
        for comment in (*threads, *notes):
            text = "".join(piece.text or "" for piece in comment.iter("{*}text", "{*}t") if not len(piece))
            yield _note(f"{name}!{comment.get('ref')}", text)


def ods_notes(archive: Archive) -> Iterator[NotTaken]:
    for row in stream(archive.chunks("content.xml"), "{*}table-row"):
        for note in row.iter("{*}annotation"):
            label = next((text for cell in row if (text := _paragraphs(cell))), "")
            yield _note(f"The line “{label[:60]}”", _paragraphs(note))


def _children(archive: Archive, kind: str, of: str, tag: str) -> list[Element]:
    root = archive.tree(archive.part(kind, of))
    return [] if root is None else list(root.iter(tag))


def _paragraphs(element: Element) -> str:
    return "\n".join("".join(map(str, paragraph.itertext())) for paragraph in element.iterfind("{*}p"))


def _note(where: str, text: str) -> NotTaken:
    return NotTaken(where, _THREAD_PREAMBLE.sub("", clean(text)).strip(), _REASON)
