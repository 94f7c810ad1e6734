from dataclasses import replace

from reviewer.formats.writing.finding_keys import find_again, finding_key
from tests.formats.builders import flag, row

TWICE = "Log faults if practical and, after a restart, warn the operator If  practical."


def test_keys_are_a_released_format():
    fixed = row(TWICE, key="0" * 32)
    assert finding_key(fixed, flag(fixed, "a restart").finding) == "cbb8b28c5cd74343"
    assert finding_key(fixed, flag(fixed, "If  practical").finding) == "f261f785dd5bedfe-64c4ee3e-2of2"


def test_a_key_outlives_edits_elsewhere_and_a_move_within_its_family():
    before = row("The pump shall restart if practical.")
    key = finding_key(before, flag(before, "if practical").finding)
    after = replace(before, text="If practical, the main pump shall restart.")
    today = flag(after, "If practical")
    today = replace(today, finding=replace(today.finding, rule="weak-word", tier=2, message="Reworded."))
    assert find_again(f" {key.upper()}", after, [today]) is today


def test_a_repeated_phrase_is_never_taken_for_its_twin():
    before = row(TWICE)
    first, second = (finding_key(before, flag(before, words).finding) for words in ("if practical", "If  practical"))
    after = replace(before, text=TWICE.replace(" if practical", ""))
    left = flag(after, "If  practical")
    assert find_again(first, after, [left]) is None
    assert find_again(second, after, [left]) is left


def test_a_phrase_that_has_since_been_repeated_is_in_doubt():
    before = row("Log faults if practical.")
    key = finding_key(before, flag(before, "if practical").finding)
    after = replace(before, text=TWICE)
    assert find_again(key, after, [flag(after, "if practical"), flag(after, "If  practical")]) is None


def test_letters_inside_other_words_are_no_repeat():
    one = row("Switch it with its limit.")
    assert "-" not in finding_key(one, flag(one, "it", after=6).finding)
