"""`reviewer models`"""

import argparse
from pathlib import Path

from reviewer.cli import output
from reviewer.host.settings import change_settings
from reviewer.language.models import ENGLISH, MODELS, ensure_model, find_model
from reviewer.model.errors import ReviewerError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--folder",
        help='from now on read the models from this folder and never download them; "" goes back to downloading',
    )
    output.add_format_option(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.folder is not None:
        folder = Path(arguments.folder).absolute() if arguments.folder else None
        if folder and find_model(ENGLISH, folder) is None:
            raise ReviewerError(f"The folder {folder} does not hold {ENGLISH.folder_name}. Copy that into it first.")
        change_settings(models_folder=str(folder or ""))
    listed = []
    for model in MODELS:
        with output.progress(f"Fetching {model.name}", at_once=True) as progress:
            listed.append({"name": model.name, "version": model.version, "path": str(ensure_model(model, progress))})
    if arguments.format == "json":
        output.say_json({"models": listed})
    else:
        for entry in listed:
            output.say(f"{entry['name']} {entry['version']}\t{entry['path']}")
    return 0
