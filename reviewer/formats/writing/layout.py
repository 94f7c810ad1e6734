"""The sheets and columns of the reviewed workbook: the contract between writing it and merging it back.

A merge finds columns by header, ignoring case and order. One hidden column holds each line's key (see `line_keys`),
which tells the cells that the workbook's reader changed.
"""

import functools
from collections.abc import Iterable
from dataclasses import dataclass

from reviewer.formats.reading.text import clean
from reviewer.formats.writing.cell_text import cell_text
from reviewer.model.decision import SEVERITIES, State
from reviewer.model.feedback import Field
from reviewer.model.row import Status

FORMAT_VERSION = 2

REQUIREMENTS_SHEET = "Requirements"
FINDINGS_SHEET = "Findings"
QUESTIONS_SHEET = "Questions"
SUMMARY_SHEET = "Summary"
ABOUT_SHEET = "About"  # of the authors' workbook

HIDDEN_PREFIX = "reviewer:"
KEY_HEADER = f"{HIDDEN_PREFIX}key"
# Format 1, which is only read:
TWIN_PREFIX = f"{HIDDEN_PREFIX}was:"
PROJECT_HEADER = f"{HIDDEN_PREFIX}project"
REQUIREMENT_KEY_HEADER = f"{HIDDEN_PREFIX}requirement"
FINDING_KEY_HEADER = f"{HIDDEN_PREFIX}finding"
PLACE_HEADER = f"{HIDDEN_PREFIX}place"


@dataclass(frozen=True, slots=True)
class ExportColumn:
    header: str
    max_width: int = 30  # in characters
    min_width: int = 8
    field: Field | None = None  # what a change to it changes
    choices: tuple[str, ...] = ()
    optional: bool = False  # left out when it would be empty
    wraps: bool = True

    @property
    def editable(self) -> bool:
        return self.field is not None


ID = ExportColumn("ID", 18)
DOCUMENT = ExportColumn("Document", 16, optional=True)
SECTION = ExportColumn("Section", 22, optional=True)
LEAD_IN = ExportColumn("Lead-in", 14, optional=True)
ORIGINAL_TEXT = ExportColumn("Requirement", 54, 40, field=Field.TEXT)
REVISED_TEXT = ExportColumn("Revised text", 40, 28, field=Field.TEXT)  # empty while the requirement reads as imported
RATIONALE = ExportColumn("Rationale", 26, field=Field.RATIONALE, optional=True)
FINDINGS = ExportColumn("Findings", 34, 20)
STATUS = ExportColumn("Status", 13, 13, field=Field.STATUS, choices=tuple(status.value for status in Status))
COMMENT = ExportColumn("Comment", 26, 20, field=Field.COMMENT)
OTHER_IDS = ExportColumn("Other IDs", 24, optional=True)

NUMBER = ExportColumn("No.", 8, 7)
TIER = ExportColumn("Tier", 9, 9)
RULE = ExportColumn("Rule", 21)
FLAGGED_TEXT = ExportColumn("Text", 15)
CONTEXT = ExportColumn("In context", 42, 30)
MESSAGE = ExportColumn("Message", 32, 24)
MARKS = ExportColumn("Marks", 11, optional=True)
DECISION = ExportColumn(
    "Decision", 12, 12, field=Field.DECISION, choices=(State.OPEN.value, State.CONFIRMED.value, State.DISMISSED.value)
)
SEVERITY = ExportColumn("Severity", 11, 11, field=Field.SEVERITY, choices=SEVERITIES)
OWNER = ExportColumn("Owner", 14, 10, field=Field.OWNER)
NOTE = ExportColumn("Note", 24, 16, field=Field.NOTE)
RESPONSE = ExportColumn("Author's response", 26, 21, field=Field.RESPONSE)
STAGE = ExportColumn("Stage", 13, 11)
HISTORY = ExportColumn("History", 60, optional=True)

QUESTION = ExportColumn("Question", 48, 30)
CHOSEN = ExportColumn("Chosen", 10, optional=True)  # "yes" where the analyst picked the question for the author
ANSWER = ExportColumn("Answer", 50, 44, field=Field.ANSWER)

# The authors' sheet. Together they fit a laptop's screen, and a printed page at a size that can be read.
AUTHOR_TEXT = ExportColumn("Requirement", 38, 38)
PROBLEM = ExportColumn("Problem", 31, 31)  # among a line's subject columns, it tells that the line was for an author
ASKED = ExportColumn("What is asked", 27, 27)
AUTHOR_SEVERITY = ExportColumn("Severity", 10, 10)
AUTHOR_RESPONSE = ExportColumn("Response", 23, 23, field=Field.RESPONSE)
PROPOSED = ExportColumn("Proposed wording", 26, 26, field=Field.TEXT)

REQUIREMENT_COLUMNS = (
    ID, DOCUMENT, SECTION, LEAD_IN, ORIGINAL_TEXT, REVISED_TEXT, RATIONALE, FINDINGS, STATUS, COMMENT, OTHER_IDS
)  # fmt: skip
FINDING_COLUMNS = (
    ID, DOCUMENT, NUMBER, TIER, RULE, FLAGGED_TEXT, CONTEXT, MESSAGE, MARKS, DECISION, SEVERITY, OWNER, NOTE, RESPONSE,
    STAGE, HISTORY,
)  # fmt: skip
QUESTION_COLUMNS = (ID, DOCUMENT, CONTEXT, QUESTION, CHOSEN, ANSWER)
AUTHOR_COLUMNS = (NUMBER, ID, DOCUMENT, AUTHOR_TEXT, PROBLEM, ASKED, AUTHOR_SEVERITY, AUTHOR_RESPONSE, PROPOSED)
ALL_COLUMNS = (*REQUIREMENT_COLUMNS, *FINDING_COLUMNS, *QUESTION_COLUMNS)
# Together these say which line it is, when a sort or a shift has parted it from its key.
ID_COLUMNS = (ID, DOCUMENT)
SUBJECT_COLUMNS = (ORIGINAL_TEXT, RULE, FLAGGED_TEXT, CONTEXT, QUESTION)
AUTHOR_SUBJECT_COLUMNS = (NUMBER, AUTHOR_TEXT, PROBLEM)


def normal_header(header: str) -> str:
    return " ".join(header.casefold().split())


@functools.lru_cache(maxsize=1024)
def header_key(header: str) -> str:
    """What a trip through a spreadsheet, and its AutoCorrect, leave of a header."""
    return normal_header(clean(cell_text(header))).replace("’", "'")


def is_hidden_header(header: str) -> bool:
    return header_key(header).startswith(HIDDEN_PREFIX)


def extra_headers(source_names: Iterable[str], own_names: Iterable[str]) -> tuple[dict[str, str], dict[str, str]]:
    """Headers, by name, for the source's columns and the analyst's own. None clashes with ours or with another."""
    taken = {normal_header(column.header) for column in REQUIREMENT_COLUMNS}
    # The analyst's columns choose first: they are merged back, so a new source column must not rename them.
    own = {name: free_header(name, "own", taken) for name in own_names}
    return {name: free_header(name, "source", taken) for name in source_names}, own


def free_header(name: str, origin: str, taken: set[str]) -> str:
    """`name`, or "name (origin)" if that is in `taken`, to which the result is added."""
    if is_hidden_header(name):
        name = f"({origin}) {name}"
    header, attempt = name, 1
    while not header.strip() or normal_header(header) in taken:
        header = f"{name} ({origin})" if attempt == 1 else f"{name} ({origin} {attempt})"
        attempt += 1
    taken.add(normal_header(header))
    return header
