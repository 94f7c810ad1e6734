"""Takes our own tracked changes out of a returned copy, where its reader neither accepted nor rejected them."""

from collections.abc import Callable, Collection

from reviewer.formats.reading.safe_xml import Element, local_name
from reviewer.formats.word.elements import DELETIONS, INSERTIONS, attribute, enclosing, parent_of
from reviewer.formats.writing.package import Package, serialised, zipped

_CHANGES = tuple(f"{{*}}{name}" for name in (*INSERTIONS, *DELETIONS))
_RESTORED_NAMES = {"delText": "t", "delInstrText": "instrText"}


def without_pending(data: bytes, authors: Collection[str], was_sent: Callable[[str, str], bool]) -> bytes | None:
    """None if there are none. `was_sent` is asked about each passage, as it reads with and without its changes."""
    package = Package(data)
    root = package.patch(package.main)
    deleted_rows = (row for row in root.iter("{*}tr") if row.find("{*}trPr/{*}del") is not None)
    is_changed = False
    for passage in [*deleted_rows, *root.iter("{*}p")]:
        changes = [one for one in passage.iter(*_CHANGES) if local_name(parent_of(one)) not in ("rPr", "trPr")]
        is_ours = changes and all(attribute(change, "author") in authors for change in changes)
        if is_ours and was_sent(_text(passage, DELETIONS), _text(passage, INSERTIONS)):
            _reject(passage, changes, authors)
            is_changed = True
    if not is_changed:
        return None
    members = {name: b"".join(package.archive.chunks(name)) for name in package.archive.names if name[-1] != "/"}
    return zipped(members | {package.main: serialised(root)})


def _text(passage: Element, left_out: tuple[str, ...]) -> str:
    parts = passage.iter("{*}t", "{*}delText", "{*}tab", "{*}br", "{*}noBreakHyphen")
    kept = (part for part in parts if enclosing(part, *left_out, "pPr") is None)
    return "".join(part.text or ("-" if local_name(part) == "noBreakHyphen" else " ") for part in kept)


def _reject(passage: Element, changes: list[Element], authors: Collection[str]) -> None:
    for change in changes:
        for child in list(change) if local_name(change) in DELETIONS else ():
            change.addprevious(child)
        parent_of(change).remove(change)
    for text in passage.iter("{*}delText", "{*}delInstrText"):
        text.tag = text.tag.replace(local_name(text), _RESTORED_NAMES[local_name(text)])
    marks = list(passage.iter("{*}del", "{*}customXmlDelRangeStart", "{*}customXmlDelRangeEnd"))
    for mark in (mark for mark in marks if attribute(mark, "author") in (*authors, None)):
        parent_of(mark).remove(mark)
    # An added paragraph goes with its text. Its mark was tracked on it, or on the one above.
    above = passage.getprevious()
    if local_name(passage) == "p" and not _text(passage, ()).strip() and passage.find("{*}pPr/{*}sectPr") is None:
        for holder in (one for one in (passage, above) if one is not None):
            if (added := holder.find("{*}pPr/{*}rPr/{*}ins")) is not None and attribute(added, "author") in authors:
                parent_of(added).remove(added)
                parent_of(passage).remove(passage)
                break
