"""Gathers what belongs to a requirement in running text: its body under a title, its fields, its bullets."""

import re
from collections import defaultdict

from reviewer.extraction.fragment import RATIONALE, Basis, Fragment
from reviewer.extraction.paragraphs import LabelledParagraph
from reviewer.formats.reading import labels, names, wording
from reviewer.formats.reading.labels import LabelKind
from reviewer.formats.reading.names import ColumnRole, split_field
from reviewer.formats.reading.text import Text
from reviewer.model.specification import Role

_USE_CASE = re.compile(r"use ?case(?: name| title)?:", re.I)
_MAIN_FLOW = re.compile(
    r"(?:(?:main|basic|normal) (?:success )?(?:flow|scenario|course|path)|flow of events)[\w ]{0,12}(?::|$)", re.I
)
_USE_CASE_LINES = 30


def gather(lines: list[LabelledParagraph]) -> None:
    at = 0
    while at < len(lines):
        line = lines[at]
        fragment = line.fragment
        at += 1
        if _opens_use_case(lines, at, line):
            fragment.role, fragment.basis, fragment.reason = Role.LEFT_OUT, Basis.NAMED, ""
            at = _gather_body(lines, at, line)
        elif fragment.basis is Basis.NAMED and _is_only_title(line):
            at = _gather_body(lines, at, line)
        elif fragment.basis is Basis.NAMED or (
            fragment.basis is Basis.PROSE and wording.is_statement(fragment.text.value)
        ):
            at = _gather_tail(lines, at, fragment)
    _drop_other_series(lines)


def _is_only_title(line: LabelledParagraph) -> bool:
    text = line.fragment.text.value
    return line.fragment.kind is LabelKind.NAME and (not text or wording.is_title(text))


def _opens_use_case(lines: list[LabelledParagraph], start: int, title: LabelledParagraph) -> bool:
    """A title with no id, over a flow of events."""
    if title.fragment.role is not Role.HEADING and not _USE_CASE.match(title.fragment.text.value):
        return False
    for line in lines[start : start + _USE_CASE_LINES]:
        if _ends_body(line, title):
            break
        if _MAIN_FLOW.match(line.fragment.text.value):
            return not _MAIN_FLOW.match(title.fragment.text.value)
    return False


def _ends_body(line: LabelledParagraph, title: LabelledParagraph) -> bool:
    fragment = line.fragment
    if fragment.basis is Basis.NAMED:
        return fragment.kind is LabelKind.NAME
    if line.follows_table or (_USE_CASE.match(fragment.text.value) and title.fragment.kind is not LabelKind.NAME):
        return True
    if fragment.role is Role.HEADING:
        deeper = line.source.heading > title.source.heading > 0 or not (line.source.heading or fragment.id)
        deeper = deeper or labels.extends(fragment.id, title.fragment.id)
        return not (deeper and names.field_of(fragment.text.value)[0] not in (None, ColumnRole.SECTION))
    return fragment.kind is LabelKind.NUMBER and "." in fragment.id and not title.source.heading and not fragment.parent


def _gather_body(lines: list[LabelledParagraph], start: int, title: LabelledParagraph) -> int:
    """An id on a line of its own, or with a title, names the paragraphs that follow it."""
    end = start
    while end < len(lines) and not _ends_body(lines[end], title):
        end += 1
    host = title.fragment
    body = [
        line.fragment
        for line in lines[start:end]
        if line.fragment.basis is not Basis.NONE or line.fragment.role is Role.HEADING
    ]
    following = lines[end] if end < len(lines) else None
    # A title over a table of requirements, or over ids that extend its own, heads a group.
    groups = following and (following.follows_table or labels.extends(following.fragment.id, host.id))
    telling = any(
        wording.obliges(e.text.value) or split_field(e.text)[1] in (ColumnRole.TEXT, ColumnRole.FLOW) for e in body
    )
    if not body or (groups and host.text.value and not telling):
        if title.source.heading or groups:
            host.make_heading(title.source.heading or host.id.count(".") + 2)
        elif not host.text.value:
            host.text = Text(host.id)
            host.leave_out("an id with no text")
        return start
    name_of_host = host.text
    if host.text.value:
        host.columns, host.text = (("Title", host.text.value),), Text("")
    column = ""
    for fragment in body:
        name, field, value = split_field(fragment.text)
        if fragment.role is Role.HEADING or (
            field is None and fragment.text.value.endswith(":") and len(fragment.text.value) < 30
        ):
            name = fragment.text.value.rstrip(":")
            field, value = names.field_of(name)[0], Text("")
        is_attribute = field not in (None, ColumnRole.FLOW, ColumnRole.RATIONALE)
        if is_attribute and wording.modal_of(value.value) in ("shall", "must"):  # "Processing: The system shall ..."
            field = ColumnRole.TEXT
        fragment.role = Role.LEFT_OUT
        if field:
            column = _column_for(name, field)
        elif column not in ("", RATIONALE) and wording.modal_of(fragment.text.value) not in ("", "will"):
            column = ""
        _attach(fragment, host, column)
        if field and field is not ColumnRole.FLOW:
            fragment.text, fragment.prefix = value, f"{name}: " if column or not value.value else ""
            fragment.field = column if value.value else fragment.field or "\0label"
    if not any(not fragment.field and fragment.text.value for fragment in body) and host.columns:
        host.text, host.columns = name_of_host, ()
    return end


def _column_for(name: str, field: ColumnRole) -> str:
    return "" if field in (ColumnRole.TEXT, ColumnRole.FLOW) else RATIONALE if field is ColumnRole.RATIONALE else name


def _attach(fragment: Fragment, host: Fragment, column: str = "") -> None:
    fragment.host, fragment.field, fragment.basis = host, column, Basis.NONE
    if fragment.kind and not column:
        fragment.prefix = f"{fragment.id}{'.' * (fragment.kind is LabelKind.NUMBER)} " if fragment.id else "• "


def _gather_tail(lines: list[LabelledParagraph], start: int, host: Fragment) -> int:
    """Fields such as "Rationale:", and the items that have no id to keep."""
    name, field, value = split_field(host.text)
    if field is ColumnRole.TEXT and value.value:
        host.text = value
    column = ""
    for at in range(start, len(lines)):
        fragment = lines[at].fragment
        if lines[at].follows_table or (
            fragment.basis is Basis.NAMED and (fragment.kind is LabelKind.NAME or not _is_under(fragment, host))
        ):
            return at
        if fragment.basis is Basis.NONE and fragment.role is not Role.HEADING:
            continue
        name, field, value = split_field(fragment.text)
        if fragment.role is Role.HEADING:
            if names.field_of(fragment.text.value)[0] is not ColumnRole.RATIONALE or fragment.id:
                return at
            fragment.role, name, field, value = Role.LEFT_OUT, fragment.text.value, ColumnRole.RATIONALE, Text("")
        if _is_rationale(fragment, field) or (field and _is_attribute(fragment, host, field)):
            column = _column_for(name, field or ColumnRole.RATIONALE)
            _attach(fragment, host, column)
            if column:
                fragment.text, fragment.prefix = value, f"{name}: " * bool(name)
        elif (
            fragment.parent
            and fragment.parent.host is host
            and (fragment.parent.field or fragment.kind <= LabelKind.LETTER)
        ):
            _attach(fragment, host, fragment.parent.field)
        elif at > start and lines[at - 1].fragment.host is host and not lines[at - 1].fragment.text.value:
            _attach(fragment, host, column)  # the value under a field's name
        elif _is_item(fragment, host) or (
            at == start and _is_sequel(host, [line.fragment for line in lines[at : at + 2]])
        ):
            _attach(fragment, host)
        else:
            return at
    return len(lines)


def _is_sequel(host: Fragment, following: list[Fragment]) -> bool:
    """A single further obligation between one id and the next is the requirement's second paragraph."""
    unlabelled = [
        not fragment.kind and fragment.basis is Basis.PROSE and wording.obliges(fragment.text.value)
        for fragment in following
    ]
    return host.kind is LabelKind.NAME and unlabelled == [True, False] and following[1].kind is LabelKind.NAME


def _is_under(fragment: Fragment, host: Fragment) -> bool:
    return fragment.parent is host and fragment.kind <= LabelKind.LETTER


def _is_rationale(fragment: Fragment, field: ColumnRole | None) -> bool:
    return field is ColumnRole.RATIONALE or "rationale" in fragment.style.lower()


def _is_attribute(fragment: Fragment, host: Fragment, field: ColumnRole) -> bool:
    if fragment.kind > LabelKind.BULLET or field in (ColumnRole.ID, ColumnRole.TITLE):
        return False
    if field is ColumnRole.FLOW:
        return host.basis is Basis.NAMED or wording.is_story(host.text.value)
    return host.basis is Basis.NAMED if field is ColumnRole.TEXT else not wording.obliges(fragment.text.value)


def _is_item(fragment: Fragment, host: Fragment) -> bool:
    text = fragment.text.value
    if fragment.parent is not host:
        return (
            not fragment.kind
            and text[:1].islower()
            and wording.opens_list(host.text.value)
            and host.kind is LabelKind.NAME
        )
    if host.kind is LabelKind.NAME:
        return fragment.kind <= LabelKind.LETTER or "." not in fragment.id
    return fragment.kind <= LabelKind.BULLET and not (
        wording.demands(text) or wording.lacks_subject(text) or wording.is_story(text)
    )


def _drop_other_series(lines: list[LabelledParagraph]) -> None:
    """Ids also label references, risks and figures. Those series do not read as requirements."""
    stated: set[Fragment] = set()
    series: dict[str, list[Fragment]] = defaultdict(list)
    for line in lines:
        fragment = line.fragment
        if fragment.basis is Basis.NAMED and fragment.kind is LabelKind.NAME:
            series[labels.family(fragment.id)].append(fragment)
        if not fragment.field and wording.is_statement(fragment.text.value):
            stated.add(fragment.host or fragment)
    for members in series.values():
        if not labels.names_requirements(members[0].id) and sum(m in stated for m in members) < 0.25 * len(members):
            for member in members:
                member.basis = Basis.LIST
