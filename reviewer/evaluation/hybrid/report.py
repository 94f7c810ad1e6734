"""A study's tables, as Markdown."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from reviewer.evaluation.hybrid.experiments import METRICS, Predictions
from reviewer.evaluation.hybrid.markdown import plain, table
from reviewer.evaluation.hybrid.preprocessing import cues_in
from reviewer.evaluation.hybrid.study import PROPOSED, Study, ablations, mean_and_spread

TITLE = "# The hybrid classifier on"
_WORST = 10


def report(study: Study) -> str:
    return "\n\n".join(_parts(study)) + "\n"


def _parts(study: Study) -> Iterator[str]:
    rows = study.file.rows
    lines = [(" + ".join(features), name, outcomes) for (features, name), outcomes in study.outcomes.items()]
    lines += [(name, "none", outcomes) for name, outcomes in study.baselines().items()]
    yield f"{TITLE} {plain(study.file.name)}"
    yield (
        f"{len(rows):,} rows, {sum(row.label for row in rows):,} of them ambiguous; "
        f"{study.file.unlabelled:,} left out for want of a label. Seed {study.seed}."
    )
    yield "## Stratified 80:20 split"
    yield "Overall is the paper's mean of accuracy, precision, recall and F1."
    yield table(
        ["Features", "Classifier", *METRICS, "Overall"], [(*line[:2], *_with_overall(line[2][0])) for line in lines]
    )
    yield "## Stratified five folds"
    yield "Mean ± standard deviation. " + (
        "Near-identical sentences stay in one fold."
        if study.is_grouped
        else "As in the paper, near copies may straddle folds."
    )
    yield table(["Features", "Classifier", *METRICS], [(*line[:2], *_spreads(line[2], METRICS)) for line in lines])
    yield "## Ablation, with the SVM"
    ablated = {name: study.outcomes[setup] for name, setup in ablations().items()}
    yield table(
        ["Features", "Recall, 80:20", "F1, 80:20", "Recall, five folds", "F1, five folds"],
        [
            (name, each[0].metrics["Recall"], each[0].metrics["F1"], *_spreads(each, ("Recall", "F1")))
            for name, each in ablated.items()
        ],
    )
    yield "## Wilcoxon signed-rank test"
    gain, two_sided, one_sided = study.wilcoxon()
    yield (
        f"The hybrid SVM against the TF-IDF SVM, by fold: F1 {gain:+.3f}; p = {two_sided:.4f} two-sided, "
        f"{one_sided:.4f} one-sided. With five folds, p cannot fall below 0.0625 and 0.0312."
    )
    if study.agreement:
        yield "## Agreement of two labellings"
        yield f"Cohen's kappa is {study.agreement[1]:.3f} on {study.agreement[0]:,} rows."
    if study.bert:
        yield "## Fine-tuned BERT, on the 80:20 split"
        compared = (study.bert, ("Hybrid SVM", study.outcomes[PROPOSED][0]))
        yield table(["Model", *METRICS], [(name, *outcome.metrics.values()) for name, outcome in compared])
    for title, label in (("Missed", True), ("Flagged wrongly", False)):
        errors = study.errors(label)
        cued = sum(bool(cues_in(row.text)) for _, row in errors)
        yield f"## {title} by the hybrid SVM"
        yield f"{len(errors):,} rows out of fold, {cued:,} of them with a cue word. The worst:"
        worst = [(margin, ", ".join(cues_in(row.text)), row.text) for margin, row in errors[:_WORST]]
        yield table(["Margin", "Cue words", "Requirement"], worst)


def _with_overall(outcome: Predictions) -> list[float]:
    values = list(outcome.metrics.values())
    return [*values, fmean(values[:4])]


def _spreads(outcomes: Sequence[Predictions], metrics: Sequence[str]) -> list[str]:
    return ["{:.3f} ± {:.3f}".format(*mean_and_spread(outcomes, metric)) for metric in metrics]
