import pytest

from reviewer.detectors.pragmatic.agreement import compare
from reviewer.detectors.pragmatic.knowledge.bases import DomainBases, build_bases
from reviewer.detectors.pragmatic.settings import LOCAL_THRESHOLD
from tests.detectors.pragmatic.fixtures import TEXTS


@pytest.fixture
def compared(embedder):
    def run(term, without=()):
        bases = DomainBases(build_bases("Plant", [t for t in TEXTS if t.title not in without], embedder, "a test"))
        return compare(term, bases.search(embedder.embed([f"What does “{term}” mean?"]), 3)[0])

    return run


@pytest.mark.parametrize(("term", "agrees"), [("real time", 0), ("cold start", 0), ("backup", 1), ("dew point", 1)])
def test_readings_that_diverge_are_told_from_those_that_agree(compared, term, agrees):
    comparison = compared(term)
    assert comparison.agrees(LOCAL_THRESHOLD) == agrees
    assert len({reading.source for reading in comparison.readings}) == 3
    # As the paper counts, the novice's chunk agrees with itself and no threshold could tell these terms apart.
    assert comparison.literal_agreement == pytest.approx(1, abs=1e-3)


def test_readers_who_learn_nothing_more_share_the_novices_reading(compared):
    comparison = compared("real time", without=["Sales dashboard", "Interrupt deadline"])
    assert [reading.source for reading in comparison.readings] == ["Real time"] * 3
    assert comparison.agrees(0.98)


def test_a_term_that_the_novice_does_not_know_is_not_agreed(compared):
    comparison = compared("backup", without=["Backup"])
    assert [bool(reading) for reading in comparison.readings] == [False, True, True]
    assert not comparison.agrees(0)


def test_chunks_about_something_else_cannot_agree(compared):
    assert compared("torque ripple").readings == (None, None, None)
