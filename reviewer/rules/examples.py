"""Reads the notation of a rule's examples."""

import re
from dataclasses import dataclass

ROW_BREAK = " ¶ "
ITEM_MARK = "- "
_UNDERLINE = re.compile(r"\[\[(.+?)\]\]")


@dataclass(frozen=True, slots=True)
class ExampleRow:
    text: str
    underlines: tuple[tuple[int, int], ...]
    is_item: bool  # of the nearest earlier row that is none


def example_rows(example: str) -> list[ExampleRow]:
    rows = []
    for written in example.split(ROW_BREAK):
        marked = written.removeprefix(ITEM_MARK)
        marks = enumerate(_UNDERLINE.finditer(marked))
        underlines = tuple((mark.start() - 4 * count, mark.end() - 4 * (count + 1)) for count, mark in marks)
        rows.append(ExampleRow(_UNDERLINE.sub(r"\1", marked), underlines, marked != written))
    return rows
