"""The classifier as a detector: a worker reads each text once, and the verdict follows the rules and the labels."""

import functools
from collections.abc import Collection, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from reviewer.detectors.classifier.labels import (
    NAMES,
    RULE_ID,
    Label,
    current_label,
    decisions_on,
    label_name,
    labels_in,
)
from reviewer.detectors.classifier.model import ClassifierModel
from reviewer.detectors.classifier.model_file import STORED_MODELS, latest_model
from reviewer.detectors.classifier.reading import Reading, decode_reading, fingerprint
from reviewer.detectors.classifier.trial import TrainingExample, Trial, require_enough
from reviewer.detectors.classifier.verdict import THRESHOLD, RowFeatures
from reviewer.detectors.detector import Changes, Context, Detector, Runner, Task, Trigger, digest_of
from reviewer.detectors.rules.detector import decode_result
from reviewer.language.models import MINILM, AnyModel, ensure_model
from reviewer.language.segments import is_retired
from reviewer.model.checks import Detections, RowResult
from reviewer.model.errors import ReviewerError
from reviewer.model.finding import Finding, Origin
from reviewer.model.profile import Profile
from reviewer.model.row import Row
from reviewer.model.rule_info import RuleInfo
from reviewer.model.wording import quoted

if TYPE_CHECKING:
    from reviewer.detectors.classifier.neighbours import Neighbours

RULE = RuleInfo(
    id=RULE_ID,
    title="Likely ambiguous",
    tier=2,
    explanation="No rule flags this requirement, but the classifier finds it like those that were labelled "
    "ambiguous. The underline marks the word that weighed most. The finding appears only where the classifier "
    "runs, and it never fails the gate.",
    advice="Ask whether two testers would check the same thing. If they would, dismiss the finding or mark the "
    "row clear: the classifier can learn from both.",
    provenance="Our extension of the hybrid semantic-lexical framework for ambiguity detection",
)
COLUMN = "Ambiguity"
_MOST_ROWS_A_REPORT = 300  # so that a large project does not hold up the window


@dataclass(frozen=True, slots=True)
class Score:
    evidence: RowFeatures
    probability: float

    @property
    def is_ambiguous(self) -> bool:
        return self.probability >= THRESHOLD


class Classifier(Detector):
    origin = Origin.CLASSIFIER
    title = "Classifier"
    rules = (RULE,)
    trigger = Trigger.OPTIONAL
    waits = True

    def __init__(self, context: Context, cached: Mapping[str, bytes]) -> None:
        super().__init__(context, cached)
        self.batch_size = 64 if context.is_interactive else 256  # small shows results sooner; large pads less
        self.scores: dict[str, Score] = {}
        self._stale: dict[str, None] = {}
        self._labels: list[Label] | None = None  # kept while the analyst only moves about
        self._labelled: tuple[list[Label], Neighbours] | None = None
        self.load_model()

    def load_model(self) -> None:
        self.model, self.problem = ClassifierModel(), ""
        try:
            self.model = latest_model(self.context.recall(STORED_MODELS, list[str]))
        except ReviewerError as error:
            self.problem = f"{error} The default model is used instead."
        self._stale = dict.fromkeys(self.state.order)

    def follow(self, changes: Changes) -> Iterable[str]:
        state = self.state
        self._stale.update(dict.fromkeys(state.order if changes.profile else changes.rows))
        self._labels = self._labelled = None
        if self.context.is_interactive:
            return sorted(changes.reworded, key=lambda key: state.index.get(key, -1))
        return sorted(changes.reworded, key=lambda key: len(state.rows[key].text) if key in state.index else 0)

    def task(self, key: str) -> Task | None:
        text = self.state.rows[key].text if key in self.state.index else ""
        return Task(text, _digest(text)) if says_something(text) else None

    def models(self) -> Sequence[AnyModel]:
        return (MINILM,)

    def runner(self) -> Runner:
        return functools.partial(_read, ensure_model(MINILM))

    def take(self, key: str, result: bytes) -> bytes | None:
        self._stale[key] = self._labelled = None
        return result or None

    def failure(self, reason: str) -> bytes:
        return b""

    def report(self) -> Detections | None:
        if not self._stale:
            return None
        results = {}
        for key in list(islice(self._stale, _MOST_ROWS_A_REPORT)):
            del self._stale[key]
            # A row that lacks its reading or its rules' result comes back here with them.
            checked = self.context.rule_results.get(key)
            if checked and (reading := self._reading(self.state.rows[key].text)):
                row = self.state.rows[key]
                evidence = RowFeatures.of(row.text, reading, decode_result(checked))
                score = self.scores[key] = Score(evidence, self.model.probability(evidence))
                results[key] = RowResult(self._findings(row, score), cells=((COLUMN, f"{score.probability:.0%}"),))
        return Detections(results)

    def worth_keeping(self) -> Collection[str]:
        return [_digest(label.text) for label in self.labels]

    def details(self) -> Mapping[str, object]:
        return {row.key: self._details(row) for row in self.state.live_rows()}

    @property
    def labels(self) -> list[Label]:
        if self._labels is None:
            self._labels = labels_in(self.state)
        return self._labels

    def score_of(self, row: Row) -> Score | None:
        score = self.scores.get(row.key)
        return score if score and score.evidence.text == row.text else None

    def most_like(self, row: Row, count: int = 3) -> list[tuple[Label, float]]:
        """The labelled rows that are nearest in meaning, each with its cosine."""
        score, (labelled, neighbours) = self.score_of(row), self._labelled_readings()
        nearest = neighbours.nearest(score.evidence.reading, count + 1) if score else []  # one may be the row itself
        found = ((labelled[index], similarity) for index, similarity in nearest)
        return [pair for pair in found if (pair[0].key, pair[0].text) != (row.key, row.text)][:count]

    def suggestions(self, count: int, skipped: Container[str] = ()) -> list[Row]:
        """The unlabelled rows that would teach most, best first."""
        rows = (row for row in self.state.live_rows() if row.key not in skipped)
        scored = [(row, s) for row in rows if (s := self.score_of(row)) and not current_label(self.state, row)]
        readings, probabilities = [s.evidence.reading for _, s in scored], [s.probability for _, s in scored]
        chosen = self._labelled_readings()[1].worth_labelling(readings, probabilities, count)
        return [scored[index][0] for index in chosen]

    def training(self) -> functools.partial[Trial]:
        """A call that trains on the labels, in any process. Says at once if they are too few."""
        examples = {}  # one for each wording and label, so that a repeated row counts once
        for label in self.labels:
            if says_something(label.text):
                row = self.state.rows[label.key]
                checked = self.context.rule_results.get(row.key) if label.text == row.text else None
                examples[label.text, label.is_ambiguous] = TrainingExample(
                    replace(self.state.input_of(row), text=label.text),
                    label.is_ambiguous,
                    self._reading(label.text),
                    decode_result(checked) if checked else None,
                )
        require_enough([is_ambiguous for _, is_ambiguous in examples])
        return functools.partial(_train, list(examples.values()), self.model, self.state.profile)

    def _reading(self, text: str) -> Reading | None:
        cached = self.cached.get(_digest(text))
        return None if cached is None else decode_reading(cached)

    def _labelled_readings(self) -> tuple[list[Label], "Neighbours"]:
        from reviewer.detectors.classifier.neighbours import Neighbours  # a check by the rules alone needs no NumPy

        if self._labelled is None:
            read = {label: reading for label in self.labels if (reading := self._reading(label.text))}
            self._labelled = list(read), Neighbours(list(read.values()))
        return self._labelled

    def _findings(self, row: Row, score: Score) -> tuple[Finding, ...]:
        decision = next((one for one in decisions_on(self.state, row.key) if one.seen_text == row.text), None)
        label = current_label(self.state, row)
        is_wanted = score.is_ambiguous and not self.context.is_flagged(row.key) and (not label or label.is_ambiguous)
        # What the analyst has decided on stays, and stays on its words, whatever a later model makes of the row.
        if not (decision or is_wanted):
            return ()
        drivers = self.model.drivers(score.evidence)
        start, end = (decision.seen_start, decision.seen_end) if decision else next(iter(drivers), (0, len(row.text)))
        message = f"The classifier rates this requirement {score.probability:.0%} likely to be ambiguous"
        if drivers and score.is_ambiguous:
            message += f", mostly for {' and '.join(quoted(row.text[slice(*span)]) for span in drivers)}"
        return (Finding(RULE.id, RULE.tier, start, end, row.text[start:end], f"{message}.", origin=self.origin),)

    def _details(self, row: Row) -> dict[str, Any]:
        score = self.score_of(row)
        drivers = self.model.drivers(score.evidence) if score else []
        return {
            "ambiguous": bool(score and score.is_ambiguous),
            "probability": score.probability if score else 0.0,
            "words": [{"text": row.text[start:end], "start": start, "end": end} for start, end in drivers],
            "label": label_name(self.state, row) or None,
            "similar": [
                {
                    "id": self.state.rows[like.key].id,
                    "label": NAMES[like.is_ambiguous],
                    "similarity": round(c, 2),
                }
                for like, c in self.most_like(row)
            ],
        }


def says_something(text: str) -> bool:
    return any(character.isalpha() for character in text) and not is_retired(text)


def _digest(text: str) -> str:
    return digest_of(fingerprint(), text.encode("utf-8", "replace"))


def _read(model_folder: Path, texts: Sequence[str], *_: object) -> list[bytes]:
    from reviewer.detectors.classifier.reader import read_texts  # only a worker needs NumPy for this

    return read_texts(model_folder, texts)


def _train(examples: Sequence[TrainingExample], current: ClassifierModel, profile: Profile) -> Trial:
    from reviewer.detectors.classifier.training import train_on  # scikit-learn takes a second to import

    return train_on(examples, current, profile)
