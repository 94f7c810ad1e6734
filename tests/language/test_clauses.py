import pytest

from reviewer.language.parser import load_parser
from reviewer.language.syntax import spell
from reviewer.model.checks import RowInput


@pytest.fixture(scope="module")
def parse(english_model):
    parser = load_parser(english_model)
    return lambda text: next(parser.parse([RowInput(text)]))


@pytest.mark.parametrize(
    ("text", "condition"),
    [
        ("If the tank is empty, the pump shall stop.", "If the tank is empty"),
        ("If the tank is empty then the pump shall stop.", "If the tank is empty"),
        ("When the tank is empty the pump shall stop.", "When the tank is empty"),
        ("The pump shall stop unless the valve is open.", "unless the valve is open"),
        ("The pump shall, if it is primed, fill the tank.", "if it is primed"),
        ("The pump shall stop (if running) and lock the valve.", "if running"),
        ("Should the belt slip, the motor shall stop.", "Should the belt slip"),
        ("In the event of a fire, the doors shall open.", "In the event of a fire"),
        ("The fan shall stop when the lid opens, and the lamp shall light.", "when the lid opens"),
        ("The tester shall check if the lamp is lit.", ""),
        ("The map shall show the place where the bus stops.", ""),
        ("The clock shall chime once a day.", ""),
        ("The screen shall show “Call us if in doubt”.", ""),
    ],
)
def test_conditions(parse, text, condition):
    assert spell([word for word in parse(text).words if word.in_condition]).strip(",. ") == condition


@pytest.mark.parametrize(
    ("text", "rationale"),
    [
        ("The lamp shall blink so that the driver notices it.", "so that the driver notices it"),
        ("In order to save power, the lamp shall dim.", "In order to save power"),
        ("To save power, the lamp shall dim.", "To save power"),
        ("The guard shall lock the door to prevent theft.", "to prevent theft"),
        ("The lamp shall dim. Rationale: it saves power.", "Rationale: it saves power"),
        ("The guard shall be able to prevent entry.", ""),
        ("The log shall list the faults since the last reset.", ""),
    ],
)
def test_rationales(parse, text, rationale):
    assert spell([word for word in parse(text).words if word.in_rationale]).strip(",. ") == rationale


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("The fan shall run, e.g. In summer. It shall stop.", ["The fan shall run, e.g. In summer.", "It shall stop."]),
        ("The fan shall\nrun.", ["The fan shall run."]),
        ("The fan shall:\n- run\n- stop", ["The fan shall:", "The fan shall run", "The fan shall stop"]),
    ],
)
def test_sentences_and_items_within_a_row(parse, text, sentences):
    assert [spell(sentence.words) for sentence in parse(text).sentences] == sentences
