import pytest

from reviewer.extraction import read_file
from reviewer.model.errors import ReviewerError
from reviewer.review import columns, editing, importing, restructuring
from reviewer.review.filtering import ColumnFilter, RowFilter, RowIndex
from reviewer.review.navigation import next_open
from reviewer.review.opening import create_project


def texts(review):
    return [row.text for row in review.state.live_rows()]


def ids(review, keys):
    return [review.state.rows[key].id for key in keys]


def test_an_item_is_rechecked_when_its_lead_in_changes_or_goes(new_review):
    review = new_review("The alert shall show:", "- the name", "The pump shall stop.", check=False)
    lead_in, item, _ = review.state.order
    updates = []
    review.subscribe(updates.append)
    editing.edit_text(review, lead_in, "The alert may show:")
    assert updates[-1].reworded == {lead_in, item}
    assert review.state.input_of(review.state.rows[item]).lead_ins == ("The alert may show:",)
    restructuring.delete_rows(review, [lead_in])
    assert item in updates[-1].reworded
    assert review.state.input_of(review.state.rows[item]).lead_ins == ()
    review.undo()
    assert item in updates[-1].reworded


def test_a_new_row_goes_below_a_lead_ins_items_and_the_order_survives_many_insertions(new_review):
    review = new_review("The alert shall show:", "- the name", "Last.", check=False)
    for number in range(70):
        restructuring.add_row(review, review.state.order[0], f"New {number}")
    assert texts(review) == ["The alert shall show:", "the name", *(f"New {n}" for n in range(69, -1, -1)), "Last."]
    assert len({row.id for row in review.state.live_rows()}) == 73


def test_a_fix_applies_once_and_only_to_the_text_that_it_was_made_for(new_review):
    review = new_review("The pump should stop.")
    (judged,) = [judged for judged in review.findings.everywhere() if judged.finding.rule == "weak-modal"]
    editing.edit_text(review, judged.requirement, "Now the pump should stop.")
    with pytest.raises(ReviewerError, match="has changed"):
        restructuring.apply_fix(review, judged, judged.finding.fixes[0])
    review.undo()
    restructuring.apply_fix(review, judged, judged.finding.fixes[0])
    assert texts(review) == ["The pump shall stop."]


def test_a_bad_cell_refuses_the_whole_paste(new_review):
    review = new_review("One.", "Two.", check=False)
    first, second = review.state.order
    for bad in ((second, columns.STATUS, "done"), (second, columns.SECTION, "Other")):
        with pytest.raises(ReviewerError):
            editing.set_cells(review, [(first, columns.TEXT, "Changed."), bad])
    assert texts(review) == ["One.", "Two."]
    editing.set_cells(review, [(first, columns.STATUS, " Needs  Work"), (first, columns.TEXT, "A\r\nB\ud800")])
    assert (review.state.rows[first].status, texts(review)[0]) == ("needs work", "A\nB\ufffd")


def test_own_columns_keep_their_values_through_renaming_and_undo(new_review):
    review = new_review("One.", check=False)
    key = review.state.order[0]
    editing.add_column(review, "Team")
    editing.set_cells(review, [(key, "own:Team", "Hydraulics")])
    with pytest.raises(ReviewerError, match="already"):
        editing.add_column(review, "status")
    editing.change_column(review, "Team", "Group")
    assert review.state.rows[key].own_cells == {"Group": "Hydraulics"}
    editing.delete_column(review, "Group")
    assert review.state.rows[key].own_cells == {}
    review.undo()
    assert (review.state.own_columns.names, review.state.rows[key].own_cells) == (("Group",), {"Group": "Hydraulics"})


def test_find_and_replace_takes_both_texts_literally(new_review):
    review = new_review("Use a.b, not aXb or A.Bc.", check=False)
    text = columns.columns_of(review)[1]
    (found,) = editing.find_replacements(
        review.state.live_rows(), text, "A.B", r"\1", match_case=False, whole_words=True
    )
    assert found.after == r"Use \1, not aXb or A.Bc."


def test_filters_combine_and_numbers_sort_by_value(new_review):
    review = new_review(*(f"Pump {n} {'should' if n % 2 else 'shall'} stop." for n in range(1, 12)))
    index, state = RowIndex(review), review.state
    assert ids(review, index.admitted(RowFilter(search="PUMP  1", rule="weak-modal"))) == ["R-1", "R-11"]
    assert ids(review, index.admitted(RowFilter(columns={"id": ColumnFilter(values=("R-2",))}))) == ["R-2"]
    ordered = index.in_order(state.order, columns.columns_of(review)[0], descending=True)
    assert ids(review, ordered[:3]) == ["R-11", "R-10", "R-9"]


def test_the_next_finding_is_a_blocking_one_until_that_is_widened(new_review):
    review = new_review("The tank shall hold up to 12 litres.", "The pump should stop.", "The valve should close.")

    def walk(**options):
        visited, here = [], (0, None)
        for _ in range(3):
            judged = next_open(review.findings, review.state.order, RowFilter(), here, **options)
            here = (review.state.index[judged.requirement], judged)
            visited.append(here[0])
        return visited

    assert walk() == [1, 2, 1]
    assert walk(backwards=True) == [2, 1, 2]
    assert walk(all_tiers=True) == [0, 1, 2]


def test_light_findings_are_visited_too(new_review):
    review = new_review("The robot shall wait 2 s, so that the crate moves smoothly.")
    arguments = review.findings, review.state.order
    assert next_open(*arguments, RowFilter(), (0, None)).finding.is_light
    assert not RowFilter(show_less_likely=True).is_narrowing


def test_a_left_out_passage_is_pulled_in_at_its_place(tmp_path):
    path = tmp_path / "spec.md"
    path.write_text("# Pumps\n\nR-1 The pump shall start.\n\nPumps are noisy.\n\nR-2 The pump shall stop.\n")
    with create_project(tmp_path / "spec.review", read_file(path), path) as review:
        (document,) = review.state.documents.values()
        number = [passage.text for passage in review.passages(document)].index("Pumps are noisy.")
        importing.pull_in(review, document, [number])
        assert texts(review) == ["The pump shall start.", "Pumps are noisy.", "The pump shall stop."]
