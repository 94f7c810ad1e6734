from reviewer.detectors.pragmatic.job import JobRow
from reviewer.evaluation.likelihood.data import InspectedRow
from reviewer.evaluation.pragmatic.inspected import places_of
from reviewer.model.checks import RowInput

FIRST, SECOND = "thepumpshallstopwithintwoseconds", "thevalveshallcloseatthesametime"
READ = [(JobRow(key, key, RowInput("")), letters) for key, letters in (("a", FIRST), ("b", SECOND), ("c", "pump"))]


def test_an_inspected_row_is_found_however_it_is_read_today():
    def found(text):
        return [(entry.key, shift) for entry, shift in places_of(InspectedRow(text, ()), READ)]

    assert found("• The pump shall stop with-\nin two seconds.") == [("a", 0)]
    assert found("shall close") == [("b", -8)]
    assert found("R1: The pump shall stop within two seconds. The valve shall close at the same time.") == [
        ("a", 2),
        ("b", 34),
    ]
    assert found("The lamp shall flash.") == []
