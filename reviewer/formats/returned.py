"""Opens a file that may be one of our exports, and says which."""

from reviewer.formats.detection import Format, format_of
from reviewer.formats.excel.returned import ReturnedWorkbook, cell_comments, returned_workbook
from reviewer.formats.reading.archive import Archive
from reviewer.formats.reading.blocks import Table
from reviewer.formats.reading.limits import Meter
from reviewer.formats.reading.source import reading
from reviewer.formats.word.returned import ReturnedComments, returned_comments
from reviewer.model.progress import Progress, silent
from reviewer.model.specification import Source

_SHEETS = (Format.XLSX, Format.XLS, Format.ODS, Format.CSV, Format.OTHER_WORKBOOK)


def returned_export(source: Source, progress: Progress = silent) -> ReturnedWorkbook | ReturnedComments | None:
    with reading(source.name):
        kind = format_of(source)
        if kind is Format.DOCX:
            return returned_comments(source.data)
        if kind not in _SHEETS:
            return None
        walk = kind.walk(source.data, Meter(progress))
        book = returned_workbook([block for block in walk.blocks if isinstance(block, Table)], walk.notes)
        if book and kind is Format.XLSX and not book.is_own:
            book.problems += cell_comments(Archive(source.data))
    return book
