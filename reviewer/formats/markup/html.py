"""Walks HTML and web archives, which trackers and wikis also export under the suffixes .xls and .doc."""

import email
import re
from collections.abc import Iterable
from email.errors import CloseBoundaryNotFoundDefect
from typing import Any

from lxml import etree

from reviewer.formats.markup.builder import BlockBuilder
from reviewer.formats.reading.blocks import Block, Walk
from reviewer.formats.reading.encoding import decode
from reviewer.formats.reading.limits import MAX_TEXT_BYTES, Meter, check_lines, look_ahead, too_large
from reviewer.formats.reading.safe_xml import pieces, too_deep
from reviewer.formats.reading.source import Unreadable, damaged

_CHARSET = re.compile(rb"""<meta[^<>]*charset=["']?([\w-]+)""", re.I)


def walk(data: bytes, meter: Meter) -> Walk:
    return _walk_page(BlockBuilder(meter), data, None, meter)


def walk_archive(data: bytes, meter: Meter) -> Walk:
    """MHTML: pages with their style sheets and pictures, in the form of an e-mail."""
    if len(data) > MAX_TEXT_BYTES:
        raise too_large(f"{MAX_TEXT_BYTES // 2**20} MB of plain text")
    check_lines(max(data.count(b"\n"), data.count(b"\r")) // 2)  # most lines are those of pictures
    # Spaces at the end of a line mean nothing in MIME, but the standard library trips over them.
    data = b"\n".join(line.rstrip(b" \t") for line in data.lstrip(b"\xef\xbb\xbf \t\r\n").splitlines())
    try:
        parts = list(email.message_from_bytes(data).walk())
    except RecursionError as error:
        raise too_deep() from error
    if any(isinstance(defect, CloseBoundaryNotFoundDefect) for part in parts for defect in part.defects):
        raise damaged()
    builder, result = BlockBuilder(meter), None
    for part in sorted(parts, key=lambda part: part.get_content_type() != "text/css"):
        kind = part.get_content_type()
        content = part.get_payload(decode=True) if kind in ("text/css", "text/html") else None
        if not isinstance(content, bytes) or not content.strip():
            continue
        if kind == "text/css":
            builder.style_sheet.unread.append(content.decode("latin-1"))
            builder.style_sheet.read()
        else:
            result = _walk_page(builder, content, part.get_content_charset(), meter)
    if result is None:
        raise Unreadable("it is an e-mail or a web archive without a page. Save its text as DOCX or HTML")
    return result


def _walk_page(builder: BlockBuilder, data: bytes, charset: str | None, meter: Meter) -> Walk:
    stated = _CHARSET.search(data, 0, 4096)
    text, notes = decode(data, charset or (stated[1].decode() if stated else None))
    page = text.replace("\0", "").encode()  # the parser would show a NUL as U+FFFD
    look_ahead(pieces(page), b"<", filled=b"</tr>")
    return Walk(feed(builder, pieces(page, meter.walked)), notes)


def feed(builder: BlockBuilder, chunks: Iterable[bytes]) -> list[Block]:
    """Gives the builder the tags of UTF-8 HTML, and returns all its blocks so far."""
    target: Any = builder
    parser = etree.HTMLParser(target=target, encoding="utf-8", no_network=True)
    try:
        for chunk in chunks:
            parser.feed(chunk)
        parser.close()
    except etree.XMLSyntaxError as error:
        raise damaged() from error
    return builder.close()
