"""The Finding menu: moving between findings, and settling them."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from reviewer.gui import finding_menu
from reviewer.gui.commands import Menu, has_finding, has_row
from reviewer.gui.dialogs import settle_many
from reviewer.gui.dialogs.own_finding import OwnFindingDialog
from reviewer.model.decision import JudgedFinding, State
from reviewer.model.finding import Origin
from reviewer.review import restructuring, triage
from reviewer.review.navigation import next_open

if TYPE_CHECKING:
    from reviewer.gui.workbench import Workbench

MENU = Menu("Fi&nding")


def _current(bench: "Workbench") -> JudgedFinding:
    assert bench.session.finding is not None
    return bench.session.finding


def _is_from_a_rule(bench: "Workbench") -> bool:
    return has_finding(bench) and _current(bench).finding.origin is not Origin.ANALYST


def _move(bench: "Workbench", start: JudgedFinding | None, *, backwards: bool = False) -> None:
    session, rows = bench.session, bench.grid.rows
    here = (rows.numbers.get(session.row.key if session.row else "", 0), start)
    all_tiers = session.view.visits_all_tiers
    found = next_open(session.findings, rows.keys, session.filter, here, backwards=backwards, all_tiers=all_tiers)
    if found is None:
        more = "The check is still running." if session.checker.is_busy else "The rules cannot find everything."
        session.told.emit(f"No finding in view is open. {more}")
        return
    is_on_blocking = start and start.finding.tier == 1 and not start.finding.is_light and not all_tiers
    if is_on_blocking and found.finding.tier > 1:
        session.told.emit("No blocking finding in view is open. Going on with advice and questions.")
    elif is_on_blocking and found == start:  # or the key would seem dead
        session.told.emit("Settle this finding to go on, or choose Finding > Visit all tiers in order.")
    session.go_to(found.requirement, found)


def _settle_and_move(bench: "Workbench", settle: Callable[[JudgedFinding], object]) -> None:
    judged = _current(bench)
    settle(judged)
    _move(bench, judged)


@MENU.command("&Next open finding", "F8", icon="mdi6.arrow-down")
def next_finding(bench: "Workbench") -> None:
    bench.show_grid()
    session = bench.session
    _move(bench, session.finding if session.is_finding_chosen else None)


@MENU.command("&Previous open finding", "Shift+F8", icon="mdi6.arrow-up")
def previous_finding(bench: "Workbench") -> None:
    bench.show_grid()
    _move(bench, bench.session.finding, backwards=True)


@MENU.command("Next finding in this ro&w", "F7", when=has_finding)
def next_in_row(bench: "Workbench") -> None:
    shown = bench.session.shown_findings(_current(bench).requirement)
    following = shown[(shown.index(_current(bench)) + 1) % len(shown)]
    bench.session.go_to(following.requirement, following)


@MENU.command("&Visit all tiers in order", "Ctrl+F8", checked=lambda bench: bench.session.view.visits_all_tiers)
def widen(bench: "Workbench") -> None:
    bench.session.change_view(visits_all_tiers=not bench.session.view.visits_all_tiers)


@MENU.command("&Dismiss this finding", "D", icon="mdi6.close", new_group=True, when=has_finding)
def dismiss(bench: "Workbench") -> None:
    _settle_and_move(bench, lambda judged: triage.decide(bench.review, [judged], State.DISMISSED))


@MENU.command("Dismiss it with a r&eason…", "Shift+D", when=has_finding)
def dismiss_with_reason(bench: "Workbench") -> None:
    if finding_menu.dismiss_with_reason(bench, bench.session, judged := _current(bench)):
        _move(bench, judged)


@MENU.command("&Confirm this finding", "C", icon="mdi6.check", when=has_finding)
def confirm(bench: "Workbench") -> None:
    _settle_and_move(bench, lambda judged: triage.decide(bench.review, [judged], State.CONFIRMED))


@MENU.command("Confirm it and write a note", "Shift+C", when=has_finding)
def confirm_with_note(bench: "Workbench") -> None:
    triage.decide(bench.review, [_current(bench)], State.CONFIRMED)
    write_note(bench)


@MENU.command("Re&open this finding", "O", when=lambda bench: has_finding(bench) and _current(bench).state != "open")
def reopen(bench: "Workbench") -> None:
    finding_menu.reopen(bench.session, _current(bench))


@MENU.command("Write a note on &it", "N", when=has_finding)
def write_note(bench: "Workbench") -> None:
    bench.reveal(bench.findings_panel)
    bench.findings_panel.details.remarks.start_typing()


@MENU.command(
    "Choose this &question for sending",
    "Q",
    when=lambda bench: has_finding(bench) and _current(bench).question,
    checked=lambda bench: has_finding(bench) and _current(bench).remarks.send,
)
def choose_question(bench: "Workbench") -> None:
    if (judged := _current(bench)).remarks.send:
        triage.remark(bench.review, [judged], send=False)
    else:
        _settle_and_move(bench, lambda chosen: triage.choose_question(bench.review, chosen))


@MENU.command("Apply a fi&x", "X", icon="mdi6.auto-fix", when=lambda b: has_finding(b) and _current(b).finding.fixes)
def apply_fix(bench: "Workbench") -> None:
    judged = _current(bench)
    if len(judged.finding.fixes) == 1:
        restructuring.apply_fix(bench.review, judged, judged.finding.fixes[0])
        return
    menu = finding_menu.ActionMenu(bench, bench.session)
    finding_menu.offer_fixes(menu, bench.session, judged)
    menu.open_at(bench.grid.below(judged))


@MENU.command("&Jump to the other requirement", "J", when=lambda b: has_finding(b) and _current(b).finding.partner)
def jump_to_partner(bench: "Workbench") -> None:
    bench.session.go_to(_current(bench).finding.partner or "")


@MENU.command("Dismiss all in the &selected rows", "Ctrl+D", new_group=True, when=has_row)
def dismiss_rows(bench: "Workbench") -> None:
    _settle_rows(bench, State.DISMISSED)


@MENU.command("Confirm &all in the selected rows", "Ctrl+K", when=has_row)
def confirm_rows(bench: "Workbench") -> None:
    _settle_rows(bench, State.CONFIRMED)


def _settle_rows(bench: "Workbench", state: State) -> None:
    """Only open findings that are in view: what the analyst has decided or cannot see stays as it is."""
    session, keys = bench.session, bench.grid.selected_keys()
    triage.decide(
        bench.review, [j for key in keys for j in session.shown_findings(key) if j.state is State.OPEN], state
    )
    if len(keys) == 1:
        _move(bench, None)


@MENU.command("Settle this phrase in all rows… (&group)", "G", when=has_finding)
def settle_group(bench: "Workbench") -> None:
    judged = _current(bench)
    settle_many.settle_phrase(bench, bench.session, judged.finding.rule, judged.finding.phrase)
    _move_if_settled(bench, judged)


@MENU.command("Settle all findings of this ru&le…", "Shift+G", when=has_finding)
def settle_rule(bench: "Workbench") -> None:
    judged = _current(bench)
    settle_many.settle_rule(bench, bench.session, judged.finding.rule)
    _move_if_settled(bench, judged)


def _move_if_settled(bench: "Workbench", judged: JudgedFinding) -> None:
    if judged not in bench.session.findings.of(judged.requirement):
        _move(bench, judged)


@MENU.command("Never flag this phrase in this project (&blacklist)", "B", new_group=True, when=_is_from_a_rule)
def blacklist(bench: "Workbench") -> None:
    _settle_and_move(bench, lambda judged: triage.blacklist(bench.review, judged.finding.text, judged.finding.family))


@MENU.command("Never flag it for an&y rule", "Shift+B", when=_is_from_a_rule)
def blacklist_for_all(bench: "Workbench") -> None:
    _settle_and_move(bench, lambda judged: triage.blacklist(bench.review, judged.finding.text))


@MENU.command("&Turn this rule off in this project", "Shift+T", when=_is_from_a_rule)
def turn_rule_off(bench: "Workbench") -> None:
    _settle_and_move(bench, lambda judged: triage.switch_rule(bench.review, judged.finding.rule, False))


@MENU.command("Add a finding of &my own…", "Ctrl+M", icon="mdi6.comment-plus-outline", new_group=True, when=has_row)
def add_finding(bench: "Workbench") -> None:
    if row := bench.session.row:
        OwnFindingDialog(bench, bench.session, row, bench.grid.editing.selection_in(row.key)).run()


@MENU.command("Delete my finding", "Shift+Del", when=lambda bench: has_finding(bench) and not _is_from_a_rule(bench))
def delete_finding(bench: "Workbench") -> None:
    triage.delete_finding(bench.review, _current(bench))
