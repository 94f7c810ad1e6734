"""Cuts a row's text into sentences and list items, and finds the stretches that are not prose.

The statistical parser guesses sentence ends badly in specifications, so they are fixed here first.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

Span = tuple[int, int]

_MARKER = re.compile(r"[ \t]*(?:[-–—*•·▪◦●○■□➢►\uf0a7\uf0b7]|o(?=\s+[A-Z])|\(?(?:\d{1,2}|[a-zA-Z]|[ivx]{2,4})[.)])\s+")
_LINE = re.compile(r"[^\n\r\v\u2028\u2029•]+")
_SENTENCE_END = re.compile(r"[.!?][\"”’')]?\s+(?=[\"“‘(\[]?[A-Z])")
_ABBREVIATION = re.compile(
    r"(?:\b(?:e\.g|i\.e|cf|vs|fig|figs|no|nr|ref|sec|approx|incl|dr|mr|mrs|ms(?<!\d ms)|st|u\.s)|\?)$", re.I
)
_OPAQUE = re.compile(
    r"(?P<code>```.{0,5000}?```|(?<![\w`])`[^`\n]{1,300}`(?![\w`]))"
    r"|(?:\b(?:https?|ftp|file)://|\bwww\.)[^\s<>\"”)\]]*[^\s<>\"”)\].,;:!?]"
    r"|(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,5}",
    re.S,
)
PARAMETER = re.compile(r"<[A-Za-z][^<>\n=]{0,60}(?<!\s)>|(?<![/\w$])\{\{?[A-Za-z]\w{0,60}\}\}?(?![/}])")
_MARKUP = re.compile(
    r"</?(?:a|b|br|code|div|em|font|i|li|ol|p|span|strong|sub|sup|u|ul)(?: [\w-]+=[^<>\n]{0,300})? ?/?>|\*\*"
)
_LINK_TARGET = re.compile(r"(?<=\])\([^\s()]{1,500}\)")
_QUOTED = re.compile(
    r"(?<![\w\"])\"[^\"\n]{1,300}(?<!\s)\"|[“„][^“”\n]{1,300}(?:”|(?<!\s)[“\"])|«[^»\n]{1,300}»"
    r"|(?<![\w'’])['‘’][^\s'‘’][^'‘’\n]{0,80}['’](?!\w)"
)
_SHALL = re.compile(r"\bshall\b", re.I)
_MODAL = re.compile(r"\b(?:shall|must|should|will|may|can|want)\b", re.I)
_RETIRED = re.compile(
    r"\W*(?:requirement\s+)?(?:deleted|reserved|empty|removed|void|not used|n/?a"
    r"|intentionally (?:deleted|(?:left )?blank))\W*(?:(?:moved|merged) (?:to|into|with)\b.*)?",
    re.I,
)


@dataclass(frozen=True, slots=True)
class Segment:
    start: int
    end: int
    is_item: bool = False
    lead_in: Span | None = None  # the earlier segment that this one ends
    has_items: bool = False


def is_retired(text: str) -> bool:
    """Whether the row only holds the place of a requirement that is gone."""
    return len(text) < 60 and bool(_RETIRED.fullmatch(text))


def opaque_spans(text: str) -> list[Span]:
    """Code, links and addresses: each stands in its sentence as one name."""
    found = list(_OPAQUE.finditer(text))
    code = _without_statements(text, [match.span() for match in found if match["code"]])
    return sorted(code + [match.span() for match in found if not match["code"]])


def link_targets(text: str) -> list[Span]:
    return [match.span() for match in _LINK_TARGET.finditer(text)]


def markup_spans(text: str) -> list[Span]:
    return [match.span() for match in _MARKUP.finditer(text)]


def quoted_spans(text: str) -> list[Span]:
    """Labels and messages in quotes."""
    return _without_statements(text, [match.span() for match in _QUOTED.finditer(text)])


def _without_statements(text: str, spans: list[Span]) -> list[Span]:
    """Quotes or backticks may also hold the requirement itself, which must be checked like any other."""
    if not spans:
        return spans
    edges = [0, *chain.from_iterable(spans), len(text)]
    outside = " ".join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    obliges_outside = bool(_MODAL.search(outside))

    def is_statement(inside: str) -> bool:
        if len(inside.split()) < 3:
            return False
        if _SHALL.search(inside):
            return True
        if obliges_outside:
            return False
        return bool(_MODAL.search(inside)) or (len(inside.split()) > 4 and len(inside) > len(outside))

    return [(start, end) for start, end in spans if not is_statement(text[start:end])]


def segments(text: str) -> list[Segment]:
    found: list[Segment] = []
    lead_in: Span | None = None
    lines = _lines(text)
    for number, (start, end, marked) in enumerate(lines):
        next_is_marked = number + 1 < len(lines) and lines[number + 1][2]
        sentences = list(_sentences(text, start, end))
        opens_list = text[start:end].rstrip().endswith(":") or (next_is_marked and not marked and lead_in is None)
        opens_list = opens_list and number + 1 < len(lines)
        for place, (first, last) in enumerate(sentences):
            is_item = place == 0 and (marked or lead_in is not None)
            has_items = opens_list and place == len(sentences) - 1
            found.append(Segment(first, last, is_item, lead_in if is_item else None, has_items))
        if opens_list:
            lead_in = sentences[-1]
    return found


def _lines(text: str) -> list[tuple[int, int, bool]]:
    """Each line without its bullet, and whether it had one. A line that only wraps joins the one before."""
    lines: list[tuple[int, int, bool]] = []
    in_list = False
    for match in _LINE.finditer(text):
        start, end = match.span()
        marker = _MARKER.match(text, start, end)
        marked = bool(marker) or text[start - 1 : start] == "•"
        start = marker.end() if marker else start
        line = text[start:end].strip()
        if not line:
            continue
        if lines and not marked and (lines[-1][2] or not in_list) and _wraps(text, lines[-1][1], start, line):
            lines[-1] = (lines[-1][0], end, lines[-1][2])
        else:
            lines.append((start, end, marked))
        in_list = in_list or line.endswith(":")
    return lines


def _wraps(text: str, previous_end: int, start: int, line: str) -> bool:
    tail = text[max(0, previous_end - 12) : previous_end].split()
    last = tail[-1] if tail else "."
    if last[-1] in ".!?:;" or text.count("\n", previous_end, start) > 1:
        return False
    return not line[0].isupper() or last[-1] == "," or last in ("the", "a", "an", "of", "to", "and", "or", "in", "for")


def _sentences(text: str, start: int, end: int) -> Iterator[Span]:
    for match in _SENTENCE_END.finditer(text, start, end):
        if not _ABBREVIATION.search(text[max(start, match.start() - 8) : match.start()]):
            yield start, match.end()
            start = match.end()
    yield start, end
