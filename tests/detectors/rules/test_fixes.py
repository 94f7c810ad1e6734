import pytest

from reviewer.model.profile import Profile


def outcomes(text, finding):
    return [[text[: fix.start] + fix.replacement + text[fix.end :], *fix.new_rows] for fix in finding.fixes]


@pytest.mark.parametrize(
    ("rule", "text", "expected"),
    [
        ("weak-modal", "The gate should open.", [["The gate shall open."]]),
        ("weak-modal", "THE GATE SHOULD OPEN.", [["THE GATE SHALL OPEN."]]),
        ("weak-modal", "Guests shouldn't open the safe.", [["Guests shall not open the safe."]]),
        ("boundary-word", "The bus shall seat up to 40.", [["The bus shall seat up to and including 40."]]),
        (
            "non-atomic",
            "When the lid opens, the oven shall stop the fan and sound the horn.",
            [
                [
                    "When the lid opens, the oven shall stop the fan.",
                    "When the lid opens, the oven shall sound the horn.",
                ]
            ],
        ),
        (
            "non-atomic",
            "The oven shall stop the fan, and shall sound the horn.",
            [["The oven shall stop the fan.", "The oven shall sound the horn."]],
        ),
        (
            "non-atomic",
            "If the lid opens, the fan shall stop and the horn shall sound.",
            [["If the lid opens, the fan shall stop.", "If the lid opens, the horn shall sound."]],
        ),
        ("non-atomic", "The fan shall stop. The horn shall sound.", [["The fan shall stop.", "The horn shall sound."]]),
    ],
)
def test_a_fix_gives_the_rewritten_rows(found, rule, text, expected):
    (finding,) = found(rule, text)
    assert outcomes(text, finding) == expected


@pytest.mark.parametrize(
    ("rule", "text"),
    [
        ("weak-modal", "The two rates may be different."),
        ("weak-modal", "The guest cannot open the safe."),
        ("weak-modal", "The clerk will probably print it."),
        ("template-violation", "The supplier agrees to pay the fee."),
        ("vague-pronoun", "The crane shall lift a container when it is stable."),
        ("non-atomic", "The oven shall not open the door and start the fan."),
        ("non-atomic", "The oven shall log the fault and send it to the depot."),
        ("non-atomic", "The oven shall stop the fan and sound the horn when the lid opens."),
        ("non-atomic", "If the lid opens, the fan shall stop. The horn shall sound."),
        ("non-atomic", "The fan shall run. Otherwise the horn shall sound."),
    ],
)
def test_no_fix_is_offered_that_could_change_the_meaning(found, rule, text):
    (finding,) = found(rule, text)
    assert not finding.fixes


def test_the_fix_offers_the_profiles_own_obligation_word(found):
    (finding,) = found("weak-modal", "The gate should open.", profile=Profile(obligation_words=("must",)))
    assert [fix.replacement for fix in finding.fixes] == ["must"]


def test_a_pronouns_basis_follows_its_rivals_and_nothing_else(found):
    def basis(text):
        return found("vague-pronoun", text)[0].basis

    before = basis("The crane shall lift the container when it is stable.")
    assert basis("The crane shall lower the container when it is empty.") == before
    assert basis("The crane shall lift the pallet when it is stable.") != before
