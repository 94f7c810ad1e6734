"""The words and colours that all formats share."""

from collections.abc import Callable

from reviewer.model.decision import JudgedFinding, State
from reviewer.model.finding import TIER_NAMES, Part
from reviewer.model.report import Report, ReportRow
from reviewer.model.wording import quoted

PRODUCT = "Requirements Reviewer"
CAVEAT = (
    "A finding is an indicator, not a verdict. A requirement with no findings may still be wrong or missing detail."
)
TIER_COLOURS = {1: "C00000", 2: "A85A00", 3: "1F5FBF"}
HEADER_COLOUR, INPUT_COLOUR, LINE_COLOUR = "1F3864", "FFFBE6", "D0D5DD"


def decision_of(judged: JudgedFinding) -> State:
    """People outside the project have no blacklist: to them such a finding is dismissed."""
    return State.DISMISSED if judged.state is State.BLACKLISTED else judged.state


def marks_of(judged: JudgedFinding) -> str:
    """What sets a finding apart from others of its rule."""
    marks = {
        "blacklisted": judged.state is State.BLACKLISTED,
        "in the rationale": judged.finding.part is Part.RATIONALE,
        "light": judged.finding.is_light,
        "reopened": judged.earlier is not None and judged.state is State.OPEN,
    }
    return ", ".join(mark for mark, holds in marks.items() if holds)


def remarks_of(judged: JudgedFinding) -> list[tuple[str, str]]:
    """What people wrote about a finding, each with its name."""
    remarks = judged.remarks
    names = ("Severity", "Owner", "Note", "Author's response", "Answer")
    values = (remarks.severity, remarks.owner, remarks.note, judged.response, judged.answer)
    return [(name, value) for name, value in zip(names, values, strict=True) if value]


def document_names(report: Report) -> dict[str, str]:
    """By key. A document needs naming only when there are several."""
    return {document.key: document.name for document in report.documents} if len(report.documents) > 1 else {}


def heading_of(report: Report) -> Callable[[ReportRow], str]:
    """Gives the heading that a row stands under."""
    names = document_names(report)
    return lambda entry: ": ".join(filter(None, (names.get(entry.row.document), entry.row.imported.section)))


def rule_title(report: Report, rule: str) -> str:
    """A finding of the analyst's own has no registered rule."""
    return report.rules[rule].title if rule in report.rules else rule


def findings_in_brief(report: Report, entry: ReportRow) -> str:
    """A line for each finding that stands, for formats that give a requirement one cell for them all."""
    return "\n".join(
        f"{TIER_NAMES[judged.finding.tier]}: {rule_title(report, judged.finding.rule)}, {quoted(judged.finding.text)}"
        for judged in entry.findings
        if judged.stands
    )


def is_asked(judged: JudgedFinding) -> bool:
    """Whether it belongs in a list of questions. An answer is kept even when its finding was dismissed."""
    return bool(judged.answer or (judged.question and judged.stands))


def some_of(names: list[str], limit: int = 5) -> str:
    shown = ", ".join(names[:limit])
    return shown if len(names) <= limit else f"{shown} and {len(names) - limit:,} more"
