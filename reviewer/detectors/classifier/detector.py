"""The classifier as a detector: a worker reads each text once, and the verdict follows the rules and the labels."""

import functools
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from reviewer.detectors.classifier.labels import NAMES, label_name, labels_in
from reviewer.detectors.classifier.model import ClassifierModel, Rating
from reviewer.detectors.classifier.model_file import STORED_MODELS, latest_model
from reviewer.detectors.classifier.reading import Reading, decode_reading, fingerprint
from reviewer.detectors.classifier.trial import TrainingExample, Trial, require_enough
from reviewer.detectors.classifier.verdict import RowFeatures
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

RULE = RuleInfo(
    id="likely-ambiguous",
    title="Likely ambiguous",
    tier=2,
    explanation="No rule flags this requirement, but the classifier finds it like those in which an inspection found "
    "a defect. The underline marks its most suspect words. The finding appears only where the classifier runs, and "
    "it never fails the gate.",
    advice="Would two testers check the same thing? Name who acts, on what, and the result or value that passes.",
    provenance="Our extension of the hybrid semantic-lexical framework for ambiguity detection",
)
RISK_COLUMN, AMBIGUITY_COLUMN = "Risk", "Ambiguity"
ABOUT_COLUMNS = {
    RISK_COLUMN: "How likely an inspection is to find a defect of any kind in this requirement.",
    AMBIGUITY_COLUMN: "How likely this requirement is to be vaguely worded.",
}
_MOST_ROWS_A_REPORT = 150  # so that a large project does not hold up the window
_MOST_SIMILAR = 3
_LEAST_SIMILARITY = 0.3


class Classifier(Detector):
    origin = Origin.CLASSIFIER
    title = "Classifier"
    rules = (RULE,)
    trigger = Trigger.OPTIONAL
    waits = True

    def __init__(self, context: Context, cached: Mapping[str, bytes]) -> None:
        super().__init__(context, cached)
        self.batch_size = 64 if context.is_interactive else 256  # small shows results sooner; large pads less
        self.rated: dict[str, tuple[RowFeatures, Rating]] = {}
        self._stale: dict[str, None] = {}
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
        self._stale[key] = None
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
                features = RowFeatures.of(row.text, reading, decode_result(checked))
                self.rated[key] = _, rating = features, self.model.rate(features)
                cells = (RISK_COLUMN, f"{rating.risk:.0%}"), (AMBIGUITY_COLUMN, f"{rating.ambiguity:.0%}")
                results[key] = RowResult(self._findings(row, features, rating), cells=cells)
        return Detections(results)

    def worth_keeping(self) -> Collection[str]:
        return [_digest(label.text) for label in labels_in(self.state)]

    def details(self) -> Mapping[str, object]:
        similar = self._similar()
        return {row.key: self._details(row) | {"similar": similar.get(row.key, [])} for row in self.state.live_rows()}

    def rating_of(self, row: Row) -> Rating | None:
        features, rating = self.rated.get(row.key, (None, None))
        return rating if features and features.text == row.text else None

    def suggestions(self, count: int) -> list[Row]:
        """Unlabelled rows from the whole range of risk, the riskiest first: a model learns from the difference."""
        rows = [row for row in self.state.live_rows() if self.rating_of(row) and not label_name(self.state, row)]
        rows.sort(key=lambda row: -self.rated[row.key][1].risk)
        return rows[:: max(1, len(rows) // count)][:count]

    def training(self) -> functools.partial[Trial]:
        """A call that trains on the labels, in any process. Says at once if they are too few."""
        examples = {}  # one for each wording and label, so that a repeated row counts once
        for label in labels_in(self.state):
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

    def _findings(self, row: Row, features: RowFeatures, rating: Rating) -> tuple[Finding, ...]:
        decisions = self.state.decisions.get(row.key, {}).values()
        decision = next((one for one in decisions if (one.family, one.seen_text) == (RULE.id, row.text)), None)
        is_wanted = rating.is_at_risk and label_name(self.state, row) != NAMES[False]
        # What the analyst has decided on stays, and stays on its words, whatever a later model makes of the row.
        if not (decision or (is_wanted and not self.context.is_flagged(row.key))):
            return ()
        suspect = next(iter(self.model.drivers(features)), (0, len(row.text)))
        start, end = (decision.seen_start, decision.seen_end) if decision else suspect
        words = row.text[start:end]
        message = "This requirement may be too unclear to build or test"
        message += "." if words == row.text else f". Look first at {quoted(words)}."
        return (Finding(RULE.id, RULE.tier, start, end, words, message, origin=self.origin, likelihood=rating.risk),)

    def _details(self, row: Row) -> dict[str, Any]:
        rating = self.rating_of(row)
        drivers = self.model.drivers(self.rated[row.key][0]) if rating else []
        rating = rating or Rating(0.0, 0.0, is_at_risk=False)
        return {
            "ambiguous": rating.is_ambiguous,
            "probability": rating.ambiguity,
            "at_risk": rating.is_at_risk,
            "risk": rating.risk,
            "words": [{"text": row.text[start:end], "start": start, "end": end} for start, end in drivers],
            "label": label_name(self.state, row) or None,
        }

    def _similar(self) -> dict[str, list[dict[str, object]]]:
        """By row, the labelled rows that are nearest in meaning."""
        import numpy as np  # the window's start does without it

        read = {label: reading.vector for label in labels_in(self.state) if (reading := self._reading(label.text))}
        labels, vectors, similar = list(read), np.array(list(read.values())), {}
        for key, (features, _) in self.rated.items() if read else ():
            cosines = vectors @ features.reading.vector
            nearest = ((labels[n], float(cosines[n])) for n in np.argsort(-cosines, kind="stable")[: _MOST_SIMILAR + 1])
            similar[key] = [
                {"id": self.state.rows[like.key].id, "label": NAMES[like.is_ambiguous], "similarity": round(cosine, 2)}
                for like, cosine in nearest
                if cosine >= _LEAST_SIMILARITY and (like.key, like.text) != (key, features.text)
            ][:_MOST_SIMILAR]
        return similar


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
