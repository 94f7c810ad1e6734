"""After reverting, each imported word stands in the review once, with what was decided about it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reviewer.model.decision import State
from reviewer.review import editing, restructuring, triage
from tests.review.projects import everything, finding, row

PUMP, VALVE, LAMP = "The pump shall stop quickly.", "The valve shall close within TBD s.", "The lamp should glow."


def texts(review):
    return [found.text for found in review.state.live_rows()]


def test_reverting_a_merged_row_brings_the_other_back_with_the_work_on_its_words(new_review, recheck):
    review = new_review(PUMP, VALVE)
    first, second = review.state.order
    triage.add_finding(review, second, 4, 9, "Which valve?")
    restructuring.merge_rows(review, [first, second])
    recheck(review)
    triage.decide(review, [finding(review, "R-1", "TBD")], State.CONFIRMED, "Ask Kim")
    triage.add_finding(review, first, len(PUMP) + 17, len(PUMP) + 22, "How far?")
    merged = everything(review)
    editing.revert(review, [first])
    recheck(review)
    assert texts(review) == [PUMP, VALVE]
    assert finding(review, "R-2", "TBD").remarks.note == "Ask Kim"
    assert [finding(review, "R-2", words).state for words in ("valve", "close")] == [State.CONFIRMED] * 2
    assert (row(review, "R-1").own_findings, row(review, "R-1").derived_from) == ((), ())
    assert not editing.revert(review, [first])
    review.undo()
    assert everything(review) == merged


def test_reverting_a_split_row_takes_its_parts_back_in(new_review, recheck):
    review = new_review(f"{PUMP} {VALVE}")
    (key,) = review.state.order
    restructuring.split_row(review, key, [PUMP, VALVE])
    recheck(review)
    triage.decide(review, [finding(review, "R-1-2", "TBD")], State.DISMISSED)
    editing.set_cells(review, [(review.state.order[1], "comment", "Ask Kim")])
    editing.revert(review, [key])
    recheck(review)
    assert (texts(review), row(review, "R-1").comment) == ([f"{PUMP} {VALVE}"], "Ask Kim")
    assert finding(review, "R-1", "TBD").state is State.DISMISSED


@pytest.mark.parametrize("merged", [(0, 2), (0, 1)])
def test_list_items_return_to_their_own_lead_in(new_review, merged):
    review = new_review("It shall show:", "- the name", "It shall log:", "- the time", "- the date", check=False)
    before, keys = dict(review.state.rows), list(review.state.order)
    restructuring.merge_rows(review, [keys[number] for number in merged])
    editing.revert(review, keys)
    assert review.state.rows == before


def test_no_word_is_lost_by_any_splitting_merging_and_reverting(new_review):
    review = new_review(PUMP, VALVE, LAMP, check=False)
    words = set(" ".join(texts(review)).split())

    @given(st.lists(st.tuples(st.sampled_from(["split", "merge", "revert"]), st.integers(0, 5)), max_size=8))
    def holds(steps):
        while review.undo():
            pass
        for step, number in steps:
            keys = review.state.order[number % len(review.state.order) :][:2]
            head, _, tail = review.state.rows[keys[0]].text.rpartition(" ")
            if step == "split" and head:
                restructuring.split_row(review, keys[0], [head, tail])
            elif step == "merge" and len(keys) == 2:
                restructuring.merge_rows(review, keys)
            elif step == "revert":
                editing.revert(review, keys[:1])
            assert set(" ".join(texts(review)).split()) == words

    holds()
