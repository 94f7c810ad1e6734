"""Writes the analyst's own Word document back, with comments and tracked changes."""

from pathlib import Path

from reviewer.formats.reading.archive import Archive
from reviewer.formats.word.annotating import annotate
from reviewer.formats.writing.package import Package, signature_warning
from reviewer.formats.writing.placing import placed_rows, placing_warning
from reviewer.formats.writing.selection import source_of
from reviewer.model.progress import Progress
from reviewer.model.report import Report


def warnings(report: Report) -> tuple[str, ...]:
    return (*signature_warning(Archive(source_of(report))), *placing_warning(report))


def write(report: Report, path: Path, progress: Progress) -> None:
    progress(0, 0)
    package = Package(source_of(report))
    annotate(package, report, placed_rows(report), progress)
    package.save(path)
