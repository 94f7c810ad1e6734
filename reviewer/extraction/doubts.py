"""Looks over a finished reading for signs that it is wrong. A few odd rows in many raise no doubt."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from reviewer.extraction.candidate import Candidate, Origin, Reason
from reviewer.extraction.habits import FIRM_HABIT
from reviewer.extraction.sections import Zone
from reviewer.extraction.selection import Selection
from reviewer.extraction.signs import GroupSign, Sign, score, weights
from reviewer.formats.reading import labels, wording
from reviewer.formats.reading.labels import LabelKind
from reviewer.formats.reading.names import ColumnRole
from reviewer.model.specification import DoubtKind, Requirement, Role

# The share of the rows from which each is raised, and its message.
_DOUBTS = {
    DoubtKind.UNREAD: (0.05, "Rows with garbled letters: {}. Compare them with the source, or get another copy of it."),
    DoubtKind.NO_OBLIGATIONS: (
        0.3,
        'Rows that say neither "shall" nor "should": {}. Check that they are requirements.',
    ),
    DoubtKind.MISSING_IDS: (
        0.05,
        "Requirements without an id, though the document seems to have ids: {}. Point at an id.",
    ),
    DoubtKind.UNUSED_IDS: (
        0.05,
        "Passages with an id that are no row of their own: {}. Include those that are requirements.",
    ),
    DoubtKind.LEFT_OUT: (0.15, "Passages that may be requirements but were left out: {}. Include those that are."),
    DoubtKind.REPEATED_IDS: (0.1, "Rows that repeat an earlier id: {}. Check the ids, and leave out any copies."),
    DoubtKind.GAPS: (0.1, "Gaps in the numbering: {}. Check that nothing is missing before these rows."),
    DoubtKind.SHORT: (0.3, "Statements of fewer than four words: {}. Check that the right text was read."),
    DoubtKind.LONG: (0.1, "Rows made of many obligations: {}. Check whether they hold several requirements."),
    DoubtKind.KEPT: (0.05, "Kept in doubt: {}. Leave out those that are no requirements."),
}
_ID_LIKE = re.compile(
    r"(?:^|\n|\. )\W{0,2}([A-Z][\w.&-]{0,20}[ _-]?\d[\w.-]*)\W{0,3}\s+[A-Z]|[\[(]([A-Z][\w .-]{1,25}\d)[\])]\.?$"
)
_OF_HABIT, _FEW = (DoubtKind.SHORT, DoubtKind.UNUSED_IDS, DoubtKind.GAPS), 3  # one or two of these mean nothing
_SERIES = 3  # so many different ids of one shape make a scheme
_MANY = 4  # obligations in one row, each a sentence
_PROSE_PER_ROW, _PROSE_PER_ID = 1, 5  # an author who identifies requirements may well write much else
_SENTENCE = re.compile(r"(?:^|(?<=\w\w\. ))[A-Z][a-z ][^.\n]*", re.M)  # but no item of a list
_GARBLED = re.compile(r"\ufffd|![a-z]")  # a PDF's font may give "speci!c" for "specific"
_NUMBERED = re.compile(r"(.*?)(\d{1,8})")


def find_doubts(
    selection: Selection, made: dict[Candidate, Requirement]
) -> Iterator[tuple[DoubtKind, str, list[Candidate]]]:
    """Each with its message and the records that it is about."""
    verdicts = selection.verdicts
    rows = [record for record, requirement in made.items() if not requirement.lead_in and not record.is_marked]
    sure = [record for record in rows if not verdicts[record].reason]
    others = [record for record in verdicts if record not in made and not record.role]
    has_ids = 2 * sum(record.has_id or bool(record.group) for record in rows) > len(rows)
    prose = _outweighing_prose(rows, others, selection)
    odd = _without_obligation(rows, selection)
    found = {
        DoubtKind.UNREAD: [record for record in made if _GARBLED.search(made[record].text)],
        DoubtKind.NO_OBLIGATIONS: [r for r in rows if not r.states and _is_guessed(r, selection)],
        DoubtKind.MISSING_IDS: _missing_ids(sure, others + [r for r in verdicts if r.reason is Reason.EMPTY]),
        DoubtKind.UNUSED_IDS: [
            r
            for r in others
            if (r.field is ColumnRole.ID or _is_near_miss(r, selection)) and verdicts[r].reason in _GUESSES
        ]
        + [record for record in verdicts if record.reason is Reason.NO_TEXT],
        DoubtKind.LEFT_OUT: [r for r in others if r in prose or _may_be_missed(r, selection, has_ids)],
        DoubtKind.REPEATED_IDS: _repeats([record for record in rows if record.has_id or record.table], made),
        DoubtKind.GAPS: _after_gaps([record for record in verdicts if record.id and record.group], made),
        DoubtKind.SHORT: [record for record in rows if wording.word_count(made[record].text) < 4],
        DoubtKind.LONG: [record for record in rows if _holds_many(made[record].text)],
        DoubtKind.KEPT: [
            record for record in made if verdicts[record].reason or record in odd or _is_called_otherwise(record)
        ],
    }
    for kind, (share, message) in _DOUBTS.items():
        if found[kind] and len(found[kind]) >= max(share * len(made), min(len(made), _FEW) * (kind in _OF_HABIT)):
            names = [made[record].id if record in made else _place(record, selection) for record in found[kind]]
            yield kind, message.format(counted_names(names)), found[kind]


_GUESSES = (Reason.OTHER_TABLE, Reason.NO_OBLIGATION, Reason.WEAK, Reason.OUTSIDE)
_EXPLAINED = {Sign.ABOUT_DOCUMENT, Sign.LEGAL, Sign.LICENCE, Sign.LATE_MODAL, Sign.OTHER_LABEL, Sign.OUTSIDE_BODY}


def counted_names(names: list[str]) -> str:
    first = list(dict.fromkeys(name[:40] for name in names))
    return f"{len(names):,} ({', '.join(first[:3])}{', …' * (len(first) > 3)})"


def _place(record: Candidate, selection: Selection) -> str:
    heading = selection.sections.heading[record]
    if record.has_id or not heading:
        return record.id if record.has_id else record.location
    return f"under {heading.id or heading.text.value}"


def _holds_many(text: str) -> bool:
    return (
        text.count("shall") + text.count("must") > _MANY and sum(map(wording.obliges, _SENTENCE.findall(text))) > _MANY
    )


def _is_called_otherwise(record: Candidate) -> bool:
    """Its wording outweighed a sheet's name or a header that speaks of something else."""
    is_settled = record.is_marked or record.signs & {GroupSign.CHOSEN, GroupSign.ONLY_LIST}
    return not is_settled and bool(record.signs & {GroupSign.OTHER_NAME, GroupSign.OTHER_HEADER})


def _without_obligation(rows: list[Candidate], selection: Selection) -> set[Candidate]:
    """Where most rows have a modal, the lists in which none obliges, such as user classes, unless vouched for."""
    if 2 * sum(bool(record.modal) for record in rows) <= len(rows):
        return set()
    vouching = {GroupSign.CHOSEN, GroupSign.ONLY_LIST, GroupSign.CALLED, GroupSign.UNDER_REQUIREMENTS}
    groups = (g for g in selection.groups if not g.signs & vouching and not any(one.states for one in g.members))
    return {member for group in groups for member in group.members}.intersection(rows)


def _outweighing_prose(rows: list[Candidate], others: list[Candidate], selection: Selection) -> set[Candidate]:
    """The sentences that the body leaves out, where they are so many that the author may simply not write "shall"."""
    prose = {
        record
        for record in others
        if selection.verdicts[record].reason in _GUESSES
        and selection.sections.zone(record) >= Zone.BODY
        and wording.word_count(record.text.value) > 4
        and (not record.table or record.text.value.endswith("."))
    }
    identified = sum(record.has_id and GroupSign.SHEET not in record.signs for record in rows)
    marked = sum(record.is_marked and record.role is Role.REQUIREMENT for record in selection.verdicts)
    ratio = _PROSE_PER_ID if 2 * identified > len(rows) else _PROSE_PER_ROW
    return prose if identified < FIRM_HABIT and len(prose) >= max(_FEW, ratio * (len(rows) + marked)) else set()


def _is_guessed(record: Candidate, selection: Selection) -> bool:
    """Neither an id of its own nor a table of requirements vouches for it."""
    group = selection.group_of.get(record)
    is_vouched = record.origin is Origin.ROW or record.kind is LabelKind.NAME
    return not is_vouched or bool(group and GroupSign.NOTHING_ELSE in group.signs)


def _may_be_missed(record: Candidate, selection: Selection, has_ids: bool) -> bool:
    """A use case, or an obligation that nothing explains away. Less will do where no ids tell."""
    verdict, text = selection.verdicts[record], record.text.value
    zone = selection.sections.zone(record)
    if verdict.reason is Reason.USE_CASE or (verdict.reason is Reason.WEAK and zone >= Zone.BODY and not has_ids):
        return True
    if zone >= Zone.BODY and verdict.reason is Reason.NO_OBLIGATION and wording.opens_with_need(text):
        return True
    if zone is Zone.REQUIREMENTS and not record.table and not record.binds:
        is_sentence = wording.word_count(text) > 4 and text.endswith(".") and verdict.reason in _GUESSES
        return is_sentence and (record.states or not has_ids)
    is_explained = verdict.signs & _EXPLAINED or GroupSign.OTHER_NAME in record.signs
    return record.binds and bool(verdict.signs) and not is_explained


def _is_near_miss(record: Candidate, selection: Selection) -> bool:
    """A sentence with an id, of a group that one more sign would have made a list of requirements."""
    group = selection.group_of.get(record)
    signs = group.signs if group and GroupSign.OTHER_HEADER not in group.signs else set()
    is_near = GroupSign.NAMED in signs and score(signs - {GroupSign.OUTRANKED}) >= weights()["sure"] - 1
    return is_near and record.has_id and wording.word_count(record.text.value) > 5


def _missing_ids(rows: list[Candidate], others: list[Candidate]) -> list[Candidate]:
    """Most rows have one, or things like ids stand in or beside the rows and were not taken for ids."""
    lacking = [record for record in rows if not record.id]
    if not lacking or 2 * len(lacking) <= len(rows):
        return lacking
    schemes: dict[str, set[str]] = defaultdict(set)
    for record in (*lacking, *(other for other in others if wording.word_count(other.text.value) < 8)):
        found = [one[1] or one[2] for one in _ID_LIKE.finditer(record.text.value[:2000])]
        cells = (record.text.value.rpartition(" ")[2], *(value for _, value in record.columns))
        for name in (*found, *(cell for cell in cells if cell[:1].isalpha() and labels.is_id(cell))):
            schemes[labels.shape(name)].add(name)
    return lacking if any(len(ids) >= max(_SERIES, len(lacking) / 3) for ids in schemes.values()) else []


def _repeats(rows: list[Candidate], made: dict[Candidate, Requirement]) -> list[Candidate]:
    seen: Counter[str] = Counter()
    return [record for record in rows if seen.update([made[record].id]) or seen[made[record].id] > 1]


def _after_gaps(records: list[Candidate], made: dict[Candidate, Requirement]) -> list[Candidate]:
    """Only in text, where an id can be overlooked, and in a series that otherwise counts in ones."""
    series: dict[str, dict[int, Candidate]] = defaultdict(dict)
    for record in records:
        if record.origin is not Origin.ROW and (found := _NUMBERED.fullmatch(record.id)):
            series[found[1]][int(found[2])] = record
    after: list[Candidate] = []
    for ids in series.values():
        steps = {high: high - low for low, high in pairwise(sorted(ids))}
        if 2 * list(steps.values()).count(1) >= len(steps):
            after += (ids[high] for high, step in steps.items() if 1 < step <= 5 and ids[high] in made)
    return after
