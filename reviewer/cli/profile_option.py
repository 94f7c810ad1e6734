"""The --profile option, which takes a profile file or the name of a shipped profile."""

import argparse

from reviewer.model.profile import Profile
from reviewer.profiles.shipped import NAMES, adopted, find_profile


def add_profile_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--profile", metavar="FILE", help=f"a profile file, or one of {', '.join(NAMES)}")


def chosen_profile(arguments: argparse.Namespace, current: Profile | None = None) -> Profile | None:
    """None when the option is absent. `current` is a project's profile, whose blacklist and glossary are kept."""
    if arguments.profile is None:
        return None
    return adopted(current, arguments.profile) if current else find_profile(arguments.profile)
