"""The attributes of ReqIF objects, as text."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from reviewer.formats.markup.builder import BlockBuilder
from reviewer.formats.markup.html import feed
from reviewer.formats.reading.blocks import PageTable
from reviewer.formats.reading.safe_xml import Element, local_name
from reviewer.formats.reading.text import clean

_ESCAPED_HTML = re.compile(r"\s*<(?:html|div|p|span)[ >].*>\s*", re.S)


def reference(element: Element, name: str) -> str:
    """The identifier that the child with this name refers to."""
    for child in element.iterchildren("{*}" + name):
        for target in child:
            return (target.text or "").strip()
    return ""


class AttributeDefinitions:
    def __init__(self) -> None:
        self.names: dict[str, str] = {"DESC": "Description"}  # by identifier, in the file's order; empty for no name

    def add(self, section: Element) -> None:
        for element in section.iter():
            if identifier := element.get("IDENTIFIER"):
                self.names[identifier] = clean(element.get("LONG-NAME", "")).strip()

    def values(self, item: Element) -> tuple[dict[str, str], set[str]]:
        """An object's values by their definitions, and the definitions of those that are struck through."""
        values, struck = {}, set()
        for value in (value for group in item.iterchildren("{*}VALUES") for value in group):
            key = reference(value, "DEFINITION")
            text = value.get("THE-VALUE")
            builder = None
            if text is not None and _ESCAPED_HTML.fullmatch(text):
                feed(builder := BlockBuilder(), [text.encode()])
            elif text is None and (xhtml := next(value.iterchildren("{*}THE-VALUE"), None)) is not None:
                _replay(xhtml, builder := BlockBuilder())
            elif text is None:
                chosen = ((item.text or "").strip() for item in value.iter("{*}ENUM-VALUE-REF"))
                text = ", ".join(self.names.get(choice) or choice for choice in chosen)
            if builder:
                cell = PageTable("")
                cell.add([builder.close()])
                text = cell.rows[0][0]
                struck.update([key] * len(cell.struck))
            if text := clean(text or "").strip():
                values[key] = text
        return values, struck & set(values)

    def column_names(self, objects: Iterable[tuple[str, dict[str, str]]]) -> dict[str, str]:
        """A name for each definition in use. Among a type's unnamed ones, the wordiest is taken for its text."""
        words: dict[str, Counter[str]] = defaultdict(Counter)
        for kind, values in objects:
            for key, value in values.items():
                words[kind][key] += 0 if self.names.get(key) else value.count(" ")
        texts = {key for counts in words.values() for key, count in counts.most_common(1) if count}
        used = dict.fromkeys(key for counts in words.values() for key in counts)
        ordered = dict.fromkeys([*(key for key in self.names if key in used), *used])
        return {key: self.names.get(key) or ("Text" if key in texts else key) for key in ordered}


def _replay(element: Element, builder: BlockBuilder) -> None:
    tag = local_name(element)
    builder.start(tag, {str(name): str(value) for name, value in element.items()})
    if element.text:
        builder.data(element.text)
    for child in element:
        _replay(child, builder)
        if child.tail:
            builder.data(child.tail)
    builder.end(tag)
