"""What following findings up adds to the window."""

from reviewer.gui.findings_view.lines import Scope
from reviewer.gui.findings_view.view import FindingsView
from reviewer.gui.grid.delegate import RowMarker
from reviewer.gui.panels.panel import CardAction
from reviewer.gui.workbench import FINDINGS, Workbench
from reviewer.model.decision import JudgedFinding

MENUS = ()


def show_findings(workbench: Workbench, scope: Scope, current: JudgedFinding | None = None) -> None:
    view = workbench.show_view(FINDINGS)
    assert isinstance(view, FindingsView)
    view.show_only(scope, current)


def attach(workbench: Workbench) -> None:
    findings = workbench.session.findings
    workbench.add_view(FINDINGS, FindingsView)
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
