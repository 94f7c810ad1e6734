"""Sets words into lines, and lines into paragraphs."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from reviewer.formats.pdf.ink import LINE_END_HYPHEN, PrintedWord
from reviewer.formats.reading import wording
from reviewer.formats.reading.blocks import Paragraph
from reviewer.formats.reading.text import Text, lowered, raised
from reviewer.formats.reading.wrapping import wraps
from reviewer.language.dictionary import is_known


@dataclass(slots=True)
class PrintedLine:
    words: list[PrintedWord]
    page: int
    margin: float = 0.0  # how far to the right it could have run
    in_cell: bool = False

    @property
    def body(self) -> PrintedWord:
        """A word in the line's own type, which a bullet or a superscript is not."""
        return max(self.words, key=lambda word: len(word.text))

    @property
    def text(self) -> str:
        body = self.body
        gaps = [word.left - before.right for before, word in pairwise(self.words)]
        # The spaces of a justified line are wide too, but all alike.
        tab = max(1.5 * body.height, 2 * min(gaps) if len(gaps) > 1 else 0)
        parts = [self.words[0].text]
        for gap, word in zip(gaps, self.words[1:], strict=True):
            close = gap < 0.15 * body.height
            shift = (word.baseline - body.baseline) / body.height if word.height < 0.85 * body.height else 0
            if close and abs(shift) > 0.05:
                parts.append(raised(word.text) if shift < 0 else lowered(word.text))
            else:
                tabbed = gap > tab and (len(parts) == 1 or word.text.isdigit())  # after a label, or before a page
                parts.append(
                    ("" if close and (word.attached or word.text in ".,;:") else "\t" if tabbed else " ") + word.text
                )
        return "".join(parts)


def lines_of(words: Iterable[PrintedWord], page: int) -> list[PrintedLine]:
    lines: list[PrintedLine] = []
    for word in words:
        last = lines[-1].words[-1] if lines else None
        if last and min(last.bottom, word.bottom) - max(last.top, word.top) > 0.4 * min(last.height, word.height):
            lines[-1].words.append(word)
        else:
            lines.append(PrintedLine([word], page))
    for line in lines:
        line.words.sort(key=lambda word: word.left)
    return lines


def printed_lines(words: list[PrintedWord], page: int) -> list[PrintedLine]:
    """Right across the page, whichever cell or column each word belongs to."""
    return lines_of(sorted(words, key=lambda word: word.middle), page)


def paragraphs_of(lines: list[PrintedLine], usual_height: float, vocabulary: set[str]) -> list[Paragraph]:
    groups: list[list[PrintedLine]] = []
    texts: list[list[str]] = []
    pitch = _pitch(lines)
    for line in lines:
        text = line.text
        if groups and (
            _breaks_a_name(groups[-1][-1], line) or _continues(groups[-1], texts[-1][-1], line, text, pitch)
        ):
            if _breaks_a_name(groups[-1][-1], line):
                text = texts[-1].pop() + text
            groups[-1].append(line)
            texts[-1].append(text)
        else:
            groups.append([line])
            texts.append([text])
    paragraphs = []
    for group, parts in zip(groups, texts, strict=True):
        where = f"page {group[0].page}"
        stands_out = all(map(_is_bold, group)) or group[0].body.height > 1.15 * usual_height
        bullet = not parts[0][0].isalnum()
        level = max(round(group[0].words[0].left / 12), 0) if bullet and not parts[0].startswith("(") else 0
        paragraphs.append(Paragraph(Text.at(_joined(parts, vocabulary), where), where, level=level, bold=stands_out))
    return paragraphs


def _breaks_a_name(previous: PrintedLine, line: PrintedLine) -> bool:
    """An id or a path that is wider than its cell is cut wherever the cell ends."""
    last = previous.words[-1]
    alone = len(previous.words) == len(line.words) == 1 and last.right > previous.margin - last.height
    return alone and previous.in_cell and bool(re.search(r"\w[/_]\w|[A-Z]-\w", last.text + line.words[0].text))


def _is_bold(line: PrintedLine) -> bool:
    return all(word.bold for word in line.words if word.text[0].isalpha()) and line.body.bold


def _pitch(lines: list[PrintedLine]) -> float:
    """The distance between the lines of a paragraph, in heights of a line. Double spacing is not rare."""
    steps = sorted(
        (line.body.bottom - before.body.bottom) / (line.body.height or 1)
        for before, line in pairwise(lines)
        if line.words[0].text[0].islower() and line.body.bottom > before.body.bottom
    )
    return min(steps[len(steps) // 2], 2.5) if steps else 1.15


def _continues(group: list[PrintedLine], previous_text: str, line: PrintedLine, text: str, pitch: float) -> bool:
    previous = group[-1]
    above, below = previous.body, line.body
    if previous_text.endswith(LINE_END_HYPHEN):
        return True
    step = (below.bottom - above.bottom) / (below.height or 1)
    restyled = _is_bold(previous) != _is_bold(line) or abs(above.height - below.height) > 0.15 * below.height
    in_sentence = text[0].islower() or (text.endswith(".") and not _is_bold(previous) and previous_text[-1].isalpha())
    if (restyled and not in_sentence) or (previous.page == line.page and step > pitch + 0.25):
        return False
    first = line.words[0]
    full = previous.words[-1].right + first.right - first.left + 0.5 * below.height > previous.margin
    if (previous.page != line.page or step < 0) and previous_text.endswith((".", ":")):
        return False
    if full and wording.is_note(text):  # a note within a paragraph happens to start a line
        return True
    return wraps(previous_text, text, full, len(group) > 1 and first.left < previous.words[0].left - 3)


def _joined(parts: list[str], vocabulary: set[str]) -> str:
    """A hyphen at a line's end goes if that leaves a word, and the document does not hyphenate it elsewhere."""
    pieces = []
    for part, following in zip(parts, [*parts[1:], ""], strict=True):
        if following and (broken := re.search(rf"(\w+)[-{LINE_END_HYPHEN}]$", part[-40:])):
            first, second = broken[1].lower(), re.split(r"\W", following, maxsplit=1)[0].lower()
            is_ending = re.fullmatch(r"ing|ed|[ts]ions?|ments?|ly|ness|able|ity|ties|ance|ence", second)
            is_word = f"{first}-{second}" not in vocabulary and (is_ending or is_known(first + second, vocabulary))
            pieces.append(part[:-1] + ("" if is_word else "- " if second in ("and", "or") else "-"))
        else:
            pieces.append(part + " ")
    return "".join(pieces).replace(LINE_END_HYPHEN, "-").strip()
