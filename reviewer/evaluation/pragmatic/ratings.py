"""The sheet on which people rate rewrites from 1 to 3, and the scores of filled-in ones."""

import statistics
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

from reviewer.detectors.pragmatic.results import Question
from reviewer.formats.detection import format_of
from reviewer.formats.reading.blocks import Table
from reviewer.formats.reading.limits import Meter
from reviewer.formats.reading.source import Unreadable, load_source, reading
from reviewer.formats.writing.cell_text import cell_text, escape
from reviewer.host.files import replacing
from reviewer.model.finding import normal_phrase
from reviewer.model.progress import silent

CRITERIA = {
    "Relevance": "Does the rewrite address the ambiguity that the questions name?",
    "Clarity": "Can every stakeholder understand it easily?",
    "Consistency": "Does it fit the rest of the specification, with no contradiction?",
}
_SCALE = "3: fully. 2: partly. 1: not."
_WIDTHS = {"Document": 18, "ID": 12, "Requirement": 45, "Terms": 20, "Questions": 40, "Rewrite": 55}
_NAMING = ("ID", "Requirement", "Rewrite")  # together they find a line again in a sheet that was sorted

Ratings = Mapping[tuple[str, ...], int]  # by criterion and line


@dataclass(frozen=True, slots=True)
class RatedRewrite:
    document: str
    id: str
    text: str
    questions: Sequence[Question]
    rewrite: str


@dataclass(frozen=True, slots=True)
class Rated:
    ratings: int
    mean: float
    deviation: float
    # Cohen's, averaged over the pairs of raters. None with one rater, or when all gave one and the same rating.
    linear_kappa: float | None
    quadratic_kappa: float | None


def write_sheet(candidates: Iterable[RatedRewrite], target: Path, *, like: Path | None = None) -> int:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font
    from openpyxl.worksheet.datavalidation import DataValidation

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = "Ratings", "A2"
    sheet.append([*_WIDTHS, *CRITERIA])
    for each in candidates:
        terms, questions = ("\n".join(getattr(q, name) for q in each.questions) for name in ("term", "question"))
        values = (each.document, each.id, each.text, terms, questions, each.rewrite)
        sheet.append([escape(cell_text(value)) for value in values])
    for cell in (cell for line in sheet.iter_rows() for cell in line if cell.value):
        cell.data_type = "s"  # or a requirement that starts with "=" would be a formula
        cell.alignment, cell.font = Alignment(wrap_text=True, vertical="top"), Font(bold=cell.row == 1)
    for letter, width in zip("ABCDEF", _WIDTHS.values(), strict=True):
        sheet.column_dimensions[letter].width = width
    for letter, (criterion, question) in zip("GHI", CRITERIA.items(), strict=True):
        sheet.column_dimensions[letter].width = 14
        choice = DataValidation(type="list", formula1='"1,2,3"', sqref=f"{letter}2:{letter}{max(2, sheet.max_row)}")
        choice.promptTitle, choice.prompt, choice.error = criterion, f"{question} {_SCALE}", _SCALE
        choice.showInputMessage = choice.showErrorMessage = True
        sheet.add_data_validation(choice)
    with replacing(target, like=like) as draft:
        book.save(draft)
    return sheet.max_row - 1


def read_sheet(path: Path) -> Ratings:
    """In whichever format the rater saved it."""
    source = load_source(path)
    with reading(path.name):
        walk = format_of(source).walk(source.data, Meter(silent))
        for table in (block for block in walk.blocks if isinstance(block, Table)):
            for number, cells in enumerate(table.rows):
                header = [cell.strip().casefold() for cell in cells]
                if all(name.casefold() in header for name in (*_NAMING, *CRITERIA)):
                    return _ratings(table, number, header)
        raise Unreadable(f"it lacks one of the columns {', '.join((*_NAMING, *CRITERIA))}")


def score_sheets(sheets: Sequence[Ratings]) -> dict[str, Rated]:
    """For each criterion that was rated, and for all together."""
    scores = {}
    for name in (*CRITERIA, "All"):
        parts = [{key: value for key, value in sheet.items() if name in ("All", key[0])} for sheet in sheets]
        if values := [value for part in parts for value in part.values()]:
            deviation = statistics.stdev(values) if len(values) > 1 else 0.0
            kappas = _kappa(parts, "linear"), _kappa(parts, "quadratic")
            scores[name] = Rated(len(values), statistics.fmean(values), deviation, *kappas)
    return scores


def _ratings(table: Table, header_row: int, header: list[str]) -> Ratings:
    ratings = {}
    for row in range(header_row + 1, len(table.rows)):
        line = tuple(normal_phrase(table.cell(row, header.index(name.casefold()))) for name in _NAMING)
        for criterion in CRITERIA:
            column = header.index(criterion.casefold())
            if given := table.cell(row, column).strip():
                if given.replace(",", ".").removesuffix(".00").removesuffix(".0") not in ("1", "2", "3"):
                    raise Unreadable(f"{table.location(row, column)} holds “{given[:20]}”. A rating is 1, 2 or 3")
                ratings[criterion, *line] = int(given[0])
    if not ratings:
        raise Unreadable("it holds no ratings. Fill in 1, 2 or 3")
    return ratings


def _kappa(parts: Sequence[Ratings], weights: str) -> float | None:
    from sklearn.metrics import cohen_kappa_score

    kappas = []
    for one, other in combinations(parts, 2):
        first, second = ([part[key] for key in one if key in other] for part in (one, other))
        if len({*first, *second}) > 1:
            kappas.append(float(cohen_kappa_score(first, second, labels=[1, 2, 3], weights=weights)))
    return statistics.fmean(kappas) if kappas else None
