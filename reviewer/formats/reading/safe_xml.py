"""Parses XML in bounded memory, and never resolves an entity or fetches anything."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from lxml import etree

from reviewer.formats.reading import limits
from reviewer.formats.reading.source import Unreadable, damaged

Element = etree._Element
CHUNK = 2**16

_SAFE: dict[str, Any] = {
    "resolve_entities": False,
    "no_network": True,
    "load_dtd": False,
    "remove_comments": True,
    "remove_pis": True,
    "collect_ids": False,
}


def pieces(data: bytes, watch: Callable[[float], None] | None = None) -> Iterator[bytes]:
    for start in range(0, len(data), CHUNK):
        if watch:
            watch(start / len(data))
        yield data[start : start + CHUNK]


def parse(chunks: Iterable[bytes], whole: bool = False) -> Element:
    """A whole tree, for the small parts of a file; with `whole`, for a part of any size that was read before."""
    parser = etree.XMLParser(**_SAFE)
    tags = 0
    try:
        for chunk in chunks:
            tags = 0 if whole else _counted(tags, chunk)
            parser.feed(chunk)
        root: Element = parser.close()
    except etree.XMLSyntaxError as error:
        raise _explained(error) from error
    _refuse_entities(root)
    return root


def stream(chunks: Iterable[bytes], *tags: str, inside: tuple[str, ...] = ()) -> Iterator[Element]:
    """Each element with one of the tags, once it is complete, unless it stands `inside` one of those others.

    An element is emptied when the next is asked for.
    """
    parser: Any = etree.XMLPullParser(("end",), tag=tags, **_SAFE)
    held = 0
    checked = False
    try:
        for chunk in chunks:
            held = _counted(held, chunk)
            parser.feed(chunk)
            for _, element in parser.read_events():
                if not checked:
                    _refuse_entities(element)
                    checked = True
                if inside and next(element.iterancestors(*inside), None) is not None:
                    continue
                yield element
                held = 0
                element.clear()
                parent = element.getparent()
                while (before := element.getprevious()) is not None:
                    parent.remove(before)
        _refuse_entities(parser.close())
    except etree.XMLSyntaxError as error:
        raise _explained(error) from error


def local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def whole_number(value: str | None, default: int = 0) -> int:
    try:
        return int(value[:12]) if value else default
    except ValueError:
        return default


def too_deep(limit: int = limits.MAX_DEPTH) -> Unreadable:
    return Unreadable(f"its content is nested more than {limit} levels deep. Save it again in a simpler form")


def _counted(tags: int, chunk: bytes) -> int:
    # An attribute costs as much memory as an element, and so do some hundred characters.
    tags += chunk.count(b"<") + chunk.count(b'="') + chunk.count(b"='") + len(chunk) // 128
    if tags > limits.MAX_TAGS_IN_BLOCK:
        raise limits.too_large(f"{limits.MAX_TAGS_IN_BLOCK:,} XML tags in one paragraph, row or list of styles")
    return tags


def _entities() -> Unreadable:
    return Unreadable("it defines XML entities, which are never expanded. Export it again without them")


def _refuse_entities(element: Element) -> None:
    declarations: Any = element.getroottree().docinfo.internalDTD
    if declarations is not None and declarations.entities():
        raise _entities()


def _explained(error: etree.XMLSyntaxError) -> Unreadable:
    message = str(error).lower()
    if "amplification" in message or "entity reference loop" in message or "entity nesting" in message:
        return _entities()
    if "depth" in message:
        return too_deep()
    if "too long" in message or "huge" in message:
        return limits.too_large("10 MB of text in one place")
    return damaged()
