"""The profiles in resources/profiles, and how a project takes on another profile."""

import functools
import re
from dataclasses import replace
from pathlib import Path

from reviewer.host.folders import resource
from reviewer.model.errors import ReviewerError
from reviewer.model.profile import Profile
from reviewer.profiles.reading import SUFFIX, parse_profile, read_profile

DEFAULT = "iso-29148"
NAMES = (DEFAULT, "incose", "ears", "rupp", "rfc-2119", "user-story", "checklist", "informal")


def shipped_text(name: str) -> str:
    return resource("profiles", name + SUFFIX).read_text("utf-8")


@functools.cache
def shipped_profile(name: str) -> Profile:
    return parse_profile(shipped_text(name), name + SUFFIX)


def summary(name: str) -> str:
    """What the profile is for, which is its file's first line."""
    return shipped_text(name).partition("\n")[0].lstrip("# ")


def shipped_name(given: str) -> str | None:
    """The shipped profile that is meant, however it is spaced or capitalised. A file of that name comes first."""
    names = {name.replace("-", ""): name for name in NAMES}
    name = names.get(re.sub(r"[\s_-]", "", given.lower()))
    return name if name and not Path(given).is_file() else None


def find_profile(given: str) -> Profile:
    """A profile file, or a shipped profile by name."""
    if name := shipped_name(given):
        return shipped_profile(name)
    if re.fullmatch(r"[\w -]{0,100}", given) and not Path(given).is_file():
        raise ReviewerError(f"There is no profile “{given}”. Give a file, or one of {', '.join(NAMES)}.")
    return read_profile(Path(given))


def with_shipped(current: Profile, name: str) -> Profile:
    """Follow a shipped convention, and keep all the words, rules and choices that the team brought."""
    chosen = shipped_profile(name)
    own = {rule.id for rule in current.team_rules}
    return replace(
        current,
        name=chosen.name,
        template=chosen.template,
        obligation_words=chosen.obligation_words,
        switches={**chosen.switches, **{rule: on for rule, on in current.switches.items() if rule in own}},
        tiers={**chosen.tiers, **{rule: tier for rule, tier in current.tiers.items() if rule in own}},
    )


def with_loaded(current: Profile, loaded: Profile) -> Profile:
    """Take a team's file. The project's blacklist and glossary are an analyst's work, so they are added to it."""
    blacklist = tuple(dict.fromkeys((*loaded.blacklist, *current.blacklist)))
    return replace(loaded, blacklist=blacklist, glossary={**current.glossary, **loaded.glossary})


def adopted(current: Profile, given: str) -> Profile:
    """A project's profile once it takes on a profile file or a shipped profile."""
    name = shipped_name(given)
    return with_shipped(current, name) if name else with_loaded(current, find_profile(given))
