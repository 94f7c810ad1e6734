"""Trackers export formatted text into cells as markup: Jira as its wiki notation, others as HTML."""

import html
import re
from collections.abc import Iterator
from dataclasses import replace

from reviewer.formats.reading.blocks import BULLET
from reviewer.formats.reading.formatting import PICTURE_SIGN, PLAIN, Font, Position, Run
from reviewer.formats.reading.html_tags import attributes_of, stand_in, styled
from reviewer.formats.reading.text import Text, clean

_HTML_CELL = re.compile(r"\s*<(?:p|div|span|html|ul|ol|table|b|strong|font)[ >]")
_HTML = re.compile(r"(<[^<>]*>|&#?\w+;)")
_TAG = re.compile(r"<(/?)(\w*)")
_BREAKS = {"p": "\n", "div": "\n", "tr": "\n", "li": f"\n{BULLET} "}
_JIRA_SIGN = re.compile(r"[*_+^~{\[!|\\#]|(?<!\w)-|^(?:h\d|bq)\. |\?\?", re.M)
_JIRA = re.compile(
    r"\{(?P<block>code|noformat)(?::[^{}]*)?\}\n?(?P<code>(?s:.{0,20000}?))\n?\{(?P=block)\}"
    r"|\{\{(?:\{\})?(?P<mono>.{1,500}?)(?:\{\})?\}\}"
    r"|(?P<line_break>\\\\(?=\s|$) ?)|\\(?P<escaped>[-*_+^~{}\[\]!|#?])"
    r"|(?P<macro>\{(?:color|panel|quote|anchor)(?::[^{}]*)?\}|^(?:h[1-6]|bq)\. |^-{4,}$|^\|\|?|\|\|?$)"
    r"|(?P<bullet>^ *(?:[*#]+|-) )|(?P<cell>\|\|?)(?=.{0,500}\|$)"
    r"|(?P<picture>![^\s!][^!\n]{0,200}?\.(?i:png|jpe?g|gif|svg|bmp)(?:\|[^!\n]{0,200})?!)"
    r"|\[(?P<label>[^\[\]|\n]+)\|(?=\w+:|[#^~/]|[A-Z]+-\d)[^\[\]\n]+\]|\[(?:[~^]|(?=https?:|mailto:))(?P<address>[^\[\]\n]+)\]"
    r"|\{(?P<braced>[-*_+^~])\}(?P<within>.{1,500}?)\{(?P=braced)\}"
    r"|(?P<script>[~^])(?P<shifted>[^\s~^]{1,30})(?P=script)"
    r"|(?<![\w*+?-])(?P<sign>[-*_+]|\?\?)(?![-+*_\s>]|(?<=[-+])\d[^\s+-]* [^\s+-]+ )"  # not the sign of a number
    r"(?P<words>.{1,500}?)(?<![\s-])(?P=sign)(?![\w>-])",
    re.M,
)
_JIRA_STAND_INS = {"line_break": "\n", "macro": "", "bullet": f"{BULLET} ", "cell": "\t", "picture": PICTURE_SIGN}
_JIRA_POSITIONS = {"^": Position.RAISED, "~": Position.LOWERED}


def is_html(cell: str) -> bool:
    return bool(_HTML_CELL.match(cell)) and cell.rstrip().endswith(">")


def html_runs(cell: str) -> Iterator[Run]:
    opened: list[tuple[str, Font]] = [("", PLAIN)]
    offset = 0
    for at, part in enumerate(_HTML.split(cell)):
        font = opened[-1][1]
        if at % 2 == 0:
            yield Text.at(part, "", offset), font
        elif not (tag := _TAG.match(part.lower())):
            yield Text(clean(html.unescape(part))), font
        elif tag[1] and tag[2] and tag[2] == opened[-1][0]:
            opened.pop()
        elif tag[1]:
            yield Text("\t" * (tag[2] in ("td", "th"))), font
        else:
            name, attributes = tag[2], attributes_of(part)
            yield Text(_BREAKS.get(name) or stand_in(name, attributes)), font
            inner = styled(font, name, attributes)
            if not stand_in(name, attributes) and (inner != font or name == opened[-1][0]):
                opened.append((name, inner))
        offset += len(part)


def is_jira_header(cells: list[str]) -> bool:
    names = {cell.casefold() for cell in cells}
    return "summary" in names and bool(names & {"issue key", "work item key"} or names >= {"key", "issue type"})


def may_be_jira(cell: str) -> bool:
    return bool(_JIRA_SIGN.search(cell))


def jira_runs(text: Text, font: Font = PLAIN, start: int = 0, end: int | None = None) -> Iterator[Run]:
    end = len(text.value) if end is None else end
    for found in _JIRA.finditer(text.value, start, end):
        yield text.cut(start, found.start()), font
        start, kind = found.end(), found.lastgroup or ""
        sign = found["braced"] or found["script"] or found["sign"]
        if kind in _JIRA_STAND_INS:
            yield Text(_JIRA_STAND_INS[kind]), font
        elif sign or kind == "label":
            inner = replace(font, struck=font.struck or sign == "-", position=_JIRA_POSITIONS.get(sign, font.position))
            yield from jira_runs(text, inner, *found.span(kind))
        else:
            yield text.cut(*found.span(kind)), font
    yield text.cut(start, end), font
