"""`reviewer check`"""

import argparse
from collections import Counter
from pathlib import Path

from reviewer.cli import output
from reviewer.cli.import_options import add_import_options
from reviewer.cli.inputs import open_file, run_detectors
from reviewer.cli.listing import requirements_as_json
from reviewer.model.decision import JudgedFinding, State
from reviewer.model.errors import ReviewerError
from reviewer.model.finding import TIER_NAMES
from reviewer.model.report import Report
from reviewer.review.exporting import report_of
from reviewer.review.wording import counted, quoted


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", metavar="FILE", type=Path, nargs="+", help="a specification or a project")
    output.add_format_option(parser)
    add_import_options(parser)


def run(arguments: argparse.Namespace) -> int:
    reports: list[tuple[Path, Report]] = []
    errors: list[str] = []
    for path in arguments.files:
        try:
            report, failed = _check(path, arguments)
        except ReviewerError as error:  # one bad file does not hide the findings of the others
            errors.append(str(error))
            continue
        reports.append((path, report))
        errors += [f"The blocking rule {rule} could not run on {path.name}." for rule in failed]
    several = len(arguments.files) > 1
    notes = [f"{path.name}: {note}" if several else note for path, report in reports for note in report.notes]
    if reports and arguments.format == "json":
        rows = [row for _, report in reports for row in requirements_as_json(report, with_findings=True)]
        output.say_json({"requirements": rows, "notes": notes + errors})
    elif reports:
        _print_text(reports, notes)
    for message in errors:
        output.note(f"reviewer: {message}")
    blocked = any(judged.blocks for _, report in reports for entry in report.rows for judged in entry.findings)
    return 2 if errors else int(blocked)


def _check(path: Path, arguments: argparse.Namespace) -> tuple[Report, list[str]]:
    """The report, and the Tier 1 rules that could not run."""
    with open_file(path, arguments) as review:
        if not review.state.order:
            raise ReviewerError(" ".join([f"No requirements were found in {path.name}.", *review.state.import_notes()]))
        run_detectors(review)
        findings = review.findings
        return report_of(review), [rule for rule in findings.failures() if findings.rules[rule].tier == 1]


def _print_text(reports: list[tuple[Path, Report]], notes: list[str]) -> None:
    shown: list[JudgedFinding] = []
    for path, report in reports:
        for entry in report.rows:
            for judged in (judged for judged in entry.findings if judged.stands):
                shown.append(judged)
                output.say(output.one_line(f"{path}: {entry.row.id}: {_described(judged)}"))
    counts = Counter(judged.finding.tier for judged in shown if not judged.finding.is_light)
    light = len(shown) - counts.total()
    rows = counted(sum(len(report.rows) for _, report in reports), "requirement")
    summary = f"{rows}: {counts[1]:,} blocking, {counts[2]:,} advisory, {counted(counts[3], 'question')}"
    for line in (*notes, summary + (f", {light:,} light." if light else ".")):
        output.note(line)


def _described(judged: JudgedFinding) -> str:
    finding = judged.finding
    kind = "light" if finding.is_light else TIER_NAMES[finding.tier].lower()
    state = ", confirmed" if judged.state is State.CONFIRMED else ""
    return f"{kind}{state} [{finding.rule}] {quoted(finding.text)}: {judged.question or finding.message}"
