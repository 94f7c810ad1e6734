"""Builds reports for the writers' tests, and opens their files in LibreOffice."""

import random
import re
import shutil
import subprocess
import zipfile
from dataclasses import replace

import pytest

from reviewer.extraction import read_source
from reviewer.formats.exports import format_for, write_report
from reviewer.formats.writing.selection import ExportOptions
from reviewer.model.decision import Decision, JudgedFinding, Remarks, State
from reviewer.model.finding import Finding, Part
from reviewer.model.report import Report, ReportRow
from reviewer.model.row import Document, Row, Status
from reviewer.model.rule_info import RuleInfo
from reviewer.model.specification import ImportChoices, Requirement, Source
from reviewer.model.thread import Event, EventKind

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
    if not remarks and state not in (State.CONFIRMED, State.DISMISSED):
        return JudgedFinding(on.key, finding, state)
    replies = [kind for kind in (EventKind.RESPONSE, EventKind.ANSWER) if kind in remarks]
    thread = tuple(Event(kind, "2026-03-04T05:06:07+00:00", text=remarks.pop(kind)) for kind in replies)
    decision = Decision(on.key, finding.family, finding.phrase, state, remarks=Remarks(**remarks), thread=thread)
    return JudgedFinding(on.key, finding, state, decision)


def entry(on, *findings, **more):
    return ReportRow(on, tuple(sorted(findings, key=lambda judged: judged.finding.start)), **more)


def report(*entries, columns=(), **more):
    fields = {"documents": (replace(DOCUMENT, columns=columns),), "analyst": "A. Analyst"} | more
    return Report(
        "p" * 32, "Pump", rows=entries, rules=RULES, extract=read_source, time="2026-03-04T05:06:07+00:00", **fields
    )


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
    item = row(
        "the flow, as needed", "P-3", revised="the flow in l/min, if practical", lead_in=lead_in.key, section="3 Panel"
    )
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


def libreoffice(paths, to, folder, *options):
    """Open the files in real LibreOffice and save them as `to` in `folder`."""
    program = shutil.which("soffice") or pytest.skip("LibreOffice is not installed")
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = [program, profile, "--headless", *options, "--convert-to", to, "--outdir", folder, *paths]
    subprocess.run(command, check=True, capture_output=True, timeout=170)
    return [folder / f"{path.stem}.{to.partition(':')[0]}" for path in paths]


def review_of(name, data, treat=entry, **more):
    """A report on a file, read by the real reader. `treat` makes each row's entry."""
    specification = read_source(Source(name, data))
    document = replace(DOCUMENT, name=name, columns=specification.columns)
    rows = (Row.of(found, document.key, at) for at, found in enumerate(specification.requirements))
    return report(*map(treat, rows), documents=(document,), sources={document.key: data}, **more)


def confirming(*phrases, rewrites=None):
    """A `treat` that rewrites rows by id, then confirms a finding on each phrase that a row holds."""

    def treat(made):
        made = replace(made, text=(rewrites or {}).get(made.id, made.text))
        found = ((words, part) for words in phrases for part in Part if words in made.part(part))
        return entry(made, *(flag(made, words, state=State.CONFIRMED, part=part) for words, part in found))

    return treat


def at_random(seed):
    """A `treat` that rewrites a third of the rows, and confirms up to three findings that may overlap."""
    chance = random.Random(seed)

    def span(text):
        words = list(re.finditer(r"\w+", text))
        first = chance.randrange(len(words))
        return words[first].start(), words[min(first + chance.randrange(4), len(words) - 1)].end()

    def treat(made):
        if not re.search(r"\w", made.text):
            return entry(made)
        for _ in range(chance.choice((0, 0, 0, 0, 1, 3))):
            start, end = span(made.text)
            new = chance.choice(("within 2 s", "each", f"{made.text[start:end]} <only> & once", "a\nb"))
            made = replace(made, text=made.text[:start] + new + made.text[end:])
        spans = {span(made.text) for _ in range(chance.randrange(4))}
        return entry(made, *(flag(made, made.text[a:b], state=State.CONFIRMED, after=a) for a, b in spans))

    return treat


def export(review, path, name=None, **options):
    write_report(review, path, format_for(path, name), options=ExportOptions(**options))
    return path


def members(file):
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
