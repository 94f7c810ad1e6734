"""The words and colours that all formats share."""

from collections.abc import Callable

from reviewer.model.decision import JudgedFinding, Stage, State
from reviewer.model.finding import TIER_NAMES, Origin, Part
from reviewer.model.report import Report, ReportRow
from reviewer.model.thread import EventKind
from reviewer.model.wording import quoted

PRODUCT = "Requirements Reviewer"
CAVEAT = (
    "A finding is an indicator, not a verdict. A requirement with no findings may still be wrong or missing detail."
)
STANDING = "A finding stands until it is dismissed, closed or reworded away."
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
        "words gone": judged.is_gone,
        "light": judged.finding.is_light,
        "reopened": judged.earlier is not None and judged.state is State.OPEN,
    }
    return ", ".join(mark for mark, holds in marks.items() if holds)


def weight_of(judged: JudgedFinding) -> str:
    """The analyst's severity. A tier is a rule's guess, so it is given only until the finding is confirmed."""
    if judged.remarks.severity:
        return judged.remarks.severity.capitalize()
    if (judged.state is State.CONFIRMED or judged.stage is Stage.CLOSED) and not judged.question:
        return "Confirmed"
    return "Light" if judged.finding.is_light else TIER_NAMES[judged.finding.tier]


def stage_of(judged: JudgedFinding) -> str:
    return f"{judged.stage}: {judged.closure}" if judged.closure else judged.stage.value


def standing_of(judged: JudgedFinding) -> list[str]:
    """How grave it is and how far it has come, without what goes unsaid."""
    weight, earlier = weight_of(judged), judged.earlier if judged.stage is Stage.OPEN else None
    stage = f"on the words that replaced F-{earlier.number}" if earlier and earlier.number else stage_of(judged)
    return [word for word in (weight, stage) if word not in ("Confirmed", Stage.OPEN)]


def history_of(judged: JudgedFinding) -> str:
    """A line for each step. Responses and revised texts have columns of their own."""
    elsewhere = (EventKind.RESPONSE, EventKind.ANSWER, EventKind.CHANGED, EventKind.UNCHANGED)
    said = (f": {event.text}" if event.text and event.kind not in elsewhere else "" for event in judged.thread)
    return "\n".join(
        f"{one.time[:10]} {one.title}{text}".strip() for one, text in zip(judged.thread, said, strict=True)
    )


def analyst_says(judged: JudgedFinding) -> list[tuple[str, str]]:
    """What the authors read first: the note, and why the finding is back."""
    if not judged.is_for_author:  # its note may be the reason for which it was once dismissed
        return []
    reasons = [event.text for event in judged.thread if event.kind is EventKind.REOPENED]
    reason = reasons[-1] if reasons and judged.stage in (Stage.REOPENED, Stage.SENT) else ""
    return [(name, text) for name, text in (("Note", judged.remarks.note), ("Reopened", reason)) if text]


def what_is_asked(report: Report, judged: JudgedFinding) -> str:
    finding, rule = judged.finding, report.rules.get(judged.finding.rule)
    if judged.remarks.question or finding.origin is Origin.ANALYST:
        return judged.question or "Reword the requirement, or say why it should stay."
    return " ".join(filter(None, (finding.question, finding.advice or (rule.advice if rule else ""))))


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
        f"{weight_of(judged)}: {rule_title(report, judged.finding.rule)}, {quoted(judged.finding.text)}"
        for judged in entry.findings
        if judged.stands
    )


def is_asked(judged: JudgedFinding) -> bool:
    """Whether it belongs in a list of questions. An answer is kept even when its finding was dismissed."""
    return bool(judged.answer or (judged.question and judged.stands))


def some_of(names: list[str], limit: int = 5) -> str:
    shown = ", ".join(names[:limit])
    return shown if len(names) <= limit else f"{shown} and {len(names) - limit:,} more"
