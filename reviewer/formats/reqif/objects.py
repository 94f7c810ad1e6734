"""Walks ReqIF: each specification is a table of its objects, in the order of its hierarchy.

An anchor's place is the object's identifier, a space, and the identifier of the attribute's definition.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from reviewer.formats.reading.archive import Archive
from reviewer.formats.reading.blocks import Table, Walk
from reviewer.formats.reading.limits import Meter, look_ahead
from reviewer.formats.reading.names import ColumnRole, field_of
from reviewer.formats.reading.safe_xml import Element, local_name, pieces, stream
from reviewer.formats.reading.text import Text, clean
from reviewer.formats.reqif.values import AttributeDefinitions, reference

_TAGS = ("DATATYPES", "SPEC-TYPES", "SPEC-OBJECT", "SPEC-HIERARCHY", "SPECIFICATION", "SPEC-RELATION")


@dataclass(slots=True)
class _Object:
    identifier: str
    type: str
    long_name: str
    values: dict[str, str]  # by the identifier of the attribute's definition
    struck: set[str]


@dataclass(slots=True)
class _Node:
    target: str
    depth: int
    children: list["_Node"] = field(default_factory=list)


class _Objects(Table):
    is_sheet = True

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.identifiers: list[str] = []
        self.definitions: list[dict[int, str]] = []  # for each row, by column

    def text(self, row: int, column: int) -> Text:
        return Text.at(self.cell(row, column), f"{self.identifiers[row]} {self.definitions[row].get(column, '')}")

    def location(self, row: int, column: int) -> str:
        return f"object {self.identifiers[row]}"


def members(archive: Archive) -> list[str]:
    return [name for name in archive.names if name.lower().endswith(".reqif") and not name.startswith("__MACOSX")]


def walk(data: bytes, meter: Meter) -> Walk:
    exchange = _Exchange(meter)
    if data.startswith(b"PK"):
        archive = Archive(data)
        for name in members(archive):
            look_ahead(archive.chunks(name), b"</SPEC-OBJECT>")
            exchange.read(archive.chunks(name, meter.walked))
    else:
        look_ahead(pieces(data), b"</SPEC-OBJECT>")
        exchange.read(pieces(data.lstrip(b" \t\r\n"), meter.walked))
    return Walk(list(exchange.tables()))


class _Exchange:
    def __init__(self, meter: Meter) -> None:
        self._meter = meter
        self._definitions = AttributeDefinitions()
        self._objects: dict[str, _Object] = {}
        self._specifications: list[tuple[str, list[_Node]]] = []

    def read(self, chunks: Iterable[bytes]) -> None:
        nodes: list[_Node] = []
        for element in stream(chunks, *(f"{{*}}{tag}" for tag in _TAGS)):
            name = local_name(element)
            if name == "SPEC-OBJECT":
                self._add_object(element)
            elif name == "SPEC-HIERARCHY":  # children end before their parent
                node = _Node(
                    reference(element, "OBJECT"), sum(1 for _ in element.iterancestors("{*}SPEC-HIERARCHY")) + 1
                )
                while nodes and nodes[-1].depth > node.depth:
                    node.children.append(nodes.pop())
                node.children.reverse()
                nodes.append(node)
                self._meter.count(0, is_block=False)
            elif name == "SPECIFICATION":
                self._specifications.append((clean(element.get("LONG-NAME", "")).strip(), nodes))
                nodes = []
            elif name != "SPEC-RELATION":
                self._definitions.add(element)

    def _add_object(self, element: Element) -> None:
        values, struck = self._definitions.values(element)
        identifier = element.get("IDENTIFIER", "")
        name = clean(element.get("LONG-NAME", "")).strip()
        if description := clean(element.get("DESC", "")).strip():
            values["DESC"] = description
        found = _Object(identifier, reference(element, "TYPE"), name, values, struck)
        # Identifiers should be unique; where an export repeats one, both objects are kept.
        self._objects[identifier if identifier not in self._objects else f"{identifier} {len(self._objects)}"] = found
        self._meter.count(sum(map(len, values.values())), len(values))

    def tables(self) -> Iterator[Table]:
        placed = [
            (name, [(node.target, node.depth) for node in _in_order(nodes) if node.target in self._objects])
            for name, nodes in self._specifications
        ]
        placed = [(name, rows) for name, rows in placed if rows] or [("Objects", [])]
        known = {target for _, rows in placed for target, _ in rows}
        placed[-1][1].extend((key, 1) for key in self._objects if key not in known)
        repeats: Counter[str] = Counter()
        for name, rows in placed:
            name = name or "Specification"
            repeats[name] += 1
            title = name if repeats[name] == 1 else f"{name} ({repeats[name]})"
            yield self._table(title, [self._objects[key] for key, _ in rows], [depth for _, depth in rows])

    def _table(self, name: str, objects: list[_Object], depths: list[int]) -> Table:
        titles = self._definitions.column_names((item.type, item.values) for item in objects)
        names = list(dict.fromkeys(titles.values()))
        if "ReqIF.ChapterName" in names and "ReqIF.Text" not in names:
            names.append("ReqIF.Text")
        own: dict[str, Callable[[_Object], str]] = {
            "Object type": lambda item: self._definitions.names.get(item.type, "")
        }
        if any(item.long_name for item in objects):
            own["Long name"] = lambda item: item.long_name
        if not any(field_of(title)[0] is ColumnRole.ID and field_of(title)[1] >= 2 for title in names):
            own["Identifier"] = lambda item: item.identifier
        table = _Objects(name)
        table.names, table.depths = [*names, *own], depths
        columns = {key: names.index(title) for key, title in titles.items()}
        by_type: dict[str, dict[int, str]] = {}
        for row, item in enumerate(objects):
            cells = [""] * len(names) + [value(item) for value in own.values()]
            definitions = by_type.setdefault(item.type, {})
            for key, value in item.values.items():
                cells[columns[key]], definitions[columns[key]] = value, key
            self._meter.count(0, len(cells) - len(item.values), is_block=False)
            table.struck.update((row, columns[key]) for key in item.struck)
            table.rows.append(cells)
            table.numbers.append(row + 1)
            table.identifiers.append(item.identifier)
            table.definitions.append(definitions)
        return table


def _in_order(nodes: list[_Node]) -> Iterator[_Node]:
    for node in nodes:
        yield node
        yield from _in_order(node.children)
