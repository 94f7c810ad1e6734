"""Opens a file that may be one of our exports, and says which."""

from collections.abc import Iterable

from reviewer.formats.detection import Format, format_of
from reviewer.formats.excel.cell_notes import ods_notes, xlsx_notes
from reviewer.formats.excel.returned import ReturnedWorkbook, SourceContents, returned_workbook
from reviewer.formats.reading.archive import Archive
from reviewer.formats.reading.blocks import Table, Walk
from reviewer.formats.reading.limits import Meter
from reviewer.formats.reading.source import reading
from reviewer.formats.reading.text import clean
from reviewer.formats.word.returned import ReturnedComments, returned_comments
from reviewer.model.feedback import NotTaken
from reviewer.model.progress import Progress, silent
from reviewer.model.specification import Source

_SHEETS = (Format.XLSX, Format.XLS, Format.ODS, Format.CSV, Format.OTHER_WORKBOOK)
_NOTE_READERS = {Format.XLSX: xlsx_notes, Format.ODS: ods_notes}


def returned_export(source: Source, progress: Progress = silent) -> ReturnedWorkbook | ReturnedComments | None:
    with reading(source.name):
        return returned_comments(source.data) if format_of(source) is Format.DOCX else returned_sheets(source, progress)


def returned_sheets(source: Source, progress: Progress = silent) -> ReturnedWorkbook | None:
    with reading(source.name):
        if (kind := format_of(source)) not in _SHEETS:
            return None
        walk = kind.walk(source.data, Meter(progress))
        if book := returned_workbook(_tables(walk)):
            book.cell_notes, book.notes = _cell_notes(kind, source), walk.warnings + walk.notes
            if kind in (Format.XLS, Format.OTHER_WORKBOOK):
                book.notes.append("Notes on cells cannot be read in this format. Save it as XLSX to have them listed.")
    return book


def last_saved_by(source: Source) -> str:
    """The name that an office program wrote into the file, if any."""
    with reading(source.name):
        if format_of(source) not in (Format.XLSX, Format.DOCX, Format.ODS):
            return ""
        archive = Archive(source.data)
        core, meta = archive.tree(archive.part("core-properties")), archive.tree("meta.xml")
    name = (
        core.findtext("{*}lastModifiedBy") if core is not None else meta is not None and meta.findtext(".//{*}creator")
    )
    return " ".join(clean(name or "").split())


def contents_of(sources: Iterable[Source]) -> SourceContents:
    contents = SourceContents()
    for source in sources:
        with reading(source.name):
            if (kind := format_of(source)) in _SHEETS:
                contents.add(_tables(kind.walk(source.data, Meter(silent))), _cell_notes(kind, source))
    return contents


def _tables(walk: Walk) -> list[Table]:
    return [block for block in walk.blocks if isinstance(block, Table)]


def _cell_notes(kind: Format, source: Source) -> list[NotTaken]:
    return list(_NOTE_READERS[kind](Archive(source.data))) if kind in _NOTE_READERS else []
