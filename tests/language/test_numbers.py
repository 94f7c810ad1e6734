import pytest

from reviewer.language.numbers import numbers_in
from reviewer.language.units import amounts_in


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("Twenty-five or twenty five or 25", {"Twenty-five": 25, "twenty five": 25, "25": 25}),
        ("sixteen, seventy, 1,200.5", {"sixteen": 16, "seventy": 70, "1,200.5": 1200.5}),
        ("one hundred and five trays", {"one hundred and five": 105}),
        ("between one hundred and two hundred", {"one hundred": 100, "two hundred": 200}),
        ("a thirty-second delay", {"thirty": 30}),
        ("two point five bar at one point", {"two point five": 2.5, "one": 1}),
        ("2.5 million records at -4", {"2.5 million": 2_500_000, "-4": -4}),
        ("hundreds of ones, the first I/O, someone, version 1.2.3, ſix", {}),
    ],
)
def test_numbers_are_read_in_digits_and_in_words(text, numbers):
    assert {text[start:end]: value for start, end, value in numbers_in(text)} == numbers


def test_amounts_compare_in_the_first_unit_of_their_quantity():
    text = "ninety seconds, a 1.5-minute wait, 212 °F and five (5) widgets"
    found = [(amount.size, amount.unit and amount.unit.quantity) for amount in amounts_in(text, {"widget"})]
    assert found == [(90, "time"), (90, "time"), (100, "temperature"), (5, None), (5, "widget")]
