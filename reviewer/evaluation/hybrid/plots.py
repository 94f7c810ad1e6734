"""A study's plots."""

from collections.abc import Callable, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from reviewer.evaluation.hybrid.experiments import CLASSIFIERS, COMBINATIONS, Predictions
from reviewer.evaluation.hybrid.study import PROPOSED, Study, ablations, mean_and_spread

_Measure = Callable[[Sequence[Predictions], str], tuple[float, float]]  # a value and its spread


def plots(study: Study) -> dict[str, Figure]:
    """By file name."""
    return {
        "split.png": _comparison(study, "80:20 split", lambda outcomes, metric: (outcomes[0].metrics[metric], 0)),
        "folds.png": _comparison(study, "five folds, mean and standard deviation", mean_and_spread),
        "ablation.png": _ablation(study),
        "confusion.png": _confusion(study),
    }


def _figure(study: Study, title: str, size: tuple[float, float]) -> Figure:
    figure = Figure(size, dpi=110, layout="constrained")
    figure.suptitle(f"{study.file.name}: {title}", parse_math=False)
    return figure


def _bars(axes: Axes, groups: Sequence[str], series: dict[str, list[tuple[float, float]]]) -> None:
    width, places = 0.8 / len(series), np.arange(len(groups))
    for number, (name, measured) in enumerate(series.items()):
        values, spreads = zip(*measured, strict=True)
        shift = (number - (len(series) - 1) / 2) * width
        axes.bar(places + shift, values, width, yerr=spreads if any(spreads) else None, capsize=2, label=name)
    axes.set_xticks(places, groups)
    axes.set_ylim(0, 1.05)
    axes.spines[["top", "right"]].set_visible(False)


def _comparison(study: Study, title: str, measure: _Measure) -> Figure:
    figure = _figure(study, title, (10, 6.5))
    trivial = study.baselines()["Flag every row"]
    for number, metric in enumerate(("F1", "Recall"), 1):
        axes = figure.add_subplot(2, 1, number, ylabel=metric)
        series = {name: [measure(study.outcomes[each, name], metric) for each in COMBINATIONS] for name in CLASSIFIERS}
        _bars(axes, ["\n+ ".join(each) for each in COMBINATIONS], series)
        if metric == "F1":
            axes.axhline(measure(trivial, metric)[0], color="black", linestyle=":", label="Flag every row")
            axes.legend(ncols=4, frameon=False, loc="upper left")
    return figure


def _ablation(study: Study) -> Figure:
    figure, setups = _figure(study, "ablation with the SVM, five folds", (7, 4)), ablations()
    axes = figure.add_subplot()
    series = {
        name: [mean_and_spread(study.outcomes[each], name) for each in setups.values()] for name in ("F1", "Recall")
    }
    _bars(axes, list(setups), series)
    axes.legend(ncols=2, frameon=False, loc="upper left")
    return figure


def _confusion(study: Study) -> Figure:
    figure, counts = _figure(study, "hybrid SVM, 80:20 split", (5, 4)), study.outcomes[PROPOSED][0].counts
    cells = np.array([[counts.passes, counts.false_alarms], [counts.misses, counts.hits]])
    axes = figure.add_subplot(xlabel="Predicted", ylabel="Label")
    axes.imshow(cells, cmap="Blues", vmin=0, vmax=2 * cells.max())
    for (row, column), count in np.ndenumerate(cells):
        axes.text(column, row, f"{count:,}", ha="center", va="center", fontsize=14)
    axes.set_xticks([0, 1], ["Clear", "Ambiguous"])
    axes.set_yticks([0, 1], ["Clear", "Ambiguous"])
    return figure
