"""`reviewer models`"""

import argparse
from pathlib import Path

from reviewer.cli import output
from reviewer.host.settings import change_settings
from reviewer.language.models import ENGLISH, OPTIONAL_MODELS, AnyModel, ensure_model, find_model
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
    listed, notes = [_fetched(ENGLISH)], []
    for model in OPTIONAL_MODELS:
        try:
            listed.append(_fetched(model))
        except ReviewerError as error:
            notes.append(f"{error} The rules work without it.")
            output.note(notes[-1])
    if arguments.format == "json":
        output.say_json({"models": listed, "notes": notes})
    else:
        for entry in listed:
            output.say(f"{entry['name']} {entry['version']}\t{entry['path']}")
    return 0


def _fetched(model: AnyModel) -> dict[str, str]:
    with output.progress(f"Fetching {model.name}", at_once=True) as progress:
        return {"name": model.name, "version": model.version, "path": str(ensure_model(model, progress))}
