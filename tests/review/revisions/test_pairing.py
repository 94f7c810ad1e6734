import random
from dataclasses import replace

import pytest

from reviewer.model.specification import Requirement
from reviewer.review.revisions.pairing import pair_up
from tests.review.revisions.drafts import invented, numbered, revised, reworded

PUMP = "The pump shall stop quickly when the door opens."
LAMP = "The lamp shall glow green while the heater runs."
FAN = "The fan shall turn at 900 rpm during a purge."
HORN = "The horn shall sound for 3 seconds before a start."
OTHER = "Operators must wear gloves."


def rows(*texts, stable=True):
    """A text that starts with "- " is an item of the last one that does not."""
    made, lead_in = [], None
    for text in texts:
        made.append(Requirement("", text.removeprefix("- "), lead_in=lead_in if text.startswith("- ") else None))
        lead_in = made[-1].lead_in or made[-1].key
    return numbered(made, stable)


def matched(old, new):
    """For each new row its old one's index, "?" and the index for a doubtful pair, or None."""
    pairing, at = pair_up(old, new), {row.key: number for number, row in enumerate(old)}
    found = {key: at[other] for key, other in pairing.sure.items()}
    found |= {doubt.new: f"?{at[doubt.old]}" for doubt in pairing.doubts}
    return [found.get(row.key) for row in new]


def test_a_stable_id_holds_through_a_rewrite():
    assert matched(rows(PUMP, LAMP, FAN), rows(PUMP, "A green lamp shall show that the heater runs.", FAN)) == [0, 1, 2]


@pytest.mark.parametrize("stable", [True, False])
@pytest.mark.parametrize(
    ("was", "now"),
    [
        (LAMP, OTHER),
        ("The valve shall close within TBD seconds.", "The emergency brake shall engage within TBD seconds."),
        ("After a fault, the valve shall close in TBD s.", "After a fault, the hatch shall close in TBD s."),
        ("The system shall log alarms within TBD s.", "The system shall delete old user accounts within TBD s."),
    ],
)
def test_a_row_about_something_else_is_not_taken_for_the_one_whose_id_or_place_it_has(was, now, stable):
    old, new = rows(PUMP, was, FAN, stable=stable), rows(PUMP, now, FAN, stable=stable)
    assert matched(old, new) in ([0, "?1", 2], [0, "?1" if stable else None, 2])
    assert not any(doubt.presumed_same for doubt in pair_up(old, new).doubts)


@pytest.mark.parametrize(
    ("was", "now"),
    [
        (["The report shall be sent each day."], ["The controller shall send the report each day."]),
        (["The system shall log each alarm."], ["The recorder shall log each alarm."]),
        (["The valve shall close within TBD seconds."], ["The valve shall shut within 5 seconds."]),
        (
            ["The unit shall log each alarm.", "The unit shall weigh 2 kg."],
            ["Atlas shall log each alarm.", "Atlas shall weigh 2 kg."],
        ),
    ],
)
def test_a_named_actor_a_synonym_or_a_new_product_name_raises_no_doubt(was, now):
    assert matched(rows(PUMP, *was, FAN), rows(PUMP, *now, FAN)) == list(range(len(was) + 2))


def test_an_automatic_number_alone_pairs_nothing():
    assert matched(rows(PUMP, LAMP, FAN, stable=False), rows(PUMP, OTHER, FAN, stable=False)) == [0, None, 2]


@pytest.mark.parametrize("stable", [True, False])
def test_a_vague_phrase_that_was_spelt_out_is_the_same_requirement(stable):
    fixed = PUMP.replace("quickly", "within 2 seconds")
    assert matched(rows(LAMP, PUMP, FAN, stable=stable), rows(HORN, LAMP, fixed, FAN, stable=stable)) == [None, 0, 1, 2]


def test_renumbering_is_noticed_even_when_every_row_was_reworded():
    old, new = rows(PUMP, LAMP, FAN), rows(*(text.replace("shall", "must") for text in (HORN, PUMP, LAMP, FAN)))
    assert pair_up(old, new).renumbered
    assert matched(old, new) == [None, 0, 1, 2]
    assert not pair_up(old, rows(PUMP, LAMP, FAN, HORN)).renumbered


def test_one_shifted_id_follows_its_words():
    new = rows(PUMP, LAMP, HORN, FAN.replace("900", "950"))
    assert matched(rows(PUMP, LAMP, FAN), new) == [0, 1, None, 2]


def test_like_words_under_a_new_stable_id_are_a_doubt():
    new = rows(PUMP, LAMP, FAN.replace("900", "950"))
    assert matched(rows(PUMP, LAMP, FAN), [*new[:2], replace(new[2], id="R-9")]) == [0, 1, "?2"]


def test_an_alias_outlasts_a_renumbering():
    old, new = rows(PUMP, LAMP, FAN), rows("Whenever the heater runs, a green lamp is lit.", HORN, PUMP, FAN)
    old[1], new[0] = replace(old[1], aliases=("JIRA-7",)), replace(new[0], aliases=("JIRA-7",))
    assert matched(old, new) == [1, None, 0, 2]


def test_items_with_the_same_words_follow_their_lead_ins():
    old = rows("The alert shall show:", "- the name", "- the date", "The printed report shall list:", "- the name")
    new = rows("The printed report must list:", "- the name", "The alert must show:", "- the date", "- the name")
    assert matched(old, new) == [3, 4, 0, 2, 1]


def test_an_item_is_not_taken_for_its_namesake_under_another_lead_in():
    old = rows(
        "The alert shall show:", "- the name", "- the date", "The report shall list:", "- the site", stable=False
    )
    new = rows(
        "The alert shall show:", "- the date", "The report shall list:", "- the site", "- the name", stable=False
    )
    assert matched(old, new) == [0, 2, 3, 4, "?1"]
    assert not pair_up(old, new).doubts[0].presumed_same


def test_repeated_rows_are_told_apart_by_their_neighbours():
    assert matched(rows(PUMP, HORN, LAMP, HORN, FAN), rows(LAMP, HORN, FAN, PUMP, HORN)) == [2, 3, 4, 0, 1]


def test_a_row_of_dots_alone_is_matched_like_any_other():
    assert matched(rows(PUMP, "....", FAN), rows(PUMP, "....", FAN)) == [0, 1, 2]


def test_nothing_but_repeats_keeps_its_order():
    assert matched(rows(*[HORN] * 50, stable=False), rows(*[HORN] * 50, stable=False)) == list(range(50))


@pytest.mark.parametrize("stable", [True, False])
def test_most_reworded_rows_are_found_without_asking(stable):
    chance, old = random.Random(3), numbered(invented(400), stable)
    new, truth = revised(old, [], chance, share=0)
    new = numbered(
        [replace(row, text=reworded(row.text, chance)) if not row.lead_in else row for row in new[9:]], stable
    )
    sure = pair_up(old, new).sure
    assert sure.items() <= truth.items()
    assert len(sure) > 0.95 * len(new)
