import pytest

from reviewer.detectors.rules.catalogue import running_rules
from reviewer.detectors.rules.engine import check_document, check_statement
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.parser import load_parser
from reviewer.model.checks import DocumentInput, DocumentRow, Exemptions, RowInput
from reviewer.model.finding import UNCLEAR_PHRASE
from reviewer.model.profile import Profile
from tests.detectors.rules.examples import example_rows


@pytest.fixture(scope="session")
def parser(english_model):
    return load_parser(english_model)


@pytest.fixture(scope="session")
def review(parser):
    """Checks a document in the notation of the rules' examples. Returns each row's findings, and the notices."""

    def run(example, profile=None, context=()):
        profile = profile or Profile()
        rows = example_rows(example)
        leads = [max(n for n in range(place + 1) if not rows[n].is_item) for place in range(len(rows))]
        inputs = [
            RowInput(row.text, "", (rows[lead].text,) if row.is_item else (), not row.is_item and leads.count(lead) > 1)
            for row, lead in zip(rows, leads, strict=True)
        ]
        # What the rules propose. The tagger speaks only where a test switches it on.
        rules = [
            one
            for one in running_rules(profile)
            if one.info.id != UNCLEAR_PHRASE or profile.switches.get(UNCLEAR_PHRASE)
        ]
        vocabulary = Vocabulary(profile)
        results = [check_statement(statement, None, rules, vocabulary) for statement in parser.parse(inputs)]
        checked = tuple(
            DocumentRow(
                str(n), row.id or f"R{n}", row.text, lead_in=str(leads[n]) if row.is_item else None, result=result
            )
            for n, (row, result) in enumerate(zip(rows, results, strict=True))
        )
        whole = check_document(DocumentInput(checked, tuple(context)), profile)
        assert not whole.failed
        assert not any(row.result.failed for row in checked)
        exemptions = Exemptions(whole.exemptions)
        findings = [
            [found for found in row.result.findings if not exemptions.cover(found, row.document, row.key)]
            + list(whole.findings.get(row.key, ()))
            for row in checked
        ]
        return findings, whole.notices

    return run


@pytest.fixture(scope="session")
def found(review):
    """The findings of one rule in a document's last row."""
    return lambda rule, example, **options: [f for f in review(example, **options)[0][-1] if f.rule == rule]
