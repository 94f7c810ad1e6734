"""What following findings up adds to the window."""

from typing import TYPE_CHECKING, cast

from reviewer.gui.findings_view.lines import Scope
from reviewer.gui.grid.delegate import RowMarker
from reviewer.gui.panels.panel import CardAction
from reviewer.gui.session import Session
from reviewer.gui.workbench import FINDINGS, Workbench
from reviewer.model.decision import JudgedFinding

if TYPE_CHECKING:
    from reviewer.gui.findings_view.view import FindingsView

MENUS = ()


def show_findings(workbench: Workbench, scope: Scope, current: JudgedFinding | None = None) -> None:
    cast("FindingsView", workbench.show_view(FINDINGS)).show_only(scope, current)


def _make_view(session: Session) -> "FindingsView":
    from reviewer.gui.findings_view.view import FindingsView  # a review opens sooner without it

    return FindingsView(session)


def attach(workbench: Workbench) -> None:
    findings = workbench.session.findings
    workbench.add_view(FINDINGS, _make_view)
    workbench.grid.cells.markers.append(
        RowMarker("mdi6.reply", lambda row: "A new response" * findings.has_new_response(row.key))
    )
    workbench.findings_panel.add_action(
        CardAction(
            lambda judged: f"Follow up {judged.number}" if judged.thread else "",
            lambda judged: show_findings(workbench, Scope.TRACKED, judged),
            "mdi6.format-list-checks",
        )
    )
