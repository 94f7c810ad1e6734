import pytest

from reviewer.model.profile import Profile


def outcomes(text, finding):
    return [[text[: fix.start] + fix.replacement + text[fix.end :], *fix.new_rows] for fix in finding.fixes]


@pytest.mark.parametrize(
    ("rule", "text", "expected"),
    [
        ("weak-modal", "The gate should open.", [["The gate shall open."]]),
        ("weak-modal", "THE GATE SHOULD OPEN.", [["THE GATE SHALL OPEN."]]),
        ("weak-modal", "The guest cannot open the safe.", [["The guest shall not open the safe."]]),
        ("template-violation", "The pump fills the tank.", [["The pump shall fill the tank."]]),
        (
            "boundary-word",
            "The bus shall seat up to 40 people.",
            [["The bus shall seat at most 40 people."], ["The bus shall seat fewer than 40 people."]],
        ),
        (
            "boundary-word",
            "The bus shall carry up to 900 kg.",
            [["The bus shall carry at most 900 kg."], ["The bus shall carry less than 900 kg."]],
        ),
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
        (
            "vague-pronoun",
            "The crane shall lift a container when it is stable.",
            [
                ["The crane shall lift a container when the crane is stable."],
                ["The crane shall lift a container when the container is stable."],
            ],
        ),
    ],
)
def test_a_fix_gives_the_rewritten_rows(found, rule, text, expected):
    (finding,) = found(rule, text)
    assert outcomes(text, finding) == expected


def test_the_fix_offers_the_profiles_own_obligation_word(found):
    (finding,) = found("weak-modal", "The gate should open.", profile=Profile(obligation_words=("must",)))
    assert [fix.replacement for fix in finding.fixes] == ["must"]


def test_a_pronouns_basis_follows_its_rivals_and_nothing_else(found):
    def basis(text):
        return found("vague-pronoun", text)[0].basis

    before = basis("The crane shall lift the container when it is stable.")
    assert basis("The crane shall lower the container when it is empty.") == before
    assert basis("The crane shall lift the pallet when it is stable.") != before
