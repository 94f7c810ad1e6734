"""Makes candidates of running text: one for each paragraph, or for each id in it, with its labels told apart."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from reviewer.extraction.candidate import LOOK_DETAIL, Candidate, Reason, is_closing, split_rationale
from reviewer.extraction.conventions import Conventions
from reviewer.extraction.signs import GroupSign, present
from reviewer.formats.reading import labels, names, wording
from reviewer.formats.reading.blocks import Aside, Paragraph
from reviewer.formats.reading.labels import IdLabel, LabelKind
from reviewer.formats.reading.limits import Meter
from reviewer.formats.reading.names import ColumnRole
from reviewer.formats.reading.text import NO_TEXT, Text
from reviewer.model.specification import Role

_REQUIREMENT_STYLE = re.compile(r"(?<![a-z])(?:req(?:uirements?|t|mt)?|rqmt|shall|anforderung)(?![a-z])", re.I)
_OTHER_STYLE = re.compile(r"head|title|note|rationale|comment|table|attr|\bid\b", re.I)
_VERB_BEFORE = re.compile(r"(?:shall|must) ?$")
_BEFORE_TAB = re.compile(r"(\S{1,120})\t\s*(?=\S)")
_BREAK = re.compile(r"\n\s*|(?:(?<=[.;:!?\]]) +|(?<=\]))(?=[\w\[(<][\w.-]{0,30} ?[\d\]])")
_ID_THEN_FIELD = re.compile(r"([\w .#]{2,20}): ?\S{1,40}[ \t|]+([A-Z][\w ]{1,20}):")
_IN_BRACKETS = re.compile(r"\[(.+)\][.;]?", re.S)
_NEXT_SENTENCE = re.compile(r"\.?\s+(?=[A-Z])")
_HABIT = 3  # so often must an unknown label recur


class ParagraphReader:
    """First learns the schemes of ids and the labels that recur: "RS232" looks like an id, but ids come in series."""

    def __init__(self, paragraphs: list[Paragraph], conventions: Conventions, meter: Meter) -> None:
        self._conventions = conventions
        seen: dict[str, list[IdLabel]] = defaultdict(list)
        self._labels: Counter[str] = Counter()
        self._families: set[str] | None = None
        for paragraph in paragraphs:
            meter.tick()
            for text in self._parts(paragraph) if paragraph.aside in (None, Aside.STRUCK) else ():
                if (label := conventions.split_name(text)[0]).kind:
                    seen[labels.family(label.value)].append(label)
                elif (found := names.LABEL.match(text.value)) and ":" in found[0] and found[1].count(" ") < 3:
                    self._labels[found[1]] += 1
        self._families = _series(seen)

    def read(self, paragraph: Paragraph) -> list[Candidate]:
        return [self._candidate(paragraph, text) for text in self._parts(paragraph)]

    def _is_ours(self, name: str) -> bool:
        return self._families is None or labels.family(name) in self._families or self._conventions.is_taught(name)

    def _parts(self, paragraph: Paragraph) -> Iterator[Text]:
        value = paragraph.text.value
        cuts = [] if paragraph.aside else [*self._cuts_before_ids(value)] or self._cuts_at_tags(value)
        for start, end in pairwise([0, *cuts, len(value)]):
            yield paragraph.text.cut(start, end).stripped()

    def _cuts_before_ids(self, value: str) -> Iterator[int]:
        """At a line break that was typed where a paragraph was meant, or at a sentence that has the next id."""
        field = _ID_THEN_FIELD.match(value)
        if field and names.field_of(field[1])[0] is ColumnRole.ID and names.field_of(field[2])[0]:
            yield field.start(2)
        first = None
        for found in _BREAK.finditer(value):
            line = Text(value[found.end() : found.end() + 200])
            label, rest = self._id_before(line)
            is_id = self._is_ours(label.value) if label.kind is LabelKind.NAME else "." in label.value.strip(".")
            if "\n" in found[0]:
                if is_id or names.split_field(line)[1]:
                    yield found.end()
            elif is_id and rest.value and label.marked and rest.value[0] == "[":
                yield found.end()
            elif is_id and value[found.start() - 1] not in ":]" and (rest.value[:1].isupper()):
                first = first or self._id_before(Text(value[:200]))[0]
                if first.kind is label.kind and labels.family(first.value) == labels.family(label.value):
                    yield found.end()

    def _id_before(self, line: Text) -> tuple[IdLabel, Text]:
        is_taught = self._conventions.taught.match(line.value)
        return self._conventions.split_name(line) if is_taught else labels.split_label(line)

    def _cuts_at_tags(self, value: str) -> list[int]:
        """Where each of several sentences has an id in brackets, after it or beside its verb."""
        tags = list(labels.NAME_IN_BRACKETS.finditer(value)) if value.count("[") + value.count("(") > 1 else []
        tags = [tag for tag in tags if self._is_ours(tag[1]) or _follows_verb(tag)]
        if len(tags) < 2 or tags[0].start() == 0:
            return []
        if _follows_verb(tags[1]):
            starts = (value.rfind(". ", before.end(), tag.start()) for before, tag in pairwise(tags))
            return [start + 2 for start in starts if start >= 0]
        if wording.modal_of(value[tags[-1].end() :]) and not wording.modal_of(value[: tags[0].start()]):
            return [tag.start() for tag in tags if value[: tag.start()].endswith((". ", ": "))]
        closing = (tag for tag in tags if "." in value[max(0, tag.start() - 2) : tag.start()] + value[tag.end() :][:1])
        return [gap.end() for tag in closing if (gap := _NEXT_SENTENCE.match(value, tag.end()))]

    def _id_of(self, paragraph: Paragraph, whole: Text, automatic: IdLabel) -> tuple[IdLabel, Text]:
        """A document's own id beats an automatic number, which beats a typed one."""
        label, text = self._conventions.split_name(whole)
        if label.kind is LabelKind.NAME and (self._is_ours(label.value) or (not text.value and label.marked)):
            inner = _IN_BRACKETS.fullmatch(text.value)
            is_enclosed = inner and (inner[1][-1] == "." or wording.modal_of(inner[1])) and "] " not in inner[1]
            return label, text.cut(1, inner.end(1)).stripped() if inner and is_enclosed else text
        label, text = (automatic, whole) if automatic.kind > LabelKind.BULLET else _typed_number(paragraph, whole)
        tags = labels.NAME_IN_BRACKETS.finditer(text.value) if "[" in text.value or "(" in text.value else ()
        beside_verb = (IdLabel(LabelKind.NAME, tag[1], True) for tag in tags if _follows_verb(tag))
        return next(beside_verb, label if label.kind else automatic), text

    def _field_of(self, paragraph: Paragraph, text: Text, kind: LabelKind) -> tuple[str, ColumnRole | None, int]:
        """Its label, what that stands for, and where the value starts."""
        label, field, value = names.split_field(text)
        if field and kind is not LabelKind.LETTER:
            return label, field, len(text.value) - len(value.value)
        if not kind and (found := names.LABEL.match(text.value)) and self._labels[found[1]] >= _HABIT:
            return found[1], names.field_of(found[1])[0] or ColumnRole.OTHER, found.end()
        return "", ColumnRole.RATIONALE if "rationale" in paragraph.style.lower() else None, 0

    def _candidate(self, paragraph: Paragraph, whole: Text) -> Candidate:
        automatic = labels.automatic_label(paragraph.number)
        name, text = self._id_of(paragraph, whole, automatic)
        own = " ".join(name.value.split()) if name.kind > LabelKind.BULLET else ""
        is_styled = _is_requirement_style(paragraph.style)
        modal, states = self._conventions.modal(text.value)
        is_named = name.kind is LabelKind.NAME or is_styled
        role, reason = _settled(paragraph, whole.value, text.value, own, is_named)
        is_heading = paragraph.heading and not (states and wording.word_count(text.value) > 4)
        if is_heading and not is_named and role is not Role.LEFT_OUT:
            role, reason = Role.HEADING, Reason.HEADING
        if paragraph.aside not in (None, Aside.STRUCK, Aside.GUIDANCE):
            text, own = whole, ""
        text, rationale = (text, NO_TEXT) if role else split_rationale(text)
        number = _number_beside(automatic, whole) if name.kind is LabelKind.NAME else ""
        label, field, value_start = self._field_of(paragraph, text, name.kind)
        marker = labels.look(name.value) if name.kind is not LabelKind.LETTER else "a)"
        look = " ".join(filter(None, (paragraph.style or "Text", "bold" * paragraph.bold, marker)))
        obliges = not own and (modal or states or wording.opens_with_need(text.value))
        detail = f"{label}:" if label and not own else "obligation" if obliges else "plain"
        detail = reason.value if isinstance(reason, Aside) and role else detail
        is_called = is_styled or (name.kind is LabelKind.NAME and labels.names_requirements(own))
        is_called |= not text.value and names.mentions_requirements(names.split_field(whole)[0])
        return Candidate(
            text,
            paragraph.location,
            look + LOOK_DETAIL + detail,
            id=own,
            kind=name.kind,
            number=number,
            is_counted=name is automatic,
            modal=modal,
            states=states,
            role=role,
            reason=reason,
            label=label,
            field=field,
            value_start=value_start,
            style=paragraph.style,
            level=paragraph.level,
            depth=paragraph.heading if is_heading else 0,
            is_bold=paragraph.bold,
            group=f"ids {labels.family(own)}" if name.kind is LabelKind.NAME else paragraph.style * is_styled,
            signs=present(
                {
                    GroupSign.CALLED: is_called,
                    GroupSign.NAMED: is_styled,
                    GroupSign.USE_CASES: labels.names_use_case(own),
                }
            ),
            rationale=rationale,
            aliases=(number,) if number else (),
        )


def _series(seen: dict[str, list[IdLabel]]) -> set[str]:
    # Ids that recur after the text are traces to the requirements of another document.
    seen = {
        family: found
        for family, found in seen.items()
        if not all(label.trailing for label in found) or len(set(found)) >= 0.7 * len(found)
    }
    series = {
        family
        for family, found in seen.items()
        if len({label.value for label in found}) >= max(2, len(found) // 5) or labels.names_requirements(found[0].value)
    }
    # A scheme with a prefix for each topic may use one of them only once.
    shapes = {_pattern(label.value) for family in series for label in seen[family]}
    return series | {
        family
        for family, (first, *_) in seen.items()
        if re.search(r"[-_]|[a-z]\.[A-Z]", first.value) and _pattern(first.value) in shapes
    }


def _number_beside(automatic: IdLabel, whole: Text) -> str:
    """The section number of a paragraph that has an id too."""
    number = automatic if automatic.kind is LabelKind.NUMBER else labels.split_label(whole, names=False)[0]
    return number.value if number.kind is LabelKind.NUMBER and "." in number.value else ""


def _pattern(name: str) -> str:
    return re.sub("[A-Za-z]+", "A", labels.shape(name))


def _follows_verb(tag: re.Match[str]) -> bool:
    return bool(_VERB_BEFORE.search(tag.string, max(0, tag.start() - 12), tag.start()))


@lru_cache(maxsize=256)
def _is_requirement_style(style: str) -> bool:
    words = re.sub("(?<=[a-z])(?=[A-Z])", " ", style)
    return bool(_REQUIREMENT_STYLE.search(words)) and not _OTHER_STYLE.search(style)


def _typed_number(paragraph: Paragraph, whole: Text) -> tuple[IdLabel, Text]:
    if (paragraph.heading or paragraph.bold) and (found := re.match(r"(\d{1,2}) +(?=[A-Z])", whole.value)):
        return IdLabel(LabelKind.NUMBER, found[1]), whole.cut(found.end())
    label, text = labels.split_label(whole, names=False)
    # In a style for requirements, a tab sets off an id of any scheme, such as 3-2 or REQ-7(a).
    found = None if label.kind else _BEFORE_TAB.match(whole.value)
    if found and _is_requirement_style(paragraph.style) and labels.is_id(found[1]):
        return IdLabel(LabelKind.NUMBER, found[1]), whole.cut(found.end())
    return label, text


def _settled(
    paragraph: Paragraph, whole: str, text: str, own: str, is_named: bool
) -> tuple[Role | None, Reason | Aside | None]:
    """What the paragraph's form shows it to be. No role is given where one sign does not suffice."""
    if paragraph.aside:
        return None if paragraph.aside is Aside.GUIDANCE else Role.LEFT_OUT, paragraph.aside
    if wording.is_contents_line(text) or (own and re.search(r"\t\d{1,3}$", text) and not wording.obliges(text)):
        return Role.LEFT_OUT, Aside.CONTENTS
    if is_closing(whole):
        return Role.LEFT_OUT, Reason.CLOSING
    if wording.is_caption(whole):
        return Role.LEFT_OUT, Aside.CAPTION
    if own and len(text) < 80 and names.is_in("vacant", text):
        return Role.LEFT_OUT, Reason.VACANT
    if not is_named and (wording.is_note(text) or re.match(r"notes?\b", paragraph.style, re.I)):
        return None if wording.has_doubtful_label(text) else Role.NOTE, Reason.NOTE
    return None, Aside.GUIDANCE if not is_named and wording.is_template(text) else None
