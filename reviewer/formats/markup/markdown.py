"""Walks Markdown."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from reviewer.formats.markup.builder import BlockBuilder
from reviewer.formats.markup.directives import without_directives
from reviewer.formats.markup.html import feed
from reviewer.formats.reading import limits
from reviewer.formats.reading.blocks import Aside, Paragraph, Walk
from reviewer.formats.reading.encoding import decode
from reviewer.formats.reading.html_tags import attributes_of
from reviewer.formats.reading.safe_xml import too_deep
from reviewer.formats.reading.text import Text, clean
from reviewer.formats.reading.wrapping import opens_paragraph

_FRONT_MATTER = re.compile(r"---\n(?:[\w-]+:.*\n(?:[ -].*\n)*)+---\n")
# Anything else in angle brackets is text, such as <PLATFORM_DEFINED>.
_TAG = re.compile(
    r"<(/?)(a|b|i|u|s|p|br|em|strong|del|strike|ins|sup|sub|span|font|code|kbd|img|ul|ol|li|div|table|details|summary|h\d)"
    r"(?:\s[^>]*)?/?>"
)
_STYLING_TAGS = ("sup", "sub", "s", "del", "strike", "span", "font", "a")
_FORMULA = re.compile(r"\$\$[^$]{1,2000}\$\$|\$(?=\S)[^$\n]{1,500}(?<=\S)\$(?!\d)")
_FOOTNOTE_MARK = re.compile(r"\[\^[\w-]{1,40}\]")
_MAX_NESTING = 100
_PART_LINES = 5000


def walk(data: bytes, meter: limits.Meter) -> Walk:
    text, notes = decode(data)
    return Walk(walk_text(text, meter).blocks, notes)


def walk_text(text: str, meter: limits.Meter) -> Walk:
    text = re.sub(r"\r\n?", "\n", text).replace("\0", "")  # the parser would show a NUL as U+FFFD
    if front := _FRONT_MATTER.match(text):
        text = "\n" * front[0].count("\n") + text[front.end() :]
    lines = text.count("\n") + 1
    limits.check_text(text)
    text, footnotes = without_directives(text)
    parser = MarkdownIt("commonmark", {"maxNesting": _MAX_NESTING}).enable(["table", "strikethrough"])
    parser.inline.ruler.before("escape", "formula", _formula)
    links: dict[str, object] = {}
    # Blocks first and each one's words later, so that a long file is never held as tokens all at once.
    tokens: list[Token] = []
    parser.block.parse(text, parser, links, tokens)
    builder = BlockBuilder(meter)
    for at, token in enumerate(tokens):
        if token.level >= _MAX_NESTING - 1:  # the parser would skip what lies deeper
            raise too_deep(_MAX_NESTING)
        if token.map and token.nesting >= 0:
            builder.line = token.map[0] + 1
        if at % _PART_LINES == 0:
            meter.walked(builder.line / lines)
        if token.type == "inline":
            words = _FOOTNOTE_MARK.sub(lambda mark: "" if mark[0] in footnotes else mark[0], token.content)
            _inline(builder, parser.parseInline(words, links)[0].children or [])
        elif token.type == "html_block" and (_TAG.match(token.content.lstrip()) or token.content.startswith("<!--")):
            feed(builder, [b"<div>", token.content.encode(), b"</div>"])
        elif token.type in ("fence", "code_block", "html_block"):
            tag = "p" if token.type == "html_block" else "pre"
            builder.start(tag, {})
            builder.data(token.content)
            builder.end(tag)
        else:
            _tag(builder, token)
    notes = [
        Paragraph(Text(clean(note)), f"footnote {mark[2:-1]}", aside=Aside.FOOTNOTE) for mark, note in footnotes.items()
    ]
    return Walk([*builder.close(), *notes])


def _formula(state: StateInline, is_trial: bool) -> bool:
    """LaTeX between dollar signs stays as it was typed; its stars, underscores and backslashes are no Markdown."""
    found = _FORMULA.match(state.src, state.pos, state.posMax)
    if found:
        state.pending += "" if is_trial else found[0]
        state.pos = found.end()
    return bool(found)


def _tag(builder: BlockBuilder, token: Token) -> None:
    if token.nesting > 0:
        builder.start(token.tag, {name: str(value) for name, value in token.attrs.items()})
    elif token.nesting < 0:
        builder.end(token.tag)


def _inline(builder: BlockBuilder, tokens: list[Token]) -> None:
    typed: list[str] = []  # HTML tags, which may never be closed
    stars: list[str] = []  # for each open emphasis: the stars of 2*3*4 are no emphasis, and stay
    for at, token in enumerate(tokens):
        tag = _TAG.fullmatch(token.content) if token.type == "html_inline" else None
        name = tag[2] if tag else ""
        if token.type == "softbreak" and not opens_paragraph("".join(t.content for t in tokens[at + 1 : at + 6])):
            builder.data(" ")
        elif token.type in ("softbreak", "hardbreak", "image") or name in ("br", "li", "img"):
            builder.start(empty := "img" if "img" in (name, token.tag) else "br", {})
            builder.end(empty)
        elif tag and not tag[1] and name in _STYLING_TAGS and len(typed) < _MAX_NESTING:
            builder.start(name, attributes_of(token.content))
            typed.append(name)
        elif tag and typed[-1:] == [name]:
            builder.end(typed.pop())
        elif token.type == "code_inline":
            builder.data(f"`{token.content}`")
        elif token.type == "em_open":
            stars.append(token.markup if at and re.match(r"[\w)]", tokens[at - 1].content[-1:]) else "")
            builder.data(stars[-1])
        elif token.type == "em_close":
            builder.data(stars.pop())
        elif token.nesting:
            while typed and token.nesting < 0:
                builder.end(typed.pop())
            _tag(builder, token)
        elif not tag and not token.content.startswith("<!--"):
            builder.data(token.content)
    while typed:
        builder.end(typed.pop())
