"""The shareable part of a review. Stored in the project as JSON, so every new field needs a default."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class BlacklistEntry:
    phrase: str  # as `normal_phrase` gives it
    family: str | None = None  # None stands for every rule


@dataclass(frozen=True, slots=True)
class Profile:
    name: str = "ISO 29148"
    # These three filter what the detectors found, so changing them causes no new parse.
    switches: Mapping[str, bool] = field(default_factory=dict)  # by rule id, where it differs from the default
    tiers: Mapping[str, int] = field(default_factory=dict)  # likewise
    blacklist: tuple[BlacklistEntry, ...] = ()
    # The detectors read the rest.
    obligation_words: tuple[str, ...] = ("shall", "must")  # the first is the one that fixes offer
    added_words: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # by word list, such as "units"
    removed_words: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # likewise
    glossary: Mapping[str, str] = field(default_factory=dict)  # each term's definition, which may be empty
