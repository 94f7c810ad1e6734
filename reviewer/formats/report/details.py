"""What follows the report's first page."""

from collections.abc import Iterator
from itertools import groupby

from reviewer.formats.report.blocks import Cell, Colour, Link, Listing, Run
from reviewer.formats.report.cells import OF_LETTER, Graded, badge, figure, id_of, muted, runs, section_rows, short
from reviewer.formats.writing import labels, summary
from reviewer.formats.writing.text import in_context, marked
from reviewer.model.decision import JudgedFinding, Stage
from reviewer.model.finding import Part
from reviewer.model.grade import letter_of
from reviewer.model.report import Report
from reviewer.model.wording import counted


def details_of(report: Report, rows: Graded, *, with_requirements: bool) -> Iterator[Listing]:
    rules: list[list[Cell]] = []
    for one in summary.counts_by_rule(report):
        reason = muted(f"  {one.explanation}")
        rules.append([[Run(one.title, is_bold=True, link=Link(rule=one.rule)), reason], *map(figure, one.counts)])
    yield Listing("Findings by rule", ("Rule", "Open", "Confirmed", "Dismissed or accepted"), (64, 7, 11, 18), rules)
    sections = [cells for *_, cells in section_rows(report, rows, 200)]
    yield Listing("All sections", ("", "Section", "", "Flagged"), (4, 66, 16, 14), sections)
    if with_requirements:
        yield _requirements(report, rows)
        yield from _closed_or_reworded(report)
    left_out = [("Not counted", counted(report.less_likely, "less likely finding"))] * bool(report.less_likely)
    facts = (*summary.provenance(report), *left_out, *(("Note", note) for note in report.notes))
    yield Listing("About this report", ("", ""), (20, 80), [[[muted(name)], [Run(value)]] for name, value in facts])


def _requirements(report: Report, rows: Graded) -> Listing:
    lines: list[list[Cell]] = []
    heading_of = labels.heading_of(report)
    for heading, group in groupby((row for row in rows if row[1].standing), lambda row: heading_of(row[0])):
        lines += [[[Run(heading, is_bold=True)]]] if heading else []
        for entry, grade in group:
            standing = [judged for judged in entry.findings if judged.stands]
            text = [id_of(entry), Run("\n"), *runs(marked(entry))]
            if any(judged.finding.part is Part.RATIONALE for judged in standing):
                text += [muted("\nRationale: "), *runs(marked(entry, Part.RATIONALE), Colour.MUTED)]
            findings = [run for judged in standing for run in (Run("\n"), *_finding(report, judged))]
            lines.append([badge(grade), text, findings[1:]])
    return Listing("Requirements with a standing finding", ("", "Requirement", "Findings"), (4, 46, 50), lines)


def _closed_or_reworded(report: Report) -> Iterator[Listing]:
    closed, reworded = list[list[Cell]](), list[list[Cell]]()
    present = {entry.row.key: entry.row for entry in report.rows}
    for entry, judged in report.on_record():
        if judged.stage is Stage.CLOSED or (judged.is_gone and judged.stands):
            text = [id_of(entry), Run("\n"), *runs(in_context(entry, judged))]
            row, part = present.get(entry.row.key), judged.finding.part
            if row and row.part(part) != entry.row.part(part):
                when = "As rewritten in the review" if row.is_edited else "Now"
                text.append(muted(f"\n{when}: {short(row.part(part), 400)}"))
            (reworded if judged.stands else closed).append([text, _finding(report, judged)])
    for title, lines in (("Reworded, and not closed yet", reworded), ("Closed findings", closed)):
        yield Listing(title, ("Requirement, as it read then", "Finding"), (50, 50), lines)


def _finding(report: Report, judged: JudgedFinding) -> list[Run]:
    finding, remarks = judged.finding, judged.remarks
    title = f"{judged.number or ''} {labels.rule_title(report, finding.rule)}".strip()
    owner = remarks.owner and f"owner: {remarks.owner}"
    states = ", ".join(
        filter(None, (*labels.standing_of(judged), "not reviewed" * (judged.stage is Stage.OPEN), owner))
    )
    said = {
        "Note": remarks.note if judged.is_for_author or judged.number else "",
        "Response": judged.response,
        "Answer": judged.answer,
    }
    return [
        Run(title, OF_LETTER[letter_of(judged)] if judged.stands else Colour.TEXT, is_bold=True),
        muted(f"  {states[:1].lower()}{states[1:]}"),
        Run(f"\n{judged.question or finding.message}"),
        *(muted(f"\n{name}: {text}") for name, text in said.items() if text),
    ]
