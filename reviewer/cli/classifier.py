"""`reviewer classifier`"""

import argparse
from collections.abc import Callable
from pathlib import Path

from reviewer.cli import output
from reviewer.cli.inputs import checking, require_project
from reviewer.detectors.classifier.detector import Classifier
from reviewer.detectors.classifier.labels import labels_in
from reviewer.detectors.classifier.model_file import SUFFIX
from reviewer.detectors.classifier.trial import require_enough
from reviewer.detectors.learning.metrics import Confusion, f_score
from reviewer.model.errors import ReviewerError
from reviewer.review import label_file, teaching
from reviewer.review.opening import open_project
from reviewer.review.review import Review

Action = Callable[[Review, argparse.Namespace], None]


def configure(parser: argparse.ArgumentParser) -> None:
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def add(name: str, action: Action, summary: str) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=summary, description=f"{summary.capitalize()}.", allow_abbrev=False)
        command.add_argument("project", metavar="P.review", type=Path, help="the project")
        command.set_defaults(action=action)
        return command

    output.add_format_option(add("status", _status, "show the model in use, and count the labels"))
    suggest = add("suggest", _suggest, "list requirements to label, from the whole range of risk")
    suggest.add_argument("--count", type=int, default=10, help="how many (default: 10)")
    output.add_format_option(suggest)
    add("label", _label, "bring in labels").add_argument(
        "file", metavar="FILE", type=Path, help="a spreadsheet with the column Label, and the column Text or ID"
    )
    train = add("train", _train, "train a model on the decisions and labels, and test it against the current one")
    train.add_argument("--accept", action="store_true", help="use the new model if it does better")
    output.add_format_option(train)
    add("take-back", _take_back, "return to the model that was in use before")
    export = add("export", _export, "save what the project has learned, for a team")
    export.add_argument("file", metavar=f"OUT{SUFFIX}", type=Path)
    export.add_argument("--force", action="store_true", help="also replace a model that you did not export")
    add("import", _import, "use a team's model").add_argument("file", metavar=f"FILE{SUFFIX}", type=Path)
    summary = "for developers: repeat the hybrid paper's study on a labelled file"
    _configure_study(commands.add_parser("study", help=summary, description=summary, allow_abbrev=False))


def _configure_study(study: argparse.ArgumentParser) -> None:
    study.add_argument("file", metavar="LABELLED.csv", type=Path, help="with the columns text and label (1 or 0)")
    study.add_argument("--out", metavar="FOLDER", type=Path, required=True, help="for the report and its plots")
    study.add_argument("--seed", type=int, default=42, help="(default: 42, as in the paper)")
    study.add_argument("--second", metavar="CSV", type=Path, help="with label and second_label, for Cohen's kappa")
    study.add_argument("--grouped", action="store_true", help="keep near-identical sentences in one fold")
    study.add_argument("--bert", metavar="PYTHON", help="also fine-tune BERT, with a Python that has transformers")
    study.add_argument(
        "--bert-model", metavar="NAME", default="google-bert/bert-base-uncased", help="(default: %(default)s)"
    )
    study.set_defaults(action=None)


def run(arguments: argparse.Namespace) -> int:
    if arguments.action is None:
        from reviewer.evaluation.hybrid.command import run_study  # it needs scikit-learn and the study extra

        bert_with = (arguments.bert, arguments.bert_model) if arguments.bert else None
        options = arguments.seed, arguments.second, arguments.grouped, bert_with
        output.say(run_study(arguments.file, arguments.out, *options, stage=output.progress))
        output.note(f"Wrote the report and its plots to {arguments.out}.")
        return 0
    require_project(arguments.project)
    with open_project(arguments.project) as review:
        for notice in review.file.take_notices():
            output.note(notice)
        arguments.action(review, arguments)
    return 0


def _classified(review: Review) -> Classifier:
    with checking(review, [Classifier.origin]) as checker:
        return checker.scheduler.detector(Classifier)


def _status(review: Review, arguments: argparse.Namespace) -> None:
    model, labels = teaching.current_model(review), [label.is_ambiguous for label in labels_in(review.state)]
    ambiguous, clear = labels.count(True), labels.count(False)
    if arguments.format == "json":
        trained = {"labels": model.labels, "author": model.author, "time": model.time} if model.time else None
        output.say_json({"model": trained, "labels": {"ambiguous": ambiguous, "clear": clear}})
    else:
        output.say(output.one_line(f"In use: {model.title}. Labels: {ambiguous:,} ambiguous, {clear:,} clear."))


def _suggest(review: Review, arguments: argparse.Namespace) -> None:
    if arguments.count < 1:
        raise ReviewerError("--count must be 1 or more.")
    rows = _classified(review).suggestions(arguments.count)
    if arguments.format == "json":
        output.say_json({"requirements": [{"id": row.id, "text": row.text} for row in rows]})
        return
    for row in rows:
        output.say(f"{output.one_line(row.id)}\t{output.one_line(row.text)}")


def _label(review: Review, arguments: argparse.Namespace) -> None:
    output.note(label_file.take_labels(review, label_file.read_labels(arguments.file), arguments.file.name))


def _train(review: Review, arguments: argparse.Namespace) -> None:
    require_enough([label.is_ambiguous for label in labels_in(review.state)])  # before any wait
    trial = _classified(review).training()()
    if is_accepted := trial.is_better and arguments.accept:
        teaching.accept(review, trial.model)
    if arguments.format == "json":
        figures = {"current": _figures(trial.current), "new": _figures(trial.new)}
        output.say_json({"labels": trial.model.labels, **figures, "better": trial.is_better, "accepted": is_accepted})
        return
    output.say(trial.summary)
    if trial.is_better:
        output.note("The project now uses it." if is_accepted else "To use it, run this again with --accept.")
    else:
        output.note("The current model stays. More settled rows may help.")


def _figures(counts: Confusion) -> dict[str, float]:
    exact = {
        "f1": f_score(counts),
        "precision": counts.precision.value,
        "recall": counts.recall.value,
        "mcc": counts.mcc,
    }
    return {name: round(value, 4) for name, value in exact.items()}


def _take_back(review: Review, arguments: argparse.Namespace) -> None:
    teaching.take_back(review)
    _say_in_use(review)


def _export(review: Review, arguments: argparse.Namespace) -> None:
    output.note(teaching.export_model(review, arguments.file, force=arguments.force))


def _import(review: Review, arguments: argparse.Namespace) -> None:
    teaching.take_up(review, teaching.read_model(arguments.file))
    _say_in_use(review)


def _say_in_use(review: Review) -> None:
    output.note(output.one_line(f"The project now uses {teaching.current_model(review).title}."))
