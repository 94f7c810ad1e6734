"""Writes the report as one web page. It runs no script and loads nothing; its filters are plain CSS."""

from itertools import groupby
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from reviewer.formats.writing import labels, summary
from reviewer.formats.writing.steps import watched
from reviewer.formats.writing.text import clean, marked
from reviewer.host.folders import resource
from reviewer.model.finding import TIER_NAMES, Part
from reviewer.model.progress import Progress
from reviewer.model.report import Report
from reviewer.model.row import Status


def warnings(report: Report) -> tuple[str, ...]:
    return ()


def write(report: Report, path: Path, progress: Progress) -> None:
    environment = Environment(
        loader=FileSystemLoader(resource()),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["number"] = "{:,}".format
    environment.globals.update(
        labels=labels, summary=summary, marked=marked, TIER_NAMES=TIER_NAMES, Part=Part, Status=Status
    )
    sections = groupby(watched(report.rows, progress), labels.heading_of(report))
    page = environment.get_template("report.html").stream(report=report, sections=sections)
    page.enable_buffering(1000)
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(map(clean, page))
