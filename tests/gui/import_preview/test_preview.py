import threading

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from reviewer.extraction import read_source
from reviewer.gui.import_preview import dialog, preview_import
from reviewer.gui.import_preview.dialog import ImportPreview
from reviewer.model.errors import Cancelled, ReviewerError
from reviewer.model.specification import ImportChoices, Role
from tests.extraction.builders import delimited, docx, heading, ids_of, p, read, rows_of, style, texts_of, xlsx

pytestmark = pytest.mark.qt_log_ignore("This plugin does not support propagateSizeHints")
OPEN = "The valve shall open."
STORY = "As a clerk I want to see the valve open."
BOOK = xlsx(
    {
        "Valve": [["ID", "Requirement", "Key", "Story"], ["V-1", OPEN, "K-1", STORY]],
        "Legend": [["Sign", "Meaning"], ["x", "Checked by us"]],
    }
)
DOCUMENT = docx(
    p("It shall be <b>red</b>."),
    heading("Valve"),
    *(p(f"V-{n} {OPEN}") for n in (1, 2)),
    *(p(text, "Wish") for text in ("Quiet at night.", "Easy to clean.")),
    styles=style("Wish"),
)


@pytest.fixture
def parent(qtbot):
    qtbot.addWidget(widget := QWidget())
    return widget


def opened(parent, data, name="spec"):
    preview = ImportPreview(parent, read(data, name))
    preview.show()
    return preview


def pick(box, text):
    box.setCurrentIndex(box.findText(text))
    box.activated.emit(box.currentIndex())


def shown(preview, tab):
    preview.passages.tabs.setCurrentIndex(tab)
    return [line[:3] for line in preview.passages.table.lines.lines]


@pytest.mark.parametrize(("key", "accepted"), [(Qt.Key.Key_Return, True), (Qt.Key.Key_Escape, False)])
def test_enter_accepts_and_escape_cancels(qtbot, parent, key, accepted):
    found = read(BOOK)
    QTimer.singleShot(0, lambda: qtbot.keyClick(QApplication.activeModalWidget().focusWidget(), key))
    assert preview_import(parent, found) is (found if accepted else None)


def test_it_says_what_was_left_out_and_why(parent):
    preview = opened(parent, DOCUMENT, "<i>spec</i>.docx")
    assert shown(preview, 0) == [("V-1", OPEN, "Requirement"), ("V-2", OPEN, "Requirement")]
    assert shown(preview, 2) == [
        ("", "It shall be <b>red</b>.", "Left out: it stands outside the identified requirements")
    ]
    model = preview.passages.table.lines
    assert "&lt;b&gt;" in model.data(model.index(0, 1), Qt.ItemDataRole.ToolTipRole)
    assert preview.warning.isVisible()
    assert [each.textFormat() for each in preview.findChildren(QLabel) if "<i>" in each.text()] == [
        Qt.TextFormat.PlainText
    ]


def test_marking_one_passage_then_all_like_one_then_undoing(parent):
    preview = opened(parent, DOCUMENT)
    passages = preview.passages
    shown(preview, 4)
    passages.table.selectRow(2)
    passages.role_buttons[Role.NOTE].click()
    passages.table.selectRow(4)
    assert passages.alike.text() == "&All 2 that look like it"
    passages.alike.click()
    passages.role_buttons[Role.REQUIREMENT].click()
    assert texts_of(preview.specification) == [OPEN, "Quiet at night.", "Easy to clean."]
    preview.undo_button.click()
    assert ids_of(preview.specification) == ["V-2"]
    preview.reset_button.click()
    assert preview.specification.choices == ImportChoices()


def test_a_row_kept_in_doubt_is_listed_until_the_analyst_decides(parent):
    preview = opened(parent, docx(p(f"V-1 {OPEN}"), p(f"V-2 {OPEN}"), p("It will be red.")))
    assert shown(preview, 1) == [("#1", "It will be red.", 'Kept, though it says only "will"')]
    assert "Kept in doubt: 1 (#1)" in preview.warning.text()
    preview.passages.table.selectRow(0)
    preview.passages.role_buttons[Role.REQUIREMENT].click()
    assert (shown(preview, 1), ids_of(preview.specification)) == ([], ["V-1", "V-2", "#1"])
    assert not preview.warning.isVisible()


def test_choosing_a_style(parent):
    preview = opened(parent, DOCUMENT)
    preview.form.styles.lines.tick([1], True)
    assert texts_of(preview.specification) == ["Quiet at night.", "Easy to clean."]


def test_choosing_columns_the_header_and_the_sheet(parent):
    preview = opened(parent, BOOK)
    form = preview.form
    pick(form.boxes["id_column"], "Key")
    form.offer.click()
    assert rows_of(preview.specification) == [("K-1", OPEN), ("K-1(1)", STORY)]
    assert not form.offer.isVisible()
    form.tables.lines.tick([0], False)
    assert not preview.accept_button.isEnabled()
    form.tables.selectRow(1)
    pick(form.boxes["header_row"], "Row 1")
    pick(form.boxes["text_column"], "Meaning")
    assert texts_of(preview.specification) == ["Checked by us"]
    assert form.tables.ticked() == [1]
    assert preview.accept_button.isEnabled()


@pytest.mark.parametrize("error", [Cancelled(), ReviewerError("Cannot read it.")])
def test_a_reading_that_fails_changes_nothing(parent, monkeypatch, error):
    def fail(*_):
        raise error

    preview = opened(parent, BOOK)
    doubt = preview.warning.text()
    monkeypatch.setattr(dialog, "read_source", fail)
    pick(preview.form.boxes["id_column"], "Key")
    assert (ids_of(preview.specification), preview.form.boxes["id_column"].currentText()) == (["V-1"], "ID")
    assert preview.warning.text() == (str(error) or doubt)


def test_a_long_list_is_read_again_off_the_window_s_thread(parent, monkeypatch):
    threads = []
    monkeypatch.setattr(dialog, "read_source", lambda *a: threads.append(threading.current_thread()) or read_source(*a))
    preview = opened(parent, delimited([["ID", "Text"], *([f"V-{n}", OPEN] for n in range(50_000))]), "a.csv")
    preview.passages.table.selectRow(49_999)
    preview.passages.role_buttons[Role.LEFT_OUT].click()
    assert ids_of(preview.specification)[-1] == "V-49998"
    assert len(threads) == 1
    assert threads[0] is not threading.main_thread()
