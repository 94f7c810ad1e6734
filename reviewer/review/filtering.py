"""Which rows and findings are in view, and in what order."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from reviewer.model.decision import JudgedFinding, State
from reviewer.model.finding import TIER_NAMES
from reviewer.model.row import Row
from reviewer.model.wording import quoted
from reviewer.review import columns
from reviewer.review.counts import acting_tier
from reviewer.review.review import Review

_NUMBER = re.compile(r"\d+")
_NUMBERS_COUNT_WITHIN = 60  # characters; further on they seldom decide the order, and cost most of the time
_GRAVITY = {1: 1_000_000, 2: 1000, 3: 1}
_STANDING = (State.OPEN, State.CONFIRMED)


@dataclass(frozen=True, slots=True)
class ColumnFilter:
    contains: str = ""
    values: tuple[str, ...] | None = None  # None stands for any

    def test(self) -> Callable[[str], bool]:
        values, needle = None if self.values is None else set(self.values), _folded(self.contains)
        return lambda value: (values is None or value in values) and (not needle or needle in _folded(value))


@dataclass(frozen=True, slots=True)
class RowFilter:
    """Stored with the view, so every field needs a default."""

    search: str = ""
    tiers: tuple[int, ...] = ()  # empty stands for all
    state: State | None = None  # DISMISSED takes in the blacklisted
    rule: str | None = None
    section: tuple[str, str] | None = None  # the document's key and the heading
    columns: Mapping[str, ColumnFilter] = field(default_factory=dict)
    # These two choose what is drawn; they narrow nothing.
    show_dismissed: bool = False
    show_less_likely: bool = False

    @property
    def is_narrowing(self) -> bool:
        return self != self.cleared()

    def cleared(self) -> "RowFilter":
        return RowFilter(show_dismissed=self.show_dismissed, show_less_likely=self.show_less_likely)

    @property
    def needs_findings(self) -> bool:
        return bool(self.tiers or self.state or self.rule)

    def concerns(self, judged: JudgedFinding) -> bool:
        finding = judged.finding
        return (not self.tiers or acting_tier(finding) in self.tiers) and self.rule in (None, finding.rule)

    def has_state(self, judged: JudgedFinding) -> bool:
        return self.state is None or self.state is (judged.state if judged.stands else State.DISMISSED)

    def shows(self, judged: JudgedFinding) -> bool:
        """A finding stays in sight once it is confirmed, so that it can be given a note."""
        return (judged.stands or self.show_dismissed or self.state is State.DISMISSED) and self.concerns(judged)

    def selects(self, judged: JudgedFinding) -> bool:
        """Whether this finding puts its row in view."""
        return self.shows(judged) and self.has_state(judged)


def describe(review: Review, chosen: RowFilter) -> str:
    titles = {column.key: column.title for column in columns.columns_of(review)}
    rule = review.findings.rules.get(chosen.rule or "")
    parts = [
        " or ".join(TIER_NAMES[tier].lower() for tier in chosen.tiers) + " tier" if chosen.tiers else "",
        f"{chosen.state} findings" if chosen.state else "",
        f"rule {quoted(rule.title if rule else chosen.rule)}" if chosen.rule else "",
        f"section {quoted(chosen.section[1])}" if chosen.section else "",
        f"containing {quoted(chosen.search)}" if chosen.search else "",
    ]
    for key, wanted in chosen.columns.items():
        values = [quoted(value) for value in wanted.values or ()]
        if key in titles and wanted.values is not None:
            parts.append(f"{titles[key]} is {' or '.join(values) if 0 < len(values) < 4 else f'one of {len(values)}'}")
        if key in titles and wanted.contains:
            parts.append(f"{titles[key]} contains {quoted(wanted.contains)}")
    return ", ".join(filter(None, parts))


class RowIndex:
    """Filters and sorts a review's rows. It keeps each row's folded text, which is most of the work."""

    def __init__(self, review: Review) -> None:
        self._review = review
        self._haystacks: dict[str, tuple[Row, str]] = {}
        self._sort_keys: dict[str, str] = {}

    def admitted(self, chosen: RowFilter, keys: Iterable[str] | None = None) -> list[str]:
        state, findings = self._review.state, self._review.findings
        rows = state.rows
        kept = list(state.order if keys is None else keys)
        if chosen.section:
            kept = [key for key in kept if (rows[key].document, rows[key].imported.section) == chosen.section]
        for column in columns.columns_of(self._review):
            if wanted := chosen.columns.get(column.key):
                passes = wanted.test()
                kept = [key for key in kept if passes(column.value(rows[key]))]
        if needle := _folded(chosen.search):
            kept = [key for key in kept if needle in self._haystack(rows[key])]
        if chosen.needs_findings:
            kept = findings.rows_where(kept, chosen.selects, less_likely=chosen.show_less_likely)
        return kept

    def in_order(self, keys: list[str], column: columns.Column, *, descending: bool) -> list[str]:
        """Numbers within text sort by value, so R-2 comes before R-10. Blank cells go last, as in Excel."""
        if column.key == columns.FINDINGS:
            return sorted(keys, key=self._gravity, reverse=descending)
        rows = self._review.state.rows
        values = {key: self._sort_key(column.value(rows[key])) for key in keys}
        filled = sorted(filter(values.__getitem__, keys), key=values.__getitem__, reverse=descending)
        return filled + [key for key in keys if not values[key]]

    def _gravity(self, key: str) -> float:
        gravity = 0.0
        for judged in self._review.findings.of(key):
            if judged.state in _STANDING:
                gravity += judged.finding.weight * _GRAVITY[acting_tier(judged.finding)]
        return gravity

    def _sort_key(self, value: str) -> str:
        key = self._sort_keys.get(value)
        if key is None:
            folded = value.strip().casefold()
            head = _NUMBER.sub(lambda digits: digits[0].zfill(12), folded[:_NUMBERS_COUNT_WITHIN])
            key = self._sort_keys[value] = head + folded[_NUMBERS_COUNT_WITHIN:]
        return key

    def _haystack(self, row: Row) -> str:
        known = self._haystacks.get(row.key)
        if known is None or known[0] is not row:
            imported = row.imported
            cells = [row.id, row.text, row.rationale, row.comment, imported.section, *imported.aliases]
            cells += [*row.own_cells.values(), *(value for _, value in imported.columns)]
            known = self._haystacks[row.key] = row, _folded("\0".join(cells))
        return known[1]


def _folded(text: str) -> str:
    text = text.casefold().replace("’", "'")
    is_evenly_spaced = text.isascii() and not ("  " in text or "\n" in text or "\t" in text)
    return text.strip() if is_evenly_spaced else " ".join(text.split())
