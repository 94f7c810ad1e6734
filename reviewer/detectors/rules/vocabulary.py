"""The word lists in resources/words, as a profile changes them."""

import functools
import re
from collections.abc import Callable

from reviewer.detectors.likelihood.tagger import Tags, shipped_tags
from reviewer.host.folders import resource
from reviewer.language.phrases import PhraseList
from reviewer.model.profile import Profile


def word_list_names() -> list[str]:
    return sorted(path.stem for path in resource("words").glob("*.txt"))


@functools.cache
def shipped_words(name: str) -> tuple[str, ...]:
    """A list's entries. Commas and line ends part them, and # starts a comment line."""
    lines = resource("words", f"{name}.txt").read_text("utf-8-sig").splitlines()
    entries = (entry.strip() for line in lines if not line.startswith("#") for entry in line.split(","))
    return tuple(entry for entry in entries if entry)


def purpose_of(name: str) -> str:
    """What the list holds, as its comments say."""
    lines = resource("words", f"{name}.txt").read_text("utf-8-sig").splitlines()
    return " ".join(line.lstrip("# ") for line in lines if line.startswith("#"))


@functools.lru_cache(maxsize=256)
def _phrase_list(name: str, added: tuple[str, ...], removed: tuple[str, ...]) -> PhraseList:
    return PhraseList(
        {_plain(entry) for entry in (*shipped_words(name), *added)} - {_plain(entry) for entry in removed}
    )


def _plain(entry: str) -> str:
    return " ".join(entry.lower().replace("-", " ").replace("’", "'").split())


class Vocabulary:
    """All that a rule may know of the profile."""

    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self.obligation_words = tuple(_plain(word) for word in profile.obligation_words)
        self.tags_of: Callable[[str], Tags] = shipped_tags  # a study puts a tagger here that never saw the text
        self._lists: dict[str, PhraseList] = {}

    @functools.cached_property
    def glossary(self) -> PhraseList:
        """Without its acronyms: to define FAST is not to define "fast", and capitals mark a name anyway."""
        return PhraseList(_plain(term) for term in self.profile.glossary if not re.fullmatch("[A-Z]{2,6}", term))

    @functools.cached_property
    def glossary_words(self) -> frozenset[str]:
        """Every word of every glossary term, in small letters."""
        return frozenset(word for term in self.profile.glossary for word in re.findall(r"[\w&]+", term.lower()))

    @functools.cached_property
    def obligations(self) -> PhraseList:
        return PhraseList(self.obligation_words)

    def is_added(self, name: str, entry: str) -> bool:
        """Whether the team put the entry on that list."""
        return any(_plain(added) == entry for added in self.profile.added_words.get(name, ()))

    def removed(self, name: str) -> list[str]:
        return [_plain(entry) for entry in self.profile.removed_words.get(name, ())]

    def __getitem__(self, name: str) -> PhraseList:
        if name not in self._lists:
            added, removed = self.profile.added_words.get(name, ()), self.profile.removed_words.get(name, ())
            self._lists[name] = _phrase_list(name, tuple(added), tuple(removed))
        return self._lists[name]
