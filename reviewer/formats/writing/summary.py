"""The facts and counts that head a report, whatever its format."""

from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum

from reviewer import __version__
from reviewer.formats.writing.labels import PRODUCT, decision_of, rule_title, some_of
from reviewer.model.decision import Stage, State
from reviewer.model.grade import Grade
from reviewer.model.report import Report
from reviewer.model.row import Status
from reviewer.model.wording import counted

DECISIONS = (State.OPEN, State.CONFIRMED, State.DISMISSED)
# A new Word document that comes back is known by these.
SOURCE, LIMITED_TO, PRODUCED_BY = "Source", "Limited to", "Produced by"


class Gate(StrEnum):
    PASSES = "Passes"
    FAILS = "Fails"
    UNKNOWN = "Unknown"


@dataclass(frozen=True, slots=True)
class RuleCount:
    rule: str
    title: str
    tier: int
    explanation: str
    counts: tuple[int, ...]  # in the order of DECISIONS


def export_time(report: Report) -> datetime:
    moment = datetime.fromisoformat(report.time) if report.time else datetime.now(UTC)
    return (moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)).replace(microsecond=0)


def timestamp(report: Report) -> str:
    """The time as XML writes it."""
    return f"{export_time(report):%Y-%m-%dT%H:%M:%SZ}"


def provenance(report: Report) -> list[tuple[str, str]]:
    """What was reviewed, by whom and with what."""
    turned_off = [rule for rule in report.rules.values() if rule.id in report.disabled_rules]
    facts = [
        ("Review of", report.title),
        *((SOURCE, f"{document.name}, revision {document.revision}") for document in report.documents),
        (LIMITED_TO, report.scope),
        ("Analyst", report.analyst),
        ("Exported", f"{export_time(report):%Y-%m-%d %H:%M} UTC"),
        ("Profile", report.profile.name),
        ("Rules turned off", ", ".join(rule.title for rule in turned_off if rule.on_by_default)),
        ("Deleted in review", some_of([row.id for row in report.removed_rows if row.imported.anchors], 100)),
        (PRODUCED_BY, f"{PRODUCT} {__version__}"),
    ]
    return [(name, value) for name, value in facts if value]


def gate_of(report: Report) -> tuple[Gate, str]:
    """As `reviewer check` has it, with the reason."""
    if blocking := Counter(judged.state for entry in report.rows for judged in entry.findings if judged.blocks):
        states = ", ".join(f"{blocking[state]:,} {state}" for state in DECISIONS if blocking[state])
        return Gate.FAILS, f"{counted(blocking.total(), 'blocking finding')}: {states}"
    if report.gate_doubt:
        return Gate.UNKNOWN, report.gate_doubt
    critical = sum(j.stands and j.remarks.severity == "critical" for entry in report.rows for j in entry.findings)
    return Gate.PASSES, "No finding blocks" + f", but the analyst rates {critical:,} critical" * bool(critical)


def grounds_of(grade: Grade) -> str:
    """Whether the findings behind a grade were reviewed."""
    if grade.unreviewed:
        return f"Provisional: {grade.unreviewed:,} of {counted(grade.standing, 'standing finding')} not reviewed yet"
    return "Every finding behind it was reviewed" if grade.standing else "No finding stands"


def totals(report: Report) -> list[tuple[str, int]]:
    findings = [judged for entry in report.rows for judged in entry.findings]
    statuses = Counter(entry.row.status for entry in report.rows)
    decisions = Counter(decision_of(judged) for judged in findings)
    return [
        ("Requirements", len(report.rows)),
        *((f"Requirements: {status.value}", statuses[status]) for status in Status),
        ("Requirements revised", sum(entry.row.is_edited for entry in report.rows)),
        ("Findings", len(findings)),
        *((f"Findings: {state.value}", decisions[state]) for state in DECISIONS),
        ("Findings that block", sum(judged.blocks for judged in findings)),
        ("Findings closed", sum(j.stage is Stage.CLOSED for _, j in report.on_record())),
        *[("Less likely findings, not listed", report.less_likely)] * bool(report.less_likely),
    ]


def counts_by_rule(report: Report) -> list[RuleCount]:
    """The rules that found something: gravest tier first, then most findings first."""
    tallies: dict[str, Counter[State]] = {}
    tiers: dict[str, int] = {}
    for judged in (judged for entry in report.rows for judged in entry.findings):
        rule = judged.finding.rule
        tallies.setdefault(rule, Counter())[decision_of(judged)] += 1
        tiers[rule] = min(judged.finding.tier, tiers.get(rule, 3))
    counts = [
        RuleCount(
            rule,
            rule_title(report, rule),
            tiers[rule],
            report.rules[rule].explanation if rule in report.rules else "",
            tuple(tally[state] for state in DECISIONS),
        )
        for rule, tally in tallies.items()
    ]
    return sorted(counts, key=lambda count: (count.tier, -sum(count.counts), count.rule))
