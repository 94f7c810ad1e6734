"""No way of writing or pasting a requirement takes it past the rules."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reviewer.detectors.rules.engine import check_rows
from reviewer.language.cleaning import clean_text
from reviewer.model.checks import RowInput
from reviewer.model.profile import Profile, TeamRule

GERMAN = "Die Anzeige muss nach dem Start für den Fahrer und auch für die Gäste auf dem Deck zu sehen sein"


@pytest.fixture
def blocking(review):
    """The words of the blocking findings in a document's last row."""

    def run(example, **options):
        findings = review(example, **options)[0][-1]
        return [each.text for each in findings if each.tier == 1 and not each.is_light]

    return run


@pytest.mark.parametrize(
    ("text", "is_open"),
    [
        ("The tank shall hold (value to be determined) litres.", True),
        ("The mast shall bear a side load [figure to be confirmed] for 2 s.", True),
        ("The pump shall run at a rate to be determined by the customer.", True),
        ("The link shall use a protocol to be agreed with the harbour office.", True),
        ("The gauge shall allow the level to be determined without tools.", False),
        ("The form shall require a route to be defined.", False),
        ("The panel shall show each order to be confirmed by the pilot.", False),
    ],
)
def test_a_value_that_is_left_for_later_blocks_and_a_feature_does_not(found, text, is_open):
    assert len(found("placeholder", text)) == is_open


@pytest.mark.parametrize(
    "marked",
    [
        *("[TBD-1] ms", "[TBR-004] ms", "[TBD01] ms", "[TBC_7] ms", "[TBD#3] ms", "[TBR–4.2] ms", "[tbd-2] ms"),
        *("5 ms([tbd])", "5([TBC])ms", "5[TBD] ms", "[TBD]ms", "[TBR]ms", "about[TBD] ms", "[TBD]/[TBR] ms"),
        *("[T.B.D.] ms", "[t.b.c] ms", "[T. B. D.] ms", "[T/B/D] ms", "[Tbd] ms", "[TBD]_DELAY", "[TBV] ms"),
        *("[ＴＢＤ] ms", "[T\u200bBD] ms", '"[TBD]" ms', "`[TBD]` ms", "5 ms[???]", "[to be deﬁned] ms"),
    ],
)
def test_a_placeholder_blocks_however_it_is_spelled(found, marked):
    text = "The delay shall be " + marked.replace("[", "").replace("]", "") + "."
    wanted = [piece.partition("]")[0] for piece in marked.split("[")[1:]]
    assert [(each.text, each.is_light) for each in found("placeholder", text)] == [(mark, False) for mark in wanted]


@pytest.mark.parametrize("words", ["5 TBs", "2 TB/s", "1 tbsp", "the STBD lamp", "TBSize", "tbsCertificate", "a todo"])
def test_look_alikes_are_no_placeholders(found, words):
    assert not found("placeholder", f"The store shall hold {words}.")


def test_a_teams_own_marks_count_in_every_spelling_and_removed_ones_in_none(found):
    profile = Profile(added_words={"placeholder": ("TBN",)}, removed_words={"placeholder": ("tbs",)})
    findings = found("placeholder", "The TBS-1 shall weigh TBN-2 kg.", profile=profile)
    assert [each.text for each in findings] == ["TBN-2"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("The fan shall start so that the coil stays below TBD °C.", ["TBD"]),
        ("In order to reach <SPEED>, the fan shall start.", ["<SPEED>"]),
        ("The fan shall start. Rationale: the coil melts at TBD °C.", []),
        ('The sign shall read "Call TBD for help".', ["TBD"]),
        ('The field shall show "TBD" until a date is set.', []),
        ("The fan shall post to https://example.org/TBD.", ["TBD"]),
        ("Die Pumpe muss nach dem Befehl in TBD Sekunden starten.", ["TBD"]),
    ],
)
def test_a_placeholder_blocks_wherever_the_requirement_has_it(blocking, text, words):
    assert blocking(f"The gate shall close. ¶ The horn shall sound. ¶ {text}") == words


@pytest.mark.parametrize(
    ("text", "context"),
    [
        ("<Describe the next requirement here>", ""),
        ("<DELAY> should be 5 s.", ""),
        ("The fan shall start after <DELAY>.", "<DELAY>: TBD"),
        ("The fan shall start after <DELAY>.", "<DELAY> is the delay, to be determined."),
        ("The fan shall start after <TBD>.", "<TBD> marks a value that is open."),
    ],
)
def test_a_parameter_is_not_defined_by_itself_or_by_another_gap(found, text, context):
    assert found("placeholder", text, context=[context])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("The pump shall be {}.", "efﬁcient"),
        ("The pump shall be {}.", "eﬃcient"),
        ("The pump shall be {}.", "efﬁ cient"),
        ("The ﬁrst ﬂap shall be {}.", "ﬂexible"),
        ("The pump shall start {}.", "quick\xadly"),
        ("The pump shall start {}.", "quick\u200bly"),
        ("The pump shall start\u200b{}.", "quickly"),
        ("The pump shall start {}.", "quick-\nly"),
        ("The pump shall start {}.", "quick- ly"),
        ("The pump shall start {}.", "ｑｕｉｃｋｌｙ"),
        ("The pump shall start {}¹.", "quickly"),
        ("The pump shall start {}[3].", "quickly"),
        ("The pump shall start {};the fan shall stop.", "quickly"),
        ("The pump shall start {}.", "QUICKLY"),
        ("The pump shall start({}).", "if possible"),
        ("The pump shall start {}.", "IF POSSIBLE"),
        ("The panel shall be {}.", "user-\nfriendly"),
        ("The panel shall be {}.", "user–friendly"),
        ('"The pump shall start {}." (from the customer)', "quickly"),
        ("Customer: “The pump must start {}.”", "quickly"),
        ("'The pump shall start {}' (from the customer)", "quickly"),
        ('We will meet this: "The pump shall start {}."', "quickly"),
        ("`The pump shall start {}.`", "quickly"),
        ("```\nThe pump shall start {}.\n```", "quickly"),
        ("The user`s pump shall start {} at the owner`s call.", "quickly"),
        ("The users` pump shall start {} at the owners` call.", "quickly"),
        ("The `Go' key shall act {} unlike the `Stop' key.", "quickly"),
        ('The "Go key shall act {} unlike the "Stop" key.', "quickly"),
        ('The panel shall be "{}".', "easy to use"),
        ("The panel shall be <font color=red>{}</font>.", "intuitive"),
        ("The pump shall:\n- start, {}\n- stop", "if\npossible"),
        ("The pump shall start {}.", "if&nbsp;possible"),
        ("Example 3 {} be shown at the start.", "should"),
        ("Comment that is out of date {} be archived.", "should"),
        (GERMAN + ". The display shall start {}.", "quickly"),
        (GERMAN + " / The display shall start {}.", "quickly"),
    ],
)
def test_vague_words_are_found_and_underlined_as_they_were_written(blocking, text, words):
    assert words in blocking(text.format(words))


@pytest.mark.parametrize(
    "text",
    [
        'The sign shall read "Visitors must leave quickly if possible".',
        "The agent shall run `sync --fast if possible`.",
        "The agent shall run pre- and post-flight tests.",
        'The grade shall be "good".',
        "The pump shall run. ¶ NOTE 2 The pump should be primed.",
        "The clerk shall open the Quick View.",
    ],
)
def test_labels_names_and_code_stay_unchecked(blocking, text):
    assert not blocking(text)


def test_a_teams_phrase_is_found_through_artefacts_and_in_any_language(found):
    profile = Profile(team_rules=(TeamRule("own", ("office", "Deck"), "Not ours."),))
    assert [each.text for each in found("team-own", "The of\xadﬁce shall open.", profile=profile)] == ["of\xadﬁce"]
    assert [each.text for each in found("team-own", GERMAN, profile=profile)] == ["Deck"]


PIECES = ["ef", "ﬁ", "ﬃ", "cient", "quick", "ly", "-", "\n", " ", "\xad", "\u200b", "`", "(", ";", "¹", "Ｔ", "BD", '"']


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_cleaning_keeps_the_order_and_findings_stay_within_the_text(parser, tail):
    text = "The pump shall be " + tail
    clean = clean_text(text)
    spans = [clean.original(place, place + 1) for place in range(len(clean.text))]
    assert spans == sorted(spans)
    assert all(0 <= start < end <= len(text) for start, end in spans)
    (result,) = check_rows([RowInput(text)], Profile(), parser)
    assert not result.failed
    assert all(each.text == text[each.start : each.end] != "" for each in result.findings)
