"""Refits the likelihood model and prints its figures: `python -m reviewer.evaluation.likelihood.refit CORPUS`

It writes resources/weights/likelihood.json and resources/measured.json. With --set-aside it changes nothing, and scores
the shipped models on the documents that nothing was fitted to.
"""

import argparse
import hashlib
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import msgspec

from reviewer.detectors.learning.metrics import Share
from reviewer.detectors.likelihood.model import WEIGHTS_FILE, shipped_model
from reviewer.detectors.likelihood.tagger import MODEL_FILE, shipped_tags
from reviewer.detectors.likelihood.weighing import Thresholds
from reviewer.detectors.rules.measured import FIGURES_FILE, Figures, figures
from reviewer.evaluation.likelihood.cases import Case, inspected_cases, outcome_of, single_cases
from reviewer.evaluation.likelihood.data import FOLDS, Source, inspected_files, inspected_twice, samples
from reviewer.evaluation.likelihood.fitting import Weighed, blocking_precision, fit, out_of_fold, thresholds_for
from reviewer.evaluation.likelihood.out_of_fold import OutOfFold
from reviewer.evaluation.likelihood.table import MEASURES, Outcome, table
from reviewer.host.folders import resource
from reviewer.language.models import ENGLISH, ensure_model
from reviewer.language.parser import Parser, load_parser
from reviewer.model.checks import WHOLE_DOCUMENT
from reviewer.model.finding import UNCLEAR_PHRASE
from reviewer.model.rule_info import Accuracy

_ABOUT = "Fitted by `python -m reviewer.evaluation.likelihood.refit` to the tagger {}. See docs/figures.md."
_SOURCE = "its {} findings in {} whole specifications, model-labelled and cross-validated"
_SMALLEST_SAMPLE, _FEWEST_SHOWN = 5, 20


def labelled_cases(corpus: Path, parser: Parser) -> list[Case]:
    tags_of, public = OutOfFold().tags_of, samples(corpus)
    cases = []
    for number, file in enumerate(inspected_files(corpus)[0]):
        cases += inspected_cases(corpus, file, number % FOLDS, parser, tags_of)
    for source in (Source.QURE, Source.FR_NFR):
        cases += single_cases([sample for sample in public if sample.source is source], parser, tags_of)
    return cases


def refit(cases: Sequence[Case]) -> None:
    thresholds = thresholds_for(weighed := out_of_fold(cases))
    weighed = [pair for pair in weighed if pair[0].sample.source is Source.INSPECTED]
    about = _ABOUT.format(hashlib.sha256(resource(*MODEL_FILE).read_bytes()).hexdigest()[:16])
    _write(resource(*WEIGHTS_FILE), fit(cases, about))
    _write(resource(FIGURES_FILE), Figures(thresholds, _rule_figures(weighed, thresholds)))
    outcomes = []
    for fold in range(FOLDS):  # with thresholds that were chosen without the fold
        its_own = thresholds_for(out_of_fold([case for case in cases if case.sample.fold != fold]))
        outcomes += [outcome_of(case, findings, its_own) for case, findings in weighed if case.sample.fold == fold]
    _print_table({"Every proposal shown": _unweighed(case for case, _ in weighed), "Cross-validated": outcomes})
    print(thresholds, "\nThe share of findings that are right, by likelihood:")
    bands = defaultdict(list)
    for outcome in outcomes:
        for finding in outcome.findings:
            bands[min(int(finding.likelihood * 5), 4)].append(outcome.is_right(finding))
    for band in sorted(bands):
        print(f"from {band / 5}: {Share.of(bands[band])}")


def set_aside_cases(corpus: Path, parser: Parser) -> list[Case]:
    files = inspected_files(corpus)[1]
    return [case for file in files for case in inspected_cases(corpus, file, None, parser, shipped_tags)]


def set_aside_outcomes(corpus: Path, parser: Parser) -> dict[str, list[Outcome]]:
    cases = set_aside_cases(corpus, parser)
    outcomes = [outcome_of(case, case.weighed(shipped_model()), figures().thresholds) for case in cases]
    twice = [
        replace(one, defects=inspected_twice(case.sample.text, one.defects))
        for case, one in zip(cases, outcomes, strict=True)
    ]
    return {"Every proposal shown": _unweighed(cases), "Set aside": outcomes, "Inspected twice": twice}


def _unweighed(cases: Iterable[Case]) -> list[Outcome]:
    """The baseline: the rules without the tagger and the model."""
    found = ((case, [one.finding for one in case.proposals if one.finding.rule != UNCLEAR_PHRASE]) for case in cases)
    return [Outcome(case.sample.defects, findings, findings) for case, findings in found]


def _rule_figures(weighed: Sequence[Weighed], thresholds: Thresholds) -> dict[str, Accuracy]:
    """A rule that blocks is judged on its blocking findings, any other on those shown, or on all if few are."""
    verdicts: dict[str, dict[str, list[bool]]] = {"shown": defaultdict(list), "shown and hidden": defaultdict(list)}
    for outcome in (outcome_of(case, findings, thresholds) for case, findings in weighed):
        for name, findings in (("shown", outcome.shown), ("shown and hidden", outcome.findings)):
            for finding in (finding for finding in findings if finding.basis != WHOLE_DOCUMENT):
                verdicts[name][finding.rule].append(outcome.is_right(finding))
    shares = {name: {rule: Share.of(each) for rule, each in by_rule.items()} for name, by_rule in verdicts.items()}
    blocking = blocking_precision(weighed, thresholds.blocking)
    shares = {"blocking": {rule: blocking[rule] for rule in thresholds.trusted}} | shares
    documents, chosen = len({case.document for case, _ in weighed}), dict[str, Accuracy]()
    for name, by_rule in shares.items():
        for rule, share in by_rule.items():
            if share.whole >= (_FEWEST_SHOWN if name == "shown" else _SMALLEST_SAMPLE):
                chosen.setdefault(
                    rule, Accuracy(round(share.value, 3), _SOURCE.format(name, documents), None, share.whole)
                )
    return dict(sorted(chosen.items()))


def _write(path: Path, value: object) -> None:
    path.write_bytes(msgspec.json.format(msgspec.json.encode(value), indent=1) + b"\n")


def _print_table(columns: Mapping[str, Sequence[Outcome]]) -> None:
    tables = [table(outcomes) for outcomes in columns.values()]
    print("", "", *columns, "", sep=" | ")
    for measure in MEASURES:
        print("", measure, *(each[measure] for each in tables), "", sep=" | ")


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("corpus", type=Path)
    options.add_argument("--set-aside", action="store_true")
    arguments, parser = options.parse_args(), load_parser(ensure_model(ENGLISH))
    if arguments.set_aside:
        _print_table(set_aside_outcomes(arguments.corpus, parser))
    else:
        refit(labelled_cases(arguments.corpus, parser))


if __name__ == "__main__":
    main()
