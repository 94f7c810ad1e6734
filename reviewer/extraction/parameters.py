"""Gives a table of parameters to the requirement that it belongs to, so that its values are checked and compared."""

import re
from dataclasses import replace
from itertools import groupby

from reviewer.extraction.candidate import Candidate, Origin, Reason
from reviewer.extraction.selection import SURE, Verdict
from reviewer.formats.reading import names, wording
from reviewer.formats.reading.blocks import Aside, Table
from reviewer.formats.reading.text import join
from reviewer.model.specification import Role

_MAX_ROWS = 60  # a longer table is a list of its own
_VALUE = re.compile(r"\W{0,2}(?:TB[DCR]\b.*|\d[\d.,]* ?[^\d\s.,]\S{0,7})")
_TABLE_NUMBER = re.compile(r"(?i)\btable [A-Z]?[\d.-]*\d")


def with_tables(
    records: list[Candidate], verdicts: dict[Candidate, Verdict], tables: dict[str, Table]
) -> dict[Candidate, Candidate]:
    """Each requirement that has tables, with them as the end of its text."""
    extended: dict[Candidate, Candidate] = {}
    citing: dict[str, Candidate] = {}
    above: Candidate | None = None
    caption = ""
    for name, run in groupby(records, lambda record: record.table):
        rows = list(run)
        if name and _may_be_parameters(rows, verdicts, tables[name]):
            is_next_to = above and (wording.has_words("cites_table", above.text.value) or _has_values(tables[name]))
            owner = citing.get(caption) or (above if is_next_to else None)
            if owner and len(extended.get(owner, owner).members) < 5 * _MAX_ROWS:
                extended[owner] = _extended(extended.get(owner, owner), rows, tables[name])
                above, caption = owner, ""
                continue
        for record in rows:
            if record.reason is Aside.CAPTION:
                caption = found[0].lower() if (found := _TABLE_NUMBER.match(record.text.value)) else ""
            else:
                above, caption = record if verdicts[record].role is Role.REQUIREMENT else None, ""
            if above is record and "able " in record.text.value:
                citing |= dict.fromkeys(map(str.lower, _TABLE_NUMBER.findall(record.text.value)), record)
    return extended


def _may_be_parameters(rows: list[Candidate], verdicts: dict[Candidate, Verdict], table: Table) -> bool:
    is_taken = any(
        verdicts[row] == SURE or row.reason is Reason.NOT_CHOSEN or row.origin is Origin.FIELD for row in rows
    )
    return not table.is_sheet and len(rows) <= _MAX_ROWS and not is_taken


def _has_values(table: Table) -> bool:
    """So says its header, or most rows have a quantity or a TBD."""
    is_named = any(names.is_in("parameter_header", cell.partition("(")[0]) for cell in table.rows[0])
    return is_named or 2 * sum(any(map(_VALUE.fullmatch, cells[1:])) for cells in table.rows) > len(table.rows)


def _extended(owner: Candidate, rows: list[Candidate], table: Table) -> Candidate:
    struck = {row for row, _ in table.struck}
    rows = [row for row in rows if not row.is_marked and row.row not in struck and not isinstance(row.reason, Aside)]
    text = join((owner.text, *(table.whole_row(row.row) for row in rows)), "\n")
    return replace(owner, text=text, members=(*owner.passages, *(line for row in rows for line in row.passages)))
