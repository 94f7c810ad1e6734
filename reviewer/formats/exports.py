"""The list of export formats, and the one way to write any of them."""

import contextlib
import pkgutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path, PurePath
from typing import Protocol, cast

from reviewer.formats.detection import Format, format_of
from reviewer.formats.reading.source import Unreadable
from reviewer.formats.writing.labels import some_of
from reviewer.formats.writing.selection import ExportOptions, for_authors, of_document
from reviewer.host.files import replacing
from reviewer.host.memory import without_cycle_collection
from reviewer.model.decision import JudgedFinding, Stage
from reviewer.model.errors import ReviewerError
from reviewer.model.progress import Progress, silent
from reviewer.model.report import Report
from reviewer.model.row import Document
from reviewer.model.specification import Source
from reviewer.model.wording import counted

_DEFAULTS = ExportOptions()


class Audience(Enum):
    AUTHORS = auto()  # get only what was confirmed or asked
    COLLEAGUES = auto()
    MANAGERS = auto()
    TOOLS = auto()


class Writer(Protocol):
    """What the module of a format provides."""

    def warnings(self, report: Report) -> tuple[str, ...]: ...

    def write(self, report: Report, path: Path, progress: Progress) -> None: ...


def _any(judged: JudgedFinding) -> bool:
    return True


def _stands_in_text(judged: JudgedFinding) -> bool:
    return judged.stands and not judged.is_gone


def _is_reported(judged: JudgedFinding) -> bool:
    return judged.stands or judged.stage is Stage.CLOSED


@dataclass(frozen=True, slots=True)
class ExportFormat:
    name: str  # as the command line takes it
    title: str
    suffix: str
    description: str
    module: str  # the writer, within this package; imported on use, since the Excel libraries load slowly
    audience: Audience = Audience.TOOLS
    lists: Callable[[JudgedFinding], bool] = _stands_in_text  # which of the findings that it is given it holds
    copies: Format | None = None  # the kind of source that it is an annotated copy of
    otherwise: str = ""  # the module that writes a new file where there is no such source to copy
    other_suffixes: tuple[str, ...] = ()  # a copy keeps these from its source
    comments: bool = False  # whether `ExportOptions.all_findings` matters
    returns_as: Format | None = None  # for the formats in which an author may change the requirements themselves

    @property
    def suffixes(self) -> tuple[str, ...]:
        return self.suffix, *self.other_suffixes

    def applies(self, report: Report) -> bool:
        return not self.copies or bool(self.otherwise or documents_of_kind(report, self.copies))

    def is_copy(self, report: Report) -> bool:
        return bool(self.copies and len(report.documents) == 1 and documents_of_kind(report, self.copies))

    def suffix_for(self, report: Report, options: ExportOptions = _DEFAULTS) -> str:
        """The suffix to propose. Office refuses a file with macros under the usual one."""
        documents = of_document(report, options.document).documents
        own = PurePath(documents[0].name).suffix.lower() if len(documents) == 1 else ""
        own = {".dotm": ".docm", ".xltm": ".xlsm"}.get(own, own)  # the copy of a template is a document
        return own if own in self.other_suffixes else self.suffix

    def warnings(self, report: Report, options: ExportOptions = _DEFAULTS) -> tuple[str, ...]:
        """What this format would lose or change. Ask before writing."""
        with without_cycle_collection(), _explaining_damage():
            writer, report, notes = self.prepare(report, options)
            return (*notes, *writer.warnings(report))

    def prepare(self, report: Report, options: ExportOptions) -> tuple[Writer, Report, list[str]]:
        """The module that writes it, the part of the report that it is given, and notes on those two choices."""
        report, module, notes = of_document(report, options.document), self.module, []
        if self.copies and not self.is_copy(report):
            sources = documents_of_kind(report, self.copies)
            several = "A copy is made of one document at a time, and this review has several. Choose one."
            if not self.otherwise:
                names = some_of([document.name for document in report.documents])
                unfit = f"“{self.title}” needs a source in that format, and this review is of {names}."
                raise ReviewerError(several if sources else unfit)
            module = self.otherwise
            notes += [f"This is a new file, not a copy of the source. {several}"] if sources else []
        held = self.held(report, options)
        if self.audience is Audience.AUTHORS and not any(entry.findings for entry in held.with_gone()):
            otherwise = ", or export with all findings" * self.comments
            if not self.comments or any(judged.stands for entry in report.rows for judged in entry.findings):
                notes.append(
                    f"No finding is confirmed and no question is chosen, so none goes out. Confirm some{otherwise}."
                )
        return cast(Writer, pkgutil.resolve_name(f"{__package__}.{module}")), held, notes

    def count(self, report: Report, options: ExportOptions) -> int:
        """How many findings the file will hold."""
        return sum(self.lists(judged) for _, judged in self.held(report, options).on_record())

    def held(self, report: Report, options: ExportOptions) -> Report:
        """The part of the report that goes out."""
        report = of_document(report, options.document)
        if self.audience is not Audience.AUTHORS:
            return report
        return for_authors(report, replace(options, all_findings=options.all_findings and self.comments))


FORMATS = (
    ExportFormat(
        "xlsx",
        "Reviewed workbook",
        ".xlsx",
        "The whole review, with dismissed findings, comments and your own columns.",
        "excel.reviewed.book",
        Audience.COLLEAGUES,
        _any,
    ),
    ExportFormat(
        "author-xlsx",
        "Workbook of findings",
        ".xlsx",
        "A line for each finding, with columns for a response and for proposed wording.",
        "excel.authors",
        Audience.AUTHORS,
        _any,
    ),
    ExportFormat(
        "docx",
        "Word document with comments",
        ".docx",
        "A copy of your document with comments and tracked changes; a new one if the source was not Word.",
        "word.copy",
        Audience.AUTHORS,
        _any,
        copies=Format.DOCX,
        otherwise="word.plain",
        other_suffixes=(".docm",),
        comments=True,
        returns_as=Format.DOCX,
    ),
    ExportFormat(
        "plain-docx",
        "Plain Word document",
        ".docx",
        "A new document of the requirements alone, with comments and tracked changes.",
        "word.plain",
        Audience.AUTHORS,
        _any,
        comments=True,
        returns_as=Format.DOCX,
    ),
    ExportFormat("pdf", "Report", ".pdf", "Figures, then details.", "report.pdf", Audience.MANAGERS, _is_reported),
    ExportFormat("html", "Report", ".html", "As one web page.", "report.html", Audience.MANAGERS, _is_reported),
    ExportFormat("csv", "Findings as CSV", ".csv", "A line for each finding.", "csv.findings", lists=_any),
    ExportFormat(
        "own-xlsx",
        "Copy of your workbook",
        ".xlsx",
        "Your own workbook, intact, with the review in added columns.",
        "excel.copy.book",
        Audience.COLLEAGUES,
        copies=Format.XLSX,
        other_suffixes=(".xlsm",),
    ),
    ExportFormat(
        "own-csv",
        "Copy of your CSV",
        ".csv",
        "Your own file, with its separator and encoding, and the review in added columns.",
        "csv.copy",
        Audience.COLLEAGUES,
        copies=Format.CSV,
        other_suffixes=(".tsv",),
    ),
    ExportFormat(
        "reqif",
        "ReqIF",
        ".reqif",
        "For a requirements tool. A ReqIF source keeps its identifiers and attributes.",
        "reqif.copy",
        copies=Format.REQIF,
        otherwise="reqif.new",
        returns_as=Format.REQIF,
    ),
    ExportFormat(
        "reqifz",
        "ReqIF archive",
        ".reqifz",
        "A copy of your ReqIF source with its pictures and attachments.",
        "reqif.copy:AsArchive",
        copies=Format.REQIF,
        returns_as=Format.REQIF,
    ),
    ExportFormat("sarif", "SARIF", ".sarif", "Findings for a CI system or a code host.", "sarif"),
)


def documents_of_kind(report: Report, kind: Format) -> list[Document]:
    stored = (document for document in report.documents if document.key in report.sources)
    return [each for each in stored if format_of(Source(each.name, report.sources[each.key])) is kind]


def format_for(target: Path, name: str | None = None) -> ExportFormat:
    """The format of that name, or else the first one with the target's suffix."""
    if name is not None:
        if named := next((each for each in FORMATS if each.name == name.lower()), None):
            return named
        raise ReviewerError(f"There is no export format {name!r}. Choose from {', '.join(f.name for f in FORMATS)}.")
    if found := next((each for each in FORMATS if target.suffix.lower() in each.suffixes), None):
        return found
    suffixes = ", ".join(dict.fromkeys(each.suffix for each in FORMATS))
    raise ReviewerError(f"Cannot tell the export format from the name {target.name}. End it with one of {suffixes}.")


def write_report(
    report: Report,
    target: Path,
    export_format: ExportFormat | None = None,
    progress: Progress = silent,
    options: ExportOptions = _DEFAULTS,
) -> tuple[str, ...]:
    """Write `target` whole or not at all. Returns notes on what the format could not hold."""
    export_format = export_format or format_for(target)
    _refuse_wrong_suffix(target, export_format, export_format.suffix_for(report, options))
    with without_cycle_collection(), _explaining_damage():
        writer, held, notes = export_format.prepare(report, options)
        notes += writer.warnings(held)
        with replacing(target, like=report.project_path) as draft:
            writer.write(held, draft, progress)
    kept = [entry.row.id for entry in of_document(report, options.document).rows if entry.row.comment]
    if kept and export_format.audience is Audience.AUTHORS and not options.with_comments:
        notes.append(f"Your {counted(len(kept), 'comment')} stayed private ({some_of(kept)}).")
    return tuple(notes)


@contextlib.contextmanager
def _explaining_damage() -> Iterator[None]:
    """A copy touches parts of the source that the import had no need of, such as its pictures."""
    try:
        yield
    except Unreadable as error:
        raise ReviewerError(f"Cannot copy the source: {error}. The other formats do not need it.") from error


def _refuse_wrong_suffix(target: Path, export_format: ExportFormat, proper: str) -> None:
    given = target.suffix.lower()
    if {given, proper} in ({".xlsx", ".xlsm"}, {".docx", ".docm"}):
        raise ReviewerError(f"Office would not open this file as {target.name}. End its name with {proper}.")
    if given not in export_format.suffixes and any(given in other.suffixes for other in FORMATS):
        raise ReviewerError(f"“{export_format.title}” would not open as {target.name}. End its name with {proper}.")
