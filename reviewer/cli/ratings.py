"""`reviewer ratings`"""

import argparse
from pathlib import Path

from reviewer.cli import output
from reviewer.evaluation.pragmatic.ratings import read_sheet, score_sheets
from reviewer.model.errors import ReviewerError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("sheets", metavar="SHEET", type=Path, nargs="+", help="one from each rater")
    output.add_format_option(parser)


def run(arguments: argparse.Namespace) -> int:
    if len({path.resolve() for path in arguments.sheets}) < len(arguments.sheets):
        raise ReviewerError("A sheet is named twice, and would agree with itself. Name one from each rater.")
    scores = score_sheets([read_sheet(path) for path in arguments.sheets])
    if arguments.format == "json":
        output.say_json({"criteria": scores})
        return 0
    output.say(f"{'':12} {'Ratings':>7}  {'Mean':11}  Weighted kappa (linear, quadratic)")
    for name, rated in scores.items():
        kappas = "-" if rated.linear_kappa is None else f"{rated.linear_kappa:.2f}, {rated.quadratic_kappa:.2f}"
        output.say(f"{name:12} {rated.ratings:7,}  {rated.mean:.2f} ± {rated.deviation:.2f}  {kappas}")
    return 0
