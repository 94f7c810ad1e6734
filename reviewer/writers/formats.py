"""The list of export formats, and the one way to write any of them."""

import importlib
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol, cast

from reviewer.host.files import replacing
from reviewer.model.errors import ReviewerError
from reviewer.model.progress import Progress, silent
from reviewer.model.report import Report


class Writer(Protocol):
    """What the module of a format provides."""

    def warnings(self, report: Report) -> tuple[str, ...]: ...

    def write(self, report: Report, path: Path, progress: Progress) -> None: ...


@dataclass(frozen=True, slots=True)
class ExportFormat:
    name: str  # as the command line takes it
    title: str
    suffix: str
    description: str
    module: str  # within this package

    def applies(self, report: Report) -> bool:
        return True

    def warnings(self, report: Report) -> tuple[str, ...]:
        """What this format would lose or change. Ask before writing."""
        return self.writer().warnings(report)

    def writer(self) -> Writer:
        return cast(Writer, importlib.import_module(f"{__package__}.{self.module}"))


FORMATS = (
    ExportFormat(
        "xlsx",
        "Reviewed workbook",
        ".xlsx",
        "Requirements, findings, questions and a summary, with columns for the author's replies.",
        "workbook.book",
    ),
)


def format_for(target: Path, name: str | None = None) -> ExportFormat:
    """The format of that name, or else the first one with the target's suffix."""
    if name is not None:
        if named := next((each for each in FORMATS if each.name == name.lower()), None):
            return named
        raise ReviewerError(f"There is no export format {name!r}. Choose from {', '.join(f.name for f in FORMATS)}.")
    if found := next((each for each in FORMATS if each.suffix == target.suffix.lower()), None):
        return found
    suffixes = ", ".join(dict.fromkeys(each.suffix for each in FORMATS))
    raise ReviewerError(f"Cannot tell the export format from the name {target.name}. End it with one of {suffixes}.")


def write_report(
    report: Report, target: Path, export_format: ExportFormat | None = None, progress: Progress = silent
) -> tuple[str, ...]:
    """Write `target` whole or not at all. Returns notes on what the format could not hold."""
    export_format = export_format or format_for(target)
    notes = export_format.warnings(report)
    with replacing(target) as draft:
        export_format.writer().write(report, draft, progress)
    return notes
