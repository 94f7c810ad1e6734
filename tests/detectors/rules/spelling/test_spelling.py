import pytest

from reviewer.model.profile import Profile


@pytest.mark.parametrize(
    ("slip", "meant"),
    [
        ("seperate", "separate"),
        ("teh", "the"),
        ("sytem", "system"),
        ("transfered", "transferred"),
        ("usefull", "useful"),
    ],
)
def test_a_slip_is_offered_its_word(found, slip, meant):
    (finding,) = found("typo", f"The log shall list {slip} entries.")
    assert (finding.text, finding.fixes[0].replacement) == (slip, meant)


@pytest.mark.parametrize(
    "word",
    [
        "authorised",
        "analyse",
        "behaviour",
        "centres",
        "licence",
        "cancelled",
        "catalogue",
        "programme",
        "metres",
        "fulfil",
        "timestamps",
        "reusability",
        "preloaded",
        "isn't",
        "max_retrys",
        "config.yml",
        "“recieve”",
        "`recieve`",
        "Recieve",
    ],
)
def test_spellings_names_and_code_are_no_slips(found, word):
    assert not found("typo", f"The log shall list {word} entries.")


def test_the_glossary_and_the_document_vouch_for_a_word(found):
    text = "The mill shall weigh each bobin."
    assert found("typo", text)
    assert not found("typo", text, profile=Profile(glossary={"bobin holder": ""}))
    assert not found("typo", text, context=["A bobin holds thread.", "Each bobin has a label."])


@pytest.mark.parametrize(
    "row",
    [
        "Die Schranke {} muss sich nach der Durchfahrt schließen.",
        "La barrière {} doit se fermer après le passage du train.",
        "La barrera {} debe cerrarse después del paso del tren.",
        "De slagboom {} moet na het passeren van de trein sluiten.",
        "Puomin {} täytyy sulkeutua junan ohitettua tasoristeyksen.",
        "Шлагбаум {} должен закрываться после прохода поезда.",
        "遮断機{}は列車の通過後に閉じること。",
    ],
)
def test_text_in_another_language_gets_one_notice_and_the_english_rows_are_checked(review, row):
    rows = [row.format(number) for number in (1, 2, 3, 4, 5, 6, "TBD")]
    findings, notices = review(" ¶ ".join([*rows, "The gate shall close quickly."]))
    assert [[finding.text for finding in row] for row in findings] == [*[[]] * 6, ["TBD"], ["quickly"]]
    assert [notice.message[:41] for notice in notices] == ["7 of 8 rows hold text that is not English"]


@pytest.mark.parametrize(
    "text", ["Export CSV, JSON, YAML", "Support des, aes, sha256 ciphers", "Δp ≤ 5 µbar at Ω = 2π", "Login via OAuth"]
)
def test_terse_english_is_english(review, text):
    findings, notices = review(f"The gate shall close at dusk. ¶ {text}")
    assert not notices
    assert "not-english" not in {finding.rule for finding in findings[1]}
