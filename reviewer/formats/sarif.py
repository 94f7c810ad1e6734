"""Writes the findings as SARIF 2.1.0."""

import dataclasses
import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from reviewer import __version__
from reviewer.formats.writing.finding_keys import digest, occurrence
from reviewer.formats.writing.labels import PRODUCT
from reviewer.formats.writing.steps import watched
from reviewer.model.decision import JudgedFinding
from reviewer.model.finding import normal_phrase
from reviewer.model.progress import Progress, silent
from reviewer.model.report import Report, ReportRow
from reviewer.model.row import Document
from reviewer.model.rule_info import RuleInfo
from reviewer.model.wording import naming

Json = dict[str, Any]

FINGERPRINT = "requirementFinding/v1"
_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_LEVELS = {1: "error", 2: "warning", 3: "note"}
# In a SARIF message, braces mark a placeholder and brackets a link.
_LITERAL = str.maketrans({"{": "{{", "}": "}}", "[": "\\[", "]": "\\]"})


def warnings(report: Report) -> tuple[str, ...]:
    return ()


def write(report: Report, path: Path, progress: Progress) -> None:
    path.write_text(json.dumps(sarif_log([report], progress)) + "\n", "ascii")


def sarif_log(reports: Sequence[Report], progress: Progress = silent) -> Json:
    """One run for all the reports, since code hosts refuse several runs of one tool."""
    rules = {rule.id: rule for report in reports for rule in report.rules.values()}
    notes = [{"level": "note", "message": _message(note)} for report in reports for note in report.notes]
    run = {
        "tool": {"driver": {"name": PRODUCT, "version": __version__, "rules": list(map(_rule, rules.values()))}},
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": notes}],
        "results": [result for report in reports for result in _results(report, progress)],
    }
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}


def _message(text: str) -> Json:
    return {"text": text.translate(_LITERAL)}


def _rule(rule: RuleInfo) -> Json:
    return {
        "id": rule.id,
        "shortDescription": _message(rule.title),
        "fullDescription": _message(rule.explanation),
        "help": _message(rule.advice or rule.explanation),
        "defaultConfiguration": {"level": _LEVELS[rule.tier], "enabled": rule.on_by_default},
    }


def _results(report: Report, progress: Progress) -> Iterator[Json]:
    addresses = {document.key: _address(document) for document in report.documents}
    # Each run of `check` reads the file anew and makes new keys, so a fingerprint rests on what the document shows.
    seen = Counter[str]()
    for entry in watched(report.rows, progress):
        row = entry.row
        name = row.id if row.imported.id_is_stable else normal_phrase(row.imported.text or row.text)
        for judged in entry.findings:
            finding = judged.finding
            parts = (name, finding.family, finding.phrase, finding.part.value, occurrence(row, finding)[0])
            fingerprint = digest(*parts, length=32)
            seen[row.document + fingerprint] += 1
            number = seen[row.document + fingerprint]
            # GitHub ignores SARIF's suppressions, and would open an alert for a dismissed finding.
            if judged.stands:
                yield _result(entry, judged, addresses[row.document], f"{fingerprint}:{number}")


def _address(document: Document) -> str:
    """Relative to the source's repository, or failing that to the current folder; never the analyst's own folders."""
    path, inside = Path(document.path), document.name
    if path.is_absolute() and path.is_file():
        path = path.parent.resolve() / path.name
        root = next((folder for folder in path.parents if (folder / ".git").exists()), Path.cwd().resolve())
        if path.is_relative_to(root):
            inside = path.relative_to(root).as_posix()
    return quote(inside, errors="replace")


def _result(entry: ReportRow, judged: JudgedFinding, address: str, fingerprint: str) -> Json:
    row, finding = entry.row, judged.finding
    # Cells and paragraphs have no line numbers, but code hosts demand one.
    line = re.fullmatch(r"line (\d+)", row.imported.location)
    region = {"startLine": int(line[1]) if line else 1, "snippet": {"text": finding.text}}
    logical = {"name": row.id, "fullyQualifiedName": row.imported.location or row.id, "kind": "element"}
    return {
        "ruleId": finding.rule,
        "level": "note" if finding.is_light or not judged.shown else _LEVELS[finding.tier],
        "rank": round(100 * finding.likelihood, 1),
        "message": _message(f"{row.id}: {naming(finding.text, judged.question or finding.message)}"),
        "locations": [
            {
                "physicalLocation": {"artifactLocation": {"uri": address}, "region": region},
                "logicalLocations": [logical],
            }
        ],
        "partialFingerprints": {
            FINGERPRINT: fingerprint,
            "primaryLocationLineHash": fingerprint,
        },  # GitHub reads only this
        "properties": {
            "requirement": row.id,
            "part": finding.part.value,
            "start": finding.start,
            "end": finding.end,
            "tier": finding.tier,
            "weight": finding.weight,
            "likelihood": finding.likelihood,
            "shown": judged.shown,
            "state": judged.state.value,
            # SARIF's own fixes patch the bytes of a file, which would damage a document or a workbook.
            "fixes": [dataclasses.asdict(fix) for fix in finding.fixes],
        },
    }
