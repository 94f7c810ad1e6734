"""What the report says: a first page for a manager, then the details."""

import heapq
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from reviewer.formats.report.blocks import Badge, Bar, Cell, Colour, Content, Heading, Link, Listing, Run, Tile
from reviewer.formats.writing import labels, summary
from reviewer.formats.writing.text import Stretch, in_context, marked
from reviewer.model import grade
from reviewer.model.decision import JudgedFinding, Stage, State
from reviewer.model.finding import Part
from reviewer.model.grade import Grade, RevisionFigures, document_grade, requirement_grade
from reviewer.model.report import Report, ReportRow
from reviewer.model.thread import Closure
from reviewer.model.wording import counted

_TOP = 5  # rows of a listing on the first page
_OF_TIER = {1: Colour.TIER1, 2: Colour.TIER2, 3: Colour.TIER3}
_OF_LETTER = {"A": Colour.GOOD, "B": Colour.TIER3, "C": Colour.TIER2, "D": Colour.TIER1, "E": Colour.TEXT}
_UNSENT = (Stage.CONFIRMED, Stage.REOPENED)
_SENTENCE_END = re.compile(r"(?<=\.) (?=[A-Z“])")
_MEANINGS = ("no finding", "minor or a question", "advisory", "major or blocking", "critical")


class _Graded(NamedTuple):
    entry: ReportRow
    grade: Grade


class _Section(NamedTuple):
    key: tuple[str, str]
    title: str
    grades: list[Grade]

    @property
    def flagged(self) -> int:
        return sum(bool(one.standing) for one in self.grades)


def content_of(report: Report, *, with_requirements: bool = True) -> Content:
    rows = [_Graded(entry, requirement_grade(entry.findings)) for entry in report.rows]
    grades, sections = [row.grade for row in rows], _sections(report, rows)
    letters = Counter(one.letter for one in grades)
    worst = heapq.nlargest(_TOP, (one for one in sections if one.flagged), key=lambda one: one.flagged)
    details = [_by_rule(report), _section_listing("All sections", sections, is_narrow=False)]
    details += [_requirements(report, rows), *_off_the_page(report)] if with_requirements else []
    return Content(
        title=_short(report.title, 90),
        subtitle=_subtitle(report),
        warning=_warning(report),
        tiles=_tiles(report, grades),
        grades=_grade_bar(grades),
        legend=[
            run
            for letter, meaning in zip(grade.LETTERS, _MEANINGS, strict=True)
            for run in (Run(f"{letter} ", _OF_LETTER[letter], True), _muted(f"{meaning}: {letters[letter]:,}      "))
        ],
        bands=(
            (_section_listing("Worst sections", worst, is_narrow=True), _worst_requirements(rows)),
            (_commonest_problems(report),),
            (_responses_owed(report), _trend(report, rows)),
        ),
        footnote=" ".join((grade.OF_REQUIREMENT, grade.OF_DOCUMENT, grade.LIMITS, labels.STANDING, labels.CAVEAT)),
        details=[listing for listing in (*details, _about(report)) if listing.rows],
    )


def _subtitle(report: Report) -> str:
    sources = labels.some_of([f"{_short(one.name, 60)}, revision {one.revision}" for one in report.documents], 2)
    analyst = report.analyst and f"Analyst: {_short(report.analyst, 60)}"
    return "  ·  ".join(filter(None, (sources, analyst, f"{summary.export_time(report).astimezone():%Y-%m-%d}")))


def _warning(report: Report) -> str:
    limited = report.scope and f"Every figure is limited to: {_short(report.scope, 160)}."
    unchecked = f"{counted(report.unchecked, 'requirement')} had not been checked yet." if report.unchecked else ""
    return f"{limited} {unchecked}".strip()


def _tiles(report: Report, grades: Sequence[Grade]) -> list[Tile]:
    whole, flagged = document_grade(grades), sum(bool(one.standing) for one in grades)
    confirmed = sum(one.standing > one.unreviewed for one in grades)
    states = Counter(labels.decision_of(judged) for entry in report.rows for judged in entry.findings)
    if report.unchecked or not grades:
        graded = Tile("Wording grade", "–", "Given once the requirements are checked", Colour.MUTED)
    else:
        graded = Tile("Wording grade", whole.letter, summary.grounds_of(whole), _OF_LETTER[whole.letter])
    fixed = sum(entry.findings[0].closure is Closure.FIXED for entry in report.gone)
    verdict, reason = summary.gate_of(report)
    return [
        graded,
        Tile(
            "With a standing finding",
            f"{flagged:,}",
            f"of {counted(len(grades), 'requirement')} ({_percent(flagged, len(grades))})\n"
            f"{confirmed:,} with a confirmed defect",
        ),
        Tile(
            "Gate",
            verdict,
            reason,
            {summary.Gate.PASSES: Colour.GOOD, summary.Gate.FAILS: Colour.TIER1}.get(verdict, Colour.MUTED),
        ),
        Tile(
            "Findings reviewed",
            _percent(states.total() - states[State.OPEN], states.total()),
            ", ".join(f"{states[state]:,} {state}" for state in summary.DECISIONS)
            + f"; {fixed:,} more fixed" * bool(fixed),
        ),
    ]


def _sections(report: Report, rows: Iterable[_Graded]) -> list[_Section]:
    heading, sections = labels.heading_of(report), dict[tuple[str, str], _Section]()
    for entry, its_grade in rows:
        if (key := (entry.row.document, entry.row.imported.section)) not in sections:
            sections[key] = _Section(key, heading(entry), [])
        sections[key].grades.append(its_grade)
    return list(sections.values()) if any(one.title for one in sections.values()) else []


def _section_listing(title: str, sections: Iterable[_Section], *, is_narrow: bool) -> Listing:
    badge, figure, limit = (8, 24, 46) if is_narrow else (4, 14, 200)
    headings = (Heading("", badge), Heading("Section", 0), Heading("", 16), Heading("Flagged", figure, True))
    rows: list[list[Cell]] = [
        [
            _badge(document_grade(one.grades)),
            [Run(_short(one.title or "(No section)", limit), link=Link(section=one.key))],
            _grade_bar(one.grades, clean=Colour.LINE),
            [Run(f"{one.flagged:,} of {len(one.grades):,}")],
        ]
        for one in sections
    ]
    return Listing(title, _filling(headings), rows, "No standing finding lies in a section.")


def _worst_requirements(rows: Iterable[_Graded]) -> Listing:
    flagged = (row for row in rows if row.grade.standing)
    worst = heapq.nlargest(_TOP, flagged, key=lambda row: (row.grade.letter, row.grade.standing))
    return Listing(
        "Worst requirements",
        (Heading("", 8), Heading("Requirement", 74), Heading("Reviewed", 18, True)),
        [
            [
                _badge(one),
                [_id(entry, 24), _muted(f"  {_short(entry.row.text, 76 - min(len(entry.row.id), 24))}")],
                [Run(f"{one.standing - one.unreviewed:,} of {one.standing:,}")],
            ]
            for entry, one in worst
        ],
        "No requirement has a standing finding.",
    )


def _commonest_problems(report: Report) -> Listing:
    by_rule: dict[str, list[tuple[ReportRow, JudgedFinding]]] = {}
    for entry, judged in _standing(report):
        by_rule.setdefault(judged.finding.rule, []).append((entry, judged))
    commonest = heapq.nlargest(_TOP, by_rule.values(), key=len)
    rows: list[list[Cell]] = []
    for found in commonest:
        entry, judged = min(found, key=lambda one: (one[1].state is State.OPEN, one[1].importance))
        rule, tiers = judged.finding.rule, Counter(judged.finding.tier for _, judged in found)
        example = [Stretch(_short(one.text, 70, strip=False), one.tier) for one in in_context(entry, judged, 42)]
        rows.append(
            [
                [Run(_short(labels.rule_title(report, rule), 50), is_bold=True, link=Link(rule=rule))],
                _number(len(found)),
                Bar([(tiers[tier] / len(commonest[0]), _OF_TIER[tier]) for tier in sorted(tiers)]),
                [_id(entry, 24), Run("  "), *_runs(example, Colour.MUTED)],
            ]
        )
    headings = (Heading("Problem", 24), Heading("Findings", 8, True), Heading("", 12), Heading("Example", 56))
    return Listing("Commonest problems", headings, rows, "No finding stands.")


def _responses_owed(report: Report) -> Listing:
    by_owner: dict[str, list[JudgedFinding]] = {}
    standing = [judged for _, judged in report.on_record() if judged.stands]
    for judged in (judged for judged in standing if judged.stage in (*_UNSENT, Stage.SENT)):
        by_owner.setdefault(judged.remarks.owner, []).append(judged)
    owners = sorted(by_owner, key=lambda owner: -len(by_owner[owner]))
    rows = [
        _owed(Run(_short(name, 24)) if name else _muted("No owner named"), by_owner[name]) for name in owners[:_TOP]
    ]
    if others := [judged for name in owners[_TOP - 1 :] for judged in by_owner[name]] * (len(owners) > _TOP):
        rows[-1] = _owed(_muted(f"{len(owners) - _TOP + 1:,} others"), others)
    if replied := [judged for judged in standing if judged.stage in (Stage.ANSWERED, Stage.CHANGED)]:
        rows.append(_owed(_muted("The analyst, to verify"), replied))
    headings = (
        Heading("Owner", 42),
        Heading("Not sent", 16, True),
        Heading("Waiting", 17, True),
        Heading("Since", 25, True),
    )
    return Listing("Who owes a response", headings, rows, "No response is owed.")


def _owed(name: Run, findings: Sequence[JudgedFinding]) -> list[Cell]:
    waiting = [judged for judged in findings if judged.stage not in _UNSENT]
    since = min((judged.thread[-1].time[:10] for judged in waiting), default="")
    return [[name], _number(len(findings) - len(waiting)), _number(len(waiting)), [_muted(since)]]


def _trend(report: Report, rows: Sequence[_Graded]) -> Listing:
    steps: list[tuple[str, RevisionFigures]] = []
    for document in report.documents:
        if earlier := report.earlier.get(document.key):
            now = RevisionFigures.of(
                document.revision, [one for entry, one in rows if entry.row.document == document.key]
            )
            name = f"{_short(document.name, 12)} " * (len(report.documents) > 1)
            steps += [(name, one) for one in (earlier if report.unchecked else (*earlier, now)) if one.requirements]
    largest = max((one.flagged / one.requirements for _, one in steps), default=0) or 1
    headings = (
        Heading("", 8),
        Heading("Revision", 0),
        Heading("", 29),
        Heading("Flagged", 27, True),
        Heading("Findings", 16, True),
    )
    lines: list[list[Cell]] = [
        [
            _badge(one.grade),
            [Run(f"{name}{one.revision}")],
            Bar([(one.flagged / one.requirements / largest, Colour.ACCENT)]),
            [Run(f"{one.flagged:,} of {one.requirements:,}")],
            _number(one.grade.standing),
        ]
        for name, one in steps[-_TOP - 1 :]
    ]
    why = "A filtered report has none." if report.scope else "It starts with the next revision that is brought in."
    return Listing("Trend over revisions", _filling(headings), lines, why)


def _by_rule(report: Report) -> Listing:
    return Listing(
        "Findings by rule",
        _filling((Heading("Rule", 0), *(Heading(state.capitalize(), 10, True) for state in summary.DECISIONS))),
        [
            [
                [
                    Run(one.title, is_bold=True, link=Link(rule=one.rule)),
                    _muted(f"  {_SENTENCE_END.split(one.explanation)[0]}"),
                ],
                *map(_number, one.counts),
            ]
            for one in summary.counts_by_rule(report)
        ],
    )


def _requirements(report: Report, rows: Iterable[_Graded]) -> Listing:
    lines: list[list[Cell]] = []
    heading_of = labels.heading_of(report)
    for heading, group in groupby((row for row in rows if row.grade.standing), lambda row: heading_of(row.entry)):
        lines += [[[Run(heading, is_bold=True)]]] if heading else []
        for entry, its_grade in group:
            standing = [judged for judged in entry.findings if judged.stands]
            text = [_id(entry), Run("\n"), *_runs(marked(entry))]
            if any(judged.finding.part is Part.RATIONALE for judged in standing):
                text += [_muted("\nRationale: "), *_runs(marked(entry, Part.RATIONALE), Colour.MUTED)]
            lines.append([_badge(its_grade), text, [run for one in standing for run in _finding(report, one)][1:]])
    headings = (Heading("", 4), Heading("Requirement", 46), Heading("Findings", 50))
    return Listing("Requirements with a standing finding", headings, lines)


def _finding(report: Report, judged: JudgedFinding) -> Iterator[Run]:
    finding, remarks = judged.finding, judged.remarks
    colour = _OF_LETTER[grade.letter_of(judged)] if judged.stands else Colour.TEXT
    states = (
        labels.weight_of(judged).lower(),
        "light" * finding.is_light,
        labels.stage_of(judged),
        remarks.owner and f"owner: {remarks.owner}",
    )
    yield Run("\n")
    yield Run(f"{judged.number or ''} {labels.rule_title(report, finding.rule)}".strip(), colour, is_bold=True)
    yield _muted(f"  {', '.join(filter(None, dict.fromkeys(states)))}")
    yield Run(f"\n{judged.question or finding.message}")
    for name, value in (
        ("Note", remarks.note if judged.decision else ""),
        ("Response", judged.response),
        ("Answer", judged.answer),
    ):
        if value:
            yield _muted(f"\n{name}: {value}")


def _off_the_page(report: Report) -> Iterator[Listing]:
    """The findings on record that the list of requirements does not show."""
    closed, reworded = list[list[Cell]](), list[list[Cell]]()
    for entry, judged in report.on_record():
        if judged.stage is Stage.CLOSED or (judged.is_gone and judged.stands):
            line: list[Cell] = [
                [_id(entry), Run("\n"), *_runs(in_context(entry, judged))],
                list(_finding(report, judged))[1:],
            ]
            (reworded if judged.stands else closed).append(line)
    headings = (Heading("Requirement, as it read then", 50), Heading("Finding", 50))
    yield Listing("Reworded, and not closed yet", headings, reworded)
    yield Listing("Closed findings", headings, closed)


def _about(report: Report) -> Listing:
    left_out = [("Not counted", counted(report.less_likely, "less likely finding"))] * bool(report.less_likely)
    facts = (*summary.provenance(report), *left_out, *(("Note", note) for note in report.notes))
    rows = [[[_muted(name)], [Run(value)]] for name, value in facts]
    return Listing("About this report", (Heading("", 20), Heading("", 80)), rows)


def _standing(report: Report) -> Iterator[tuple[ReportRow, JudgedFinding]]:
    return ((entry, judged) for entry in report.rows for judged in entry.findings if judged.stands)


def _filling(headings: Sequence[Heading]) -> list[Heading]:
    """The column with no share takes what is left."""
    return [one._replace(share=one.share or 100 - sum(other.share for other in headings)) for one in headings]


def _grade_bar(grades: Sequence[Grade], clean: Colour = Colour.GOOD) -> Bar:
    letters, colours = Counter(one.letter for one in grades), _OF_LETTER | {"A": clean}
    order = sorted(letters, reverse=clean is not Colour.GOOD)
    return Bar([(letters[letter] / len(grades), colours[letter]) for letter in order])


def _badge(of: Grade) -> Badge:
    return Badge(of.letter, _OF_LETTER[of.letter])


def _id(entry: ReportRow, limit: int = 200) -> Run:
    return Run(_short(entry.row.id, limit), is_bold=True, link=Link(row=entry.row.key))


def _runs(stretches: Iterable[Stretch], colour: Colour = Colour.TEXT) -> list[Run]:
    return [
        Run(one.text, _OF_TIER[one.tier], is_marked=True) if one.tier else Run(one.text, colour) for one in stretches
    ]


def _muted(text: str) -> Run:
    return Run(text, Colour.MUTED)


def _number(count: int) -> list[Run]:
    return [Run(f"{count:,}", Colour.TEXT if count else Colour.MUTED)]


def _percent(part: int, whole: int) -> str:
    """Only none is 0%, and only all is 100%."""
    return f"{max(100 * part // whole, part > 0):d}%" if whole else "–"


def _short(text: str, limit: int, *, strip: bool = True) -> str:
    text = re.sub(r"\s+", " ", text.strip() if strip else text)
    return (
        text
        if len(text) <= limit
        else f"{text[: max(text.rfind(' ', 0, limit + 1), limit - 15, limit // 2)].rstrip()}…"
    )
