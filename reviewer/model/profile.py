"""The shareable part of a review. Stored in the project as JSON, so every new field needs a default.

A profile comes from other people, so it holds words and switches only: no code, no path, no address, and nothing that
could send text off the machine.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from reviewer.model.specification import ImportChoices

TEAM_RULE_PREFIX = "team-"  # no shipped rule's id starts with it, so no later release can clash with a team's


class Template(StrEnum):
    """The sentence form that every requirement is meant to have."""

    FREE = "free"
    EARS = "ears"
    RUPP = "rupp"
    USER_STORY = "user-story"
    CHECKLIST = "checklist"


@dataclass(frozen=True, slots=True)
class BlacklistEntry:
    phrase: str  # as `normal_phrase` gives it
    family: str | None = None  # None stands for every rule


@dataclass(frozen=True, slots=True)
class TeamRule:
    """A team's own rule: phrases to flag, and what to say of them."""

    name: str
    phrases: tuple[str, ...]  # a * stands for any one word
    message: str
    tier: int = 2
    unless: tuple[str, ...] = ()  # longer phrases in which they are fine
    replacement: str = ""  # offered as a fix

    @property
    def id(self) -> str:
        return TEAM_RULE_PREFIX + self.name


@dataclass(frozen=True, slots=True)
class Profile:
    name: str = "ISO 29148"
    # These three filter what the detectors found, so changing them causes no new parse.
    switches: Mapping[str, bool] = field(default_factory=dict)  # by rule id, where it differs from the default
    tiers: Mapping[str, int] = field(default_factory=dict)  # likewise
    blacklist: tuple[BlacklistEntry, ...] = ()
    # The detectors read these.
    obligation_words: tuple[str, ...] = ("shall", "must")  # the first is the one that fixes offer
    added_words: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # by word list, such as "units"
    removed_words: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # likewise
    glossary: Mapping[str, str] = field(default_factory=dict)  # each term's definition, which may be empty
    template: Template = Template.FREE
    team_rules: tuple[TeamRule, ...] = ()
    flag_every_row: bool = False  # even where the whole document follows another convention
    # The readers read this, where the analyst has not chosen otherwise.
    import_choices: ImportChoices = field(default_factory=ImportChoices)
    # The ids of the rules whose less likely findings are shown too. Like a switch, it causes no new parse.
    shown_in_full: tuple[str, ...] = ()
