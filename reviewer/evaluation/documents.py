"""Checks whole documents under the default profile, as a study needs them: in this process, with no project."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from reviewer.detectors.rules.catalogue import running_rules
from reviewer.detectors.rules.engine import check_document, check_statement
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.extraction import read_file
from reviewer.language.parser import Parser
from reviewer.language.syntax import Statement
from reviewer.model.checks import DocumentInput, DocumentRow, Exemptions, RowInput
from reviewer.model.errors import ReviewerError
from reviewer.model.finding import Finding
from reviewer.model.profile import Profile
from reviewer.model.specification import Requirement


@dataclass(frozen=True, slots=True)
class CheckedRow:
    document: str
    id: str
    statement: Statement
    findings: Sequence[Finding]  # in the text; the Rationale field is left out


def check_file(path: Path, parser: Parser) -> list[CheckedRow]:
    specification, profile = read_file(path), Profile()
    requirements = specification.requirements
    rules, vocabulary = running_rules(profile), Vocabulary(profile)
    statements = list(parser.parse(_inputs(requirements)))
    results = (check_statement(statement, None, rules, vocabulary) for statement in statements)
    rows = tuple(
        DocumentRow(row.key, row.id, row.text, row.section, row.lead_in, row.aliases, row.id_is_stable, result=result)
        for row, result in zip(requirements, results, strict=True)
    )
    context = tuple(passage.text for passage in specification.passages if passage.requirement is None)
    found = standing_findings(DocumentInput(rows, context))
    return [CheckedRow(path.name, row.id, parse, own) for row, parse, own in zip(rows, statements, found, strict=True)]


def standing_findings(document: DocumentInput) -> list[list[Finding]]:
    """Each row's findings, less those that the document explains, plus those across requirements."""
    whole = check_document(document, Profile())
    if failed := {*whole.failed, *(rule for row in document.rows for rule in row.result.failed)}:
        raise ReviewerError(f"These rules could not run, so the figures would be wrong: {', '.join(sorted(failed))}.")
    exemptions = Exemptions(whole.exemptions)
    return [
        [found for found in row.result.findings if not exemptions.cover(found, row.document, row.key)]
        + list(whole.findings.get(row.key, ()))
        for row in document.rows
    ]


def _inputs(requirements: Sequence[Requirement]) -> list[RowInput]:
    lead_ins = {row.lead_in for row in requirements}
    chains: dict[str | None, tuple[str, ...]] = {}
    for row in requirements:
        chains[row.key] = (*chains.get(row.lead_in, ()), row.text)
    return [RowInput(row.text, "", chains[row.key][:-1], row.key in lead_ins) for row in requirements]
