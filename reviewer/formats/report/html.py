"""Draws the report as one web page, which runs no script and loads nothing. The window shows the same page."""

from collections.abc import Callable, Mapping
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from reviewer.formats.report.blocks import ON_PAPER, Badge, Bar, Colour, Content, Figure, Link
from reviewer.formats.report.content import content_of
from reviewer.formats.writing.text import clean
from reviewer.host.folders import resource
from reviewer.model.progress import Progress
from reviewer.model.report import Report

_TEMPLATES = Environment(
    loader=FileSystemLoader(resource()),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.globals.update(isinstance=isinstance, Bar=Bar, Badge=Badge, Figure=Figure)


def warnings(report: Report) -> tuple[str, ...]:
    return ()


def write(report: Report, path: Path, progress: Progress) -> None:
    progress(0, 0)
    path.write_text(page(content_of(report)), "utf-8", newline="\n")


def page(
    content: Content, colours: Mapping[Colour, str] = ON_PAPER, address: Callable[[Link], str] | None = None
) -> str:
    """Only the window gives links an `address`."""
    return clean(_TEMPLATES.get_template("report.html").render(content=content, colours=colours, address=address))
