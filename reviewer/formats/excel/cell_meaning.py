"""What a cell in one of our editable columns says, in the project's terms."""

from reviewer.formats.writing import layout, review_columns
from reviewer.formats.writing.layout import ExportColumn, header_key
from reviewer.formats.writing.line_keys import ExportedLine, ProjectKeys
from reviewer.model.feedback import Field
from reviewer.model.row import Row
from reviewer.model.wording import quoted

Meaning = tuple[bytes, str]  # the digest of the value as exported, and the value now
_SPELLINGS = {"confirm": "confirmed", "dismiss": "dismissed", "accept": "accepted", "reject": "rejected"}
_EMPTIED = "The requirement was emptied. Delete it in the project if it should go."


class Refused(Exception):
    """The cell cannot be taken. The message says why."""


class LineMeaning:
    def __init__(self, keys: ProjectKeys, row: Row, origin: ExportedLine, shown: dict[str, str]) -> None:
        self._keys, self._row, self._origin, self._shown = keys, row, origin, shown

    def of(self, column: ExportColumn, value: str) -> Meaning | None:
        """None where another cell of the line has the say."""
        exported = self._exported(column.header)
        if column.choices:
            return exported, _chosen(column, value)
        if column is layout.ORIGINAL_TEXT:
            return (exported, value) if self._original_counts(value) else None
        if column.field is Field.TEXT:
            return self._rewrite(column, value)
        if column is review_columns.REVISED_RATIONALE:
            imported = self._row.imported.rationale
            return self._keys.value(imported) if exported == self._keys.empty else exported, value or imported
        return exported, value

    def _original_counts(self, text: str) -> bool:
        revised, is_revised = self._now(layout.REVISED_TEXT), self._is_changed(layout.REVISED_TEXT)
        if not self._is_changed(layout.ORIGINAL_TEXT):
            return not (revised or is_revised)
        if not text:
            raise Refused(_EMPTIED)
        if revised and is_revised and revised.split() != text.split():
            raise Refused(f"“{layout.REVISED_TEXT.header}” was changed as well, and that counts.")
        return True

    def _rewrite(self, column: ExportColumn, value: str) -> Meaning | None:
        """An empty cell stands for the wording as imported."""
        imported, original = self._row.imported.text, review_columns.IMPORTED_TEXT
        if column is layout.REVISED_TEXT:
            imported, original = self._now(layout.ORIGINAL_TEXT) or imported, layout.ORIGINAL_TEXT.header
            if not self._is_changed(column) and (not value or self._is_changed(layout.ORIGINAL_TEXT)):
                return None
        if not (value or imported):
            raise Refused(_EMPTIED)
        if (exported := self._exported(column.header)) == self._keys.empty:
            exported = self._origin.cells.get(self._keys.column(original), self._keys.value(self._row.imported.text))
        return exported, value or imported

    def _exported(self, header: str) -> bytes:
        return self._origin.cells.get(self._keys.column(header), self._keys.empty)

    def _now(self, column: ExportColumn) -> str:
        return self._shown.get(header_key(column.header), "")

    def _is_changed(self, column: ExportColumn) -> bool:
        is_there = header_key(column.header) in self._shown
        return is_there and self._keys.value(self._now(column)) != self._exported(column.header)


def _chosen(column: ExportColumn, value: str) -> str:
    """An emptied cell goes back to the start: open, unreviewed, or no severity."""
    if not value:
        return "" if column is layout.SEVERITY else column.choices[0]
    word = " ".join(value.casefold().replace("-", " ").replace("_", " ").split()).rstrip(".")
    if (word := _SPELLINGS.get(word, word)) not in column.choices:
        raise Refused(f"{quoted(value)} is not one of: {', '.join(column.choices)}.")
    return word
