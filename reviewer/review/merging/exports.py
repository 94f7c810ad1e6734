"""Opens a file that may be one of our exports, and says which."""

from reviewer.model.progress import Progress, silent
from reviewer.model.specification import Source
from reviewer.readers.archive import Archive
from reviewer.readers.blocks import Table
from reviewer.readers.formats import Format, format_of
from reviewer.readers.limits import Meter
from reviewer.readers.source import reading
from reviewer.review.merging.returned_sheets import ReturnedWorkbook, cell_comments, returned_workbook
from reviewer.review.merging.word_comments import ReturnedComments, returned_comments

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
