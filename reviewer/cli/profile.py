"""`reviewer profile`"""

import argparse
from dataclasses import replace
from pathlib import Path

from reviewer.cli import output
from reviewer.extraction import load_source
from reviewer.host.folders import resource
from reviewer.model.errors import ReviewerError
from reviewer.model.profile import Profile
from reviewer.model.wording import counted
from reviewer.profiles.glossary import merged, read_glossary
from reviewer.profiles.reading import profile_text
from reviewer.profiles.shipped import NAMES, find_profile, shipped_name, shipped_profile, shipped_text, summary
from reviewer.profiles.writing import lost_by_saving, profile_as_text, save_profile
from reviewer.project.signature import is_project


def configure(parser: argparse.ArgumentParser) -> None:
    what = parser.add_mutually_exclusive_group()
    what.add_argument("source", metavar="PROFILE", nargs="?", help="a shipped name, a profile file or a project")
    what.add_argument("--example", action="store_true", help="print a profile that explains every setting")
    parser.add_argument(
        "--glossary", metavar="FILE", type=Path, help="add the terms of a sheet, or of a specification's definitions"
    )
    parser.add_argument("--output", metavar="FILE", type=Path, help="write the profile there instead of printing it")
    parser.add_argument("--force", action="store_true", help="replace a profile even if that loses some of it")
    output.add_format_option(parser)


def run(arguments: argparse.Namespace) -> int:
    source = str(resource("profiles", "example.toml")) if arguments.example else arguments.source
    if source is None:
        if arguments.glossary or arguments.output:
            raise ReviewerError(f"Name the profile to start from: a file, a project, or one of {', '.join(NAMES)}.")
        _list_shipped(arguments.format)
        return 0
    if arguments.format == "json":
        raise ReviewerError("A profile is printed as its file. Only the list of profiles takes --format json.")
    profile, text = _profile_and_text(source)
    if arguments.glossary:
        profile = _with_terms(profile, arguments.glossary)
    if arguments.output:
        if (lost := lost_by_saving(profile, arguments.output)) and not arguments.force:
            raise ReviewerError(
                f"Writing {arguments.output} would remove or change what it holds: {lost}. "
                "Choose another name, or add --force to replace it."
            )
        conclusion = output.wrote(arguments.output)
        is_shipped = arguments.example or shipped_name(source)
        save_profile(profile, arguments.output, text, like=None if is_shipped else Path(source))
        output.note(conclusion)
    else:
        for line in profile_as_text(profile, text).splitlines():
            output.say(line)
    return 0


def _list_shipped(form: str) -> None:
    if form == "json":
        listed = [{"id": name, "name": shipped_profile(name).name, "summary": summary(name)} for name in NAMES]
        output.say_json({"profiles": listed})
        return
    for name in NAMES:
        output.say(f"{name:{max(map(len, NAMES))}}  {summary(name)}")


def _profile_and_text(source: str) -> tuple[Profile, str]:
    if name := shipped_name(source):
        return shipped_profile(name), shipped_text(name)
    if not is_project(Path(source)):
        return find_profile(source), profile_text(Path(source))
    from reviewer.review.opening import open_project  # only a project needs the database libraries

    with open_project(Path(source)) as review:
        return review.state.profile, ""


def _with_terms(profile: Profile, path: Path) -> Profile:
    glossary = merged(profile.glossary, read_glossary(load_source(path)))
    output.note(f"Added {counted(len(glossary) - len(profile.glossary), 'term')} from {path.name}.")
    return replace(profile, glossary=glossary)
