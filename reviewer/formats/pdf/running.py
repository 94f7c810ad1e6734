"""Takes off the pages what is not their text: running headers and footers, and words that are struck through."""

import re
from collections import Counter, defaultdict
from itertools import groupby

from reviewer.formats.pdf.grids import column_starts
from reviewer.formats.pdf.ink import Box, Page, PrintedWord
from reviewer.formats.pdf.lines import PrintedLine, printed_lines
from reviewer.formats.reading.labels import LabelKind, shape, split_label
from reviewer.formats.reading.names import split_field
from reviewer.formats.reading.text import Text
from reviewer.formats.reading.wording import obliges

_MARGIN = 0.17  # of the page's height
_PAGE_NUMBER = re.compile(r"(?:page )?[-– ]*(?:\d{1,4}|[ivx]{1,5})[-– ]*(?:(?:of|/) ?\d{1,4})?", re.I)


def remove_running_lines(pages: list[Page]) -> list[tuple[str, int]]:
    """Returns one example of each, with its page."""
    edges = [(page, _edges(page)) for page in pages]
    seen: dict[str, list[int]] = defaultdict(list)
    for page, both in edges:
        for line in (line for edge in both for line in edge):
            seen[_pattern(line)].append(_height(page, line))
    heights = {pattern: Counter(found) for pattern, found in seen.items()}
    sizes = Counter(round(page.bottom - page.top) for page in pages)
    removed: dict[str, tuple[str, int]] = {}
    for page, both in edges:
        alike = sizes[round(page.bottom - page.top)]
        gone = set()
        for edge in both:
            for at, line in enumerate(edge):
                pattern, height = _pattern(line), _height(page, line)
                repeats = sum(heights[pattern][near] for near in (height - 1, height, height + 1))
                # A header that names the chapter repeats on few pages, but it is the outermost line.
                few = at == 0 and repeats >= 3 and height < 0.075 * (page.bottom - page.top) / 2
                often = repeats >= max(2, 0.4 * alike) and not column_starts(line)
                if often or few or (at == 0 and _PAGE_NUMBER.fullmatch(line.text)):
                    removed.setdefault(pattern, (line.text, page.number))
                    gone.update(line.words)
                elif at > 0 or obliges(line.text):
                    break
        page.words = [word for word in page.words if word not in gone]
    return list(removed.values())


def remove_struck_words(page: Page) -> list[str]:
    """Returns each stretch of them."""
    across: dict[int, list[Box]] = defaultdict(list)
    for rule in page.rules:
        if rule[3] - rule[1] < 2:
            across[round((rule[1] + rule[3]) / 2)].append(rule)

    def is_struck(word: PrintedWord) -> bool:
        heights = range(round(word.baseline - 0.4 * word.height), round(word.baseline - 0.15 * word.height) + 1)
        return any(r[0] < word.left + 1 and r[2] > word.right - 1 for y in heights[:20] for r in across.get(y, ()))

    stretches = [(struck, list(words)) for struck, words in groupby(page.words, is_struck)] if across else []
    if stretches:
        page.words = [word for struck, words in stretches if not struck for word in words]
    return [" ".join(word.text for word in words) for struck, words in stretches if struck]


def _edges(page: Page) -> tuple[list[PrintedLine], list[PrintedLine]]:
    """The lines near the top and near the bottom, the outermost first."""
    margin = _MARGIN * (page.bottom - page.top)
    head = printed_lines([word for word in page.words if word.middle < page.top + margin], page.number)
    foot = printed_lines([word for word in page.words if word.middle > page.bottom - margin], page.number)
    return head, foot[::-1]


def _height(page: Page, line: PrintedLine) -> int:
    """From the nearer edge, in steps of two points."""
    return round(min(line.body.middle - page.top, page.bottom - line.body.middle) / 2)


def _pattern(line: PrintedLine) -> str:
    """The same on every page but for its numbers. Lines of the body may be too, so theirs are made unique."""
    text = line.text
    label, rest = split_label(Text(text))
    in_body = text[:1].islower() and text.endswith(".") and " " in text
    if in_body or (split_field(Text(text))[0] or "").lower() in (
        "priority",
        "rationale",
        "id",
        "verification",
        "source",
    ):
        return f"{line.page} {text}"
    if obliges(text) or (
        label.kind >= LabelKind.NUMBER
        and not label.value.isdigit()
        and rest.value
        and not re.search(r"(?i)\bpage\b|\t\d+$", text)
    ):
        return text
    return " ".join(sorted(re.sub(r"\b[ivx]{1,5}\b", "9", shape(text)).split()))
