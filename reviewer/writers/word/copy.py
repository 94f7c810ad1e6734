"""Writes the analyst's own Word document back, with comments and tracked changes."""

from pathlib import Path

from reviewer.model.progress import Progress
from reviewer.model.report import Report
from reviewer.readers.archive import Archive
from reviewer.writers.package import Package, signature_warning
from reviewer.writers.placing import placed_rows, placing_warning
from reviewer.writers.selection import source_of
from reviewer.writers.word.annotating import annotate


def warnings(report: Report) -> tuple[str, ...]:
    return (*signature_warning(Archive(source_of(report))), *placing_warning(report))


def write(report: Report, path: Path, progress: Progress) -> None:
    progress(0, 0)
    package = Package(source_of(report))
    annotate(package, report, placed_rows(report), progress)
    package.save(path)
