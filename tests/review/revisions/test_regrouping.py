"""A document is read again, better than before: decisions follow their words to the better rows."""

from reviewer.extraction import read_file
from reviewer.model.decision import State
from reviewer.model.specification import ImportChoices, Requirement
from reviewer.review import triage
from reviewer.review.revisions.pairing import pair_up
from reviewer.review.revisions.revision import Revision
from tests.extraction.builders import docx, p, table
from tests.review.projects import bring, check, finding, project_of

FIRST = "The valve shall open quickly when the main pump starts."
SECOND = "The horn shall sound when the tank runs dry, leaks, etc."


def test_rows_that_were_freed_of_an_id_or_grouped_anew_are_the_same_rows():
    old = [Requirement("#1", f"Need 7 Opening. {FIRST}", id_is_stable=False), Requirement("3.2", SECOND)]
    new = [Requirement("Need 7", FIRST), Requirement("Need 8", f"{SECOND}\nVolume\tTBD dB\nPitch\t440 Hz\nTime\t3 s")]
    pairing = pair_up(old, new)
    assert (pairing.sure, pairing.doubts) == ({new[0].key: old[0].key, new[1].key: old[1].key}, ())


def test_a_decision_follows_a_requirement_that_was_hidden_in_the_row_before(tmp_path):
    path = tmp_path / "spec.docx"
    path.write_bytes(docx(p("REQ-1"), p(FIRST), p(f"v/2 {SECOND}"), p("REQ-3 The fan shall run.")))
    review = project_of(path)
    triage.decide(review, [finding(review, "REQ-1", words) for words in ("quickly", "etc")], State.DISMISSED)
    (document,) = review.state.documents.values()
    better = read_file(path, ImportChoices(id_examples=("v/2",)))
    Revision(review, document, better, path)({}).perform(review)
    check(review)
    assert [finding(review, *one).state for one in (("REQ-1", "quickly"), ("v/2", "etc"))] == [State.DISMISSED] * 2
    review.close()


def test_a_parameter_is_checked_and_its_new_value_shows_in_a_revision(tmp_path):
    def spec(name, value):
        limits = table(["Parameter", "Value"], ["Pressure", value])
        (tmp_path / name).write_bytes(
            docx(p("REQ-1 The valve shall keep to these limits:"), limits, p(f"REQ-2 {FIRST}"))
        )
        return tmp_path / name

    with project_of(spec("one.docx", "TBD")) as review:
        assert finding(review, "REQ-1", "TBD")
        (entry,) = bring(review, spec("two.docx", "4 bar")).entries
    assert (entry.id, entry.after.endswith("Pressure\t4 bar")) == ("REQ-1", True)
