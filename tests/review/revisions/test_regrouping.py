"""A document is read again, better than before: decisions follow their words to the better rows."""

from reviewer.extraction import read_file
from reviewer.model.decision import State
from reviewer.model.specification import ImportChoices, Requirement
from reviewer.review import triage
from reviewer.review.revisions.pairing import pair_up
from reviewer.review.revisions.revision import Revision
from tests.extraction.builders import docx, p
from tests.review.projects import finding, project_of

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
    triage.dismiss(review, [finding(review, "REQ-1", "quickly"), finding(review, "REQ-1", "etc")])
    (document,) = review.state.documents.values()
    better = read_file(path, ImportChoices(id_examples=("v/2",)))
    merge = Revision(review, document, better, path)({})
    review.perform("Read again", merge.changes, merge.revision)
    assert [finding(review, *one).state for one in (("REQ-1", "quickly"), ("v/2", "etc"))] == [State.DISMISSED] * 2
