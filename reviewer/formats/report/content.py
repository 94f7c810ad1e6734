"""What the report says. Its first page answers a manager."""

import heapq
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from reviewer.formats.report import cells
from reviewer.formats.report.blocks import Bar, Cell, Colour, Content, Figure, Link, Listing, Run, Tile
from reviewer.formats.report.cells import OF_LETTER, OF_TIER, Graded, badge, figure, id_of, muted, short
from reviewer.formats.report.details import details_of
from reviewer.formats.writing import labels, summary
from reviewer.formats.writing.text import in_context
from reviewer.model import grade
from reviewer.model.decision import JudgedFinding, Stage, State
from reviewer.model.grade import Grade, RevisionFigures
from reviewer.model.report import Report, ReportRow
from reviewer.model.thread import EventKind
from reviewer.model.wording import counted

_TOP = 5  # rows of a listing on the first page
_REWORDED = "reworded"
_MEANINGS = {"A": "no finding", "B": "minor or a question", "C": "advisory", "D": "major or blocking", "E": "critical"}
_OF_GATE = {summary.Gate.PASSES: Colour.GOOD, summary.Gate.FAILS: Colour.TIER1, summary.Gate.UNKNOWN: Colour.MUTED}


def content_of(report: Report, *, with_requirements: bool = True) -> Content:
    grades = [grade.requirement_grade(entry.findings) for entry in report.rows]
    rows, letters = list(zip(report.rows, grades, strict=True)), Counter(one.letter for one in grades)
    sources = labels.some_of([f"{short(one.name, 60)}, revision {one.revision}" for one in report.documents], 2)
    analyst = report.analyst and f"Analyst: {short(report.analyst, 60)}"
    limited = report.scope and f"Every figure is limited to: {short(report.scope, 160)}."
    unchecked = f"{counted(report.unchecked, 'requirement')} had not been checked yet." if report.unchecked else ""
    return Content(
        title=short(report.title, 90),
        subtitle="  ·  ".join(filter(None, (sources, analyst, f"{summary.export_time(report).astimezone():%Y-%m-%d}"))),
        warning=f"{limited} {unchecked}".strip(),
        tiles=_tiles(report, grades),
        grades=cells.grade_bar(grades),
        legend=[Run("Requirements by grade      ", is_bold=True)]
        + [
            run
            for letter, meaning in _MEANINGS.items()
            for run in (Run(f"{letter} ", OF_LETTER[letter], True), muted(f"{meaning}: {letters[letter]:,}      "))
        ],
        bands=(
            (_worst_sections(report, rows), _worst_requirements(rows)),
            (_commonest_problems(report),),
            (_responses_owed(report), _trend(report, rows)),
        ),
        footnote=" ".join((grade.OF_REQUIREMENT, grade.OF_DOCUMENT, grade.LIMITS, labels.STANDING, labels.CAVEAT)),
        details=[one for one in details_of(report, rows, with_requirements=with_requirements) if one.rows],
    )


def _tiles(report: Report, grades: Sequence[Grade]) -> list[Tile]:
    whole, flagged = grade.document_grade(grades), sum(bool(one.standing) for one in grades)
    graded = Tile("Wording grade", whole.letter, summary.grounds_of(whole), OF_LETTER[whole.letter])
    if report.unchecked or not grades:
        graded = Tile(graded.title, "–", "Given once the requirements are checked", Colour.MUTED)
    # Each share is rounded to the worse side, so that it agrees with the grade and only all reviewed is 100%.
    percent = math.ceil(100 * flagged / max(len(grades), 1))
    share = f"of {len(grades):,} ({percent}%) with a standing finding"
    defective = f"{sum(one.standing > one.unreviewed for one in grades):,} with a confirmed defect"
    verdict, reason = summary.gate_of(report)
    states = Counter(_counted_as(one) for _, one in report.on_record())
    shown = (State.OPEN, State.CONFIRMED, *[_REWORDED] * bool(states[_REWORDED]), Stage.CLOSED, State.DISMISSED)
    decided = ", ".join(f"{states[state]:,}\u00a0{state}" for state in shown)
    reviewed = f"{100 * (states.total() - states[State.OPEN]) // states.total()}%" if states else "–"
    return [
        graded,
        Tile("Requirements flagged", f"{flagged:,}", f"{share}; {defective}"),
        Tile("Gate", verdict, reason, _OF_GATE[verdict]),
        Tile("Findings reviewed", reviewed, decided),
    ]


def _counted_as(judged: JudgedFinding) -> str:
    """As in the window's toolbar, a finding counts as confirmed only while its words are there."""
    if judged.closure:
        return Stage.CLOSED
    return _REWORDED if judged.is_gone and judged.stands else labels.decision_of(judged)


def _worst_sections(report: Report, rows: Graded) -> Listing:
    sections = cells.section_rows(report, rows, 46)
    # The share alone would pick sections of one requirement, and the number alone the longest.
    chosen = heapq.nlargest(_TOP, sections, key=lambda one: one[0] * one[1])
    worst = [line for _, share, line in sorted(chosen, key=lambda one: -one[1]) if share]
    why = "No section has a standing finding." if sections else "The document has no sections."
    return Listing("Worst sections", ("", "Section", "", "Flagged"), (8, 51, 16, 25), worst, why)


def _worst_requirements(rows: Graded) -> Listing:
    lines: list[list[Cell]] = []
    for entry, one in heapq.nlargest(_TOP, rows, key=lambda row: (row[1].letter, row[1].standing)):
        if one.standing:
            text = [name := id_of(entry, 24), muted(f"  {short(entry.row.text, 72 - len(name.text))}")]
            lines.append([badge(one), text, figure(one.standing - one.unreviewed, one.standing)])
    return Listing("Worst requirements", ("", "Requirement", "Reviewed"), (8, 74, 18), lines, "No finding stands.")


def _commonest_problems(report: Report) -> Listing:
    by_rule: dict[str, list[tuple[ReportRow, JudgedFinding]]] = {}
    for entry, judged in report.on_record():
        if judged.stands and not judged.is_gone:
            by_rule.setdefault(judged.finding.rule, []).append((entry, judged))
    commonest = heapq.nlargest(_TOP, by_rule.items(), key=lambda item: len(item[1]))
    lines: list[list[Cell]] = []
    for rule, found in commonest:
        entry, judged = min(found, key=lambda one: (one[1].state is State.OPEN, one[1].importance))
        example = (replace(one, text=short(one.text, 50)) for one in in_context(entry, judged, 36))
        tiers = Counter(one.finding.tier for _, one in found)
        bar = Bar([(tiers[tier] / len(commonest[0][1]), OF_TIER[tier]) for tier in sorted(tiers)])
        title = [Run(short(labels.rule_title(report, rule), 50), is_bold=True, link=Link(rule=rule))]
        lines.append(
            [title, figure(len(found)), bar, [id_of(entry, 24), Run("  "), *cells.runs(example, Colour.MUTED)]]
        )
    headings = ("Problem", "Findings", "", "Example")
    return Listing("Commonest problems", headings, (24, 8, 12, 56), lines, "No finding stands.")


def _responses_owed(report: Report) -> Listing:
    by_owner: dict[str, list[JudgedFinding]] = {}
    standing = [judged for _, judged in report.on_record() if judged.stands]
    for judged in standing:
        if judged.stage.is_unsent or judged.stage is Stage.SENT:
            by_owner.setdefault(judged.remarks.owner, []).append(judged)
    owners = sorted(by_owner.items(), key=lambda item: -len(item[1]))
    lines = [_owed(Run(short(name, 22)) if name else muted("No owner named"), owed) for name, owed in owners]
    if len(owners) > _TOP:
        others = [judged for _, owed in owners[_TOP - 1 :] for judged in owed]
        lines[_TOP - 1 :] = [_owed(muted(f"{len(owners) - _TOP + 1:,} others"), others)]
    if replied := [judged for judged in standing if judged.stage in (Stage.ANSWERED, Stage.CHANGED)]:
        lines.append(_owed(muted("The analyst, to verify"), replied))
    headings = ("Owner", "Not sent", "Waiting", "Since")
    return Listing("Who owes a response", headings, (41, 17, 17, 25), lines, "No response is owed.")


def _owed(name: Run, findings: Sequence[JudgedFinding]) -> list[Cell]:
    waiting = [judged for judged in findings if not judged.stage.is_unsent]
    steps = ([event for event in judged.thread if event.kind is not EventKind.UNCHANGED] for judged in waiting)
    since = min((thread[-1].time[:10] for thread in steps), default="")
    return [[name], figure(len(findings) - len(waiting)), figure(len(waiting)), Figure(since)]


def _trend(report: Report, rows: Graded) -> Listing:
    lines: list[list[Cell]] = []
    for document in report.documents:
        steps = list(report.earlier.get(document.key, ()))
        if steps and not report.unchecked:
            grades = [one for entry, one in rows if entry.row.document == document.key]
            steps.append(RevisionFigures.of(document.revision, grades))
        name = f"{short(document.name, 10)} " * (len(report.documents) > 1)
        for one in steps:
            share = one.flagged / max(one.requirements, 1)
            bar = Bar([(share, Colour.ACCENT), (1 - share, Colour.LINE)])
            counts = figure(one.flagged, one.requirements), figure(one.grade.standing)
            lines.append([badge(one.grade), [Run(f"{name}{one.revision}")], bar, *counts])
    why = "A filtered report has none." if report.scope else "It starts with the next revision that is brought in."
    headings = ("", "Revision", "", "Flagged", "Findings")
    return Listing("Trend over revisions", headings, (8, 26, 23, 27, 16), lines[-_TOP - 1 :], why)
