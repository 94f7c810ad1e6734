"""Builds reports for the writers' tests, and opens their files in LibreOffice."""

import shutil
import subprocess
from dataclasses import replace

import pytest

from reviewer.model.decision import Decision, JudgedFinding, Remarks, State
from reviewer.model.finding import Finding, Part
from reviewer.model.report import Report, ReportRow
from reviewer.model.row import Document, Row, Status
from reviewer.model.rule_info import RuleInfo
from reviewer.model.specification import ImportChoices, Requirement

RULES = {
    info.id: info
    for info in (
        RuleInfo("loophole", "Loophole", 1, "Words that let a supplier opt out.", "State the condition.", "test"),
        RuleInfo("non-atomic", "Several obligations", 2, "More than one duty in a row.", "Split it.", "test"),
        RuleInfo("boundary-word", "Unclear boundary", 3, "A limit that may be in or out.", "Say which.", "test"),
    )
}
DOCUMENT = Document("d" * 32, "pump.xlsx", "0" * 64, ImportChoices())


def row(text, id="R-1", *, revised=None, **imported):
    made = Row.of(Requirement(id, text, **imported), DOCUMENT.key, 0)
    return made if revised is None else replace(made, text=revised)


def flag(on, words, rule="loophole", state=State.OPEN, *, after=0, part=Part.TEXT, weight=1.0, **remarks):
    """A finding on the first `words` at or past the offset `after`."""
    start, tier = on.part(part).index(words, after), RULES[rule].tier
    question = f"Is the limit in “{words}” itself allowed?" if tier == 3 else None
    finding = Finding(rule, tier, start, start + len(words), words, f"Look at “{words}”.", question, weight, part)
    decided = remarks or state in (State.CONFIRMED, State.DISMISSED)
    decision = Decision(on.key, finding.family, finding.phrase, state, remarks=Remarks(**remarks)) if decided else None
    return JudgedFinding(on.key, finding, state, decision)


def entry(on, *findings, **more):
    return ReportRow(on, tuple(sorted(findings, key=lambda judged: judged.finding.start)), **more)


def report(*entries, columns=(), **more):
    fields = {"documents": (replace(DOCUMENT, columns=columns),), "analyst": "A. Analyst"} | more
    return Report("p" * 32, "Pump", rows=entries, rules=RULES, time="2026-03-04T05:06:07+00:00", **fields)


def pump_review():
    """A small review with one of everything."""
    first = row(
        "The pump shall log up to 40 faults and shall restart if practical.",
        "P-1",
        section="2 Faults",
        rationale="Service staff read the log where possible.",
        columns=(("Priority", "High"), ("Status", "Draft")),
    )
    lead_in = row("The panel shall show:", "P-2", section="3 Panel")
    item = row("the flow, as needed", "P-3", revised="the flow in l/min, if practical", lead_in=lead_in.key)
    item = replace(item, status=Status.NEEDS_WORK, comment="Agree the unit.", own_cells={"Release": "2"})
    return report(
        entry(
            first,
            flag(first, "up to", "boundary-word", send=True),
            flag(first, "and shall restart if practical", "non-atomic"),
            flag(first, "if practical", state=State.CONFIRMED, note="Who decides?", severity="major", owner="Supplier"),
            flag(first, "where possible", state=State.BLACKLISTED, part=Part.RATIONALE, weight=0.5),
        ),
        entry(lead_in),
        entry(item, flag(item, "if practical", state=State.DISMISSED, note="Agreed."), lead_in_id="P-2", depth=1),
        columns=("Priority", "Status"),
        own_columns=("Release",),
        notes=("One picture was skipped.",),
    )


def libreoffice(paths, to, folder):
    """Open the files in real LibreOffice and save them as `to` in `folder`."""
    program = shutil.which("soffice") or pytest.skip("LibreOffice is not installed")
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = [program, profile, "--headless", "--convert-to", to, "--outdir", folder, *paths]
    subprocess.run(command, check=True, capture_output=True, timeout=170)
    return [folder / f"{path.stem}.{to.partition(':')[0]}" for path in paths]
