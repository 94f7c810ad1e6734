"""The Finding menu: moving between findings, and settling them."""

from collections.abc import Callable

from reviewer.gui import finding_menu
from reviewer.gui.commands import Menu, has_finding, has_row
from reviewer.gui.dialogs import settle_many
from reviewer.gui.dialogs.own_finding import OwnFindingDialog
from reviewer.gui.workbench import Workbench
from reviewer.model.decision import JudgedFinding, State
from reviewer.model.finding import Origin
from reviewer.review import restructuring, triage
from reviewer.review.navigation import next_open

MENU = Menu("Fi&nding")


def _current(workbench: Workbench) -> JudgedFinding:
    assert workbench.session.finding is not None
    return workbench.session.finding


def _is_from_a_rule(workbench: Workbench) -> bool:
    return has_finding(workbench) and _current(workbench).finding.origin is not Origin.ANALYST


def _move(workbench: Workbench, start: JudgedFinding | None, *, backwards: bool = False) -> None:
    session, rows = workbench.session, workbench.grid.rows
    here = (rows.numbers.get(session.row.key if session.row else "", 0), start)
    all_tiers = session.view.visits_all_tiers
    found = next_open(session.findings, rows.keys, session.filter, here, backwards=backwards, all_tiers=all_tiers)
    if found is None:
        more = "The check is still running." if session.checker.is_busy else "The rules cannot find everything."
        session.status_message.emit(f"No finding in view is open. {more}")
        return
    is_on_blocking = start and start.finding.tier == 1 and not start.finding.is_light and not all_tiers
    if is_on_blocking and found.finding.tier > 1:
        session.status_message.emit("No blocking finding in view is open. Going on with advice and questions.")
    elif is_on_blocking and found == start:  # or the key would seem dead
        session.status_message.emit("Settle this finding to go on, or choose Finding > Visit all tiers in order.")
    session.go_to(found.requirement, found)


def _settle_and_move(workbench: Workbench, settle: Callable[[JudgedFinding], object]) -> None:
    judged = _current(workbench)
    settle(judged)
    _move(workbench, judged)


@MENU.command("&Next open finding", "F8", icon="mdi6.arrow-down")
def next_finding(workbench: Workbench) -> None:
    workbench.show_grid()
    session = workbench.session
    _move(workbench, session.finding if session.is_finding_chosen else None)


@MENU.command("&Previous open finding", "Shift+F8", icon="mdi6.arrow-up")
def previous_finding(workbench: Workbench) -> None:
    workbench.show_grid()
    _move(workbench, workbench.session.finding, backwards=True)


@MENU.command("Next finding in this ro&w", "F7", when=has_finding)
def next_in_row(workbench: Workbench) -> None:
    shown = workbench.session.shown_findings(_current(workbench).requirement)
    following = shown[(shown.index(_current(workbench)) + 1) % len(shown)]
    workbench.session.go_to(following.requirement, following)


@MENU.command("&Visit all tiers in order", "Ctrl+F8", checked=lambda workbench: workbench.session.view.visits_all_tiers)
def widen(workbench: Workbench) -> None:
    workbench.session.change_view(visits_all_tiers=not workbench.session.view.visits_all_tiers)


@MENU.command("&Dismiss this finding", "D", icon="mdi6.close", new_group=True, when=has_finding)
def dismiss(workbench: Workbench) -> None:
    _settle_and_move(workbench, lambda judged: triage.decide(workbench.review, [judged], State.DISMISSED))


@MENU.command("Dismiss it with a r&eason…", "Shift+D", when=has_finding)
def dismiss_with_reason(workbench: Workbench) -> None:
    if finding_menu.dismiss_with_reason(workbench, workbench.session, judged := _current(workbench)):
        _move(workbench, judged)


@MENU.command("&Confirm this finding", "C", icon="mdi6.check", when=has_finding)
def confirm(workbench: Workbench) -> None:
    _settle_and_move(workbench, lambda judged: triage.decide(workbench.review, [judged], State.CONFIRMED))


@MENU.command("Confirm it and write a note", "Shift+C", when=has_finding)
def confirm_with_note(workbench: Workbench) -> None:
    triage.decide(workbench.review, [_current(workbench)], State.CONFIRMED)
    write_note(workbench)


@MENU.command(
    "Re&open this finding", "O", when=lambda workbench: has_finding(workbench) and _current(workbench).state != "open"
)
def reopen(workbench: Workbench) -> None:
    finding_menu.reopen(workbench.session, _current(workbench))


@MENU.command("Write a note on &it", "N", when=has_finding)
def write_note(workbench: Workbench) -> None:
    workbench.reveal(workbench.findings_panel)
    workbench.findings_panel.details.remarks.start_typing()


@MENU.command(
    "Choose this &question for sending",
    "Q",
    when=lambda workbench: has_finding(workbench) and _current(workbench).question,
    checked=lambda workbench: has_finding(workbench) and _current(workbench).remarks.send,
)
def choose_question(workbench: Workbench) -> None:
    if (judged := _current(workbench)).remarks.send:
        triage.remark(workbench.review, [judged], send=False)
    else:
        _settle_and_move(workbench, lambda chosen: triage.choose_question(workbench.review, chosen))


@MENU.command("Apply a fi&x", "X", icon="mdi6.auto-fix", when=lambda b: has_finding(b) and _current(b).finding.fixes)
def apply_fix(workbench: Workbench) -> None:
    judged = _current(workbench)
    if len(judged.finding.fixes) == 1:
        restructuring.apply_fix(workbench.review, judged, judged.finding.fixes[0])
        return
    menu = finding_menu.ActionMenu(workbench, workbench.session)
    finding_menu.offer_fixes(menu, workbench.session, judged)
    menu.open_at(workbench.grid.below(judged))


@MENU.command("&Jump to the other requirement", "J", when=lambda b: has_finding(b) and _current(b).finding.partner)
def jump_to_partner(workbench: Workbench) -> None:
    workbench.session.go_to(_current(workbench).finding.partner or "")


@MENU.command("Dismiss all in the &selected rows", "Ctrl+D", new_group=True, when=has_row)
def dismiss_rows(workbench: Workbench) -> None:
    _settle_rows(workbench, State.DISMISSED)


@MENU.command("Confirm &all in the selected rows", "Ctrl+K", when=has_row)
def confirm_rows(workbench: Workbench) -> None:
    _settle_rows(workbench, State.CONFIRMED)


def _settle_rows(workbench: Workbench, state: State) -> None:
    """Only open findings that are in view: what the analyst has decided or cannot see stays as it is."""
    session, keys = workbench.session, workbench.grid.selected_keys()
    triage.decide(
        workbench.review, [j for key in keys for j in session.shown_findings(key) if j.state is State.OPEN], state
    )
    if len(keys) == 1:
        _move(workbench, None)


@MENU.command("Settle this phrase in all rows… (&group)", "G", when=has_finding)
def settle_group(workbench: Workbench) -> None:
    judged = _current(workbench)
    settle_many.settle_phrase(workbench, workbench.session, judged.finding.rule, judged.finding.phrase)
    _move_if_settled(workbench, judged)


@MENU.command("Settle all findings of this ru&le…", "Shift+G", when=has_finding)
def settle_rule(workbench: Workbench) -> None:
    judged = _current(workbench)
    settle_many.settle_rule(workbench, workbench.session, judged.finding.rule)
    _move_if_settled(workbench, judged)


def _move_if_settled(workbench: Workbench, judged: JudgedFinding) -> None:
    if judged not in workbench.session.findings.of(judged.requirement):
        _move(workbench, judged)


@MENU.command("Never flag this phrase in this project (&blacklist)", "B", new_group=True, when=_is_from_a_rule)
def blacklist(workbench: Workbench) -> None:
    _settle_and_move(
        workbench, lambda judged: triage.blacklist(workbench.review, judged.finding.text, judged.finding.family)
    )


@MENU.command("Never flag it for an&y rule", "Shift+B", when=_is_from_a_rule)
def blacklist_for_all(workbench: Workbench) -> None:
    _settle_and_move(workbench, lambda judged: triage.blacklist(workbench.review, judged.finding.text))


@MENU.command("&Turn this rule off in this project", "Shift+T", when=_is_from_a_rule)
def turn_rule_off(workbench: Workbench) -> None:
    _settle_and_move(workbench, lambda judged: triage.switch_rule(workbench.review, judged.finding.rule, False))


@MENU.command("Add a finding of &my own…", "Ctrl+M", icon="mdi6.comment-plus-outline", new_group=True, when=has_row)
def add_finding(workbench: Workbench) -> None:
    if row := workbench.session.row:
        OwnFindingDialog(workbench, workbench.session, row, workbench.grid.editing.selection_in(row.key)).run()


@MENU.command(
    "Delete my finding", "Shift+Del", when=lambda workbench: has_finding(workbench) and not _is_from_a_rule(workbench)
)
def delete_finding(workbench: Workbench) -> None:
    triage.delete_finding(workbench.review, _current(workbench))
