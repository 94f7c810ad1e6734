import csv

import pytest
from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QMessageBox

from reviewer.gui import opening
from reviewer.gui.features import new_window
from reviewer.gui.theme import apply_theme
from reviewer.host.settings import change_settings

PATIENCE_MS = 120_000


class Analyst:
    """Drives the real window as a person would."""

    def __init__(self, qtbot, folder):
        self.qtbot, self.folder = qtbot, folder
        self.messages = []  # the texts of message boxes that no answer was waiting for
        self.dialogs = []  # the text of every message box, and the title of every other dialog
        self._answers, self._failures, self._answered = [], [], []
        self._watch = QTimer(interval=10)
        self._watch.timeout.connect(self._notice_dialog)
        self._watch.start()
        self.start()

    def start(self):
        self.window = new_window()
        self.window.showNormal()
        self.window.resize(1366, 768)
        self.activate()

    def activate(self):
        self.window.activateWindow()
        self.qtbot.waitUntil(self.window.isActiveWindow)

    def quit(self):
        assert self.window.close()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def finish(self):
        self.quit()
        self._watch.stop()
        if self._failures:
            raise self._failures[0]
        assert not self._answers, "a dialog that the test expected never came"
        assert not self.messages, "a message came that the test did not look at"

    @property
    def workbench(self):
        return self.window.workbench

    @property
    def session(self):
        return self.workbench.session

    @property
    def grid(self):
        return self.workbench.grid

    def open(self, path):
        opening.open_path(self.window, path, preview=False)
        self.wait_for_findings()

    def open_rows(self, *texts, name="spec.csv", **columns):
        """Write the texts as a specification with the ids R-1, R-2 and so on, and open it."""
        with (self.folder / name).open("w", newline="", encoding="utf-8") as file:
            lines = zip((f"R-{n}" for n in range(1, len(texts) + 1)), texts, *columns.values(), strict=True)
            csv.writer(file).writerows([("ID", "Requirement", *columns), *lines])
        self.open(self.folder / name)

    def wait_for_findings(self):
        self.qtbot.waitUntil(lambda: not self.session.checker.is_busy, timeout=PATIENCE_MS)
        self.session.counts_changed.emit()
        self.activate()

    def press(self, *keys):
        for key in keys:
            self.activate()
            QTest.keySequence(QApplication.focusWidget(), QKeySequence(key))
            QApplication.processEvents()

    def run(self, *names):
        """Choose commands from the menus, by the names of their functions."""
        for name in names:
            self.activate()
            self.window.commands.refresh()
            assert self.window.commands.actions[name].isEnabled(), name
            self.window.commands.actions[name].trigger()
            QApplication.processEvents()

    def act_on_notice(self):
        self.workbench.notice_bar.lines[0].buttons[0].click()
        QApplication.processEvents()

    def type(self, text):
        QTest.keyClicks(QApplication.focusWidget(), text)

    def key_of(self, shown_id):
        return next(row.key for row in self.session.state.live_rows() if row.id == shown_id)

    def row(self, shown_id):
        return self.session.state.rows[self.key_of(shown_id)]

    def finding(self, shown_id, words):
        return next(j for j in self.session.findings.of(self.key_of(shown_id)) if j.finding.text == words)

    def go_to(self, shown_id, words=None):
        self.session.go_to(self.key_of(shown_id), words and self.finding(shown_id, words))
        self.workbench.show_grid()

    def ids_in_view(self):
        return [self.session.state.rows[key].id for key in self.grid.rows.keys]

    def pick(self, text):
        """Choose the entry of the open menu that starts with `text`."""
        menu = QApplication.activePopupWidget()
        menu.setActiveAction(next(entry for entry in menu.actions() if entry.text().replace("&", "").startswith(text)))
        QTest.keySequence(menu, QKeySequence("Return"))
        self.qtbot.wait(20)

    def expect_dialog(self, answer):
        """Have `answer(dialog)` deal with the next dialog. One that it leaves open is cancelled."""
        self._answers.append(answer)

    def take_message(self):
        self.qtbot.waitUntil(lambda: bool(self.messages))
        return self.messages.pop(0)

    def _notice_dialog(self):
        dialog = QApplication.activeModalWidget()
        if isinstance(dialog, QDialog) and dialog.windowTitle() != "Please wait" and dialog not in self._answered:
            self._answered.append(dialog)
            QTimer.singleShot(0, lambda: self._answer(dialog))  # so that this timer also sees a dialog within it

    def _answer(self, dialog):
        self.dialogs.append(dialog.text() if isinstance(dialog, QMessageBox) else dialog.windowTitle())
        try:
            if self._answers:
                self._answers.pop(0)(dialog)
            else:
                self.messages.append(self.dialogs[-1])
        except BaseException as failure:
            self._failures.append(failure)
        self._answered.remove(dialog)
        if dialog.isVisible():
            dialog.reject()


@pytest.fixture
def analyst(qtbot, tmp_path):
    apply_theme("light")
    change_settings(analyst="Analyst")
    driver = Analyst(qtbot, tmp_path)
    yield driver
    driver.finish()
