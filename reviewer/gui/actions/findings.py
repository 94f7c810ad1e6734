"""The Finding menu: moving between findings, and settling them. Only D and C are bare letters."""

from reviewer.gui import finding_menu
from reviewer.gui.commands import Menu, has_finding, has_row
from reviewer.gui.dialogs import phrases, settle_many
from reviewer.gui.dialogs.groups import GroupsDialog
from reviewer.gui.dialogs.own_finding import OwnFindingDialog
from reviewer.gui.workbench import Workbench
from reviewer.model.decision import JudgedFinding, State
from reviewer.review import restructuring, triage

MENU = Menu("Fi&nding")


def _current(workbench: Workbench) -> JudgedFinding:
    assert workbench.session.finding is not None
    return workbench.session.finding


def _is_from_a_rule(workbench: Workbench) -> bool:
    return has_finding(workbench) and _current(workbench).finding.rule in workbench.session.findings.rules


def _selected_phrase(workbench: Workbench) -> str:
    words = workbench.grid.cells.words_in(workbench.session.row)
    return words.phrase if words else ""


@MENU.command("&Next open finding", "F8", icon="mdi6.arrow-down")
def next_finding(workbench: Workbench) -> None:
    workbench.show_grid()
    workbench.go_to_next(workbench.session.finding if workbench.session.is_finding_chosen else None)


@MENU.command("&Previous open finding", "Shift+F8", icon="mdi6.arrow-up")
def previous_finding(workbench: Workbench) -> None:
    workbench.show_grid()
    workbench.go_to_next(workbench.session.finding, backwards=True)


@MENU.command("Next finding in this ro&w", "Ctrl+J", when=has_finding)
def next_in_row(workbench: Workbench) -> None:
    shown = workbench.session.shown_findings(_current(workbench).requirement)
    following = shown[(shown.index(_current(workbench)) + 1) % len(shown)]
    workbench.session.go_to(following.requirement, following)


@MENU.command("&Visit all tiers in order", checked=lambda workbench: workbench.session.view.visits_all_tiers)
def widen(workbench: Workbench) -> None:
    workbench.session.change_view(visits_all_tiers=not workbench.session.view.visits_all_tiers)


@MENU.command("&Dismiss this finding", "D", icon="mdi6.close", new_group=True, when=has_finding)
def dismiss(workbench: Workbench) -> None:
    workbench.session.decide([judged := _current(workbench)], State.DISMISSED)
    workbench.go_to_next(judged)


@MENU.command("Dismiss it with a r&eason…", "Ctrl+Shift+R", when=has_finding)
def dismiss_with_reason(workbench: Workbench) -> None:
    if finding_menu.dismiss_with_reason(workbench, workbench.session, judged := _current(workbench)):
        workbench.go_to_next(judged)


@MENU.command("&Confirm this finding", "C", icon="mdi6.check", when=has_finding)
def confirm(workbench: Workbench) -> None:
    workbench.session.decide([judged := _current(workbench)], State.CONFIRMED)
    workbench.go_to_next(judged)


@MENU.command("Con&firm it and write a note", "Ctrl+Shift+C", when=has_finding)
def confirm_with_note(workbench: Workbench) -> None:
    workbench.session.decide([_current(workbench)], State.CONFIRMED)
    write_note(workbench)


@MENU.command("Set it back to &open", when=lambda b: has_finding(b) and _current(b).state is not State.OPEN)
def reopen(workbench: Workbench) -> None:
    finding_menu.reopen(workbench.session, _current(workbench))


@MENU.command("Write a note on &it", "Ctrl+Shift+N", when=has_finding)
def write_note(workbench: Workbench) -> None:
    workbench.reveal(workbench.findings_panel)
    workbench.findings_panel.details.remarks.start_typing()


@MENU.command(
    "Apply a fi&x", "Ctrl+Shift+X", icon="mdi6.auto-fix", when=lambda b: has_finding(b) and _current(b).finding.fixes
)
def apply_fix(workbench: Workbench) -> None:
    workbench.show_grid()
    if len((judged := _current(workbench)).finding.fixes) == 1:
        restructuring.apply_fix(workbench.review, judged, judged.finding.fixes[0])
        return
    menu = finding_menu.ActionMenu(workbench, workbench.session)
    finding_menu.offer_fixes(menu, workbench.session, judged)
    menu.open_at(workbench.grid.below(judged))


@MENU.command("Settle this phrase in all &rows…", "Ctrl+Shift+D", new_group=True, when=has_finding)
def settle_group(workbench: Workbench) -> None:
    judged = _current(workbench)
    if settle_many.settle_phrase(workbench, workbench.session, judged.finding.rule, judged.finding.phrase):
        workbench.go_to_next(judged)


@MENU.command("Repeated p&hrases…")
def repeated_phrases(workbench: Workbench) -> None:
    GroupsDialog(workbench, workbench.session).run()


@MENU.command("Dismiss all in the &selected rows", when=has_row)
def dismiss_rows(workbench: Workbench) -> None:
    _settle_rows(workbench, State.DISMISSED)


@MENU.command("Confirm &all in the selected rows", when=has_row)
def confirm_rows(workbench: Workbench) -> None:
    _settle_rows(workbench, State.CONFIRMED)


def _settle_rows(workbench: Workbench, state: State) -> None:
    """Only open findings that are in view: what the analyst has decided or cannot see stays as it is."""
    session, keys = workbench.session, workbench.grid.selected_keys()
    session.decide([j for key in keys for j in session.shown_findings(key) if j.state is State.OPEN], state)


@MENU.command("Add a finding of &my own…", "Ctrl+M", icon="mdi6.comment-plus-outline", new_group=True, when=has_row)
def add_finding(workbench: Workbench) -> None:
    if row := workbench.session.row:
        words = workbench.grid.cells.words_in(row)
        OwnFindingDialog(workbench, workbench.session, row, (words.start, words.end) if words else None).run()


@MENU.command("Add to the &glossary…", icon="mdi6.book-plus-outline")
def add_to_glossary(workbench: Workbench) -> None:
    flagged = _current(workbench).finding.text if has_finding(workbench) else ""
    phrases.GlossaryTermDialog(workbench, workbench.session, _selected_phrase(workbench) or flagged).run()


@MENU.command("Never f&lag this phrase…", "Ctrl+Shift+B", icon="mdi6.playlist-remove")
def never_flag(workbench: Workbench) -> None:
    if _selected_phrase(workbench) or not _is_from_a_rule(workbench):
        phrases.NeverFlagDialog(workbench, workbench.session, _selected_phrase(workbench)).run()
    elif phrases.never_flag(workbench, workbench.session, judged := _current(workbench)):
        workbench.go_to_next(judged)


@MENU.command("&Turn this rule off in this project", when=_is_from_a_rule)
def turn_rule_off(workbench: Workbench) -> None:
    triage.switch_rule(workbench.review, (judged := _current(workbench)).finding.rule, False)
    workbench.go_to_next(judged)
