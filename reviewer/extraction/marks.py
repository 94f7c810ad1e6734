"""Applies what the analyst said about single passages, about ranges, about all that look like one, and about styles."""

from collections import Counter
from dataclasses import replace

from reviewer.extraction.candidate import LOOK_DETAIL, UNNUMBERED_DEPTH, Candidate, Origin, Reason
from reviewer.extraction.header import same_name
from reviewer.extraction.outline import outlined
from reviewer.extraction.signs import GroupSign
from reviewer.formats.reading.blocks import Aside
from reviewer.model.specification import ImportChoices, Mark, Role

_FORM = "a table for each requirement"  # the look of a whole form


def shown_text(candidate: Candidate) -> str:
    """The text of the candidate's passage, which no mark changes."""
    return candidate.text.value or candidate.id


class Marks:
    def __init__(self, choices: ImportChoices) -> None:
        self._marks = marks = choices.marks
        self._styles = {style.casefold() for style in choices.styles}
        self._by_look = {mark.look.casefold(): at for at, mark in enumerate(marks) if mark.look}
        self._ranges = [at for at, mark in enumerate(marks) if mark.until is not None]
        self._by_content = {
            (m.id, m.text, m.occurrence): at for at, m in enumerate(marks) if not m.look and m.until is None
        }
        self._unused = {*self._by_look.values(), *self._by_content.values(), *self._ranges}
        self._records: Counter[tuple[str, str]] = Counter()

    @property
    def unused(self) -> list[Mark]:
        return [self._marks[at] for at in sorted(self._unused)]

    def on_passages(self, candidates: list[Candidate]) -> list[Candidate]:
        if self._styles:
            candidates = [self._styled(candidate) for candidate in candidates]
        if not self._marks:
            return candidates
        looks = dict(self._by_look)
        for candidate in candidates:  # a typed look may be the id or the text of an example
            for name in (candidate.id * (not _is_aside(candidate)), shown_text(candidate)):
                if (at := self._by_look.get(name.casefold())) is not None and name != f"{candidate.label}:":
                    looks[candidate.look.casefold()] = max(at, looks.get(candidate.look.casefold(), -1))
        seen: Counter[tuple[str, str]] = Counter()
        ranges = {line: at for at in self._ranges for line in _range(candidates, self._marks[at])}
        self._unused.difference_update(ranges.values())
        if ranges:  # the headings in a range stay headings
            outline = zip(candidates, outlined(candidates)[0], strict=True)
            ranges |= {line: -1 for line, read in outline if read.role is Role.HEADING}
        return [self._marked(line, seen, looks, _names_of_look(line), ranges.get(line, -1)) for line in candidates]

    def on_record(self, record: Candidate) -> Candidate:
        """A mark may also name a record by the id and the whole text that it has as a requirement."""
        if not self._marks or record.is_marked:
            return record
        return self._marked(record, self._records, self._by_look, [_FORM] * (record.origin is Origin.FIELD), -1)

    def _styled(self, line: Candidate) -> Candidate:
        if line.style.casefold() not in self._styles or line.reason is Aside.STRUCK:
            return line
        return replace(line, role=None, reason=None, depth=0, group=line.style, signs=frozenset({GroupSign.CHOSEN}))

    def _marked(
        self,
        candidate: Candidate,
        seen: Counter[tuple[str, str]],
        looks: dict[str, int],
        names: list[str],
        in_range: int,
    ) -> Candidate:
        own, text = content = (candidate.id, shown_text(candidate))
        # A mark that states no id was perhaps typed, and then its text may be either the id or the text.
        keys = [(own, text, seen[content]), *(("", name, 0) for name in content if own)]
        keys += [(own, candidate.value.value, seen[content])] * bool(candidate.label)
        seen[content] += 1
        fitting = [
            in_range,
            *(looks.get(name.casefold(), -1) for name in names),
            *(self._by_content.get(k, -1) for k in keys),
        ]
        self._unused.difference_update(fitting)
        if max(fitting) < 0:
            return candidate
        role = self._marks[max(fitting)].role
        depth = candidate.depth or (own.rstrip(".").count(".") + 1 if own else UNNUMBERED_DEPTH)
        reason = Reason.EXCLUDED if role is Role.LEFT_OUT else None if role is Role.REQUIREMENT else Reason.MARKED
        return replace(
            candidate, role=role, reason=reason, detail=role, is_marked=True, depth=depth * (role is Role.HEADING)
        )


def _range(candidates: list[Candidate], mark: Mark) -> list[Candidate]:
    """Empty where one of its ends is not found, so that a reworded heading never takes the rest with it."""
    lines = [line for line in candidates if not _is_aside(line)]

    def find(name: str, start: int) -> int | None:
        spellings = (map(same_name, (one.id, one.text.value, f"{one.id} {one.text.value}")) for one in lines[start:])
        return next((at for at, names in enumerate(spellings, start) if same_name(name) in names), None)

    first = find(mark.text, 0) if mark.text else 0
    end = find(mark.until, (first or 0) + 1) if mark.until else len(lines)
    return [] if first is None or end is None else lines[first:end]


def _is_aside(candidate: Candidate) -> bool:
    """Struck text or a line of the contents, which no example from the running text brings back."""
    return isinstance(candidate.reason, Aside) and candidate.role is Role.LEFT_OUT


def _names_of_look(candidate: Candidate) -> list[str]:
    """The look, its first part, the style, the table, and the label with and without its colon."""
    look, label = candidate.look, candidate.label
    if _is_aside(candidate):
        return [look] * (candidate.origin is Origin.PARAGRAPH)
    names = (look, look.partition(LOOK_DETAIL)[0], candidate.style, candidate.table, label, label and f"{label}:")
    return [name for name in names if name]
