"""Adds the looks of our cells to a workbook's styles, after its own."""

from lxml import etree

from reviewer.formats.reading.safe_xml import Element, local_name
from reviewer.formats.writing.labels import HEADER_COLOUR, INPUT_COLOUR, LINE_COLOUR
from reviewer.formats.writing.package import Package, add

_CONTENT_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.styles+xml"
_ORDER = ("numFmts", "fonts", "fills", "borders", "cellStyleXfs", "cellXfs")
# What a list holds when a workbook has none. The first two fills are reserved.
_DEFAULTS = {
    "fonts": '<font><sz val="11"/><name val="Calibri"/></font>',
    "fills": '<fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>',
    "borders": "<border/>",
    "cellXfs": '<xf numFmtId="0" fontId="0" fillId="0" borderId="0"/>',
}
_TEXT_FORMAT = "49"


class CellStyles:
    """Each attribute is the index that a cell gives as its style."""

    def __init__(self, package: Package) -> None:
        self._namespace = etree.QName(package.patch(package.main)).namespace
        self._root = package.patch_or_add("styles", self._parsed("styleSheet", ""), _CONTENT_TYPE)
        sides = ("left", "right", "top", "bottom")
        lines = "".join(f'<{side} style="thin"><color rgb="FF{LINE_COLOUR}"/></{side}>' for side in sides)
        self._border = self._append("borders", f"<border>{lines}<diagonal/></border>")
        face = '<sz val="10"/><color rgb="FF{}"/><name val="Calibri"/>'
        body = self._append("fonts", f"<font>{face.format('000000')}</font>")
        heading = self._append("fonts", f"<font><b/>{face.format('FFFFFF')}</font>")
        self.header = self._style(heading, self._fill(HEADER_COLOUR))
        self.plain = self._style(body, "0")
        self.editable = self._style(body, self._fill(INPUT_COLOUR), editable=True)
        self.hidden = self._append("cellXfs", f'<xf numFmtId="0" fontId="{body}" fillId="0" borderId="0"/>')

    def _fill(self, colour: str) -> str:
        pattern = f'<patternFill patternType="solid"><fgColor rgb="FF{colour}"/></patternFill>'
        return self._append("fills", f"<fill>{pattern}</fill>")

    def _style(self, font: str, fill: str, editable: bool = False) -> str:
        applied = ("NumberFormat", "Font", "Fill", "Border", "Alignment", "Protection")
        return self._append(
            "cellXfs",
            f'<xf numFmtId="{_TEXT_FORMAT}" fontId="{font}" fillId="{fill}" borderId="{self._border}" '
            + " ".join(f'apply{name}="1"' for name in applied)
            + '><alignment horizontal="left" vertical="top" wrapText="1"/>'
            + f'<protection locked="{int(not editable)}"/></xf>',
        )

    def _parsed(self, name: str, content: str) -> Element:
        return etree.fromstring(f'<{name} xmlns="{self._namespace}">{content}</{name}>')

    def _append(self, group: str, markup: str) -> str:
        items = self._root.find("{*}" + group)
        if items is None:
            items = add(self._root, group)
            earlier = _ORDER[: _ORDER.index(group)]
            self._root.insert(sum(local_name(child) in earlier for child in self._root), items)
        items.extend(self._parsed(group, ("" if len(items) else _DEFAULTS[group]) + markup))
        count = len(items.findall("*"))
        items.set("count", str(count))
        return str(count - 1)
