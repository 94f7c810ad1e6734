"""The JSON of `extract` and `check`. Scripts rely on it: add keys freely, but change none."""

import dataclasses
from collections.abc import Mapping
from typing import Any

from reviewer.model.decision import JudgedFinding
from reviewer.model.finding import Part
from reviewer.model.report import Report, ReportRow

Extras = Mapping[str, Mapping[str, object]]  # further keys for each row: by name, then by the row's key


def requirements_as_json(report: Report) -> list[dict[str, Any]]:
    names = {document.key: document.name for document in report.documents}
    return [_requirement(entry, names[entry.row.document]) for entry in report.rows]


def checked_as_json(report: Report, extras: Extras) -> list[dict[str, Any]]:
    ids = {entry.row.key: entry.row.id for entry in report.rows}
    return [
        listed | _findings(entry, ids) | {name: values.get(entry.row.key) for name, values in extras.items()}
        for entry, listed in zip(report.rows, requirements_as_json(report), strict=True)
    ]


def _requirement(entry: ReportRow, document: str) -> dict[str, Any]:
    row = entry.row
    return {
        "id": row.id,
        "text": row.text,
        "section": row.imported.section,
        "lead_in": entry.lead_in_id,
        "rationale": row.rationale,
        "aliases": row.imported.aliases,
        "columns": dict(row.imported.columns),
        "document": document,
        "location": row.imported.location,
    }


def _findings(entry: ReportRow, ids: dict[str, str]) -> dict[str, Any]:
    # Kept apart, so that the offsets of every entry in "findings" point into "text".
    return {
        name: [_finding(judged, ids) for judged in entry.findings if judged.finding.part is part]
        for name, part in (("findings", Part.TEXT), ("rationale_findings", Part.RATIONALE))
    }


def _finding(judged: JudgedFinding, ids: dict[str, str]) -> dict[str, Any]:
    finding = judged.finding
    return {
        "rule": finding.rule,
        "tier": finding.tier,
        "start": finding.start,
        "end": finding.end,
        "text": finding.text,
        "message": finding.message,
        "question": judged.question if finding.tier == 3 else None,
        "advice": finding.advice or None,
        "fixes": [dataclasses.asdict(fix) for fix in finding.fixes],
        "weight": finding.weight,
        "likelihood": finding.likelihood,
        "shown": judged.shown,
        "state": judged.state.value,
        "number": judged.number,
        "stage": judged.stage.value,
        "note": judged.remarks.note,
        "partner": ids.get(finding.partner or ""),
    }
