import pytest

from reviewer.detectors.rules.wording.advice import class_of, word_classes
from reviewer.detectors.rules.wording.candidates import RULE_OF_LIST
from reviewer.model.finding import WORDING_RULES, Sign


def wording(review, text):
    return [(finding.rule, finding.text) for finding in review(text)[0][0] if finding.rule in WORDING_RULES]


@pytest.mark.parametrize(
    ("defect", "innocent", "word"),
    [
        ("The archive shall store large files.", "The menu shall offer the size Large.", "large"),
        ("The manual shall be clear.", "The unit shall stop the fan and clear all counters.", "clear"),
        ("The tank shall hold about 40 l.", "The report shall give facts about 3 tanks.", "about"),
        ("The speed of the belt shall be high.", "The controller shall set the pin high.", "high"),
        ("The tag shall work at close range.", "The driver shall cancel a close request.", "close"),
        ("The pump shall run for extended periods.", "The modem shall accept extended commands.", "extended"),
        ("The unit shall log important events.", "The unit shall log each stop. This is important.", "important"),
        ("A second lamp is optional.", "The fax number shall be optional.", "optional"),
        ("The signs shall use clear lettering.", "The guard shall be able to mute and clear alarms.", "clear"),
    ],
)
def test_context_tells_a_defect_from_an_innocent_use(review, defect, innocent, word):
    assert [text for _, text in wording(review, defect)] == [word]
    assert wording(review, innocent) == []


@pytest.mark.parametrize(
    ("rule", "text", "said"),
    [
        ("ambiguous-modifier", "The gate shall open quickly.", "How fast?"),
        ("ambiguous-modifier", "The gate shall open fast enough.", "How fast?"),
        ("ambiguous-modifier", "The clerk shall see the relevant invoices.", "Which invoices?"),
        ("subjective-language", "The link shall be highly reliable.", "failure rate"),
        ("loophole", "The gate shall attempt to close.", "Which result"),
        ("weak-word", "The portal shall manage bookings.", "What would a tester see"),
        ("ambiguous-modifier", "The shop shall list the most viewed books.", "Ranked by what?"),
        ("ambiguous-modifier", "The yard shall have a number of small sheds.", "How many"),
        ("ambiguous-modifier", "The clerk shall see the relevant invoice.", "Which invoice?"),
        ("ambiguous-modifier", "Several Work Orders shall be printed.", "How many"),
        ("weak-word", "The ledger shall send totals to external systems.", "Which systems?"),
        ("boundary-word", "The rack shall hold up to twenty-four trays.", "Is twenty-four itself"),
    ],
)
def test_each_class_of_word_gets_its_own_question(found, rule, text, said):
    (finding,) = found(rule, text)
    assert said in f"{finding.question} {finding.advice}"


def test_every_list_has_advice_and_no_problem_is_hedged():
    assert all(class_of("a word that the team added", name).advice for name in RULE_OF_LIST)
    assert not [one.problem for one in word_classes() if " may " in one.problem or "?" in one.problem]


@pytest.mark.parametrize(
    ("text", "word", "sign"),
    [
        ("The menu shall have one level. Deep menus are confusing.", "confusing", Sign.EXPLANATION),
        ("Deep menus are confusing.", "confusing", Sign.NO_OBLIGATION),
        ("Rapid restart: the pump shall restart.", "Rapid", Sign.TITLE),
        ("The camera shall subtract the dark reference image.", "dark", Sign.TERM),
        ("The pane shall scroll a picture that is too large to fit.", "too large", Sign.SETTLED),
        ("The link shall be highly available, with an MTBF above 5,000 h.", "highly available", Sign.SETTLED),
        ("The case shall be robust.", "robust", Sign.PREDICATE),
        ("The till shall use a secure (encrypted) line.", "secure", Sign.NARROWED),
        ("The cable shall be long enough to reach the mast.", "long enough", Sign.NARROWED),
        ("The editor shall be portable to Linux.", "portable", Sign.NARROWED),
    ],
)
def test_a_finding_carries_what_its_row_shows(review, text, word, sign):
    (finding,) = (one for one in review(text)[0][0] if one.text == word)
    (plain,) = review("The depot shall own a robust crate.")[0][0]
    assert sign in finding.signs
    assert sign not in plain.signs


def test_typeset_quotes_hide_no_text(review):
    assert wording(review, "The ``Go'' key shall respond quickly, unlike ``Stop''.") == [
        ("ambiguous-modifier", "quickly")
    ]


def test_a_form_field_that_nobody_filled_in_is_a_placeholder(found):
    assert [one.text for one in found("placeholder", "The mast shall be [empty field] m tall.")] == ["[empty field]"]


def test_a_likely_term_of_art_never_blocks(review):
    assert wording(review, "The lift shall be safe.") == [("subjective-language", "safe")]
    assert {rule for rule, _ in wording(review, "The unit shall report the safe rear position.")} <= {"weak-word"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The lamp shall be very bright.", ["very bright"]),
        ("The link shall be highly reliable.", ["highly reliable"]),
        ("The kit shall hold any other relevant maps.", ["relevant"]),
        ("The kit shall hold special tools.", ["special"]),
        ("The screen shall be larger.", ["larger"]),
        ("The kit shall hold tools such as saws, files, etc.", ["etc"]),
        ("The form shall take as few steps as possible.", ["as few steps as possible"]),
    ],
)
def test_one_fault_gets_one_underline(review, text, expected):
    assert [finding.text for finding in review(text)[0][0]] == expected


@pytest.mark.parametrize(
    ("rule", "text", "readings"),
    [
        (
            "coordination-ambiguity",
            "The porter shall load sealed boxes and crates.",
            ["sealed boxes and sealed crates", "crates and sealed boxes"],
        ),
        (
            "attachment-ambiguity",
            "The guard shall photograph the vehicle with the lamp.",
            ["goes with “photograph”", "describes “the vehicle”"],
        ),
    ],
)
def test_both_readings_are_spelled_out(found, rule, text, readings):
    (finding,) = found(rule, text)
    assert all(reading in finding.message for reading in readings)
