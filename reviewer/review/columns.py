"""The columns of the grid, and what each shows of a row."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from reviewer.detectors.classifier.detector import ABOUT_COLUMNS
from reviewer.detectors.classifier.labels import label_name
from reviewer.model import grade
from reviewer.model.profile import Template
from reviewer.model.row import Row, Status
from reviewer.review.counts import counts_in
from reviewer.review.review import Review

ID, TEXT, FINDINGS, STATUS, COMMENT = "id", "text", "findings", "status", "comment"
SECTION, RATIONALE, DOCUMENT, PATTERN = "section", "rationale", "document", "pattern"
CHANGE, GRADE = "change", "grade"
PAINTED = (FINDINGS, STATUS, GRADE)  # in one line, and not as text
SOURCE_PREFIX, OWN_PREFIX, COMPUTED_PREFIX = "source:", "own:", "computed:"


@dataclass(frozen=True, slots=True)
class Column:
    key: str  # stored with the view, so it never changes
    title: str
    value: Callable[[Row], str]
    is_editable: bool = False
    is_shown_at_first: bool = True  # otherwise the analyst, or a feature that they ask for, shows it
    choices: tuple[str, ...] = ()  # its pick list; no other value can be typed or pasted
    about: str = ""  # the header's tooltip, where the title does not say enough

    @property
    def is_own(self) -> bool:
        return self.key.startswith(OWN_PREFIX)


def columns_of(review: Review) -> list[Column]:
    state = review.state
    source_names = dict.fromkeys(name for document in state.documents_in_order() for name in document.columns)
    values = {title: partial(review.findings.cell, title) for title in review.findings.columns}
    values |= {"Label": partial(label_name, state)} if state.has_labels else {}
    computed = [
        Column(COMPUTED_PREFIX + title, title, value, is_shown_at_first=False, about=ABOUT_COLUMNS.get(title, ""))
        for title, value in values.items()
    ]
    if any(document.revision > 1 for document in state.documents.values()):
        computed.append(Column(CHANGE, "Last revision", lambda row: row.last_revision.summary))
    if state.profile.template is not Template.FREE:
        computed.append(Column(PATTERN, "Pattern", lambda row: review.findings.pattern_of(row.key) or ""))
    columns = [
        Column(ID, "ID", lambda row: row.id, is_editable=True),
        Column(TEXT, "Requirement", lambda row: row.text, is_editable=True),
        Column(FINDINGS, "Findings", lambda row: ", ".join(counts_in(review.findings.of(row.key)).standing)),
        Column(
            STATUS,
            "Status",
            lambda row: row.status.value,
            is_editable=True,
            choices=tuple(each.value for each in Status),
        ),
        *computed,
        Column(COMMENT, "Comment", lambda row: row.comment, is_editable=True),
        Column(GRADE, "Grade", partial(_grade, review), about=f"{grade.OF_REQUIREMENT} {grade.LIMITS}"),
        Column(RATIONALE, "Rationale", lambda row: row.rationale, is_editable=True),
        Column(SECTION, "Section", lambda row: row.imported.section),
        *(_own_column(name, state.own_columns.choices.get(name, ())) for name in state.own_columns.names),
        *map(_source_column, source_names),
    ]
    if len(state.documents) > 1:
        columns.append(Column(DOCUMENT, "Document", lambda row: state.documents[row.document].name))
    return columns


def _grade(review: Review, row: Row) -> str:
    return grade.requirement_grade(review.findings.of(row.key)).label if review.findings.is_checked(row.key) else ""


def _own_column(name: str, choices: tuple[str, ...]) -> Column:
    return Column(OWN_PREFIX + name, name, lambda row: row.own_cells.get(name, ""), is_editable=True, choices=choices)


def _source_column(name: str) -> Column:
    return Column(SOURCE_PREFIX + name, name, lambda row: dict(row.imported.columns).get(name, ""))
