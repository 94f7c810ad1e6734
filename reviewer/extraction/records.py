"""Groups the passages that describe one requirement: its id, title, statement, items and labelled fields."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from reviewer.extraction.candidate import Candidate, Origin, Parents, Reason
from reviewer.extraction.composition import compose
from reviewer.extraction.marks import Marks
from reviewer.extraction.outline import as_heading
from reviewer.formats.reading import labels, names, wording
from reviewer.formats.reading.labels import LabelKind
from reviewer.formats.reading.names import ColumnRole
from reviewer.model.specification import Role

_HABIT = 3  # so often must a subheading recur to be a field's name
_UNNAMED_BODY = 40  # passages, at most, under a title that has no id
_REACH = 80  # notes and rows of a table, at most, between a statement and its fields
_DROPPED = (Role.LEFT_OUT, Role.NOTE)


def grouped(candidates: list[Candidate], parents: Parents, marks: Marks) -> tuple[list[Candidate], Parents]:
    """The records in the order of their statements. A passage that stands alone is its own record."""
    composed = _Grouper(_with_ids_first(candidates), parents).records()
    heads = {marks.on_record(record): head for record, head in composed}
    owner = {member: record for record in heads for member in record.members}
    records = [record for line in candidates if (record := owner.get(line, line)).passages[0] is line]
    above = ((record, parents.get(heads.get(record, record))) for record in records)
    return records, {record: owner.get(parent, parent) for record, parent in above if parent}


def _with_ids_first(lines: list[Candidate]) -> list[Candidate]:
    """Where a scheme's ids stand below their statements, each is moved before its own."""
    bare: dict[str, list[tuple[int, int | None, int | None]]] = defaultdict(list)
    for at, line in enumerate(lines):
        if line.kind is LabelKind.NAME and not line.text.value and not line.depth:
            bare[line.group].append((at, _statement_near(lines, at, -1), _statement_near(lines, at, 1)))
    places: dict[Candidate, float] = {}
    for series in bare.values():
        if sum(_tells(lines, above) - _tells(lines, below) for _, above, below in series) > 0:
            places |= {lines[at]: above - 0.5 for at, above, _ in series if above is not None}
    if not places:
        return lines
    return [line for _, line in sorted(enumerate(lines), key=lambda pair: places.get(pair[1], pair[0]))]


def _tells(lines: list[Candidate], at: int | None) -> bool:
    line = None if at is None else lines[at]
    return bool(line and (line.modal or line.states or line.field or wording.intends(line.text.value)))


def _statement_near(lines: list[Candidate], start: int, step: int) -> int | None:
    """The nearest paragraph that has no id, beyond fields and items."""
    for at in range(start + step, min(max(start + step * _UNNAMED_BODY, -1), len(lines)), step):
        line = lines[at]
        if line.kind is LabelKind.NAME or line.role is Role.HEADING or line.origin in (Origin.ROW, Origin.LOOSE_ROW):
            return None
        if line.field is ColumnRole.TEXT or not (line.label or line.role or (line.kind and not line.states)):
            return at
    return None


def _is_short(line: Candidate) -> bool:
    return not line.states and wording.is_title(line.text.value)


class _Grouper:
    def __init__(self, lines: list[Candidate], parents: Parents) -> None:
        self._lines, self._parents = lines, parents
        self._titles = Counter(line.text.value for line in lines if line.role is Role.HEADING)
        self._labels = Counter(line.label for line in lines if line.label)
        self._titled: Counter[str] = Counter()  # by scheme: how many more of its ids have a title than a statement
        for line in lines:
            if line.origin is Origin.PARAGRAPH and line.kind is LabelKind.NAME:
                self._titled[line.group] += 3 if _is_short(line) else -1

    def records(self) -> Iterator[tuple[Candidate, Candidate]]:
        """Those that are more than a lone passage, each with the passage that opens it."""
        taken: set[Candidate] = set()
        for at, head in enumerate(self._lines, 1):
            is_set_aside = head.role in _DROPPED and not (head.is_marked and (head.id or head.states or head.opens))
            if head in taken or head.origin is Origin.LOOSE_ROW or is_set_aside:
                continue
            is_title = self._is_title(head) and head.role is not Role.HEADING
            body = self._body(at, head) if is_title else self._unnamed_body(at, head)
            if is_title and self._heads_group(head, body, at):
                yield replace(as_heading(head, head.depth or head.id.count(".") + 2), members=(head,)), head
                continue
            is_title = is_title or bool(body)
            if is_title or (body := self._tail(at, head, taken)):
                yield (record := compose(head, body, self._parents, is_title=is_title)), head
                taken.update(record.members)

    def _is_title(self, line: Candidate) -> bool:
        """An id alone or with a title, which names what follows it. Among inline statements, a short one is none."""
        if line.origin is not Origin.PARAGRAPH or line.kind is not LabelKind.NAME:
            return line.opens
        return not line.text.value or bool(line.depth) or (_is_short(line) and self._titled[line.group] > -_HABIT)

    def _is_field_name(self, line: Candidate, title: Candidate) -> bool:
        """A subheading such as "Description" or "Inputs"."""
        text = line.text.value
        is_deeper = line.depth > title.depth > 0 or not line.id or labels.extends(line.id, title.id)
        is_peer = line.style and line.style == title.style and line.depth <= title.depth
        is_known = names.label_of(text) not in (None, ColumnRole.SECTION)
        is_record = (title.kind is LabelKind.NAME or line.id) if title.depth else not (title.text.value or line.id)
        recurs = self._titles[text] >= _HABIT and is_record
        return is_deeper and bool(is_known or recurs) and not is_peer and not line.is_marked

    def _body(self, start: int, title: Candidate, limit: int | None = None) -> list[Candidate]:
        """All up to the next id, heading or table. A form that has its statement ends with its table."""
        body: list[Candidate] = []
        is_blank = False  # it has a field for the statement
        has_text = title.origin is Origin.FIELD and title.field in (ColumnRole.TEXT, ColumnRole.FLOW)
        for at in range(start, min(len(self._lines), start + (limit or len(self._lines)))):
            line, *following = self._lines[at : at + 2]
            is_new_table = line.table and not body and line.table != title.table
            if line.kind is LabelKind.NAME or line.opens or line.origin is Origin.ROW or is_new_table:
                break
            if line.reason is Reason.CLOSING and not (following and following[0].label):
                break
            if line.origin is Origin.LOOSE_ROW:
                continue
            if self._lines[at - 1].origin is Origin.LOOSE_ROW and not line.label and line.origin is Origin.PARAGRAPH:
                break
            if line.role is Role.HEADING and not self._is_field_name(line, title):
                break
            is_after_form = line.origin is not Origin.FIELD and (body or [title])[-1].origin is Origin.FIELD
            is_own_row = line.role is Role.REQUIREMENT and not line.label and has_text
            if is_own_row or (is_after_form and (has_text or is_blank)):
                break
            body.append(line)
            is_blank |= line.origin is Origin.FIELD and line.field is ColumnRole.TEXT
            is_text = line.field in (None, ColumnRole.TEXT, ColumnRole.FLOW) or line.states
            has_text |= is_text and line.role not in (Role.HEADING, *_DROPPED) and bool(line.value.value)
        return body

    def _heads_group(self, title: Candidate, body: list[Candidate], start: int) -> bool:
        """A title over a table of requirements or over ids that extend its own, or a heading over nothing."""
        following = self._lines[start + len(body)] if start + len(body) < len(self._lines) else None
        if title.role or title.origin is Origin.FIELD or title.states:
            return False
        if any(line.binds or line.field in (ColumnRole.TEXT, ColumnRole.FLOW) for line in body):
            return False
        is_over_others = following and (following.table or labels.extends(following.id, title.id))
        return bool(is_over_others and title.text.value) or (not body and bool(title.depth))

    def _unnamed_body(self, start: int, title: Candidate) -> list[Candidate]:
        """Under a title with no id: a flow of events, or a labelled statement with other fields."""
        is_called = title.origin is Origin.PARAGRAPH and title.label.lower().startswith("use case")
        if not is_called and (title.role is not Role.HEADING or title.table or title.is_marked):
            return []
        if not is_called and (names.label_of(title.text.value) or self._titles[title.text.value] >= _HABIT):
            return []
        body = self._body(start, title, _UNNAMED_BODY)
        named = [line.text.value if line.role is Role.HEADING else line.label for line in body]
        if any(names.is_in("main_flow", name) for name in named):
            return body
        fields = [names.field_of(name) for name in named if not name.endswith("s")]  # "Requirements" heads several
        is_labelled = any(field is ColumnRole.TEXT and weight > 1.6 for field, weight in fields)
        is_one = sum(line.binds and not line.label and not line.kind for line in body) <= 2
        is_record = names.describe_flow(named) or (is_labelled and len(set(named) - {""}) > 1)
        return body if is_record and is_one else []

    def _tail(self, start: int, host: Candidate, taken: set[Candidate]) -> list[Candidate]:
        """What follows a statement: its fields, such as "Rationale:", and the items that have no id to keep."""
        if host.role is Role.HEADING or not (host.states or host.modal or host.group or host.is_marked):
            return []
        tail: dict[Candidate, None] = {}
        last, reach = host, start + _REACH
        for at in range(start, len(self._lines)):
            line = self._lines[at]
            if line in taken or at > reach:
                break
            is_between = (line.role in _DROPPED and not line.id) or line.origin is Origin.LOOSE_ROW
            if is_between and not host.table and line.role is not Role.PART:
                continue
            if line.role is Role.PART or self._belongs(line, host, tail, last) or (at == start and self._is_sequel(at)):
                tail[line], last, reach = None, line, at + _REACH
            elif not (line.kind is LabelKind.BULLET and self._parents.get(line) is host):
                break  # but a bullet that is a row of its own does not end the list
        return list(tail)

    def _belongs(self, line: Candidate, host: Candidate, tail: dict[Candidate, None], last: Candidate) -> bool:
        if line.origin is not Origin.PARAGRAPH or host.origin is not Origin.PARAGRAPH:
            return line.origin is Origin.FIELD and line.table == host.table and not line.opens
        text, parent, is_named = line.text.value, self._parents.get(line), host.kind is LabelKind.NAME
        if line.role is Role.HEADING:
            return names.field_of(text)[0] is ColumnRole.RATIONALE and not line.id
        if line.kind is LabelKind.NAME or (line.role and not (line.is_marked and line.label and is_named)):
            return False
        if line.field and line.kind <= LabelKind.BULLET and (line.is_marked or self._is_field(line, host)):
            return True
        if parent in tail and parent:
            return line.kind <= LabelKind.LETTER or bool(parent.field)
        if last is not host and (last.role is Role.HEADING or not last.value.value):
            return not line.label  # the value under a field's name
        if parent is not host:
            return is_named and not line.kind and text[:1].islower() and wording.opens_list(host.text.value)
        if is_named:
            return not line.has_id
        is_own_row = line.binds or (line.states and (text.endswith(".") or not wording.opens_list(host.text.value)))
        return line.kind <= LabelKind.BULLET and not (is_own_row or wording.lacks_subject(text) or line.group)

    def _is_field(self, line: Candidate, host: Candidate) -> bool:
        if line.field in (ColumnRole.ID, ColumnRole.TITLE) or line.label == host.label != "":
            return False
        if line.field in (ColumnRole.TEXT, ColumnRole.FLOW):
            return bool(host.group) or (line.field is ColumnRole.FLOW and wording.is_story(host.text.value))
        is_note = line.field is ColumnRole.NOTE and self._labels[line.label] > 1
        return line.field is ColumnRole.RATIONALE or is_note or not (line.binds or line.modal == "should")

    def _is_sequel(self, at: int) -> bool:
        """A single further obligation between one id and the next, or the story under a statement's heading."""
        host, line, *following = self._lines[at - 1 : at + 2]
        if line.kind or line.role or line.reason or line.table or host.table:
            return False
        if wording.is_story(line.text.value) and not wording.is_story(host.text.value):
            return host.kind is LabelKind.NAME or bool(line.level)
        return line.binds and host.kind is LabelKind.NAME and [one.kind for one in following] == [LabelKind.NAME]
