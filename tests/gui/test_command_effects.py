"""What each command does. A command that refuses, does nothing or has no entry here fails."""

from collections.abc import Callable
from dataclasses import dataclass

import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit

from reviewer.gui.classifier.feature import controller_of
from reviewer.gui.dialogs.manual import ManualWindow
from reviewer.model.decision import State
from reviewer.model.finding import Origin
from reviewer.model.row import Status
from reviewer.review import columns, editing, triage
from tests.detectors.classifier.material import HOUSE, UNSEEN, flag, label, on_words
from tests.gui.conftest import PATIENCE_MS

FIRST = "The pump should stop quickly."
ROWS = (
    FIRST,
    "The valve should close. The lamp shall light.",
    "The locker shall keep a parcel for 7 days.",
    "The locker shall keep a parcel for 5 days.",
    "The log shall be sent periodically.",
)
IDS = ["R-1", "R-2", "R-3", "R-4", "R-5"]


@dataclass(frozen=True)
class Effect:
    """`look` must give `wanted` after the command, and something else before it."""

    look: Callable
    wanted: object
    after: tuple = ()  # commands by name and functions of the analyst, which run first, from R-1's "should"
    answer: Callable | None = None  # fills in the command's dialog
    is_slow: bool = False  # it shows once a worker has finished
    needs_embedder: bool = False


def run(analyst, name):
    analyst.activate()
    analyst.window.commands.refresh()
    analyst.status = []
    analyst.session.status_message.connect(analyst.status.append)
    action = analyst.window.commands.actions[name]
    assert action.isEnabled(), name
    action.trigger()
    QApplication.processEvents()


# Steps that prepare.


def at(shown_id, words=None):
    return lambda a: a.go_to(shown_id, words)


def answering(name, answer):
    return lambda a: (a.expect_dialog(answer), run(a, name))


def typing(text):
    def answer(dialog):
        dialog.findChild(QLineEdit).setText(text)
        dialog.accept()

    return answer


def accept(dialog):
    dialog.accept_button.click()


def agree(box):
    box.defaultButton().click()


def on_column(key):
    return lambda a: a.grid.go_to_column(key)


def rewording(shown_id, text):
    return lambda a: (editing.edit_text(a.workbench.review, a.key_of(shown_id), text), a.wait_for_findings())


def choosing(name, text=None):
    """The file that the next file dialog gives."""

    def step(a):
        a.chosen_file = a.folder / name
        if text:
            a.chosen_file.write_text(text, "utf-8")

    return step


def copying(text):
    return lambda a: QGuiApplication.clipboard().setText(text)


def select_two(a):
    a.press("Shift+Down")


def start_a_long_check(a):
    editing.set_cells(a.workbench.review, [(key, columns.TEXT, f"{FIRST} " * 100) for key in a.session.state.order])


def label_house_style(a):
    a.open_rows(*HOUSE, UNSEEN, name="house.csv")
    label(a.workbench.review, HOUSE)


def teach_by_dismissing(a):
    """The last row is far from the cursor."""
    a.open_rows(*(f"The crane shall park crate {number}." for number in range(5)), name="crates.csv")
    flag(a.workbench.review, "park")
    triage.decide(a.workbench.review, on_words(a.workbench.review, "park")[:3], State.DISMISSED)
    a.qtbot.waitUntil(lambda: last_taught(a).lift < 0, timeout=PATIENCE_MS)


def last_taught(a):
    return on_words(a.workbench.review, "park")[-1]


def use_new_model(a):
    a.qtbot.waitUntil(lambda: is_model_offered(a), timeout=PATIENCE_MS)
    next(action for notice in a.workbench.notice_bar.notices for _, action in notice.actions)()


OTHER_FILE = choosing("other.csv", "ID,Requirement\nX-1,The horn shall sound.\nX-2,The gate shall open.\n")
LINES = (f"{shown_id},{text}" for shown_id, text in zip(IDS, ROWS, strict=True))
REVISED_FILE = choosing("spec.csv", "\n".join(["ID,Requirement", *LINES]).replace("quickly", "at once"))
OWN_COLUMN = (answering("add_column", typing("Owner")),)
ON_TEXT = (on_column(columns.TEXT),)
NEW_MODEL = (label_house_style, "train_classifier", use_new_model)


# Ways to look.


def ids(a):
    return a.ids_in_view()


def current(a):
    return a.session.row.id, a.session.finding and a.session.finding.finding.text


def row(field):
    return lambda a: getattr(a.row("R-1"), field)


def found(a, shown_id):
    return a.session.findings.of(a.key_of(shown_id))


def settled(a):
    """The findings of the first two rows that are no longer open."""
    judged = ((shown_id, each) for shown_id in IDS[:2] for each in found(a, shown_id))
    return {(shown_id, each.finding.text, each.state) for shown_id, each in judged if each.state is not State.OPEN}


def should_is(state, *shown_ids):
    return {(shown_id, "should", state) for shown_id in shown_ids}


def first_row_is(state):
    return {("R-1", "should", state), ("R-1", "quickly", state)}


def own_findings(a):
    return [finding.message for finding in a.row("R-1").own_findings]


def own_columns(a):
    return list(a.session.state.own_columns.names)


def clipboard(a):
    return QGuiApplication.clipboard().text().strip()


def editor_column(a):
    return a.grid.editing.editor and a.grid.current_column().key


def is_typing_a_note(a):
    return a.workbench.findings_panel.details.remarks.isAncestorOf(QApplication.focusWidget())


def shown(title):
    return lambda a: a.workbench.panels[title].isVisible()


def place_of(key):
    return lambda a: a.grid.horizontalHeader().visualIndex(a.grid.rows.column_number(key))


def status_width(a):
    return a.grid.columns.widths[a.grid.rows.column_number(columns.STATUS)]


def is_status_hidden(a):
    return a.grid.rows.column_number(columns.STATUS) not in a.grid.columns.widths


def popup(a):
    menu = QApplication.activePopupWidget()
    return [entry.text() for entry in menu.actions()] if menu else []


def said(words):
    return lambda a: any(words in text for text in a.status)


def enabled(name):
    return lambda a: a.window.commands.actions[name].isEnabled()


def is_model_offered(a):
    return any(title == "Use the new model" for notice in a.workbench.notice_bar.notices for title, _ in notice.actions)


def is_rated(a):
    ratings = (column for column in a.grid.rows.columns if column.title == "Ambiguity")
    is_busy = a.session.checker.is_busy or a.session.checker.scheduler.status(Origin.CLASSIFIER).is_busy
    return not is_busy and any(all(map(column.value, a.session.state.live_rows())) for column in ratings)


def pragmatic_rows(a):
    return len(a.workbench.review.file.results(Origin.PRAGMATIC))


def opens(title, *after):
    """For a command whose dialog has tests of its own."""
    return Effect(lambda a: a.dialogs[-1:], [title], after, lambda dialog: None)


def width_of_100(a):
    a.grid.columns.resize(a.grid.rows.column_number(columns.STATUS), 100)
    a.grid.go_to_column(columns.STATUS)


EFFECTS = {
    # File
    "open_file": Effect(ids, ["X-1", "X-2"], (OTHER_FILE,), accept),
    "bring_in": Effect(row("text"), "The pump should stop at once.", (REVISED_FILE,), accept),
    "paste_document": Effect(lambda a: len(ids(a)), 6, (copying("The horn shall sound."),), accept),
    "import_notes": opens("Notes on the import"),
    "read_again": opens("Import preview"),
    "export": opens("Export"),
    "save": Effect(said("Every action is saved at once"), True),
    "save_copy": Effect(lambda a: a.workbench.review.file.path.name, "copy.review", (choosing("copy.review"),)),
    "restore_backup": opens("Backups"),
    "close_review": Effect(lambda a: a.workbench, None),
    "settings": opens("Settings"),
    "leave": Effect(lambda a: a.window.isVisible(), False),
    # Edit
    "undo": Effect(row("status"), Status.UNREVIEWED, ("mark_accepted",)),
    "redo": Effect(row("status"), Status.ACCEPTED, ("mark_accepted", "undo")),
    "cut": Effect(lambda a: (clipboard(a), a.row("R-1").text), (FIRST, ""), ON_TEXT),
    "copy": Effect(clipboard, FIRST, ON_TEXT),
    "paste": Effect(row("text"), "The horn shall sound.", (*ON_TEXT, copying("The horn shall sound."))),
    "clear": Effect(row("text"), "", ON_TEXT),
    "fill_down": Effect(lambda a: a.row("R-2").text, FIRST, (*ON_TEXT, select_two)),
    "select_all": Effect(lambda a: len(a.grid.selected_keys()), len(ROWS)),
    "edit_cell": Effect(editor_column, columns.COMMENT, (on_column(columns.COMMENT),)),
    "search": Effect(lambda a: a.workbench.filter_bar.search.hasFocus(), True),
    "replace": opens("Find and replace"),
    "add_column": Effect(own_columns, ["Owner"], answer=typing("Owner")),
    "change_column": Effect(own_columns, ["Team"], OWN_COLUMN, typing("Team")),
    "delete_column": Effect(own_columns, [], OWN_COLUMN),
    # Finding
    "next_finding": Effect(current, ("R-1", "quickly")),
    "previous_finding": Effect(current, ("R-1", "quickly"), (at("R-2", "should"),)),
    "next_in_row": Effect(current, ("R-1", "should"), (at("R-1", "quickly"),)),
    "widen": Effect(lambda a: a.session.view.visits_all_tiers, True),
    "dismiss": Effect(settled, should_is(State.DISMISSED, "R-1")),
    "dismiss_with_reason": Effect(lambda a: a.finding("R-1", "should").remarks.note, "A wish", answer=typing("A wish")),
    "confirm": Effect(settled, should_is(State.CONFIRMED, "R-1")),
    "confirm_with_note": Effect(lambda a: (settled(a), is_typing_a_note(a)), (should_is(State.CONFIRMED, "R-1"), True)),
    "reopen": Effect(settled, set(), ("confirm", at("R-1", "should"))),
    "write_note": Effect(is_typing_a_note, True),
    "apply_fix": Effect(lambda a: "shall" in a.row("R-1").text + "".join(popup(a)), True),
    "dismiss_rows": Effect(settled, first_row_is(State.DISMISSED)),
    "confirm_rows": Effect(settled, first_row_is(State.CONFIRMED)),
    "settle_group": Effect(settled, should_is(State.DISMISSED, "R-1", "R-2"), answer=accept),
    "repeated_phrases": opens("Repeated phrases"),
    "never_flag": Effect(settled, should_is(State.BLACKLISTED, "R-1", "R-2"), answer=accept),
    "add_to_glossary": Effect(lambda a: list(a.session.state.profile.glossary), ["should"], answer=accept),
    "turn_rule_off": Effect(lambda a: [each.finding.text for each in found(a, "R-1")], ["quickly"]),
    "add_finding": Effect(own_findings, ["Which pump?"], answer=typing("Which pump?")),
    # Requirement
    "mark_accepted": Effect(row("status"), Status.ACCEPTED),
    "mark_needs_work": Effect(row("status"), Status.NEEDS_WORK),
    "mark_rejected": Effect(row("status"), Status.REJECTED),
    "mark_unreviewed": Effect(row("status"), Status.UNREVIEWED, ("mark_accepted",)),
    "comment": Effect(editor_column, columns.COMMENT),
    "reword": Effect(editor_column, columns.TEXT, (on_column(columns.STATUS),)),
    "revert": Effect(row("text"), FIRST, (rewording("R-1", "The pump shall stop."),)),
    "add_row": Effect(lambda a: [each.text for each in a.session.state.live_rows()[:3]], [FIRST, "", ROWS[1]]),
    "split": Effect(lambda a: a.session.state.live_rows()[2].text, "The lamp shall light.", (at("R-2"),), accept),
    "merge": Effect(lambda a: a.session.row.text.split(), f"{FIRST} {ROWS[1]}".split(), (select_two,)),
    "delete_rows": Effect(ids, IDS[2:], (select_two,)),
    "deleted_rows": Effect(ids, IDS, ("delete_rows",), accept),
    # View
    **{f"open_{title.lower()}": Effect(shown(title), True) for title in ("Findings", "Report")},
    **{f"open_{title.lower()}": Effect(shown(title), True) for title in ("Rules", "Blacklist")},
    **{f"open_{title.lower()}": Effect(shown(title), True) for title in ("History", "Source")},
    "open_requirements": Effect(shown("Requirements"), True, ("open_report",)),
    "open_outline": Effect(shown("Outline"), True, ("open_rules",)),
    "open_details": Effect(shown("Details"), True, ("open_history",)),
    "next_view": Effect(shown("Findings"), True),
    "previous_view": Effect(shown("Report"), True),
    "next_pane": Effect(lambda a: a.workbench.right.isAncestorOf(QApplication.focusWidget()), True),
    "previous_pane": Effect(lambda a: a.workbench.left.isAncestorOf(QApplication.focusWidget()), True),
    "toggle_left": Effect(lambda a: a.workbench.left.isVisible(), False),
    "toggle_right": Effect(lambda a: a.workbench.right.isVisible(), False),
    "unsort": Effect(ids, IDS, (*ON_TEXT, answering("filter_this_column", lambda dialog: dialog.sorts[0].click()))),
    "drop_down": Effect(lambda a: "Needs work" in popup(a), True, (on_column(columns.STATUS),)),
    "freeze": Effect(lambda a: a.session.view.freezes_text, False),
    "compact_rows": Effect(lambda a: a.grid.cells.height_of(0) < 25, True),
    "filter_this_column": Effect(ids, ["R-3", "R-4"], ON_TEXT, typing("locker")),
    "hide_column": Effect(is_status_hidden, True, (on_column(columns.STATUS),)),
    "choose_columns": Effect(lambda a: "Status" in popup(a), True),
    "column_left": Effect(place_of(columns.TEXT), 1, (*ON_TEXT, "column_right")),
    "column_right": Effect(place_of(columns.TEXT), 2, ON_TEXT),
    "narrower": Effect(status_width, 60, (width_of_100,)),
    "wider": Effect(status_width, 140, (width_of_100,)),
    "reset_columns": Effect(is_status_hidden, False, (on_column(columns.STATUS), "hide_column")),
    "only_confirmed": Effect(ids, ["R-1"], ("confirm",)),
    "only_dismissed": Effect(ids, ["R-1"], ("dismiss",)),
    "only_open": Effect(ids, IDS[1:], ("dismiss_rows",)),
    "show_dismissed": Effect(lambda a: len(a.session.shown_findings(a.key_of("R-1"))), 2, ("dismiss",)),
    "show_less_likely": Effect(lambda a: a.session.filter.show_less_likely, True),
    "refilter": Effect(ids, IDS[1:], ("only_open", "dismiss_rows")),
    "clear_filter": Effect(ids, IDS, ("only_confirmed",)),
    "zoom_in": Effect(lambda a: a.workbench.zoom, 1),
    "zoom_out": Effect(lambda a: a.workbench.zoom, -1),
    "zoom_reset": Effect(lambda a: a.workbench.zoom, 0, ("zoom_in", "zoom_in")),
    "show_last_revision": Effect(
        lambda a: a.session.filter.is_narrowing,
        True,
        (REVISED_FILE, answering("bring_in", accept), "open_requirements"),
    ),
    # Tools
    "edit_profile": opens("Profile"),
    "edit_glossary": opens("Profile"),
    "show_terms": opens("Terms, acronyms and units"),
    "cancel_check": Effect(lambda a: a.session.checker.is_cancelled, True, (start_a_long_check,)),
    "resume_check": Effect(lambda a: a.session.checker.is_cancelled, False, (start_a_long_check, "cancel_check")),
    "switch_learning": Effect(lambda a: controller_of(a.workbench).learner.choices.is_on, False),
    "review_moved": Effect(
        lambda a: last_taught(a).state, State.DISMISSED, (teach_by_dismissing,), lambda box: box.accept()
    ),
    "review_doubted": Effect(said("None of these findings"), True),
    "order_by_risk": Effect(
        lambda a: a.session.view.sort_column,
        "computed:Risk",
        (lambda a: a.qtbot.waitUntil(lambda: is_rated(a), timeout=PATIENCE_MS),),
        needs_embedder=True,
    ),
    "train_classifier": Effect(is_model_offered, True, (label_house_style,), is_slow=True, needs_embedder=True),
    "take_model_back": Effect(said("The project now uses"), True, (*NEW_MODEL, "save"), agree, needs_embedder=True),
    "export_model": Effect(
        lambda a: len(list(a.folder.glob("ours*"))),
        1,
        (*NEW_MODEL, choosing("ours")),
        lambda box: None,
        needs_embedder=True,
    ),
    "import_model": Effect(
        said("The project now uses"),
        True,
        (
            *NEW_MODEL,
            choosing("ours"),
            answering("export_model", lambda box: None),
            lambda a: a.open(a.folder / "spec.review"),
            lambda a: choosing(next(a.folder.glob("ours*")).name)(a),
            "save",
        ),
        needs_embedder=True,
    ),
    "pragmatic_check_all": Effect(pragmatic_rows, len(ROWS), is_slow=True, needs_embedder=True),
    "pragmatic_check_selection": Effect(pragmatic_rows, 2, (select_two,), is_slow=True, needs_embedder=True),
    "pragmatic_cancel": Effect(enabled("pragmatic_check_all"), True, ("pragmatic_check_all",), needs_embedder=True),
    "pragmatic_bases": opens("Knowledge bases"),
    "pragmatic_engine": opens("Model server"),
    # Help
    "guide": Effect(lambda a: a.window.findChild(ManualWindow) is not None, True),
    "keys": opens("Keyboard shortcuts"),
    "rules": opens("The rules"),
    "sample": Effect(lambda a: ids(a)[0], "PL-1"),
    "about": Effect(lambda a: any("MIT licence" in text for text in a.dialogs), True, answer=lambda box: None),
}


def test_every_command_has_an_effect(analyst):
    assert EFFECTS.keys() == analyst.window.commands.actions.keys()


@pytest.mark.parametrize("name", EFFECTS)
def test_a_command_does_its_job(analyst, monkeypatch, request, name):
    effect = EFFECTS[name]
    if effect.needs_embedder:
        request.getfixturevalue("embedding_model")
    for dialog in ("getOpenFileName", "getSaveFileName"):
        monkeypatch.setattr(QFileDialog, dialog, lambda *_: (str(analyst.chosen_file), ""))
    QGuiApplication.clipboard().clear()
    analyst.status = []
    analyst.open_rows(*ROWS)
    analyst.go_to("R-1", "should")
    for step in effect.after:
        run(analyst, step) if isinstance(step, str) else step(analyst)
    assert effect.look(analyst) != effect.wanted
    if effect.answer:
        analyst.expect_dialog(effect.answer)
    run(analyst, name)
    assert analyst.messages == []
    if effect.is_slow:
        analyst.qtbot.waitUntil(lambda: effect.look(analyst) == effect.wanted, timeout=PATIENCE_MS)
    assert effect.look(analyst) == effect.wanted
    if menu := QApplication.activePopupWidget():
        menu.close()
