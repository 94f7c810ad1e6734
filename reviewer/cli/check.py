"""`reviewer check`"""

import argparse
import os
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from rich.text import Text

from reviewer.analysis.pool import start_early
from reviewer.cli import output, pragmatic
from reviewer.cli.finding_lines import LESS_LIKELY, FindingConsole, finding_lines, kind_of
from reviewer.cli.import_options import add_import_options
from reviewer.cli.inputs import checking, needing_action, open_file
from reviewer.cli.listing import Extras, checked_as_json
from reviewer.cli.profile_option import add_profile_option
from reviewer.detectors.detector import Trigger
from reviewer.detectors.registry import DETECTORS
from reviewer.formats.sarif import sarif_log
from reviewer.host.files import explaining_refusals
from reviewer.language.models import ENGLISH, find_model
from reviewer.model.errors import ReviewerError
from reviewer.model.report import Report
from reviewer.model.wording import counted
from reviewer.project.signature import is_project
from reviewer.review.exporting import report_of
from reviewer.review.revisions.sources import source_faults

_OPTIONAL = {kind.origin.value: kind for kind in DETECTORS if kind.trigger is not Trigger.ALWAYS}


@dataclass(frozen=True, slots=True)
class _Checked:
    path: Path
    report: Report
    extras: Extras
    failed: list[str]  # the Tier 1 rules that could not run
    source_errors: list[str]  # a project does not pass for a source that has changed since


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", metavar="FILE", type=Path, nargs="+", help="a specification or a project")
    output.add_format_option(parser, "sarif")
    parser.add_argument("--all", action="store_true", help="also list the less likely findings, as JSON always does")
    add_profile_option(parser)
    parser.add_argument(
        "--with", dest="detectors", choices=_OPTIONAL, action="append", default=[], help="also run this detector"
    )
    add_import_options(parser)
    pragmatic.add_options(parser)


def run(arguments: argparse.Namespace) -> int:
    checked: list[_Checked] = []
    errors: list[str] = []
    paths = _files_named(arguments.files)
    for path in paths:
        try:
            with explaining_refusals():
                checked.append(_check(path, arguments))
        except ReviewerError as error:  # one bad file does not hide the findings of the others
            errors.append(str(error))
    errors += [
        f"The blocking rule {rule} could not run on {each.path.name}." for each in checked for rule in each.failed
    ]
    errors += [error for each in checked for error in each.source_errors]
    several = len(paths) > 1
    notes = [f"{each.path.name}: {note}" if several else note for each in checked for note in each.report.notes]
    if checked and arguments.format == "json":
        rows = [row for each in checked for row in checked_as_json(each.report, each.extras)]
        output.say_json({"requirements": rows, "notes": notes + errors})
    elif checked and arguments.format == "sarif":
        output.say_json(sarif_log([each.report for each in checked]))
    elif checked:
        _print_text(checked, notes)
    for message in errors:
        output.note(f"reviewer: {message}")
    blocked = any(judged.blocks for each in checked for entry in each.report.rows for judged in entry.findings)
    return 2 if errors else int(blocked)


def _files_named(names: list[Path]) -> list[Path]:
    """Each once. Windows' shells leave `*` and `?` to the program."""
    files: dict[str, Path] = {}
    for name in names:
        is_pattern = not set("*?").isdisjoint(name.name) and not os.path.lexists(name)
        # Only those two are special: brackets are common in names. Word keeps a "~$" file beside an open document.
        matches = sorted(name.parent.glob(re.sub(r"\*+", "*", name.name).replace("[", "[[]"))) if is_pattern else []
        for path in [match for match in matches if not match.name.startswith(("~$", "."))] or [name]:
            files.setdefault(os.path.normcase(os.path.realpath(path)), path)
    return list(files.values())


def _check(path: Path, arguments: argparse.Namespace) -> _Checked:
    start_early(None if is_project(path) else find_model(ENGLISH))  # a project may have nothing to parse
    with open_file(path, arguments) as review:
        if not review.state.order:
            raise ReviewerError(" ".join([f"No requirements were found in {path.name}.", *review.state.import_notes()]))
        wanted = [kind for name, kind in _OPTIONAL.items() if name in arguments.detectors]
        with checking(review, [kind.origin for kind in wanted]) as checker:
            pragmatic.run(checker, review.findings, arguments)
        findings = review.findings
        extras: dict[str, Mapping[str, object]] = {}
        if arguments.format == "json":
            extras["pattern"] = {key: findings.pattern_of(key) for key in review.state.order}
            extras |= {kind.origin.value: checker.scheduler.detector(kind).details() for kind in wanted}
        failed = [rule for rule in findings.failures() if findings.rules[rule].tier == 1]
        report, (source_errors, source_notes) = report_of(review), source_faults(review)
        if arguments.format == "text":
            report = replace(report, notes=tuple(needing_action(review, report.notes)))
        if arguments.all or arguments.format == "json":
            rows = tuple(replace(entry, findings=findings.of(entry.row.key, less_likely=True)) for entry in report.rows)
            report = replace(report, rows=rows, less_likely=0)
        return _Checked(path, replace(report, notes=(*report.notes, *source_notes)), extras, failed, source_errors)


def _print_text(checked: list[_Checked], notes: list[str]) -> None:
    kinds = Counter[str]()
    console = FindingConsole()
    for each in checked:
        kinds[LESS_LIKELY] += each.report.less_likely
        heading = [Text(output.printable(f"{each.path}\n"), "bold")]
        for entry in each.report.rows:
            if standing := [judged for judged in entry.findings if judged.stands]:
                kinds.update(map(kind_of, standing))
                console.show([*heading, *finding_lines(entry.row, standing)])
                heading = []
    rows = counted(sum(len(each.report.rows) for each in checked), "requirement")
    counts = [
        f"{kinds['blocking']:,} blocking",
        f"{kinds['advisory']:,} advisory",
        counted(kinds["question"], "question"),
    ]
    counts += [f"{kinds[kind]:,} {kind}" for kind in ("light", LESS_LIKELY) if kinds[kind]]
    hint = " (--all lists them)" if any(each.report.less_likely for each in checked) else ""
    for line in (*notes, f"{rows}: {', '.join(counts)}{hint}."):
        output.note(line)
