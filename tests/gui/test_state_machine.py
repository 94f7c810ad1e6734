"""After any series of actions the project holds what the window showed, and undoing them all restores the import."""

import random
from collections import Counter

import pytest

from reviewer.gui.classifier.feature import controller_of
from reviewer.model.decision import State
from reviewer.model.row import Status
from reviewer.review import editing, restructuring, triage
from reviewer.review.tally import TallyKey

ROWS = (
    "The pump should stop quickly and the valve should close.",
    "The alert shall show:",
    "the tank level, if possible;",
    "any other relevant information.",
    "The tank shall hold up to 12 litres. It should be easy to clean.",
    "The lamp shall flash for TBD seconds.",
    "The lamp shall flash for TBD seconds.",
)
WORDS = ("should", "quickly", "shall", "if possible", "😀", "it", "valve", ".")


def shown(analyst):
    analyst.wait_for_findings()
    session, rows = analyst.session, analyst.grid.rows
    session.set_current(None)  # learning spares the current row
    analyst.qtbot.waitUntil(lambda: not controller_of(analyst.workbench).learner.is_busy, timeout=20_000)
    counted = Counter(
        TallyKey(j.finding.rule, j.finding.tier, j.state, j.finding.is_light) for j in session.findings.everywhere()
    )
    assert session.findings.counts() == counted
    cells = [[rows.text_at(line, column) for column in range(rows.columnCount())] for line in range(rows.rowCount())]
    return cells, [session.findings.of(key) for key in rows.keys], session.state.profile


def act(analyst, chance):
    review = analyst.workbench.review
    state, findings = review.state, list(review.findings.everywhere())
    key, some = chance.choice(state.order), chance.sample(findings, min(len(findings), chance.randint(1, 3)))
    words, fixable = state.rows[key].text.split(), [judged for judged in findings if judged.finding.fixes]
    at = chance.randint(0, len(words))
    reworded = " ".join(words[:at] + chance.sample(WORDS, 2) + words[at + chance.randint(0, 2) :])
    actions = [
        lambda: editing.edit_text(review, key, reworded),
        lambda: editing.edit_text(review, key, reworded),
        lambda: triage.decide(review, some, chance.choice([State.OPEN, State.CONFIRMED, State.DISMISSED])),
        lambda: triage.decide(review, some, State.DISMISSED, "fine"),
        lambda: triage.remark(review, some, owner=chance.choice(WORDS)),
        lambda: triage.blacklist(review, chance.choice(WORDS)),
        lambda: triage.switch_rule(review, chance.choice(["weak-modal", "loophole"]), chance.random() < 0.5),
        lambda: triage.move_rule(review, "placeholder", chance.randint(1, 3)),
        lambda: triage.add_finding(review, key, 0, 5, chance.choice(WORDS)),
        lambda: editing.set_status(review, [key], chance.choice(list(Status))),
        lambda: editing.revert(review, [key]),
        lambda: editing.add_column(review, f"Own {len(state.own_columns.names)}"),
        lambda: restructuring.add_row(review, key, reworded),
        lambda: len(state.order) > 3 and restructuring.delete_rows(review, [key]),
        lambda: len(state.order) > 3 and restructuring.merge_rows(review, chance.sample(state.order, 2)),
        lambda: (
            0 < at < len(words) and restructuring.split_row(review, key, [" ".join(words[:at]), " ".join(words[at:])])
        ),
        lambda: fixable and restructuring.apply_fix(review, fixable[0], fixable[0].finding.fixes[0]),
        *(lambda keys=keys: analyst.press(*keys) for keys in (["F8", "D"], ["F8", "C"], ["Ctrl+Z"] * 2, ["Ctrl+Y"])),
    ]
    chance.choice(actions)()


@pytest.mark.parametrize("seed", range(3))
def test_any_series_of_actions(analyst, seed):
    chance = random.Random(seed)
    analyst.open_rows(*ROWS)
    imported, path = shown(analyst), analyst.workbench.review.file.path
    for _ in range(2):
        for _ in range(40):
            act(analyst, chance)
            if chance.random() < 0.6:  # otherwise the next action meets a check that is still running
                analyst.wait_for_findings()
        before = shown(analyst)
        assert before != imported
        analyst.window.close_review()
        analyst.open(path)
        assert shown(analyst) == before
    undone = 0
    while analyst.workbench.undo_title:
        analyst.press("Ctrl+Z")
        undone += 1
    assert shown(analyst)[0] == imported[0]
    assert shown(analyst) == imported
    analyst.press(*["Ctrl+Y"] * undone)
    assert shown(analyst) == before
