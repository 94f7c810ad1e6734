import pytest

from reviewer.detectors.pragmatic.definitions import answer_in, defined_term, definition_of
from reviewer.detectors.pragmatic.invented import invented_in
from reviewer.detectors.pragmatic.job import Contents, JobRow
from reviewer.detectors.pragmatic.keywords import keywords_of
from reviewer.detectors.pragmatic.results import Question
from reviewer.detectors.pragmatic.terms import terms_in
from reviewer.detectors.pragmatic.wording import term_stems
from reviewer.language.parser import load_parser
from reviewer.model.checks import RowInput


@pytest.mark.parametrize(
    ("sentence", "said"),
    [
        ("“Stale reading” means one older than a day.", "one older than a day"),
        ("In this document, stale readings are those older than a day.", "those older than a day"),
        ("Stale-reading\tOne older than a day", "One older than a day"),
        ("STALE READING (SR): one older than a day.", "one older than a day"),
        ("By stale readings we mean yesterday's values.", "yesterday's values"),
        ("Stale readings shall include wind and rain.", "wind and rain"),
        ("Drop stale readings, i.e. yesterday's values.", "yesterday's values"),
        ("A value is considered a stale reading if it is a day old.", "if it is a day old"),
        ("Stale readings shall be at most 2 days old.", "at most 2 days old"),
        ("For each mast, stale readings: wind and rain.", None),
        ("Stale readings\t14", None),
        ("Stale readings\tVersion no.\tAuthor\tIssue date", None),
        ("Stale readings: Shall be deleted at night.", None),
        ("Stale readings are discussed below.", None),
        ("Stale reading: to be determined.", None),
        ("The list of stale readings is a table.", None),
        ("Give stale readings means for leaving the queue.", None),
    ],
)
def test_a_definition_is_told_from_a_mention(sentence, said):
    assert definition_of(term_stems("stale readings"), sentence) == said


def test_a_definition_names_its_term():
    assert defined_term("The term “dwell time” means the wait at a stop.") == term_stems("dwell time")
    assert defined_term("The kiosk shall provide a means to cancel orders.") == ()
    assert defined_term("NOTE: keep the door shut.") == ()


def test_the_words_that_open_a_list_are_never_defined_by_one():
    assert answer_in("Including at least: the date and the fee.", Question("including at least", 0, 18, "")) is None


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("The system shall anonymize the records.", ["anonymize the records", "records"]),
        ("The system shall include a scheduling tool.", ["scheduling tool"]),
        ("The system shall use Modbus TCP.", []),
        ("The system shall keep the fields (name, age).", ["name", "age"]),
    ],
)
def test_terms_are_things_and_actions_that_the_row_does_not_spell_out(english_model, text, terms):
    (statement,) = load_parser(english_model).parse([RowInput(text)])
    assert [text[term.start : term.end] for term in terms_in(statement)] == terms


@pytest.mark.parametrize(
    ("rewrite", "invented"),
    [
        ("When asked, the pump shall stop within 2 seconds, 1,000 times, over Modbus.", []),
        ("The pump shall stop within 20 seconds [TBD: Which alarm].", ["20"]),
        ("The pump shall stop within 2.5 or five seconds.", ["2.5", "five"]),
        ("Siemens pumps shall meet IEC 61508.", ["Siemens", "IEC", "61508"]),
    ],
)
def test_numbers_and_names_from_nowhere_are_marked(rewrite, invented):
    spans = invented_in(rewrite, ["The pump shall stop.", "It takes two seconds, 1000 times, on MODBUS."])
    assert [rewrite[start:end] for start, end in spans] == invented


def test_keywords_are_the_telling_phrases_without_names(english_model):
    texts = [
        "The controller shall send the tyre pressure to Project Falcon.",
        "The controller shall show the tyre pressure.",
        "The controller shall test the brake fluid.",
        "The controller shall store the data.",
    ]
    entries = tuple(JobRow(text, "", RowInput(text)) for text in texts)
    assert keywords_of(Contents(entries), load_parser(english_model), 9) == [
        "tyre pressure",
        "brake fluid",
        "controller",
    ]
