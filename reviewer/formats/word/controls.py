"""Makes content controls fit to hold comments and tracked changes.

Word allows no comment in a control for plain text, a date or a list. LibreOffice flattens a plain-text control, and
the first paragraph of any control around paragraphs, into one input field: it then drops the text before a comment,
and shows deleted words as if they stood.
"""

from reviewer.formats.reading.safe_xml import Element, local_name
from reviewer.formats.word.elements import attribute, enclosing, parent_of, setting
from reviewer.formats.word.markup import Markup

_PICKERS = ("date", "dropDownList")
_PLAIN = ("text", "comboBox", *_PICKERS)


def _has(control: Element, *properties: str) -> bool:
    return any(local_name(child) in properties for child in control.iterfind("{*}sdtPr/*"))


def is_inline(control: Element) -> bool:
    return local_name(next(control.iterancestors("{*}p", "{*}txbxContent"), control)) == "p"


def is_plain(control: Element) -> bool:
    """Whether it stands in a paragraph and takes no comment."""
    return _has(control, *_PLAIN) and is_inline(control)


def is_picker(control: Element) -> bool:
    return _has(control, *_PICKERS) and is_inline(control)


def is_read_only(control: Element) -> bool:
    """Word refills a control that is bound to data, and takes no change in a locked one."""
    return _has(control, "dataBinding") or "contentlocked" in (setting(control.find("{*}sdtPr"), "lock") or "").lower()


def allow_rich_text(control: Element) -> None:
    for kind in control.findall("{*}sdtPr/{*}text"):
        parent_of(kind).remove(kind)


def prepare_controls(paragraph: Element, markup: Markup) -> None:
    """Prepare the controls around a paragraph that is about to be annotated. Its text and look stay as they are."""
    needs_wrapper = False
    for control in [each for each in paragraph.iterancestors("{*}sdt") if not is_inline(each)]:
        if _story(control) is not _story(paragraph):
            break
        paragraphs = (each for each in control.iter("{*}p") if _story(each) is _story(paragraph))
        is_first, is_only = next(paragraphs) is paragraph, next(paragraphs, None) is None
        if _has(control, *_PLAIN) and is_only:
            _move_into(paragraph, control)
        elif not _has(control, "dataBinding") or not _has(control, *_PLAIN):
            allow_rich_text(control)
            needs_wrapper |= is_first
    kinds = [attribute(each, "fldCharType") for each in paragraph.iter("{*}fldChar")]
    # LibreOffice reads a paragraph properly if it is in a control of its own. Word drops this one at the first edit.
    content = _content_of(paragraph)
    is_wrapped = len(content) == 1 and local_name(content[0]) == "sdt" and not is_plain(content[0])
    if needs_wrapper and not is_wrapped and kinds.count("begin") == kinds.count("end"):
        properties = markup.make("sdtPr", markup.make("temporary"))
        paragraph.append(markup.make("sdt", properties, markup.make("sdtContent", *content)))


def _story(element: Element) -> Element | None:
    return enclosing(element, "txbxContent")


def _content_of(paragraph: Element) -> list[Element]:
    return [child for child in paragraph if local_name(child) != "pPr"]


def _move_into(paragraph: Element, control: Element) -> None:
    """The control goes around the paragraph's text instead, so that a comment can stand beside it."""
    content = next(control.iterchildren("{*}sdtContent"))
    for child in list(content):
        control.addprevious(child)
    content.extend(_content_of(paragraph))
    paragraph.append(control)
