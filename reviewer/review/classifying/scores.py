"""Keeps each row's probability and the advisory finding in step with the review. It embeds nothing itself."""

import contextlib
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from reviewer.analysis.cache import ResultCache, digest_of
from reviewer.detectors.classifier.model import ClassifierModel
from reviewer.detectors.classifier.reading import Reading, decode_reading, fingerprint
from reviewer.detectors.classifier.verdict import THRESHOLD, Evidence
from reviewer.detectors.rules.classified.likely_ambiguous import RULE
from reviewer.language.segments import is_retired
from reviewer.model.checks import RowResult
from reviewer.model.errors import ReviewerError
from reviewer.model.finding import Finding, Origin, Part
from reviewer.model.row import Row
from reviewer.review.classifying import labels, models
from reviewer.review.review import Review
from reviewer.review.state import Update
from reviewer.review.wording import quoted


@dataclass(frozen=True, slots=True)
class Score:
    text: str
    result: RowResult
    evidence: Evidence | None  # None for a row that says nothing, such as "Deleted"
    probability: float

    @property
    def is_ambiguous(self) -> bool:
        return self.probability >= THRESHOLD


class Scores:
    def __init__(self, review: Review) -> None:
        self.review = review
        self.model = ClassifierModel()
        self.problem = ""  # why the project's own model is not in use
        self.unread: dict[str, set[str]] = {}  # the texts to embed, each with the rows that wait for it
        self._cache = ResultCache(Origin.CLASSIFIER, review.project)
        self._scores: dict[str, Score] = {}
        self._shown: dict[str, tuple[Finding, ...]] = {}
        self._stale: dict[str, None] = {}
        self._is_announcing = False
        self.reload_model()
        review.subscribe(self._follow)

    @property
    def stale(self) -> int:
        """How many rows `refresh` has yet to look at."""
        return len(self._stale)

    @property
    def has_any(self) -> bool:
        return any(score.evidence for score in self._scores.values())

    def reload_model(self) -> None:
        try:
            self.model, self.problem = models.current_model(self.review), ""
        except ReviewerError as error:
            self.model, self.problem = ClassifierModel(), f"{error} The default model is used instead."
        self._scores.clear()
        self._stale = dict.fromkeys(self.review.state.order)

    def of(self, row: Row) -> Score | None:
        score = self._scores.get(row.key)
        return score if score and score.text == row.text else None

    def drivers(self, score: Score) -> list[tuple[int, int]]:
        return self.model.drivers(score.evidence) if score.evidence else []

    def reading_of(self, text: str) -> Reading | None:
        cached = self._cache.get(_digest(text))
        return None if cached is None else decode_reading(cached)

    def take_readings(self, readings: Iterable[tuple[str, bytes]]) -> None:
        for text, reading in readings:
            self._cache.put(_digest(text), reading)
            self._stale.update(dict.fromkeys(self.unread.pop(text, ())))

    def refresh(self, most: int | None = None) -> None:
        """Score the rows that changed, and note the texts that must be embedded first."""
        state, findings = self.review.state, self.review.findings
        changed, found = set(), {}
        for key in list(islice(self._stale, most)):
            del self._stale[key]
            # A row that the rules have yet to check comes back here with their result.
            result = findings.result_of(key) if key in state.index and findings.is_checked(key) else None
            if result is None:
                continue
            row = state.rows[key]
            score = self.of(row)
            if score is None or score.result is not result:
                if (score := self._scored(row, result)) is None:
                    continue
                self._scores[key] = score
                changed.add(key)
            wanted = self._findings(row, score)
            if wanted != self._shown.get(key, ()) or (wanted and key in changed):
                self._shown[key] = found[key] = wanted
        findings.take(Origin.CLASSIFIER, found)
        if changed or found:
            self._is_announcing = True
            try:
                self.review.announce(Update(rows=changed.union(found)))
            finally:
                self._is_announcing = False

    def save(self, *, tidy: bool = False) -> None:
        kept = None
        if tidy:
            kept = {_digest(row.text) for row in self.review.state.live_rows()}
            kept.update(_digest(label.text) for label in labels.labels_in(self.review))
        with contextlib.suppress(ReviewerError):  # readings can be made again, so a full disk need not stop us
            self._cache.save(kept)

    def _follow(self, update: Update) -> None:
        if not self._is_announcing:
            self._stale.update(dict.fromkeys(self.review.state.order if update.profile else update.rows))

    def _scored(self, row: Row, result: RowResult) -> Score | None:
        if not says_something(row.text):
            return Score(row.text, result, None, 0.0)
        if (reading := self.reading_of(row.text)) is None:
            self.unread.setdefault(row.text, set()).add(row.key)
            return None
        evidence = Evidence.of(row.text, reading, result)
        return Score(row.text, result, evidence, self.model.probability(evidence))

    def _findings(self, row: Row, score: Score) -> tuple[Finding, ...]:
        decision = next((one for one in labels.decisions_on(self.review, row.key) if one.seen_text == row.text), None)
        # What the analyst has decided on stays, and stays on its words, whatever a later model makes of the row.
        if decision is None and not (score.is_ambiguous and self._wants_finding(row)):
            return ()
        drivers = self.drivers(score)
        start, end = (decision.seen_start, decision.seen_end) if decision else next(iter(drivers), (0, len(row.text)))
        message = f"The classifier rates this requirement {score.probability:.0%} likely to be ambiguous"
        if drivers and score.is_ambiguous:
            message += f", mostly for {' and '.join(quoted(row.text[slice(*span)]) for span in drivers)}"
        info, words = RULE.info, row.text[start:end]
        return (Finding(info.id, info.tier, start, end, words, f"{message}.", origin=Origin.CLASSIFIER),)

    def _wants_finding(self, row: Row) -> bool:
        label = labels.current_label(self.review, row)
        flagged = (judged.finding for judged in self.review.findings.of(row.key))
        is_flagged = any(finding.origin is Origin.RULE and finding.part is Part.TEXT for finding in flagged)
        return not is_flagged and (label is None or label.is_ambiguous)


def says_something(text: str) -> bool:
    return any(character.isalpha() for character in text) and not is_retired(text)


def is_in_use(review: Review) -> bool:
    """Whether the classifier has run on this project."""
    return bool(review.project and review.project.results(Origin.CLASSIFIER))


def _digest(text: str) -> str:
    return digest_of(fingerprint(), text.encode("utf-8", "replace"))
