"""Defines and sets attributes in a ReqIF tree."""

import functools

from lxml import etree

from reviewer.formats.reading.safe_xml import Element, whole_number
from reviewer.formats.writing.finding_keys import digest
from reviewer.formats.writing.package import add
from reviewer.formats.writing.review_columns import PREFIX
from reviewer.formats.writing.text import clean

XHTML = "http://www.w3.org/1999/xhtml"
_OURS = "_review-attribute-"
_USUAL_MAX_LENGTH = 32_000


def child(parent: Element, name: str) -> Element:
    """The child of that name, made if need be."""
    found = parent.find("{*}" + name)
    return add(parent, name) if found is None else found


def refer(parent: Element, role: str, target: Element) -> None:
    add(add(parent, role), f"{etree.QName(target).localname}-REF", target.get("IDENTIFIER"))


@functools.lru_cache(maxsize=1024)
def _identifier(object_type: str, name: str) -> str:
    return (_OURS if name.startswith(PREFIX) else "_attribute-") + digest(object_type, name)


class Attributes:
    """Identifiers are digests of names, so that a tool takes a later export for an update of this one."""

    def __init__(self, content: Element, time: str) -> None:
        self._time = time
        if content.find("{*}DATATYPES") is None:
            content.insert(0, add(content, "DATATYPES"))
        self._datatypes = child(content, "DATATYPES")
        self._made: dict[tuple[Element, str], Element] = {}

    def identified(self, parent: Element, tag: str, identifier: str, name: str = "") -> Element:
        named = {"LONG-NAME": clean(name)} if name else {}
        return add(parent, tag, **{"IDENTIFIER": identifier, "LAST-CHANGE": self._time, **named})

    def define(self, object_type: Element, name: str, kind: str = "STRING") -> Element:
        identifier = _identifier(object_type.get("IDENTIFIER", ""), name)
        definition = self._once(child(object_type, "SPEC-ATTRIBUTES"), f"ATTRIBUTE-DEFINITION-{kind}", identifier, name)
        if not len(definition):
            object_type.set("LAST-CHANGE", self._time)
            definition.set("IS-EDITABLE", "true")
            refer(definition, "TYPE", self._datatype(kind))
        return definition

    def clear_ours(self, target: Element) -> None:
        """Remove what an earlier export put on an object, and mark the object as changed."""
        for values in target.iterfind("{*}VALUES"):
            for value in list(values):
                if (value.findtext("{*}DEFINITION/*") or "").strip().startswith(_OURS):
                    values.remove(value)
        target.set("LAST-CHANGE", self._time)

    def add_value(self, target: Element, definition: Element, text: str) -> None:
        if not text:
            return
        values, text = child(target, "VALUES"), clean(text)
        if definition.tag.endswith("XHTML"):
            refer(value := add(values, "ATTRIBUTE-VALUE-XHTML"), "DEFINITION", definition)
            division = etree.SubElement(add(value, "THE-VALUE"), f"{{{XHTML}}}div")
            division.text, *lines = text.split("\n")
            for line in lines:
                add(division, "br").tail = line
            return
        refer(add(values, "ATTRIBUTE-VALUE-STRING", **{"THE-VALUE": text}), "DEFINITION", definition)
        datatype = self._datatype("STRING")
        if len(text) > whole_number(datatype.get("MAX-LENGTH")):
            datatype.set("MAX-LENGTH", str(len(text)))

    def _datatype(self, kind: str) -> Element:
        name = "Review text" if kind == "STRING" else "Formatted text"
        datatype = self._once(self._datatypes, f"DATATYPE-DEFINITION-{kind}", f"_reviewer-{kind.lower()}", name)
        if kind == "STRING" and datatype.get("MAX-LENGTH") is None:
            datatype.set("MAX-LENGTH", str(_USUAL_MAX_LENGTH))
        return datatype

    def _once(self, parent: Element, tag: str, identifier: str, name: str) -> Element:
        if (parent, identifier) not in self._made:
            old = next((item for item in parent if item.get("IDENTIFIER") == identifier), None)
            self._made[parent, identifier] = self.identified(parent, tag, identifier, name) if old is None else old
        return self._made[parent, identifier]
