"""Collects the words of a row that are suspected of being vague."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass

from reviewer.detectors.rules.terms import is_term, ordinary
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.detectors.rules.wording.senses import has_suspect_sense
from reviewer.language.modals import is_modal
from reviewer.language.phrases import Match, word_set
from reviewer.language.syntax import Statement, Word

DOUBTFUL = "weak-word"
# Each word list, and the rule that reports it. An earlier list wins a tie.
RULE_OF_LIST = {
    "loophole": "loophole",
    "non-verifiable-term": "non-verifiable-term",
    "hedge": "loophole",
    "approximation": "ambiguous-modifier",
    "subjective-language": "subjective-language",
    "ambiguous-modifier": "ambiguous-modifier",
    "vague-amount": "ambiguous-modifier",
    "gradable-word": "ambiguous-modifier",
    "vague-verb": "non-verifiable-term",
    "quality-noun": "subjective-language",
    "general-verb": DOUBTFUL,
    "open-example": DOUBTFUL,
    "unstated-value": DOUBTFUL,
    "weak-word": DOUBTFUL,
}
_EXACT_ABILITIES = word_set(
    "able unable capable available applicable possible responsible liable visible audible editable selectable"
)
_POSSIBLE = word_set("possible practicable practical feasible")
_AMOUNTS = word_set("many much few little")


@dataclass(frozen=True, slots=True)
class Candidate:
    match: Match
    source: str  # the word list
    is_added: bool = False  # by the team, whose word is final
    may_be_term: bool = False


def candidates(statement: Statement, vocabulary: Vocabulary) -> list[Candidate]:
    """From left to right. Of two that overlap, the longer stays."""
    found = [
        Candidate(match, name, is_added, _may_be_term(match, vocabulary))
        for name in RULE_OF_LIST
        for match in ordinary(name, statement, vocabulary)
        if (is_added := vocabulary.is_added(name, match.entry)) or has_suspect_sense(match, name, vocabulary)
    ]
    found += [*_by_form(statement, vocabulary), *_in_scare_quotes(statement, vocabulary)]
    # A word that the team took off one of these lists does not come back by another.
    found = [one for one in found if one.is_added or one.match.entry not in _removed(vocabulary)]
    found.sort(key=lambda candidate: (candidate.match.first.start, -candidate.match.last.end, not candidate.is_added))
    kept: list[Candidate] = []
    for candidate in found:
        if not kept or candidate.match.first.start >= kept[-1].match.last.end:
            kept.append(candidate)
    return kept


@functools.lru_cache(maxsize=1)
def _removed(vocabulary: Vocabulary) -> frozenset[str]:
    return frozenset(entry for name in RULE_OF_LIST for entry in vocabulary.removed(name))


def _may_be_term(match: Match, vocabulary: Vocabulary) -> bool:
    following = match.last.at(1)
    return match.entry in vocabulary["term-modifier"] and (following.is_noun or following.pos == "ADJ")


def _in_scare_quotes(statement: Statement, vocabulary: Vocabulary) -> list[Candidate]:
    """In shall be "easy to use", the quotes hold no label. A single word there may be a value, such as "good"."""
    openings = (word.at(2) for word in statement.words if word.lemma == "be" and word.at(2).literal)
    return [
        Candidate(match, "subjective-language")
        for match in vocabulary["subjective-language"].find(openings)
        if len(match.words) > 1 and match.text.islower() and not match.last.at(1).text.isalnum()
    ]


def _by_form(statement: Statement, vocabulary: Vocabulary) -> Iterator[Candidate]:
    """Whatever the adjective: "as thin as possible", "in an orderly manner", "shall be auditable"."""
    for word in statement.words:
        if word.lower == "as":
            later = word.after(5 if word.at(1).lower in _AMOUNTS else 3)  # "as few steps as possible"
            for count, last in enumerate(later[2:], 3):
                if last.own and last.lower in _POSSIBLE and last.at(-1).lower == "as":
                    yield Candidate(Match("as much as possible", [word, *later[:count]]), "hedge")
        elif word.pos == "ADJ" and _claims_a_quality(word) and not is_term(word, statement, vocabulary):
            yield Candidate(Match(word.lower, [word]), DOUBTFUL)


def _claims_a_quality(word: Word) -> bool:
    if word.at(1).lower in ("manner", "fashion", "way"):
        return word.at(-1).lower != "the" and word.lower not in ("such", "other", "same")
    is_required = word.at(-1).lower == "be" and is_modal(word.at(-2)) and word.at(1).lower in (".", ",", "and", "")
    return is_required and word.lower.endswith(("able", "ible")) and word.lower not in _EXACT_ABILITIES
