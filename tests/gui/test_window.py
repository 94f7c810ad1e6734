import sys
from dataclasses import astuple
from datetime import date

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QColor, QDropEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QPlainTextEdit,
    QTabBar,
    QTextEdit,
)

from reviewer.extraction import read_source
from reviewer.gui import theme
from reviewer.gui.app import CrashReporter, qt_arguments
from reviewer.gui.merging import bringing
from reviewer.gui.tasks import run_task
from reviewer.host.log import log_file, start_log
from reviewer.host.settings import load_settings
from reviewer.model.errors import Cancelled
from reviewer.model.specification import ImportChoices


def test_fields_and_lists_have_accessible_names(analyst):
    analyst.open_rows("The pump should stop.")
    for title in analyst.workbench.panels.tabs:
        analyst.workbench.show_view(title)
    kinds = (QAbstractItemView, QLineEdit, QComboBox, QPlainTextEdit, QTextEdit, QTabBar)
    found = [each for kind in kinds for each in analyst.window.findChildren(kind) if each.window() is analyst.window]
    found += [each for each in analyst.workbench.findChildren(QAbstractButton) if each.isVisible() and not each.text()]
    assert [each for each in found if not each.accessibleName() and not isinstance(each, QHeaderView)] == []


@pytest.mark.parametrize("colours", [theme.LIGHT, theme.DARK])
def test_text_is_readable_on_every_background(colours):
    def contrast(*pair):
        darker, lighter = sorted(map(luminance, pair))
        return (lighter + 0.05) / (darker + 0.05)

    def luminance(colour):
        parts = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in QColor(colour).getRgbF()[:3]]
        return 0.2126 * parts[0] + 0.7152 * parts[1] + 0.0722 * parts[2]

    assert all(QColor(colour).isValid() for colour in astuple(colours))
    for ink in (
        colours.text,
        colours.muted,
        colours.accent,
        colours.good,
        colours.confirmed,
        *map(colours.of_tier, (1, 2, 3)),
    ):
        for paper in (colours.base, colours.window, colours.selection, colours.notice, colours.current_row):
            assert contrast(ink, paper) >= 4.5, (ink, paper)
    for ink in (colours.text, colours.muted, colours.accent):
        assert contrast(ink, colours.hover) >= 4.5, ink
    assert contrast(colours.on_accent, colours.accent) >= 4.5


def test_settings_change_the_theme_and_the_name_on_decisions(analyst):
    analyst.open_rows("The pump should stop.")

    def change(dialog):
        dialog.analyst.setText("Reviewer One")
        dialog.theme.setCurrentText("Dark")
        dialog.accept()

    analyst.expect_dialog(change)
    analyst.run("settings")
    analyst.press("D")
    assert (theme.colours(), load_settings().theme) == (theme.DARK, "dark")
    assert analyst.finding("R-1", "should").decision.author == "Reviewer One"
    assert analyst.grid.grab().toImage().pixelColor(300, 400) == QColor(theme.DARK.base)


def test_a_bad_drop_gets_a_message_and_leaves_the_review_open(analyst, tmp_path):
    analyst.open_rows("The pump shall stop.")
    (tmp_path / "broken.docx").write_bytes(b"PK\x03\x04 cut off")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(tmp_path / "broken.docx")])
    drop = QDropEvent(
        QPointF(9, 9), Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    )
    analyst.window.dropEvent(drop)
    assert "broken.docx" in analyst.take_message()
    assert analyst.ids_in_view() == ["R-1"]
    analyst.press("Ctrl+W")
    today = f"{date.today():%d %b %Y}"
    assert analyst.window.start.recent.lines.lines == [("spec", "0 of 0 findings settled", today, str(tmp_path))]


def test_two_specifications_of_one_name_get_a_project_each(analyst, tmp_path):
    analyst.open_rows("The pump shall stop.")
    (tmp_path / "spec.md").write_text("L-1 The lamp shall flash twice a second.\n")
    analyst.open(tmp_path / "spec.md")
    assert "kept in spec (md).review" in analyst.workbench.notice_bar.lines[0].text.text()
    for name, text in (("spec.csv", "pump"), ("spec.md", "lamp")):
        analyst.open(tmp_path / name)
        assert text in analyst.session.row.text


def test_an_import_is_corrected_later_without_losing_a_decision(analyst, monkeypatch):
    analyst.open_rows("The pump should stop.", "The valve shall close.", Legacy=["L-7", "L-8"])
    analyst.go_to("R-1", "should")
    analyst.press("D")
    monkeypatch.setattr(
        bringing, "preview_import", lambda _, source, choices: read_source(source, ImportChoices(id_column="Legacy"))
    )
    analyst.expect_dialog(lambda preview: preview.accept())
    analyst.run("read_again")
    analyst.wait_for_findings()
    assert (analyst.ids_in_view(), analyst.finding("L-7", "should").state) == (["L-7", "L-8"], "dismissed")


def test_a_long_task_can_be_cancelled(analyst):
    def endless(progress):
        while True:
            progress(1, 2)

    def cancel():
        dialog = QApplication.activeModalWidget()
        dialog.reject() if dialog else QTimer.singleShot(20, cancel)

    QTimer.singleShot(20, cancel)
    with pytest.raises(Cancelled):
        run_task(analyst.window, "Working", endless)


def test_an_unexpected_error_is_shown_without_the_requirement(analyst, qtbot):
    start_log()
    shown, secret = [], "The reactor shall stay secret."
    analyst.expect_dialog(lambda box: shown.append(box.text() + box.detailedText()))
    try:
        {}[secret]
    except KeyError as error:
        CrashReporter(analyst.window)(KeyError, error, error.__traceback__)
    qtbot.waitUntil(lambda: bool(shown))
    for text in (shown[0], log_file().read_text()):
        assert "KeyError" in text
        assert "reactor" not in text


def test_each_new_error_gets_a_dialog_and_a_repeated_one_a_remark(analyst, qtbot):
    def command(step):
        try:
            step()
        except KeyError as error:
            report(KeyError, error, error.__traceback__)

    def first():
        return {}[1]

    start_log()
    analyst.open_rows("The pump shall stop.")
    report = CrashReporter(analyst.window)
    for step in (first, lambda: {}[2]):
        command(step)
        assert "Something unexpected" in analyst.take_message()
    command(first)
    qtbot.wait(50)
    assert "went wrong again" in analyst.workbench.status_line.remark.text()


def test_an_export_of_a_filter_that_matches_nothing_warns_first(analyst):
    analyst.open_rows("The pump shall stop.")
    analyst.session.change_filter(search="pmup")
    analyst.expect_dialog(lambda dialog: (dialog.only_filter.setChecked(True), dialog.accept()))
    analyst.press("Ctrl+Shift+E")
    assert "would hold none" in analyst.take_message()


def test_find_and_replace_reports_no_match_only_once_something_is_typed(analyst):
    def look(dialog):
        assert dialog.table.when_empty == "Type what to find."
        dialog.wanted.setText("pmup")
        analyst.qtbot.waitUntil(lambda: dialog.table.when_empty == "Nothing in view matches.")

    analyst.open_rows("The pump shall stop.")
    analyst.expect_dialog(look)
    analyst.press("Ctrl+H")


def test_on_macos_qt_is_told_the_arguments_so_that_it_does_not_ask_to_open_them_again(monkeypatch):
    monkeypatch.setattr(sys, "argv", ["__main__.py", "spec.docx"])
    monkeypatch.setattr(sys, "orig_argv", ["python", "-P", "-m", "reviewer", "spec.docx"])
    monkeypatch.setattr(sys, "platform", "darwin")
    assert qt_arguments() == ["__main__.py", "-P", "-m", "reviewer", "spec.docx"]
