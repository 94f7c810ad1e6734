"""What each returned line held when it was exported, as far as its file tells."""

from collections import defaultdict
from collections.abc import Collection

from reviewer.formats.excel.returned import ReturnedLine, ReturnedSheet
from reviewer.formats.writing import layout, review_columns
from reviewer.formats.writing.layout import header_key
from reviewer.formats.writing.line_keys import ExportedLine, ProjectKeys
from reviewer.model.feedback import FindingPlace
from reviewer.model.finding import Part
from reviewer.model.row import Row


def exported_lines(sheet: ReturnedSheet, keys: ProjectKeys, rows: Collection[Row]) -> list[ExportedLine | None]:
    """Copies of one line get the same object."""
    if sheet.format is None:
        return _from_content(sheet, keys, rows)
    opened: dict[tuple[str, ...], ExportedLine | None] = {}
    for line in sheet.lines:
        if (hidden := tuple(line.hidden.values())) not in opened:
            opened[hidden] = keys.open(line.key) if line.key else _from_twins(line, keys, sheet.is_own)
    return [opened[tuple(line.hidden.values())] for line in sheet.lines]


def _from_twins(line: ReturnedLine, keys: ProjectKeys, is_own: bool) -> ExportedLine | None:
    """Format 1 has its keys in columns of their own, and a hidden twin with the text of each editable cell."""
    if not (requirements := line.hidden.get(layout.REQUIREMENT_KEY_HEADER, "").lower().split()):
        return None
    prefix = layout.TWIN_PREFIX
    twins = {header.removeprefix(prefix): text for header, text in line.hidden.items() if header.startswith(prefix)}
    groups = ([layout.ID], [review_columns.FINDINGS] if is_own else layout.SUBJECT_COLUMNS)
    ids, subjects = ([column.header for column in group if header_key(column.header) in twins] for group in groups)
    return keys.line(requirements, twins, ids, subjects, finding=_place(line))


def _place(line: ReturnedLine) -> FindingPlace | None:
    try:
        rule, part, start, end, text, partner, basis = line.hidden[layout.PLACE_HEADER].lower().split("/")
        basis, key = bytes.fromhex(basis).decode(), line.hidden.get(layout.FINDING_KEY_HEADER, "").lower()
        return FindingPlace(rule, Part(part), int(start), int(end), text, partner or None, basis, key)
    except (KeyError, ValueError):
        return None


def _from_content(sheet: ReturnedSheet, keys: ProjectKeys, rows: Collection[Row]) -> list[ExportedLine | None]:
    """A copy without keys is matched by its requirements' text. Our cells, as they are now, stand in for the export."""
    by_text = defaultdict(list)
    for row in rows:
        by_text[keys.value(row.imported.text)].append(row)
    lines = []
    for line in sheet.lines:
        ours = {header: text for header, text in line.shown.items() if review_columns.is_review_header(header)}
        theirs = {text for header, text in line.shown.items() if text and header not in ours}
        found = [row for text in theirs for row in by_text.get(keys.value(text), ())]
        if len(found) > 1:
            found = [row for row in found if row.imported.id in theirs]
        lines.append(keys.line([found[0].key], ours, (), ()) if len(found) == 1 else None)
    return lines
