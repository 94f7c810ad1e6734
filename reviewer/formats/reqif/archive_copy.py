"""Writes a ReqIF source back as an archive, with its attached files."""

from pathlib import Path, PurePath

from reviewer.formats.reqif.annotating import annotate, members_of
from reviewer.formats.writing.package import Package, zipped
from reviewer.formats.writing.placing import placing_warning
from reviewer.formats.writing.selection import source_of
from reviewer.model.progress import Progress
from reviewer.model.report import Report


def warnings(report: Report) -> tuple[str, ...]:
    return tuple(placing_warning(report))


def write(report: Report, path: Path, progress: Progress) -> None:
    data = source_of(report)
    if not members_of(data)[0]:
        data = zipped({f"{PurePath(report.documents[0].name).stem}.reqif": data})
    package = Package(data)
    annotate([package.patch(name) for name in members_of(data)[0]], report, progress)
    package.save(path)
