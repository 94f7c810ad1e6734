"""Reads running text: takes the labels off, finds the headings, and works out what stands under what."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from reviewer.extraction.fragment import Basis, Fragment, Guess, split_rationale
from reviewer.formats.reading import labels, wording
from reviewer.formats.reading.blocks import Aside, Paragraph
from reviewer.formats.reading.labels import IdLabel, LabelKind
from reviewer.formats.reading.limits import Meter
from reviewer.formats.reading.names import ColumnRole, split_field
from reviewer.formats.reading.text import Text
from reviewer.model.specification import Role

_REQUIREMENT_STYLE = re.compile(r"(?<![a-z])(?:req(?:uirements?|t|mt)?|rqmt|shall|anforderung)(?![a-z])", re.I)
_OTHER_STYLE = re.compile(r"head|title|note|rationale|comment|table|attr|\bid\b", re.I)
_VERB_BEFORE = re.compile(r"(?:shall|must) ?$")
_BEFORE_TAB = re.compile(r"(\S{1,120})\t\s*(?=\S)")
_NEXT_SENTENCE = re.compile(r"\.?\s+(?=[A-Z])")


@dataclass(slots=True)
class LabelledParagraph:
    """A paragraph with its label taken off."""

    fragment: Fragment
    source: Paragraph
    label: IdLabel
    follows_table: bool = False
    misplaced: bool = False  # an item at the level of its lead-in


def read_lines(paragraphs: list[Paragraph], meter: Meter) -> list[list[LabelledParagraph]]:
    """The lines of each paragraph: more than one where it holds several requirements, each with its id."""
    families = _id_families(paragraphs, meter)
    lines = []
    for paragraph in paragraphs:
        meter.tick()
        lines.append([_line(paragraph, text, families) for text in _parts(paragraph, families)])
    return lines


def _name_of(text: Text) -> tuple[IdLabel, Text]:
    """A typed id, before or after the text, and perhaps behind a number or a bullet."""
    label, rest = labels.split_label(text)
    if LabelKind.NONE < label.kind < LabelKind.NAME:
        label, rest = labels.split_label(rest)
    if label.kind is LabelKind.NAME:
        return label, rest
    _, field, value = split_field(text)
    if field is ColumnRole.ID and labels.is_id(value.value):
        return IdLabel(LabelKind.NAME, value.value, True), Text("")
    if field in (ColumnRole.ID, ColumnRole.TEXT) and (found := labels.split_label(value))[0].kind is LabelKind.NAME:
        return found
    label, rest = labels.split_last_name(text)
    return (label, labels.split_label(rest, names=False)[1]) if label.kind else (label, text)


def _id_families(paragraphs: list[Paragraph], meter: Meter) -> set[str]:
    """The schemes of ids in use. "RS232" or a citation may look like an id, but ids come in series."""
    seen: dict[str, list[IdLabel]] = defaultdict(list)
    for paragraph in paragraphs:
        meter.tick()
        if paragraph.aside in (None, Aside.STRUCK):
            for text in _parts(paragraph, None):
                if (label := _name_of(text)[0]).kind:
                    seen[labels.family(label.value)].append(label)
    # Ids that recur after the text are traces to the requirements of another document.
    seen = {family: found for family, found in seen.items() if not _are_traces(found)}
    series = {
        family
        for family, found in seen.items()
        if len({label.value for label in found}) >= max(2, len(found) // 5) or labels.names_requirements(found[0].value)
    }
    # A scheme with a prefix for each topic may use one of them only once.
    shapes = {_pattern(label.value) for family in series for label in seen[family]}
    hyphenated = [family for family, found in seen.items() if found[0].marked and re.search("[-_]", found[0].value)]
    return (
        series
        | {family for family, found in seen.items() if _pattern(found[0].value) in shapes and "-" in found[0].value}
        | set(hyphenated if len(hyphenated) >= 3 else ())
    )


def _are_traces(found: list[IdLabel]) -> bool:
    return all(label.trailing for label in found) and len(set(found)) < 0.7 * len(found)


def _pattern(name: str) -> str:
    return re.sub("[A-Za-z]+", "A", labels.shape(name))


def _parts(paragraph: Paragraph, families: set[str] | None) -> Iterator[Text]:
    text = paragraph.text
    value = text.value
    cuts = []
    if "\n" in value and not paragraph.aside:  # line breaks typed where paragraphs were meant
        for found in re.finditer(r"\n\s*", value):
            line = Text(value[found.end() : found.end() + 200])
            label = labels.split_label(line)[0]
            if (
                (label.kind is LabelKind.NAME and (families is None or labels.family(label.value) in families))
                or (label.kind is LabelKind.NUMBER and "." in label.value)
                or split_field(line)[1]
            ):
                cuts.append(found.end())
    tags = list(labels.NAME_IN_BRACKETS.finditer(value)) if value.count("[") + value.count("(") > 1 else []
    tags = [tag for tag in tags if families is None or labels.family(tag[1]) in families or _follows_verb(tag)]
    if len(tags) > 1 and not cuts:
        if tags[0].start() == 0:
            cuts = [
                tag.start() for tag in tags[1:] if value[max(0, tag.start() - 3) : tag.start()].rstrip().endswith(".")
            ]
        elif _follows_verb(tags[1]):
            starts = (value.rfind(". ", before.end(), tag.start()) for before, tag in pairwise(tags))
            cuts = [start + 2 for start in starts if start >= 0]
        else:
            closing = (
                tag for tag in tags if "." in value[max(0, tag.start() - 2) : tag.start()] + value[tag.end() :][:1]
            )
            cuts = [gap.end() for tag in closing if (gap := _NEXT_SENTENCE.match(value, tag.end()))]
    for start, end in zip([0, *cuts], [*cuts, len(value)], strict=True):
        yield text.cut(start, end).stripped()


def _follows_verb(tag: re.Match[str]) -> bool:
    return bool(_VERB_BEFORE.search(tag.string, max(0, tag.start() - 12), tag.start()))


def _line(paragraph: Paragraph, whole: Text, families: set[str]) -> LabelledParagraph:
    automatic = labels.automatic_label(paragraph.number)
    label, text = _name_of(whole)
    typed = label.kind is LabelKind.NAME and (
        labels.family(label.value) in families or (not text.value and label.marked)
    )
    if not typed and automatic.kind > LabelKind.BULLET:
        label, text = automatic, whole
    elif not typed:
        label, text = labels.split_label(whole, names=False)
        if (paragraph.heading or paragraph.bold) and (found := re.match(r"(\d{1,2}) +(?=[A-Z])", whole.value)):
            label, text = IdLabel(LabelKind.NUMBER, found[1]), whole.cut(found.end())
        label = label if label.kind else automatic
        if not label.kind and _has_requirement_style(paragraph):
            label, text = _before_tab(whole)
    if label.kind is not LabelKind.NAME and (inner := _inner_name(text.value)):
        label = inner
    fragment = Fragment(text, paragraph.location, "", basis=Basis.PROSE, kind=label.kind, style=paragraph.style)
    fragment.id = label.value if label.kind > LabelKind.BULLET else ""
    number = automatic if automatic.kind is LabelKind.NUMBER else labels.split_label(whole, names=False)[0]
    if label.kind is LabelKind.NAME and number.kind is LabelKind.NUMBER and "." in number.value:
        fragment.aliases = (number.value,)
    fragment.stable = label is not automatic and label.kind is not LabelKind.LETTER
    marker = labels.shape(label.value) if label.kind is not LabelKind.LETTER else "a)"
    fragment.look = " ".join(filter(None, (paragraph.style or "Text", "bold" * paragraph.bold, marker)))
    _classify(fragment, paragraph, whole)
    return LabelledParagraph(fragment, paragraph, label)


def _has_requirement_style(paragraph: Paragraph) -> bool:
    words = re.sub("(?<=[a-z])(?=[A-Z])", " ", paragraph.style)
    return bool(_REQUIREMENT_STYLE.search(words)) and not _OTHER_STYLE.search(paragraph.style)


def _before_tab(text: Text) -> tuple[IdLabel, Text]:
    """An id of no known scheme, such as 3-2 or REQ-7(a), that only a tab sets off."""
    found = _BEFORE_TAB.match(text.value)
    return (
        (IdLabel(LabelKind.NUMBER, found[1]), text.cut(found.end()))
        if found and labels.is_id(found[1])
        else (IdLabel(), text)
    )


def _inner_name(text: str) -> IdLabel | None:
    """An id that stands by the verb: "The pump shall [SYS-12] stop"."""
    tags = labels.NAME_IN_BRACKETS.finditer(text) if "[" in text or "(" in text else ()
    return next((IdLabel(LabelKind.NAME, tag[1], True) for tag in tags if _follows_verb(tag)), None)


def _classify(fragment: Fragment, paragraph: Paragraph, whole: Text) -> None:
    text = fragment.text.value
    if paragraph.aside:
        fragment.leave_out(paragraph.aside.value, guess=Guess.LABEL if paragraph.aside is Aside.GUIDANCE else None)
        if paragraph.aside is not Aside.STRUCK:
            fragment.text, fragment.id = whole, ""
    elif wording.is_contents_line(text) or (
        fragment.id and re.search(r"\t\d{1,3}$", text) and not wording.obliges(text)
    ):
        fragment.leave_out(Aside.CONTENTS.value)
    elif wording.is_caption(whole.value):
        fragment.leave_out(Aside.CAPTION.value)
    elif fragment.kind is LabelKind.NAME or _has_requirement_style(paragraph):
        fragment.basis = Basis.NAMED
        fragment.text, fragment.rationale = split_rationale(fragment.text)
    elif paragraph.heading and not (wording.is_statement(text) and wording.word_count(text) > 4):
        fragment.make_heading(paragraph.heading)
    elif wording.is_note(text) or re.match(r"notes?\b", paragraph.style, re.I):
        fragment.leave_out("a note", Role.NOTE, Guess.LABEL if wording.has_doubtful_label(text) else None)
    elif wording.is_template(text):
        fragment.leave_out(Aside.GUIDANCE.value, guess=Guess.LABEL)
    elif wording.is_statement(text) and wording.is_boilerplate(text):
        fragment.leave_out("boilerplate", guess=Guess.CONTEXT)
    else:
        fragment.text, fragment.rationale = split_rationale(fragment.text)
