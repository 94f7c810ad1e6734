import csv
import json
import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reviewer.detectors.rules.document.neighbours import likely_pairs
from reviewer.detectors.rules.engine import check_document, check_rows
from reviewer.host.folders import resource
from reviewer.model.checks import DocumentInput, DocumentRow, RowInput
from reviewer.model.profile import Profile

CONFLICT, DUPLICATE = "possible-conflict", "near-duplicate"


@pytest.fixture(scope="session")
def paired(parser):
    """For each text, the finding that pairs it with another, or None."""

    def run(*texts, profile=None):
        profile = profile or Profile()
        results = check_rows([RowInput(text) for text in texts], profile, parser)
        rows = [DocumentRow(str(n), f"R{n}", texts[n], result=result) for n, result in enumerate(results)]
        whole = check_document(DocumentInput(tuple(rows)), profile)
        assert not whole.failed
        assert not any(result.failed for result in results)
        found = [whole.findings.get(row.key, ()) for row in rows]
        for text, findings in zip(texts, found, strict=True):
            assert all(finding.text and text[finding.start : finding.end] == finding.text for finding in findings)
        return [next((each for each in findings if each.rule in (CONFLICT, DUPLICATE)), None) for findings in found]

    return run


def both(written):
    """ "A [b|c] d" stands for "A b d" and "A c d"."""
    return [re.sub(r"\[(.*?)\|(.*?)\]", rf"\{side}", written) for side in (1, 2)]


@pytest.mark.parametrize(
    "written",
    [
        "The ferry shall carry [200|250] passengers.",
        "The ramp shall lower within 30 [s|min].",
        "The ramp shall lower within [five|ten] seconds.",
        "The hold shall stay below [4 °C|4 °F].",
        "The hold shall stay above [-5|5] °C.",
        "The radar shall detect a buoy at [2km|3km].",
        "The link shall be available for [99.9|99.5]% of each month.",
        "The radio shall store [64 MB|64 GB] of speech.",
        "When the wind exceeds [30|40] knots, the crane shall stop.",
        "The purser [can|cannot] cancel a booking.",
        "The kiosk shall [|never ]store the card number.",
        "The kiosk [must|should] print a ticket.",
        "The kiosk shall [accept|reject] expired passports.",
        "The ramp shall [lock|unlock] after departure.",
        "The log shall be [encrypted|unencrypted].",
        "The kiosk shall sort the sailings in [ascending|descending] order.",
        "The tank shall hold [at least 60|at most 40] l.",
        "The kiosk shall [|only ]accept cards[ and cash|].",
        "The hull shall be [red|blue].",
        "The kiosk language shall default to [Welsh|English].",
        "The kiosk shall [display|show] the fare within [2|3] seconds.",
        "Verify that a session ends after [15|30] minutes.",
    ],
)
def test_a_clashing_detail_is_a_conflict_on_both_rows(paired, written):
    one, other = paired(*both(written))
    assert (one.rule, one.partner, other.rule, other.partner) == (CONFLICT, "1", CONFLICT, "0")


@pytest.mark.parametrize(
    "written",
    [
        "The kiosk shall [send|transmit] each booking to the harbour office.",
        "The ramp shall lower within [60 s|1 minute].",
        "The ramp shall lower within [five|5] seconds.",
        "The kiosk shall show the [colour|color] of each lane.",
        "The kiosk shall [not allow|prevent] double bookings.",
        "[The kiosk shall print a ticket after payment.|After payment, the kiosk shall print the ticket.]",
        "The kiosk shall print the [date and fare|fare and date] on the ticket.",
        "The kiosk shall [|be able to ]print a boarding pass.",
    ],
)
def test_the_same_in_other_words_is_a_near_duplicate(paired, written):
    assert [finding and finding.rule for finding in paired(*both(written))] == [None, DUPLICATE]


@pytest.mark.parametrize(
    "written",
    [
        "The [bow|stern] ramp shall lower within 30 s.",
        "The [bow|stern] ramp shall lower within [30|45] s.",
        "The [upper|lower] deck shall hold 40 cars.",
        "Pump [A|B] shall deliver [5|8] l/min.",
        "Pump [1|2] shall deliver 5 l/min.",
        "The ferry shall have [4 lifeboats|6 anchors].",
        "The kiosk shall export the manifest as [PDF|CSV].",
        "The kiosk shall show the [“Pay”|“Cancel”] button.",
        "The purser shall be able to [create|delete] a booking.",
        "The kiosk shall allow the purser to [add|remove] a passenger.",
        "Passengers shall [add|remove] luggage.",
        "On request, the bridge shall [enable|disable] the thruster.",
        "If the ticket is [valid|not valid], the gate shall [open|close].",
        "When the tide [rises|falls], the logger shall record the depth.",
        "When the wind exceeds [30|40] knots, the crane shall slow to [2|1] m/s.",
        "The tank shall hold [a minimum of 40|a maximum of 60] l.",
        "The [bridge|harbour] shall send the position to the [harbour|bridge].",
        "The kiosk shall use [volatile|non-volatile] memory for the [session|log].",
    ],
)
def test_siblings_are_left_alone(paired, written):
    assert paired(*both(written)) == [None, None]


def test_the_message_names_the_partner_and_the_difference(paired):
    one, other = paired(*both("The ramp shall lower within [30 s|2 min]."))
    assert (one.text, one.message) == ("30 s", "The amounts differ: R1 says “2 min” where this says “30 s”.")
    assert other.basis != paired(*both("The ramp shall lower within [40 s|2 min]."))[1].basis


def test_a_word_for_word_copy_is_left_to_its_own_rule(paired):
    assert paired("The ramp shall lower on arrival.", "the ramp shall lower on arrival") == [None, None]


def test_items_are_compared_only_under_one_lead_in(found):
    lists = "The bow ramp shall have: ¶ - a clear width of 4 m ¶ {}- a clear width of 6 m"
    assert found(CONFLICT, lists.format(""))
    assert not found(CONFLICT, lists.format("The stern ramp shall have: ¶ "))


def test_a_difference_past_the_gist_still_counts(paired):
    long = "The kiosk shall print " + " ".join(f"field{number}," for number in range(200))
    assert paired(f"{long} fare", f"{long} date") == [None, None]


def test_a_team_adds_its_own_opposites(paired):
    rows = both("The ferry shall [moor|sail] at night.")
    assert paired(*rows) == [None, None]
    assert paired(*rows, profile=Profile(added_words={"opposite": ("moor / sail",)}))[0].rule == CONFLICT


def test_a_conflict_is_found_among_hundreds_of_siblings(paired):
    texts = [f"Sensor {number} shall report its pressure within 5 s." for number in range(400)]
    findings = paired(*texts, texts[17].replace("5 s", "9 s"))
    assert {number: each.partner for number, each in enumerate(findings) if each} == {17: "400", 400: "17"}


def test_loose_pairs_show_only_in_a_document_of_drafts(paired):
    loose = both("The purser shall [sign|stamp] the printed cargo manifest [before departure|with the harbour seal].")
    others = [f"Winch {number} shall report its load." for number in range(40)]
    drafts = [f"Winch {number} shall not report its load." for number in range(3)]
    assert paired(*loose, *others)[0] is None
    assert paired(*loose, *others, *drafts)[0].kind == "loose"


WORDS = [
    "the",
    "ramp",
    "shall",
    "not",
    "only",
    "may",
    "5",
    "s",
    "1e9",
    "-0",
    "min",
    "non",
    "-",
    "up",
    "down",
    "if",
    ",",
    "“x”",
    "+",
    "é",
    "🚨",
    "before",
    "after",
    "be",
    "to\n",
    "ſix",
]


@given(st.lists(st.sampled_from(WORDS), min_size=3, max_size=12), st.data())
def test_any_two_like_rows_are_compared_without_a_fault(paired, words, data):
    changed = data.draw(st.permutations([*words[1:], data.draw(st.sampled_from(WORDS))]))
    one, other = paired("The ramp shall " + " ".join(words), "The ramp shall " + " ".join(changed))
    assert one is None or (one.rule, other.rule) == (CONFLICT, CONFLICT)


def test_the_index_finds_like_sets_and_stays_small():
    chance = random.Random(1)
    sets = [[f"w{word}" for word in chance.sample(range(2000), 12)] for _ in range(3000)]
    sets += [[*members[:9], "x", "y", "z"] for members in sets[:200]]
    assert len({(number, 3000 + number) for number in range(200)} - set(likely_pairs(sets))) <= 2
    assert len(likely_pairs([["a", "b", "c", "d", str(number)] for number in range(3000)])) <= 3 * 3000


@pytest.mark.parametrize("name", ["worldvista", "uav"])
def test_the_conflict_figures_hold(paired, corpus, name):
    """Prints them with `pytest -s`."""
    with (corpus / "labelled" / f"conflicts-{name}.csv").open(encoding="utf-8", newline="") as file:
        labels = {row["text"]: bool(row["conflicts_with"]) for row in csv.DictReader(file)}
    outcomes = list(zip(labels.values(), paired(*labels), strict=True))
    recorded = json.loads(resource("measured-conflicts.json").read_text("utf-8"))["sets"][name]
    kinds = {
        "either rule": lambda finding: True,
        CONFLICT: lambda finding: finding.rule == CONFLICT,
    }
    print(f"\n{name}: {sum(labels.values())} of {len(labels)} rows are in a conflict")
    for kind, counts in kinds.items():
        flagged = [label for label, finding in outcomes if finding and counts(finding)]
        precision, recall = sum(flagged) / len(flagged), sum(flagged) / sum(labels.values())
        print(f"{kind}: precision {precision:.3f}, recall {recall:.3f}, {len(flagged)} rows flagged")
        assert round(precision, 2) >= recorded[kind]["precision"]
        assert round(recall, 2) >= recorded[kind]["recall"]


def rules_between(review, one, other):
    findings, _ = review(f"The link shall carry {one}. ¶ The link shall carry {other}.")
    return {each.rule for each in findings[1]} & {"exact-duplicate", "near-duplicate", "possible-conflict"}


@pytest.mark.parametrize(
    ("one", "other"),
    [
        *(("5 mHz", "5 MHz"), ("5mW", "5MW"), ("5 mPa", "5 MPa"), ("5 mV", "5 MV"), ("5 mm", "5 Mm")),
        *(("5 Mb", "5 MB"), ("5 kbps", "5 kBps"), ("5 Mb/s", "5 MB/s"), ("sixteen calls", "eighteen calls")),
    ],
)
def test_amounts_that_only_look_alike_conflict(review, one, other):
    assert rules_between(review, one, other) == {"possible-conflict"}


@pytest.mark.parametrize(
    ("one", "other"), [("10² calls", "102 calls"), ('the code "a"', 'the code "A"'), ("5 g", "5 G")]
)
def test_rows_that_differ_in_a_power_or_a_label_are_no_copies(review, one, other):
    assert "exact-duplicate" not in rules_between(review, one, other)


@pytest.mark.parametrize(
    ("one", "other"),
    [("5 km", "5 KM"), ("5 MHz", "5 Mhz"), ("5 kB", "5 KB"), ("5 Days", "5 days"), ("five ﬁles", "Five fi\xadles")],
)
def test_other_capitals_make_a_copy_no_different(review, one, other):
    assert rules_between(review, one, other) == {"exact-duplicate"}
