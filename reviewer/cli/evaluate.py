"""`reviewer evaluate`"""

import argparse
from pathlib import Path
from typing import Any

from reviewer.cli import output
from reviewer.detectors.learning.metrics import Confusion, Share
from reviewer.evaluation.labelled import read_labelled
from reviewer.evaluation.scores import Scores, score
from reviewer.language.models import ENGLISH, ensure_model
from reviewer.language.parser import load_parser


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        metavar="LABELLED.csv",
        type=Path,
        nargs="+",
        help="with the columns text and label (1 for a defect, 0 for none), and optionally phrase, start and end",
    )
    output.add_format_option(parser)


def run(arguments: argparse.Namespace) -> int:
    files = [read_labelled(path) for path in arguments.files]
    with output.progress(f"Fetching the language model {ENGLISH.name}", at_once=True) as progress:
        parser = load_parser(ensure_model(ENGLISH, progress))
    with output.progress("Scoring the rules") as progress:
        results: list[Scores] = []
        for file in files:
            progress(len(results), len(files))
            results.append(score(file, parser))
    for file in files:
        if file.unlabelled:
            output.note(f"{file.name}: rows left out because they have no label: {file.unlabelled}.")
    if arguments.format == "json":
        output.say_json({"files": [_as_json(scores) for scores in results]})
        return 0
    for scores in results:
        _print_text(scores)
    return 0


def _print_text(scores: Scores) -> None:
    lines = scores.groups | scores.rules
    width = max(map(len, lines))
    output.say(f"{scores.file}: {scores.rows:,} labels, each about a {scores.unit}. Models: {scores.method}.")
    output.say(f"{'':{width}}  {'Precision (95% interval)':28}  {'Recall (95% interval)':28}  MCC")
    for name, counts in lines.items():
        output.say(f"{name:{width}}  {counts.precision!s:28}  {counts.recall!s:28}  {counts.mcc:.2f}")
    for name, share in scores.shares.items():
        output.say(f"{name.capitalize()}: {share}")
    output.say()


def _as_json(scores: Scores) -> dict[str, Any]:
    return {
        "file": scores.file,
        "rows": scores.rows,
        "unit": scores.unit,
        "method": scores.method,
        "groups": {name: _confusion(counts) for name, counts in scores.groups.items()},
        "rules": {name: _confusion(counts) for name, counts in scores.rules.items()},
        "shares": {name: _share(share) for name, share in scores.shares.items()},
    }


def _confusion(counts: Confusion) -> dict[str, Any]:
    return {"precision": _share(counts.precision), "recall": _share(counts.recall), "mcc": round(counts.mcc, 4)}


def _share(share: Share) -> dict[str, Any]:
    value = round(share.value, 4) if share.whole else None
    return {"value": value, "interval": [round(end, 4) for end in share.interval], "sample": share.whole}
