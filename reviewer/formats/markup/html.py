"""Walks HTML, which trackers and wikis also export under the suffixes .xls and .doc."""

from collections.abc import Iterable
from typing import Any

from lxml import etree

from reviewer.formats.markup.builder import BlockBuilder
from reviewer.formats.reading.blocks import Block, Walk
from reviewer.formats.reading.encoding import decode
from reviewer.formats.reading.limits import Meter, look_ahead
from reviewer.formats.reading.safe_xml import pieces
from reviewer.formats.reading.source import damaged


def walk(data: bytes, meter: Meter) -> Walk:
    text, notes = decode(data)
    look_ahead(pieces(text.encode()), b"<", filled=b"</tr>")
    return Walk(feed(BlockBuilder(meter), pieces(text.encode(), meter.walked)), notes)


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
