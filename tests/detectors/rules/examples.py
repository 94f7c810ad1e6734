"""Reads the notation of a rule's examples."""

import re
from dataclasses import dataclass

ROW_BREAK = " ¶ "
ITEM_MARK = "- "
_ID = re.compile(r"\{([A-Z]+-\d+)\} ")
_UNDERLINE = re.compile(r"\[\[(.+?)\]\]")


@dataclass(frozen=True, slots=True)
class ExampleRow:
    text: str
    underlines: tuple[tuple[int, int], ...]
    is_item: bool  # of the nearest earlier row that is none
    id: str = ""  # where the row starts with one, as in "{GATE-4} "


def example_rows(example: str) -> list[ExampleRow]:
    rows = []
    for written in example.split(ROW_BREAK):
        named = _ID.match(written)
        written = written[named.end() :] if named else written
        marked = written.removeprefix(ITEM_MARK)
        marks = enumerate(_UNDERLINE.finditer(marked))
        underlines = tuple((mark.start() - 4 * count, mark.end() - 4 * (count + 1)) for count, mark in marks)
        rows.append(ExampleRow(_UNDERLINE.sub(r"\1", marked), underlines, marked != written, named[1] if named else ""))
    return rows
