"""`reviewer calibrate`"""

import argparse
from dataclasses import replace
from pathlib import Path

import msgspec

from reviewer.cli import output
from reviewer.cli.bases import add_crawl_options, build_with_consent
from reviewer.cli.pragmatic import add_consent_option, fetch_models, obtain_consent, read_context
from reviewer.detectors.pragmatic import domain
from reviewer.detectors.pragmatic.consent import disclosure_of
from reviewer.detectors.pragmatic.doubt import DoubtModel
from reviewer.detectors.pragmatic.job import Job, contents_of
from reviewer.detectors.pragmatic.keywords import DEFAULT_KEYWORDS
from reviewer.detectors.pragmatic.settings import PragmaticSettings, change_pragmatic_settings, load_pragmatic_settings
from reviewer.evaluation.labelled import read_labelled
from reviewer.evaluation.pragmatic.fitting import write_weights
from reviewer.evaluation.pragmatic.ratings import write_sheet
from reviewer.evaluation.pragmatic.study import CalibrationStudy, Case, StudyResult, require_enough
from reviewer.extraction import read_file
from reviewer.formats.reading.text import clean
from reviewer.model.errors import ReviewerError
from reviewer.model.finding import normal_phrase
from reviewer.model.specification import ImportChoices
from reviewer.model.wording import counted
from reviewer.review.checking import context_of
from reviewer.review.importing import unsaved_review


def configure(parser: argparse.ArgumentParser) -> None:
    described = "one document's requirements, with the columns text and label (1 for ambiguous, 0 for clear)"
    parser.add_argument("files", metavar="LABELLED.csv", type=Path, nargs="+", help=described)
    parser.add_argument(
        "--context", metavar="DOCUMENT", type=Path, action="append", help="once for each file, in order"
    )
    parser.add_argument("--bases", metavar="NAME", action="append", help="once, or once for each file")
    add_crawl_options(parser, required=False)
    parser.add_argument("--sheet", metavar="FILE.xlsx", type=Path, help="write the sheet for rating the rewrites")
    parser.add_argument("--save", action="store_true", help="use the calibrated threshold from now on")
    parser.add_argument("--refit", metavar="FILE.json", type=Path, help="write built-in weights fitted to all the rows")
    add_consent_option(parser)
    output.add_format_option(parser)


def run(arguments: argparse.Namespace) -> int:
    settings, count = load_pragmatic_settings(), len(arguments.files)
    # A crawl and a study may take hours, so whatever can be refused is refused first.
    _check_options(arguments, settings)
    contexts, bases = arguments.context or [None] * count, arguments.bases or [settings.bases]
    cases = [
        _case(path, context, replace(settings, bases=name))
        for path, context, name in zip(arguments.files, contexts, bases * count, strict=False)
    ]
    require_enough(cases)
    fetch_models(settings)
    if arguments.wiki:
        cases = [_with_crawled_bases(case, arguments) for case in cases]
    obtain_consent([disclosure_of(case.job) for case in cases], arguments)
    with output.progress("Running the study") as progress:
        study = CalibrationStudy(cases, progress, refit=bool(arguments.refit))
        trials = list(study.trials())
        if arguments.sheet:
            most_private = min(arguments.files, key=lambda path: path.stat().st_mode & 0o044)
            written = write_sheet(study.candidates(), arguments.sheet, like=most_private)
            output.note(f"{arguments.sheet} holds {counted(written, 'rewrite')}.")
    if study.refits and not arguments.refit:
        output.note("The shipped weights have seen these rows, so each trial fits its own to its tuning rows.")
    if arguments.refit:
        labels = ", ".join([*(case.name for case in cases), "model-labelled.csv"])
        write_weights(study.fitted(study.samples), labels, arguments.refit)
    if arguments.format == "json":
        output.say_json({"pairing": settings.pairing, "trials": trials})
    else:
        for trial in trials:
            _print(trial)
    if arguments.save:
        if trials[0].threshold is None:
            raise ReviewerError("There is no threshold to save: no row was decided by comparing domain bases.")
        change_pragmatic_settings(thresholds={**settings.thresholds, settings.pairing: trials[0].threshold})
        output.note(f"The threshold for {settings.pairing} is now {trials[0].threshold:.2f}.")
    return 0


def _check_options(arguments: argparse.Namespace, settings: PragmaticSettings) -> None:
    count, sheet, refit = len(arguments.files), arguments.sheet, arguments.refit
    if len(arguments.context or arguments.files) != count or len(arguments.bases or [""]) not in (1, count):
        raise ReviewerError("Give --context once for each file, and --bases once or once for each file.")
    if len({path.stem.casefold() for path in arguments.files}) < count:
        raise ReviewerError("The files need different names, by which the results are listed.")
    if arguments.wiki and arguments.bases:
        raise ReviewerError("Give --wiki to crawl new bases, or --bases to use those that you have, but not both.")
    if arguments.save and not (arguments.wiki or any(arguments.bases or [settings.bases])):
        raise ReviewerError("--save needs domain bases, which the threshold is for. Give --bases or --wiki.")
    if sheet and (sheet.suffix.lower() != ".xlsx" or sheet.exists()):
        raise ReviewerError("The sheet must be a new file that ends in .xlsx: an old one may hold ratings.")
    if refit and settings.uses_server:
        raise ReviewerError("Only the built-in engine has weights to refit. Choose it with `reviewer engine built-in`.")
    if refit and (refit.suffix.lower() != ".json" or (refit.exists() and not _holds_weights(refit))):
        raise ReviewerError(f"Cannot write {refit}: --refit takes a .json file that is new or holds earlier weights.")
    for target in filter(None, (sheet, refit)):
        if not target.parent.is_dir():
            raise ReviewerError(f"Cannot write {target}: its folder does not exist. Choose another folder.")


def _holds_weights(path: Path) -> bool:
    try:
        msgspec.json.decode(path.read_bytes(), type=DoubtModel)
    except (OSError, UnicodeError, msgspec.DecodeError):
        return False
    return True


def _with_crawled_bases(case: Case, arguments: argparse.Namespace) -> Case:
    """Named so that they never take the place of bases that the user built."""
    keywords = domain.suggest_keywords(case.job.contents, DEFAULT_KEYWORDS)
    name = f"{Path(case.name).stem} (study)"
    info = build_with_consent(
        domain.plan_crawl(name, arguments.wiki, arguments.contact, keywords, arguments.pages), arguments
    )
    output.note(f"The bases for {case.name} are kept as “{info.name}”.")
    return replace(case, job=replace(case.job, settings=replace(case.job.settings, bases=info.name)))


def _case(path: Path, context: Path | None, settings: PragmaticSettings) -> Case:
    labels = {normal_phrase(clean(row.text)): row.label for row in read_labelled(path).rows}
    review = unsaved_review(read_file(path, ImportChoices(text_column="text")), path)
    contents = contents_of(context_of(review), read_context(context))
    keys = {normal_phrase(row.text): row.key for row in review.state.live_rows()}
    if lost := len(labels.keys() - keys.keys()):
        output.note(f"{path.name}: {counted(lost, 'labelled row')} could not be read as a requirement.")
    labelled = {keys[text]: label for text, label in labels.items() if text in keys}
    # `run` asks before any case is used.
    return Case(path.name, Job(contents, tuple(labelled), review.state.profile, settings, may_send=True), labelled)


def _print(trial: StudyResult) -> None:
    rows = next(iter(trial.scores.values())).rows
    threshold = "step 5 decided nothing" if trial.threshold is None else f"threshold {trial.threshold:.2f}"
    output.say(f"{trial.title}: {counted(rows, 'row')}, {trial.not_checked:,} not checked, {threshold}.")
    output.say(f"{'Macro averages':24}Accuracy  Precision  Recall  F1    F2 (95% interval)  MCC")
    for method, s in trial.scores.items():
        f2 = f"{s.f2:.2f} ({s.f2_interval[0]:.2f}-{s.f2_interval[1]:.2f})"
        output.say(f"{method:24}{s.accuracy:<10.2f}{s.precision:<11.2f}{s.recall:<8.2f}{s.f1:<6.2f}{f2:19}{s.mcc:.2f}")
    output.say()
