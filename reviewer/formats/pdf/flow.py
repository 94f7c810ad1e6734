"""Puts a page's words into the order of reading: footnotes apart, and one column after the other."""

import re
from itertools import groupby, pairwise

from reviewer.formats.pdf.grids import column_starts
from reviewer.formats.pdf.ink import Page, PrintedWord
from reviewer.formats.pdf.lines import PrintedLine, printed_lines

_MARK = re.compile(r"\d{1,3}|[*†‡]{1,3}")
_SQUARED = re.compile(r"(?:.*\d|.*/|)(?:[kcmµ]?m|s|ft|in)")
_COLUMN_LINES = 6  # fewer lines side by side make no columns


def remove_footnotes(page: Page) -> list[str]:
    """Returns them, and takes their marks out of the text, where they would read as exponents."""
    marks = [at for at, (before, word) in enumerate(pairwise(page.words), 1) if _is_mark(word, before)]
    lines = printed_lines(page.words, page.number) if marks else []
    small, usual_height = len(lines), min((page.words[at - 1].height for at in marks), default=0)
    while small and lines[small - 1].body.height < 0.93 * usual_height:
        small -= 1
    notes: list[list[PrintedLine]] = []
    gone: set[PrintedWord] = set()
    for line in lines[small:] if small else ():
        fitting = [
            at for at in marks if page.words[at].text == line.words[0].text and page.words[at].top < line.body.top
        ]
        if fitting:
            at = min(fitting, key=lambda at: bool(_SQUARED.fullmatch(page.words[at - 1].text)))  # "m²" keeps its 2
            page.words[at - 1] = page.words[at - 1]._replace(right=page.words[at].right)
            gone.add(page.words[at])
            notes.append([])
        if notes:
            notes[-1].append(line)
            gone.update(line.words)
    page.words = [word for word in page.words if word not in gone]
    return [" ".join(line.text for line in note) for note in notes]


def _is_mark(word: PrintedWord, before: PrintedWord) -> bool:
    is_raised = 0.1 * before.height < before.baseline - word.baseline < 0.7 * before.height
    return is_raised and word.height < 0.85 * before.height and bool(_MARK.fullmatch(word.text))


def column_by_column(words: list[PrintedWord], page: int) -> list[PrintedWord]:
    """Some programs draw two columns of text row by row. A line across the gutter ends a stretch of them."""
    lines = printed_lines(words, page)
    if len(lines) < _COLUMN_LINES or any(map(column_starts, lines)):
        return words
    left, right = min(word.left for word in words), max(word.right for word in words)
    middles = [left + (right - left) * share / 100 for share in range(44, 57)]
    gutter = min(middles, key=lambda x: sum(word.left - 4 < x < word.right + 4 for word in words))
    crossings = sum((one.left < gutter) != (other.left < gutter) for one, other in pairwise(words))
    ordered: list[PrintedWord] = []
    is_split = False
    for crosses, run in groupby(lines, lambda line: any(w.left - 4 < gutter < w.right + 4 for w in line.words)):
        stretch = list(run)
        sides = [[[w for w in line.words if (w.left > gutter) is side] for line in stretch] for side in (False, True)]
        is_text = not crosses and all(sum(len(part) > 4 for part in side) >= _COLUMN_LINES for side in sides)
        parts = [part for side in sides for part in side] if is_text else [line.words for line in stretch]
        ordered += (word for part in parts for word in part)
        is_split |= is_text
    return ordered if is_split and crossings > 2 * _COLUMN_LINES else words
