"""Tells names and terms of art from ordinary words, for every rule that works from a word list."""

import functools
from collections.abc import Iterator

from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.phrases import Match, word_set
from reviewer.language.syntax import Statement, Word

_OPENS_A_CLAUSE = word_set("as if unless when whenever where wherever")
_COUNTS = word_set("several some many numerous various")


def ordinary(name: str, statement: Statement, vocabulary: Vocabulary) -> Iterator[Match]:
    """The matches of a word list, less those within a name, a fixed phrase or a glossary term."""
    for match in vocabulary[name].find(statement.words):
        if vocabulary.is_added(name, match.entry):
            if not all(word in defined_words(statement, vocabulary) for word in match.words):
                yield match
        elif not all(_is_exempt(word, match, statement, vocabulary) for word in match.words if word.lower != "-"):
            yield match


def _is_exempt(word: Word, match: Match, statement: Statement, vocabulary: Vocabulary) -> bool:
    return (
        (is_name(word) and not _is_emphasised(match) and not _is_praise_in_a_title(word, vocabulary))
        or word in fixed_words(statement, vocabulary)
        or word in defined_words(statement, vocabulary)
    )


def _is_emphasised(match: Match) -> bool:
    """Capitals make no name of "IF POSSIBLE", "QUICKLY" or "User-Friendly", unless they go on into the next word."""
    is_no_noun_phrase = match.first.lower in _OPENS_A_CLAUSE or match.last.lower.endswith("ly")
    previous, following = match.first.at(-1), match.last.at(1)
    return is_no_noun_phrase and not following.text[:1].isupper() and not previous.text[:1].isupper()


def _is_praise_in_a_title(word: Word, vocabulary: Vocabulary) -> bool:
    """In a list of features such as "Robust Access Controls", every word has a capital and none is a name."""
    spelled = [other.text for other in word.sentence.own_words[:12] if other.text.isalpha() and len(other.text) > 4]
    return (
        word.sentence.is_item
        and len(spelled) > 1
        and all(map(str.istitle, spelled))
        and any(vocabulary[name].match(word) for name in ("subjective-language", "ambiguous-modifier"))
    )


def is_term(word: Word, statement: Statement, vocabulary: Vocabulary) -> bool:
    return is_name(word) or word in fixed_words(statement, vocabulary) or word in defined_words(statement, vocabulary)


def is_likely_term(word: Word, vocabulary: Vocabulary) -> bool:
    """Whether it sorts things into kinds, as in "dark frame" or "heavy goods vehicle", and claims no degree."""
    noun = word.at(1)
    if word.pos not in ("ADJ", "NOUN", "VERB") or word.at(-1).pos == "ADV" or not (noun.is_noun or noun.pos == "ADJ"):
        return False
    if vocabulary["term-modifier"].has(word):
        return True
    is_one_kind = noun.at(1).is_noun or (not noun.is_plural and word.at(-1).lower not in ("a", "an"))
    return vocabulary["gradable-word"].has(word) and is_one_kind and not is_measurable(noun, vocabulary)


def is_measurable(noun: Word, vocabulary: Vocabulary) -> bool:
    return any(vocabulary[name].has(noun) for name in ("measured-quantity", "performance-noun", "quality-noun"))


def is_name(word: Word) -> bool:
    """Whether its capitals mark it as part of a name, such as "Quick View" or "HIGH"."""
    if not word.text[:1].isupper() or _is_heading(word.sentence.words):
        return False
    if word.text.isupper() and len(word.text) > 1:
        return True
    previous, following = word.at(-1), word.at(2) if word.at(1).lower == "-" else word.at(1)
    if previous.own and (previous.text[:1].isalnum() or previous.lower in (",", "-", "/")):
        return True
    return following.text.istitle() and word.lower not in _COUNTS  # "Several Work Orders"


@functools.lru_cache(maxsize=2)
def defined_words(statement: Statement, vocabulary: Vocabulary) -> frozenset[Word]:
    return frozenset(word for match in vocabulary.glossary.find(statement.words) for word in match.words)


@functools.lru_cache(maxsize=2)
def fixed_words(statement: Statement, vocabulary: Vocabulary) -> frozenset[Word]:
    return frozenset(word for match in vocabulary["fixed-phrase"].find(statement.words) for word in match.words)


def _is_heading(words: list[Word]) -> bool:
    """Capitals say nothing where even the small words have them."""
    spelled = [word.text for word in words[:30] if word.text.isalpha()]
    return len(spelled) > 3 and sum(text[0].isupper() for text in spelled) > 0.9 * len(spelled)
