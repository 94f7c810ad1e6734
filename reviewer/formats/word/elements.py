"""What WordprocessingML's elements mean, for the reader and the writers alike.

An anchor's `place` is `place_of` a paragraph's index in `root.iter("{*}p")` of the main part. Its `run` counts
`paragraph.iter("{*}r")`, and its `offset` counts in the run's `run_pieces`.
"""

import re
from collections.abc import Iterator

from reviewer.formats.reading.safe_xml import Element, local_name
from reviewer.formats.reading.symbols import symbol

INSERTIONS = ("ins", "moveTo")
DELETIONS = ("del", "moveFrom")
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}


def place_of(paragraph_index: int) -> str:
    return f"p{paragraph_index}"


def attribute(element: Element | None, name: str = "val") -> str | None:
    """An attribute in the element's own namespace, which differs between ordinary and strict documents."""
    return None if element is None else element.get(element.tag[: element.tag.find("}") + 1] + name)


def setting(parent: Element | None, name: str) -> str | None:
    """The value of the child of that name."""
    return None if parent is None else attribute(parent.find("{*}" + name))


def is_on(toggle: Element | None) -> bool:
    return toggle is not None and attribute(toggle) not in ("0", "false", "off")


def parent_of(element: Element) -> Element:
    parent = element.getparent()
    assert parent is not None
    return parent


def enclosing(element: Element, *names: str) -> Element | None:
    """The nearest ancestor with one of those names."""
    return next(element.iterancestors(*("{*}" + name for name in names)), None)


def paragraph_of(run: Element) -> Element:
    return next(run.iterancestors("{*}p"))


def characters(child: Element) -> str | None:
    """What a child of a run shows, if it is of a kind that shows characters."""
    name = local_name(child)
    if name == "t":
        return child.text or ""
    if name == "sym":
        code = attribute(child, "char") or ""
        return symbol(int(code, 16) if re.fullmatch("[0-9A-Fa-f]{1,4}", code) else 0, attribute(child, "font") or "")
    return _CHARACTERS.get(name)


def run_pieces(run: Element) -> Iterator[tuple[Element, str]]:
    """The children of a run that show characters, each with those characters."""
    return ((child, text) for child in run if (text := characters(child)) is not None)


def run_text(run: Element) -> str:
    return "".join(text for _, text in run_pieces(run))


def text_boxes(parent: Element) -> Iterator[Element]:
    """Word stores each text box twice; the fallback for older versions is skipped."""
    for child in parent:
        name = local_name(child)
        if name == "txbxContent":
            yield child
        elif name != "Fallback":
            yield from text_boxes(child)
