"""The window with the shipped models."""

from itertools import pairwise

import pytest

pytestmark = pytest.mark.weighed
ROWS = (
    "The portal shall be user-friendly, and shall show several relevant notices.",
    "The lamp should be red.",
    "The crane shall lift heavy loads quickly.",
    "The mast shall be TBD m tall.",
)


def underlined(session, key):
    return [judged.finding.text for judged in session.shown_findings(key)]


def record_underlines(analyst, monkeypatch):
    """Each row's underlines, whenever results arrive."""
    session, seen = analyst.session, {}
    take = session.findings.take

    def take_and_look(*arguments):
        taken = take(*arguments)
        for key in session.state.order:
            seen.setdefault(session.state.rows[key].id, []).append(underlined(session, key))
        return taken

    monkeypatch.setattr(session.findings, "take", take_and_look)
    return seen


def test_while_the_analysis_finishes_underlines_are_only_added(analyst, monkeypatch):
    monkeypatch.setattr(analyst, "wait_for_findings", lambda: None)
    analyst.open_rows(*ROWS)
    seen = record_underlines(analyst, monkeypatch)
    type(analyst).wait_for_findings(analyst)
    assert "user-friendly" in seen["R-1"][-1]
    for states in seen.values():
        assert len(states) > 1
        assert all(set(earlier) <= set(later) for earlier, later in pairwise(states))


def test_editing_one_row_moves_no_underline_of_another(analyst, monkeypatch):
    analyst.open_rows(*ROWS)
    before = {row.id: underlined(analyst.session, row.key) for row in analyst.session.state.live_rows()}
    seen = record_underlines(analyst, monkeypatch)
    analyst.go_to("R-4", "TBD")
    analyst.press("F2", "Ctrl+A")
    analyst.type("The mast shall be 12 m tall.")
    analyst.press("Return")
    analyst.wait_for_findings()
    assert "TBD" not in seen.pop("R-4")[-1]
    assert all(state == before[row] for row, states in seen.items() for state in states)


def test_the_less_likely_are_counted_and_one_click_away(analyst):
    analyst.open_rows(*ROWS)
    session, button = analyst.session, analyst.workbench.filter_bar.less_likely

    def in_sight():
        return [words for key in session.state.order for words in underlined(session, key)]

    at_first = in_sight()
    assert "should" not in at_first
    button.click()
    assert "should" in in_sight()
    assert len(in_sight()) == len(at_first) + button.count
    button.click()
    assert in_sight() == at_first
