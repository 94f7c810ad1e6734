import pytest

from reviewer.detectors.rules.engine import check_document, check_rows
from reviewer.model.checks import DocumentInput, DocumentRow, RowInput
from reviewer.model.profile import Profile


@pytest.fixture
def flagged(parser):
    """The texts that one rule flags in rows given as (id, text, other fields), and the notices."""

    def run(rule, *rows):
        results = check_rows([RowInput(row[1]) for row in rows], Profile(), parser)
        checked = [
            DocumentRow(str(n), row[0], row[1], result=results[n], **(row[2] if row[2:] else {}))
            for n, row in enumerate(rows)
        ]
        whole = check_document(DocumentInput(tuple(checked)), Profile())
        texts = [finding.text for found in whole.findings.values() for finding in found if finding.rule == rule]
        return texts + [notice.message for notice in whole.notices if notice.rule == rule]

    return run


GATE = "The gate shall close."


@pytest.mark.parametrize(
    ("mention", "is_missing"),
    [
        ("SYS-009", True),
        ("sys-9", True),
        ("CUST_8", True),
        ("requirement 4.9", True),
        ("SYS-001", False),
        ("SYS-1", False),
        ("CUST_7", False),  # an alias
        ("SYS-3", False),  # the group of SYS-3.1
        ("requirement 4.2", False),
        ("ISO-9001", False),
        ("https://example.org/SYS-9", False),
    ],
)
def test_a_reference_must_name_an_id_or_an_alias(flagged, mention, is_missing):
    rows = [("SYS-001", GATE, {"aliases": ("CUST_7",)}), ("SYS-3.1", GATE), ("4.2", GATE)]
    found = flagged("missing-reference", *rows, ("SYS-002", f"The horn shall sound as in {mention}."))
    assert found == [mention.split()[-1]] * is_missing


def test_made_up_ids_give_no_shape_to_look_for(flagged):
    assert not flagged("missing-reference", ("ROW-1", "The horn shall sound as in ROW-9.", {"id_is_stable": False}))


def test_an_id_repeats_only_within_a_document_and_only_if_it_is_stable(flagged):
    assert flagged("repeated-id", ("SYS-1", GATE), ("sys-1", "Stop.")) == ["Stop."]
    assert not flagged("repeated-id", ("SYS-1", GATE), ("SYS-1", "Stop.", {"document": "other"}))
    assert not flagged("repeated-id", ("1", GATE), ("1", "Stop.", {"id_is_stable": False}))
    assert not flagged("repeated-id", ("a)", GATE, {"lead_in": "x"}), ("a)", "Stop.", {"lead_in": "y"}))


def test_numbering_that_restarts_is_one_finding_and_a_notice(flagged):
    finding, notice = flagged("repeated-id", *[(str(number % 10), GATE) for number in range(30)])
    assert notice.startswith("20 of 30 rows repeat")
    assert finding == GATE


def test_the_same_words_under_another_parent_are_told_apart(parser):
    text = "The gate shall log each fault."
    rows = [DocumentRow(shown, shown, text) for shown in ("4.1.1", "4.2.1", "4.2.2")]
    findings = check_document(DocumentInput(tuple(rows)), Profile()).findings
    assert {key: found[0].kind == "elsewhere" for key, found in findings.items()} == {"4.2.1": True, "4.2.2": False}


@pytest.mark.parametrize(
    "options",
    [
        {"context": ["BMU\tBattery management unit"]},
        {"context": ["BMU: battery management unit"]},
        {"context": ["The BMU (battery management unit) sits in the pack."]},
        {"context": ["The Battery Management Unit sits in the pack."]},
        {"profile": Profile(glossary={"BMU": ""})},
        {"profile": Profile(added_words={"common-acronym": ("BMU",)})},
    ],
)
def test_an_acronym_may_be_explained_anywhere(found, options):
    text = "The charger shall obey all BMUs."
    assert [finding.text for finding in found("undefined-acronym", text)] == ["BMU"]
    assert not found("undefined-acronym", text, **options)


def test_the_glossary_says_which_of_two_names_is_right(found):
    rows = "The panel shall show the smoke alarm. ¶ The warden shall silence the smoke alert."
    (finding,) = found("inconsistent-term", rows)
    assert (finding.partner, finding.fixes) == ("0", ())
    assert "smoke alarm" in finding.message
    assert not found("inconsistent-term", rows, profile=Profile(glossary={"smoke alert": ""}))


def test_a_team_adds_its_own_synonyms(found):
    rows = "The tug shall tow the barge. ¶ The crane shall unload the pontoon."
    assert not found("inconsistent-term", rows)
    assert found("inconsistent-term", rows, profile=Profile(added_words={"synonym": ("barge / pontoon",)}))


def test_a_row_lists_its_terms_acronyms_and_units_as_written(parser):
    text = "At light load, the BMU shall keep the Battery Pack below 40 °C and the cooling fan under 3 m/s."
    (result,) = check_rows([RowInput(text)], Profile(glossary={"light load": ""}), parser)
    assert result.facts.terms == ("light load", "BMU", "Battery Pack", "cooling fan")
    assert (result.facts.acronyms, result.facts.units) == (("BMU",), ("°C", "m/s"))
