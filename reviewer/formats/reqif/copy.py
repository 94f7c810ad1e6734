"""Writes a ReqIF source back as one bare file."""

from pathlib import Path

from reviewer.formats.reading.archive import Archive
from reviewer.formats.reqif.annotating import annotate, members_of
from reviewer.formats.writing.package import parsed, serialised
from reviewer.formats.writing.placing import placing_warning
from reviewer.formats.writing.selection import source_of
from reviewer.model.errors import ReviewerError
from reviewer.model.progress import Progress
from reviewer.model.report import Report


def warnings(report: Report) -> tuple[str, ...]:
    files, attachments = members_of(source_of(report))
    if len(files) > 1:
        raise ReviewerError("The source holds several ReqIF files. Export it as .reqifz.")
    lost = f"A .reqif file cannot hold the source's {len(attachments):,} attached files. A .reqifz keeps them."
    return (*([lost] if attachments else []), *placing_warning(report))


def write(report: Report, path: Path, progress: Progress) -> None:
    data = source_of(report)
    files, _ = members_of(data)
    root = parsed(b"".join(Archive(data).chunks(files[0])) if files else data)
    annotate([root], report, progress)
    path.write_bytes(serialised(root))
