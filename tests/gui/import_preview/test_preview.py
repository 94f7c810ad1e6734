import threading

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QWidget

from reviewer.extraction import SourceReader
from reviewer.gui import messages
from reviewer.gui.import_preview import preview_import
from reviewer.gui.import_preview.dialog import ImportPreview
from reviewer.model.errors import Cancelled, ReviewerError
from reviewer.model.specification import ImportChoices, Role, Source
from tests.extraction.builders import delimited, docx, heading, ids_of, p, rows_of, style, texts_of, xlsx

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
def parent(qtbot, monkeypatch):
    monkeypatch.setattr(messages, "warn", lambda _, text: pytest.fail(text))
    qtbot.addWidget(widget := QWidget())
    return widget


def opened(parent, data, name="spec"):
    reader = SourceReader(Source(name, data))
    preview = ImportPreview(parent, reader.read(), reader)
    preview.show()
    preview.activateWindow()
    QApplication.processEvents()
    return preview


def pick(box, text):
    box.setCurrentIndex(box.findText(text))
    box.activated.emit(box.currentIndex())


def shown(preview):
    model = preview.document.table.model()
    return [tuple(model.index(line, column).data() for column in range(3)) for line in range(model.rowCount())]


def select(preview, words):
    preview.document.table.go_to_cell(next(at for at, line in enumerate(shown(preview)) if words in line[1]))


def give(preview, words, role):
    select(preview, words)
    preview.passage_form.role_buttons[role].click()


@pytest.mark.parametrize(("key", "accepted"), [(Qt.Key.Key_Return, True), (Qt.Key.Key_Escape, False)])
def test_enter_accepts_and_escape_cancels(qtbot, parent, key, accepted):
    def press():
        if isinstance(preview := QApplication.activeModalWidget(), ImportPreview):
            qtbot.keyClick(preview.focusWidget(), key)

    timer = QTimer(interval=10, timeout=press)
    timer.start()
    found = preview_import(parent, Source("spec", BOOK))
    timer.stop()
    assert (found and ids_of(found)) == (["V-1"] if accepted else None)


@pytest.mark.parametrize(("answer", "stays", "is_imported"), [(None, True, False), (0, False, True), (1, False, False)])
def test_escape_asks_before_it_discards_corrections(qtbot, parent, monkeypatch, answer, stays, is_imported):
    monkeypatch.setattr(messages, "choose", lambda *_: answer)
    preview = opened(parent, DOCUMENT)
    give(preview, "Quiet", Role.REQUIREMENT)
    qtbot.keyClick(preview.document.table, Qt.Key.Key_Escape)
    assert (preview.isVisible(), bool(preview.result())) == (stays, is_imported)


def test_enter_presses_the_button_that_has_the_focus(qtbot, parent):
    preview = opened(parent, DOCUMENT)
    select(preview, "Quiet")
    (button := preview.passage_form.role_buttons[Role.REQUIREMENT]).setFocus()
    qtbot.keyClick(button, Qt.Key.Key_Return)
    assert (preview.isVisible(), texts_of(preview.specification)[-1]) == (True, "Quiet at night.")


def test_a_clean_reading_says_so_and_shows_the_document_in_order(parent):
    preview = opened(
        parent, docx(heading("Valve"), p(f"V-1 {OPEN}"), p(f"V-2 {OPEN} " + "It is <b>red</b>. " * 30)), "<i>"
    )
    assert preview.verdict.summary.text() == "2 requirements in <i>"
    assert "Nothing looks doubtful" in preview.verdict.advice.text()
    assert [line[::2] for line in shown(preview)] == [("", "Heading"), ("V-1", "Requirement"), ("V-2", "Requirement")]
    table = preview.document.table
    assert table.rowHeight(2) > 2 * table.rowHeight(1)
    assert not preview.table_form.isVisible()
    assert {each.textFormat() for each in preview.findChildren(QLabel)} == {Qt.TextFormat.PlainText}


def test_a_doubt_leads_to_its_passage_and_goes_when_the_analyst_decides(parent):
    preview = opened(parent, docx(p(f"V-1 {OPEN}"), p(f"V-2 {OPEN}"), p("It will be red.")))
    assert "to look at" in preview.verdict.summary.text()
    preview.verdict.links[0].click()
    assert preview.passage_form.text.toPlainText() == "It will be red."
    preview.passage_form.role_buttons[Role.LEFT_OUT].click()
    assert ids_of(preview.specification) == ["V-1", "V-2"]
    assert not preview.verdict.messages[0].isVisible()


def test_one_example_teaches_the_rest_and_can_be_undone(parent):
    preview = opened(parent, DOCUMENT)
    before = texts_of(preview.specification)
    give(preview, "Quiet", Role.REQUIREMENT)
    assert preview.passage_form.alike.text() == "Do the same for &all 2 like it"
    preview.passage_form.alike.click()
    assert texts_of(preview.specification) == [*before, "Quiet at night.", "Easy to clean."]
    assert preview.effect.text() == "1 requirement more."
    assert [bool(mark.look) for mark in preview.specification.choices.marks] == [True]
    assert preview.passage_form.text.toPlainText() == "Quiet at night."
    preview.undo_button.click()
    assert texts_of(preview.specification) == [*before, "Quiet at night."]
    preview.reset_button.click()
    assert preview.specification.choices == ImportChoices()


def test_a_label_tells_a_discussion_from_a_statement(parent):
    labelled = [
        f"{label}: Valve {n} shall {verb}." for n in (1, 2, 3) for label, verb in (("Duty", "open"), ("Story", "rust"))
    ]
    preview = opened(parent, docx(*map(p, labelled)))
    give(preview, "Valve 1 shall rust", Role.NOTE)
    preview.passage_form.alike.click()
    assert [text.endswith("open.") for text in texts_of(preview.specification)] == [True] * 3


def test_pointing_at_one_id_finds_the_others(parent):
    preview = opened(parent, docx(*(p(f"valve {name}~1 {OPEN}") for name in ("a", "b"))))
    form = preview.passage_form
    assert form.id_button.text() == "“a~1” is the &id"
    form.text.find("valve a~1")
    form.id_button.click()
    assert rows_of(preview.specification) == [("valve a~1", OPEN), ("valve b~1", OPEN)]


def test_joining_columns(parent):
    rows = [["ID", "Part", "Requirement"], ["V-1", "The valve", "Is red and shall open."]]
    preview = opened(parent, delimited(rows), "a.csv")
    form = preview.table_form
    menu = form.join_buttons["text_column"].menu()
    menu.aboutToShow.emit()
    next(action for action in menu.actions() if action.text() == "Part").trigger()
    assert texts_of(preview.specification) == ["The valve Is red and shall open."]
    assert form.boxes["text_column"].currentText() == "Part + Requirement"
    pick(form.boxes["text_column"], "Requirement")
    assert texts_of(preview.specification) == [rows[1][2]]


def test_the_search_narrows_and_keeps_its_keys_from_the_dialog(qtbot, parent):
    preview = opened(parent, DOCUMENT)
    search = preview.document.search
    search.setFocus()
    qtbot.keyClicks(search, "EASY")
    assert [line[1] for line in shown(preview)] == ["Easy to clean."]
    qtbot.keyClick(search, Qt.Key.Key_Return)
    qtbot.keyClick(preview.focusWidget(), Qt.Key.Key_Escape)
    assert (preview.isVisible(), len(shown(preview))) == (True, 6)
    assert preview.passage_form.text.toPlainText() == "Easy to clean."
    search.setText("(nowhere")
    assert not preview.passage_form.role_buttons[Role.NOTE].isEnabled()


def test_choosing_a_style(parent):
    preview = opened(parent, DOCUMENT)
    next(action for action in preview.passage_form.styles.menu().actions() if "Wish" in action.text()).trigger()
    assert texts_of(preview.specification) == ["Quiet at night.", "Easy to clean."]


def test_choosing_columns_the_header_and_the_sheet(parent):
    preview = opened(parent, BOOK)
    form = preview.table_form
    pick(form.boxes["id_column"], "Key")
    assert preview.effect.text() == "1 id changed."
    form.offer.click()
    assert rows_of(preview.specification) == [("K-1", OPEN), ("K-1(1)", STORY)]
    assert not form.offer.isVisible()
    form.tables.lines.tick([0], False)
    assert not preview.accept_button.isEnabled()
    form.tables.selectRow(1)
    assert form.title.text() == "Columns of “Legend”"
    pick(form.boxes["header_row"], "Row 1")
    pick(form.boxes["text_column"], "Meaning")
    assert texts_of(preview.specification) == ["Checked by us"]
    assert form.tables.ticked() == [1]
    assert preview.accept_button.isEnabled()


def test_every_control_has_a_name_a_place_in_the_tab_order_and_a_key_of_its_own(parent):
    preview = opened(parent, BOOK)
    reached = set()
    while preview.focusWidget() not in reached:
        reached.add(preview.focusWidget())
        preview.focusNextChild()
    form = preview.table_form
    controls = {*preview.passage_form.role_buttons.values(), *form.boxes.values(), *form.join_buttons.values()}
    assert {*controls, form.tables, preview.document.search, preview.document.tabs, preview.accept_button} <= reached
    assert all(each.accessibleName() or each.text() for each in reached)
    texts = [each.text() for kind in (QLabel, QAbstractButton) for each in preview.findChildren(kind)]
    keys = [text.partition("&")[2][0].lower() for text in texts if "&" in text]
    assert len(keys) == len(set(keys)) > 10


@pytest.mark.parametrize("error", [Cancelled(), ReviewerError("Cannot read it.")])
def test_a_reading_that_fails_changes_nothing(parent, monkeypatch, error):
    def fail(*_):
        raise error

    preview, said = opened(parent, BOOK), []
    monkeypatch.setattr(SourceReader, "read", fail)
    monkeypatch.setattr(messages, "warn", lambda _, text: said.append(text))
    form = preview.table_form
    pick(form.boxes["id_column"], "Key")
    form.tables.lines.tick([0], False)
    assert (ids_of(preview.specification), form.boxes["id_column"].currentText()) == (["V-1"], "ID")
    assert (form.tables.ticked(), set(said)) == ([0], set(error.args))


def test_a_long_list_is_read_again_off_the_window_s_thread_and_keeps_its_place(parent, monkeypatch):
    preview = opened(parent, delimited([["ID", "Text"], *([f"V-{n}", OPEN] for n in range(3000))]), "a.csv")
    threads, reading = [], SourceReader.read
    monkeypatch.setattr(SourceReader, "read", lambda *a: threads.append(threading.current_thread()) or reading(*a))
    preview.document.go_to(2000)
    table = preview.document.table
    top = table.rowViewportPosition(2000)
    preview.passage_form.role_buttons[Role.LEFT_OUT].click()
    QApplication.processEvents()
    assert len(preview.specification.requirements) == 2999
    assert (preview.document.current(), table.rowViewportPosition(2000)) == (2000, top)
    assert len(threads) == 1
    assert threads[0] is not threading.main_thread()


def test_the_headings_in_a_selected_range_stay_headings(parent):
    preview = opened(parent, DOCUMENT)
    preview.document.table.selectAll()
    preview.passage_form.role_buttons[Role.REQUIREMENT].click()
    assert [one.text for one in preview.specification.passages if not one.requirement] == ["Valve"]
