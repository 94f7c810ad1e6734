"""Excel's keys and ordinary words, sent to every kind of column. Each does its job, and nothing else changes."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent, QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from reviewer.review import editing

ROWS = (
    "The pump should stop quickly.",
    "The valve should close if possible.",
    "The lamp should flash. The horn shall sound.",
    "The fan should hum.",
    "The door should lock.",
)
TYPED_IN = ("comment", "rationale", "own:Team")
PICKED_IN = ("status", "own:Size")
NOT_TYPED_IN = ("id", "text", "findings", "grade", "source:Priority")
COLUMNS = (*NOT_TYPED_IN, *PICKED_IN, *TYPED_IN)
WORDS = (
    "Test",
    "accepted",
    "done",
    "bad",
    "check this",
    "rework",
    "not ok",
    "raw",
    "1234",
    "B",
    "Done",
    "Check",
    "card",
)
# Excel's keys for what this grid does not have: formats, formulas, printing, tables and so on.
IDLE_KEYS = (
    *(f"Ctrl+{key}" for key in "BEGIKLNPQRTU0123456789;'`-=[]"),
    *(f"Ctrl+Shift+{key}" for key in ("A", "F", "G", "O", "P", "T", "U", "0", "9", "1", "4", "5")),
    *("F3", "F4", "F5", "F7", "F9", "F11", "Shift+F3", "Shift+F5", "Shift+F9", "Shift+F11", "Ctrl+F3", "Ctrl+F5"),
    *("Alt+=", "Alt+Left", "Alt+Shift+Right", "Ctrl+Del", "Ctrl+Backspace", "Escape"),
)


@pytest.fixture
def sheet(analyst):
    analyst.open_rows(*ROWS, Rationale=["Safety."] * 5, Priority=["1", "2", "3", "", "5"])
    editing.add_column(analyst.workbench.review, "Team")
    editing.add_column(analyst.workbench.review, "Size", ["Small", "Medium", "Large"])
    analyst.wait_for_findings()
    return analyst


def cells(a):
    editable = [column for column in a.grid.rows.columns if column.is_editable]
    rows = enumerate(a.session.state.live_rows(), 1)
    return {(line, column.key): column.value(row) for line, row in rows for column in editable}


def the_rest(a):
    state, view = a.session.state, a.session.view
    decided = {key for of_row in state.decisions.values() for key in of_row}
    return decided, state.profile, state.own_columns, list(a.grid.rows.keys), view.filter, view.column_shown


def cursor(a):
    line = a.grid.currentIndex().row()
    assert a.session.row.key == a.grid.rows.keys[line]
    assert line in a.grid.selected_lines()
    assert a.grid.viewport().rect().contains(a.grid.visualRect(a.grid.currentIndex()))
    return line + 1, a.grid.current_column().key


def put(a, line, column):
    a.grid.go_to_cell(line - 1, a.grid.rows.column_number(column))
    a.grid.setFocus()


def changes(a, line, column, *steps):
    """The cells that the steps change from that cell. A step is a key, or in a list the text to type."""
    put(a, line, column)
    before, rest = cells(a), the_rest(a)
    for step in steps:
        for character in step[0] if isinstance(step, list) else ():
            a.type(character)  # one by one, as the first may open an editor
        if not isinstance(step, list):
            a.press(step)
    assert the_rest(a) == rest, (column, steps)
    assert (a.grid.editing.editor, QApplication.activePopupWidget(), a.grid.hasFocus()) == (None, None, True)
    return {place: value for place, value in cells(a).items() if value != before[place]}


def test_keys_with_no_meaning_here_do_nothing(sheet):
    for column in COLUMNS:
        assert changes(sheet, 2, column, *IDLE_KEYS) == {}
        assert (cursor(sheet), sheet.workbench.zoom, sheet.dialogs) == ((2, column), 0, [])


def test_a_word_is_typed_into_the_analysts_columns_and_changes_nothing_in_the_others(sheet):
    for word in WORDS:
        for column in TYPED_IN:
            assert changes(sheet, 2, column, [word], "Return") == {(2, column): word}
            assert cursor(sheet) == (3, column)
        for column in NOT_TYPED_IN:
            assert changes(sheet, 2, column, [word], "Return", "Backspace") == {}
            assert cursor(sheet) == (3, column)


def test_a_pick_list_completes_its_values_and_takes_no_other(sheet):
    assert changes(sheet, 1, "status", ["a"], "Return", ["needs work"], "Down", ["R"], "Tab") == {
        (1, "status"): "accepted",
        (2, "status"): "needs work",
        (3, "status"): "rejected",
    }
    assert changes(sheet, 1, "own:Size", ["me"], "Return") == {(1, "own:Size"): "Medium"}
    for column in PICKED_IN:
        assert changes(sheet, 4, column, ["Test"], "Return", "Escape") == {}
        assert "Use one of" in sheet.take_message()
    sheet.press("Shift+Down", "Alt+Down")
    sheet.pick("Large")
    assert [cells(sheet)[line, "own:Size"] for line in range(1, 6)] == ["Medium", "", "", "Large", "Large"]
    path = sheet.workbench.review.file.path
    sheet.window.close_review()
    sheet.open(path)
    assert sheet.session.state.own_columns.choices == {"Size": ("Small", "Medium", "Large")}


def test_moving_and_selecting_change_nothing_and_keep_one_current_row(sheet):
    shown = [sheet.grid.rows.columns[number].key for number in sheet.grid.columns.widths]
    for column in COLUMNS:
        place = shown.index(column)
        for key, wanted in {
            "Return": (3, column),
            "Shift+Return": (1, column),
            "Tab": (2, shown[place + 1]) if column != shown[-1] else (3, "id"),
            "Shift+Tab": (2, shown[place - 1]) if place else (1, shown[-1]),
            "Home": (2, "id"),
            "Ctrl+Home": (1, "id"),
            "Ctrl+End": (5, shown[-1]),
            "Ctrl+Up": (1, column),
            "Ctrl+Down": (3 if column == "source:Priority" else 5, column),
            "PgDown": (5, column),
        }.items():
            assert changes(sheet, 2, column, key) == {}
            assert (cursor(sheet), sheet.grid.selected_lines()) == (wanted, [wanted[0] - 1]), (column, key)
    for keys, lines, count in (
        (["Ctrl+Shift+Down"], [1, 2, 3, 4], 1),
        (["Shift+Down", "Shift+Down", "Shift+Up", "Shift+Right"], [1, 2], 2),
        (["Shift+Space"], [1], len(shown)),
        (["Ctrl+Space"], [0, 1, 2, 3, 4], 1),
    ):
        assert changes(sheet, 2, "text", *keys) == {}
        assert (sheet.grid.selected_lines(), len(sheet.grid.cell_cursor.selected_numbers())) == (lines, count), keys
    put(sheet, 2, "id")
    target = sheet.grid.visualRect(sheet.grid.rows.index(3, 0)).center()
    QTest.mouseClick(sheet.grid.viewport(), Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier, target)
    assert sheet.grid.selected_lines() == [1, 2, 3]


def test_a_letter_settles_the_cursors_finding_and_only_from_the_first_columns(sheet):
    for column in ("id", "text", "findings"):
        put(sheet, 4, column)
        sheet.press("Ctrl+Home", "D")
        assert [(j.requirement, j.state) for j in sheet.session.findings.everywhere() if j.decision] == [
            (sheet.key_of("R-1"), "dismissed")
        ]
        sheet.press("Ctrl+Z")
    sheet.go_to("R-5", "should")
    sheet.session.filter_only(search="door")
    sheet.press("F8", "D", "D")  # one too many is no word, and takes nothing back
    assert sheet.finding("R-5", "should").state == "dismissed"
    sheet.session.filter_only()
    put(sheet, 1, "comment")
    sheet.press("F8")
    assert cursor(sheet)[1] == "text"


def test_a_word_that_starts_like_a_command_leaves_no_trace(sheet):
    review, key = sheet.workbench.review, sheet.key_of("R-2")
    editing.set_cells(review, [(key, "comment", "Later")])
    sheet.press("Ctrl+Z")
    for word in ("check", "done", "dc power", "cc me"):
        put(sheet, 2, "id")
        sheet.press("Shift+Up", "Shift+Down", "Shift+Down")
        before = (sheet.session.finding.finding, sheet.session.is_finding_chosen, review.file.history(key))
        sheet.type(word)
        assert (sheet.session.finding.finding, sheet.session.is_finding_chosen, review.file.history(key)) == before
        assert (cursor(sheet), sheet.grid.selected_lines()) == ((3, "id"), [1, 2]), word
        assert not any(review.state.decisions.values())
        assert not any(review.file.history(other) for other in review.state.order if other != key)
    sheet.press("Ctrl+Y", "C")
    assert sheet.row("R-2").comment == "Later"
    assert [judged.number for judged in sheet.session.findings.everywhere() if judged.decision] == ["F-1"]


def test_fast_triage_is_no_word_and_a_slip_in_it_costs_one_decision_at_most(sheet):
    def decided():
        return sorted(judged.state for judged in sheet.session.findings.everywhere() if judged.decision)

    sheet.press("F8")
    sheet.type("ddcd")
    assert decided() == ["confirmed", "dismissed", "dismissed", "dismissed"]
    sheet.type("csd")
    assert len(decided()) == 4
    assert "after a pause" in sheet.workbench.status_line.remark.text()
    sheet.qtbot.waitUntil(lambda: not sheet.grid.letters.pause.isActive())
    sheet.type("c")
    assert len(decided()) == 5


def test_letters_reach_through_the_menus_that_the_grid_opens(sheet):
    for typed, state in (("done", "open"), ("d", "dismissed")):
        point = sheet.grid.point_of(sheet.finding("R-4", "should"))
        QTest.mouseClick(sheet.grid.viewport(), Qt.MouseButton.LeftButton, pos=point)
        for letter in typed:
            QTest.keyClicks(QApplication.activePopupWidget() or sheet.grid, letter)
        assert (sheet.finding("R-4", "should").state, QApplication.activePopupWidget()) == (state, None)
    put(sheet, 1, "id")
    point = sheet.grid.visualRect(sheet.grid.currentIndex()).center()
    QApplication.sendEvent(sheet.grid.viewport(), QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, point))
    QTest.keyClicks(QApplication.activePopupWidget(), "c")
    assert (QGuiApplication.clipboard().text(), sheet.finding("R-1", "should").state) == ("R-1", "open")
    put(sheet, 1, "own:Size")
    sheet.press("Alt+Down")
    QTest.keyClicks(QApplication.activePopupWidget(), "l")
    sheet.press("Return")
    assert cells(sheet)[1, "own:Size"] == "Large"


def test_enter_after_tabs_returns_to_the_first_column_and_a_block_repeats(sheet):
    typed = changes(sheet, 1, "own:Team", ["Pumps"], "Tab", ["s"], "Return", ["Fans"], "Right", "Return")
    assert typed == {(1, "own:Team"): "Pumps", (1, "own:Size"): "Small", (2, "own:Team"): "Fans"}
    assert cursor(sheet) == (3, "own:Size")
    changes(sheet, 1, "own:Team", "Shift+Down", "Ctrl+C")
    pasted = changes(sheet, 1, "comment", *["Shift+Down"] * 3, "Ctrl+V")
    assert list(pasted.values()) == ["Pumps", "Fans", "Pumps", "Fans"]


def test_the_status_bar_counts_the_cells_that_changed(sheet):
    assert len(changes(sheet, 1, "own:Size", "Ctrl+Space", ["s"], "Ctrl+Return")) == 5
    assert sheet.workbench.status_line.remark.text() == "Saved: Edit 5 cells"
    assert len(changes(sheet, 1, "id", "Shift+Down", "Shift+Right", "Del")) == 2
    assert sheet.workbench.status_line.remark.text() == "Saved: Edit 2 cells"


def test_page_down_lets_no_row_go_by_unseen(analyst):
    analyst.open_rows(*(f"Pump {n} shall stop" + " and wait" * 60 * (n % 5 == 4) for n in range(30)))
    grid, seen = analyst.grid, set(analyst.grid.fitter.rows_in_sight())
    for _ in range(6):
        analyst.press("PgDown")
        seen.update(grid.fitter.rows_in_sight())
    assert seen == set(range(30))


def test_fill_clear_and_paste_reach_the_selected_cells(sheet):
    for column, value in (*((column, "x") for column in TYPED_IN), ("status", "rejected"), ("own:Size", "Small")):
        blank = "unreviewed" if column == "status" else ""
        assert changes(sheet, 1, column, [value], "Up") == {(1, column): value}
        down = ["Shift+Down"] * 2
        assert changes(sheet, 1, column, *down, "Ctrl+D") == {(2, column): value, (3, column): value}
        assert changes(sheet, 4, column, "Ctrl+D") == {(4, column): value}
        assert changes(sheet, 1, column, *down, "Del") == {(line, column): blank for line in (1, 2, 3)}
        assert changes(sheet, 4, column, "Backspace", "Return") == {(4, column): blank}
        assert changes(sheet, 1, column, "Shift+Down", [value], "Ctrl+Return") == {
            (1, column): value,
            (2, column): value,
        }
    for column in ("findings", "grade", "source:Priority"):
        assert changes(sheet, 1, column, "Shift+Down", "Ctrl+D", "Del") == {}
    QGuiApplication.clipboard().setText("Pumps\tlarge\r\nFans\tSmall\r\n")
    assert changes(sheet, 4, "own:Team", "Ctrl+V") == {
        (4, "own:Team"): "Pumps",
        (4, "own:Size"): "Large",
        (5, "own:Team"): "Fans",
        (5, "own:Size"): "Small",
    }
    assert changes(sheet, 5, "text", "Shift+F2", ["Ask"], "Return") == {(5, "comment"): "Ask"}
    assert cursor(sheet) == (5, "text")


def test_the_frozen_requirement_stays_in_sight_and_readable(sheet):
    grid, text = sheet.grid, sheet.grid.rows.column_number("text")
    sheet.press("End")
    assert grid.columnWidth(text) > grid.viewport().width() / 2
    sheet.run("freeze")
    sheet.press("Home", "End")
    assert (grid.columnWidth(text), grid.columnViewportPosition(0), cursor(sheet)) == (0, 0, (1, "source:Priority"))


def test_a_split_under_a_filter_keeps_both_halves_in_sight(sheet):
    sheet.session.filter_only(search="lamp")
    sheet.expect_dialog(lambda dialog: dialog.accept())
    sheet.run("split")
    assert [sheet.grid.rows.row_at(line).text for line in (0, 1)] == ["The lamp should flash.", "The horn shall sound."]
