"""Walks plain text and pasted rows, which may turn out to be a table or Markdown."""

import re

from reviewer.formats.csv import reader
from reviewer.formats.markup import markdown
from reviewer.formats.reading import limits
from reviewer.formats.reading.blocks import Aside, Block, Paragraph, Walk
from reviewer.formats.reading.encoding import decode
from reviewer.formats.reading.text import Text, clean, join
from reviewer.formats.reading.wording import obliges
from reviewer.formats.reading.wrapping import wraps

_MARKDOWN = re.compile(r"^(?:#{1,6} \S|\|? ?:?-{3,}:? ?\|)", re.M)
_UNDERLINE = re.compile(r"([=~*_-])\1{2,}")
_PAGE_FOOT = re.compile(r".*\[Page \d+\]|Page \d+(?: of \d+)?")
_WIDEST_WRAP = 135


def walk(data: bytes, meter: limits.Meter) -> Walk:
    text, notes = decode(data)
    head = clean(text[:100_000])
    if _is_table(head):
        result = reader.walk_text(text, meter)
    elif len(_MARKDOWN.findall(head)) >= 2 or re.search(r"^\|[ :|-]+\|$", head, re.M):
        result = markdown.walk_text(text, meter)
    else:
        result = Walk(_paragraphs(clean(text), meter))
    result.notes += notes
    return result


def _is_table(head: str) -> bool:
    if re.match(r"sep=.\n", head):
        return True
    if not re.search(r"^\t", head, re.M) or re.search(r"^[^\t\n]+\t[^\t\n]*\t", head, re.M):  # tabs that are no indents
        tabs = reader.regularity(head, "\t")
        if tabs >= 0.85 or (tabs >= 0.6 and re.search(r"^[^\t\n]*\t[^\t\n]*\t", head, re.M)):
            return True
    return head.strip().count("\n") > 0 and any(reader.regularity(head, separator) >= 0.9 for separator in ",;")


def _wrap_width(lines: list[str]) -> int | None:
    """The width at which the text was wrapped, if it was."""
    sample = [line.rstrip() for line in lines[:5000] if line.strip()]
    widths = sorted(map(len, sample))
    width = widths[len(widths) * 49 // 50] if widths else 0
    long = [line for line in sample if len(line) > width - 15]
    broken = sum(not line.endswith((".", ":", ";")) for line in long)
    run_on = any(line.lstrip()[:1].islower() for line in sample)
    return width if 50 <= width <= _WIDEST_WRAP and run_on and broken > len(long) / 2 else None


def _paragraphs(text: str, meter: limits.Meter) -> list[Block]:
    limits.check_text(text)
    lines = text.split("\n")
    width = _wrap_width(lines)
    groups: list[tuple[Paragraph, list[Text]]] = []
    previous = ""
    for number, line in enumerate(lines, 1):
        if number % 5000 == 0:
            meter.walked(number / len(lines))
        words = line.strip()
        if not words or _UNDERLINE.fullmatch(words):
            if words and previous and len(groups[-1][1]) == 1 and not obliges(previous):
                groups[-1][0].heading = 1 if words[0] == "=" else 2
            previous = ""
            continue
        indent = len(line) - len(line.lstrip())
        piece = Text.at(words, f"line {number}", indent)
        full = width is not None and len(previous) + 1 + len(words.split()[0]) > width - 2
        if previous and wraps(previous, words, full, indent < len(previous) - len(previous.lstrip())):
            groups[-1][1].append(piece)
        else:
            meter.count(len(words))
            aside = Aside.RUNNING if _PAGE_FOOT.fullmatch(words[-100:]) else None
            level = len(line[:indent].expandtabs(4)) if not words[0].isalnum() else 0
            groups.append((Paragraph(piece, f"line {number}", level=level, aside=aside), [piece]))
        previous = line.rstrip()
    for paragraph, pieces in groups:
        paragraph.text = join(pieces, " ")
    return [paragraph for paragraph, _ in groups]
