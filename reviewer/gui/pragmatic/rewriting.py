"""The rewrites that a card offers: the one that the check drafted, and one from the model server on request."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QDialogButtonBox

from reviewer.analysis.worker import run_apart
from reviewer.detectors.pragmatic.consent import disclosure_of
from reviewer.detectors.pragmatic.detector import PragmaticCheck
from reviewer.detectors.pragmatic.job import Job, contents_of
from reviewer.detectors.pragmatic.results import Evidence, Question, Rewrite
from reviewer.detectors.pragmatic.settings import load_pragmatic_settings
from reviewer.gui.messages import inform
from reviewer.gui.pragmatic.card import question_on
from reviewer.gui.pragmatic.consent import obtain_consent
from reviewer.gui.pragmatic.rewrite_dialog import RewriteDialog
from reviewer.gui.tasks import run_task
from reviewer.gui.text import text_of
from reviewer.gui.workbench import Workbench
from reviewer.model.decision import JudgedFinding, State
from reviewer.model.errors import ReviewerError
from reviewer.review import editing


class Rewriter:
    """Each action has a method that gives its link's text, which is empty where it does not apply."""

    def __init__(self, workbench: Workbench, check: PragmaticCheck) -> None:
        self._workbench, self._session, self._check = workbench, workbench.session, check

    def offer_text(self, judged: JudgedFinding) -> str:
        return (
            "See the rewrite…" if question_on(judged, self._check) and self._check.offered(judged.requirement) else ""
        )

    def offer(self, judged: JudgedFinding) -> None:
        if rewrite := self._check.offered(judged.requirement):
            self._show(judged, rewrite, can_reject=True)

    def suggest_text(self, judged: JudgedFinding) -> str:
        try:
            return "Suggest a rewrite…" * (judged.state is State.CONFIRMED and load_pragmatic_settings().has_server)
        except ReviewerError:  # the commands report damaged settings; a card must still show
            return ""

    def suggest(self, judged: JudgedFinding) -> None:
        from reviewer.detectors.pragmatic.assembly import suggest_rewrite  # it imports numpy

        session, settings = self._session, load_pragmatic_settings().for_rewrites
        job = Job(contents_of(self._check.context), (judged.requirement,), session.state.profile, settings)
        obtain_consent(self._workbench, disclosure_of(job, with_remarks=True))
        session.fetch_models(self._check.title, settings.models)
        ask = partial(run_apart, suggest_rewrite, replace(job, may_send=True), list(self._problems(judged.requirement)))
        if rewrite := run_task(self._workbench, f"Asking {settings.model}", lambda progress: ask(progress=progress)):
            self._show(judged, rewrite, can_reject=False)
        else:
            inform(
                self._workbench, f"{settings.model} left the requirement as it is. A note on the finding may help it."
            )

    def _problems(self, key: str) -> Iterator[Question]:
        """The row's confirmed findings, each with what the analyst and the author wrote about it."""
        for judged in (one for one in self._session.findings.of(key) if one.state is State.CONFIRMED):
            found, replies = judged.finding, [event.text for event in judged.thread if event.is_reply]
            written = " ".join(filter(None, [*replies, judged.remarks.note]))
            answer = Evidence(written, f"Written on {judged.number}") if written else None
            yield Question(found.text, found.start, found.end, judged.question or found.message, answer=answer)

    def _show(self, judged: JudgedFinding, rewrite: Rewrite, *, can_reject: bool) -> None:
        session, key = self._session, judged.requirement
        dialog = RewriteDialog(self._workbench, session.state.rows[key], rewrite, judged.finding.text)
        if can_reject:
            reject = dialog.buttons.addButton("Do not offer it again", QDialogButtonBox.ButtonRole.RejectRole)
            reject.clicked.connect(lambda: session.do(editing.reject_rewrite, session.review, key, rewrite.text))
        if dialog.run() and (text := text_of(dialog.editor.document())).strip():
            session.store(editing.edit_text, session.review, key, text)
