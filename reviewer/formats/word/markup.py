"""Makes WordprocessingML elements for one document."""

import itertools
import re
from copy import deepcopy

from lxml import etree

from reviewer.formats.reading.safe_xml import Element, whole_number
from reviewer.formats.writing.text import clean

_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_BREAKS = {"\n": "br", "\t": "tab"}


def set_text(element: Element, text: str) -> None:
    element.text = text
    element.set(_SPACE, "preserve")


class Markup:
    def __init__(self, root: Element, author: str, time: str) -> None:
        self._root = root
        self.namespace = etree.QName(root).namespace or ""
        self.author, self._time = " ".join(clean(author).split()), time
        self._ids = itertools.count(1)
        self.avoid_ids_of(root)

    def avoid_ids_of(self, root: Element) -> None:
        """Comments, changes and bookmarks share one series of ids."""
        name = self.name("id")
        highest = max((whole_number(element.get(name)) for element in root.iter("{*}*")), default=0)
        self._ids = itertools.count(max(highest + 1, next(self._ids)))

    def name(self, local: str) -> str:
        return f"{{{self.namespace}}}{local}"

    def make(self, local: str, /, *children: Element, **attributes: str) -> Element:
        named = {self.name(key): value for key, value in attributes.items()}
        element = self._root.makeelement(self.name(local), named, {"w": self.namespace})
        element.extend(children)
        return element

    def signed(self, local: str, /, *children: Element, **attributes: str) -> Element:
        """A comment or a tracked change, under the analyst's name."""
        return self.make(local, *children, id=str(next(self._ids)), author=self.author, date=self._time, **attributes)

    def copy(self, element: Element) -> Element:
        """Any tracked change inside gets an id of its own."""
        twin = deepcopy(element)
        twin.tail = None
        for item in twin.iter("{*}*"):
            self._renumber(item)
        return twin

    def _renumber(self, element: Element) -> None:
        if element.get(self.name("author")) is not None:
            element.set(self.name("id"), str(next(self._ids)))

    def shell(self, element: Element) -> Element:
        """A copy without the children."""
        empty = self._root.makeelement(element.tag, nsmap={"w": self.namespace})
        empty.attrib.update(element.attrib)
        self._renumber(empty)
        return empty

    def run(self, text: str, properties: Element | None = None) -> Element:
        run = self.make("r", *(() if properties is None else (properties,)))
        for piece in filter(None, re.split("([\n\t])", clean(text))):
            run.append(self.make(_BREAKS.get(piece, "t")))
            if piece not in _BREAKS:
                set_text(run[-1], piece)
        return run
