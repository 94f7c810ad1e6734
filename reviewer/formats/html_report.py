"""Writes the report as one web page. It runs no script and loads nothing; its filters are plain CSS."""

import html
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

from reviewer.formats.writing import labels
from reviewer.formats.writing.steps import watched
from reviewer.formats.writing.summary import DECISIONS, counts_by_rule, provenance, totals
from reviewer.formats.writing.text import Stretch, clean, marked
from reviewer.host.folders import resource
from reviewer.model.decision import JudgedFinding
from reviewer.model.finding import TIER_NAMES, Part
from reviewer.model.progress import Progress
from reviewer.model.report import Report, ReportRow
from reviewer.model.row import Status

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"


def warnings(report: Report) -> tuple[str, ...]:
    return ()


def write(report: Report, path: Path, progress: Progress) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        for piece in _page(report, progress):
            file.write(piece + "\n")


def _text(value: str | int) -> str:
    return f"{value:,}" if isinstance(value, int) else html.escape(clean(value))


def _page(report: Report, progress: Progress) -> Iterator[str]:
    title = _text(f"Review of {report.title}")
    colours = "".join(f".tier{tier} {{ --tier: #{colour}; }}\n" for tier, colour in labels.TIER_COLOURS.items())
    yield '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">'
    yield f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
    yield '<meta name="viewport" content="width=device-width, initial-scale=1">\n<link rel="icon" href="data:,">'
    yield f"<title>{title}</title>\n<style>\n{colours}{resource('report.css').read_text('utf-8')}</style>"
    yield f'</head>\n<body>\n<h1>{title}</h1>\n<p class="quiet">{labels.CAVEAT}</p>'
    yield f'<div class="facts">{_pairs(provenance(report)[1:])}{_pairs(totals(report))}</div>'
    yield from _rules(report)
    if report.notes:
        yield "<h2>Notes</h2>\n<ul>" + "".join(f"<li>{_text(note)}</li>" for note in report.notes) + "</ul>"
    yield "<h2>Requirements</h2>"
    yield '<p class="legend">' + " ".join(_marked([Stretch(name, tier)]) for tier, name in TIER_NAMES.items())
    yield '<label><input type="checkbox" id="only-flagged"> Only those with open or confirmed findings</label>'
    yield '<label><input type="checkbox" id="show-dismissed"> Show dismissed findings</label></p>'
    yield from _requirements(report, progress)
    yield "</body>\n</html>"


def _pairs(pairs: Iterable[tuple[str, str | int]]) -> str:
    return "<dl>" + "".join(f"<dt>{_text(name)}</dt><dd>{_text(value)}</dd>" for name, value in pairs) + "</dl>"


def _rules(report: Report) -> Iterator[str]:
    counts = counts_by_rule(report)
    if not counts:
        return
    most = max(sum(count.counts) for count in counts)
    decisions = "".join(f'<th class="number">{state.value.capitalize()}</th>' for state in DECISIONS)
    yield f"<h2>Findings by rule</h2>\n<table>\n<thead><tr><th>Rule</th><th>Tier</th>{decisions}<th></th></tr></thead>"
    for count in counts:
        numbers = "".join(f'<td class="number">{number:,}</td>' for number in count.counts)
        bars = "".join(
            f'<span class="{state.value}" style="width: {number / most:.1%}"></span>'
            for state, number in zip(DECISIONS, count.counts, strict=True)
        )
        yield (
            f'<tr class="tier{count.tier}"><td><b>{_text(count.title)}</b> <span class="quiet">'
            f'{_text(count.explanation)}</span></td><td class="tier">{TIER_NAMES[count.tier]}</td>{numbers}'
            f'<td class="bar" aria-hidden="true"><div>{bars}</div></td></tr>'
        )
    yield "</table>"


def _requirements(report: Report, progress: Progress) -> Iterator[str]:
    for title, entries in groupby(watched(report.rows, progress), labels.heading_of(report)):
        yield f"<section><h3>{_text(title)}</h3>" if title else "<section>"
        yield from (_requirement(report, entry) for entry in entries)
        yield "</section>"


def _marked(pieces: Iterable[Stretch]) -> str:
    return "".join(
        f'<mark class="tier{piece.tier}">{_text(piece.text)}</mark>' if piece.tier else _text(piece.text)
        for piece in pieces
    )


def _remark(name: str, markup: str) -> str:
    return f'<p class="remark"><b>{name}:</b> {markup}</p>' if markup else ""


def _requirement(report: Report, entry: ReportRow) -> str:
    row = entry.row
    status = "" if row.status is Status.UNREVIEWED else f'<p class="badge">{row.status.value}</p>'
    findings = "".join(_finding(report, judged) for judged in entry.findings)
    return (
        f'<article class="{"flagged" if any(judged.stands for judged in entry.findings) else "unflagged"}">'
        f"<header><h4>{_text(row.id)}</h4>{status}</header>"
        f'<div style="margin-left: {min(entry.depth, 6) * 1.2:g}em"><p class="text">{_marked(marked(entry))}</p>'
        + _remark("Original text", _text(row.imported.text) if row.is_edited else "")
        + _remark("Rationale", _marked(marked(entry, Part.RATIONALE)))
        + _remark("Comment", _text(row.comment))
        + "".join(_remark(_text(name), _text(row.own_cells.get(name, ""))) for name in report.own_columns)
        + (f"<ul>{findings}</ul>" if findings else "")
        + "</div></article>"
    )


def _finding(report: Report, judged: JudgedFinding) -> str:
    finding, decision = judged.finding, labels.decision_of(judged).value
    badge = ", ".join(filter(None, (decision, labels.marks_of(judged))))
    return (
        f'<li class="tier{finding.tier} {decision}"><p><span class="tier">{TIER_NAMES[finding.tier]}</span> '
        f"<b>{_text(labels.rule_title(report, finding.rule))}</b> {_text(labels.quoted(finding.text))} "
        f'<span class="badge">{badge}</span></p><p>{_text(judged.question or finding.message)}</p>'
        + "".join(_remark(name, _text(value)) for name, value in labels.remarks_of(judged))
        + "</li>"
    )
