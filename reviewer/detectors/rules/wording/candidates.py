"""Collects the words that might be vague. The lists are broad; `judge` then weighs each use."""

from collections import Counter
from dataclasses import dataclass, replace

from reviewer.detectors.rules.quantities.amounts import has_measure
from reviewer.detectors.rules.terms import ordinary
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.modals import is_modal
from reviewer.language.phrases import Match
from reviewer.language.syntax import Statement, Word

# Each word list, and the rule that reports a likely defect from it. An earlier list wins a tie.
RULE_OF_LIST = {
    "loophole": "loophole",
    "non-verifiable-term": "non-verifiable-term",
    "hedge": "loophole",
    "approximation": "ambiguous-modifier",
    "subjective-language": "subjective-language",
    "ambiguous-modifier": "ambiguous-modifier",
    "vague-amount": "ambiguous-modifier",
    "gradable-word": "ambiguous-modifier",
    "quality-noun": "subjective-language",
    "vague-verb": "non-verifiable-term",
    "general-verb": "weak-word",
    "weak-word": "ambiguous-modifier",
}
_VERBS = ("vague-verb", "general-verb")
_INFLECTED = ("non-verifiable-term", "loophole", "hedge")


@dataclass(frozen=True, slots=True)
class Candidate:
    match: Match
    source: str  # the word list
    is_added: bool = False  # by the team, whose word is final
    may_be_term: bool = False
    beside: tuple[str, ...] = ()  # the lists of the row's other candidates


def candidates(statement: Statement, vocabulary: Vocabulary) -> list[Candidate]:
    """From left to right. Of two that overlap, the longer stays."""
    found = [
        Candidate(match, name, vocabulary.is_added(name, match.entry), _may_be_term(match, vocabulary))
        for name in RULE_OF_LIST
        for match in ordinary(name, statement, vocabulary)
    ]
    found = [candidate for candidate in found if candidate.is_added or _has_suspect_sense(candidate, vocabulary)]
    found += _as_possible(statement, vocabulary) + _in_scare_quotes(statement, vocabulary)
    found.sort(key=lambda candidate: (candidate.match.first.start, -candidate.match.last.end, not candidate.is_added))
    kept: list[Candidate] = []
    for candidate in found:
        if not kept or candidate.match.first.start >= kept[-1].match.last.end:
            kept.append(candidate)
    counts = Counter(candidate.source for candidate in kept)
    return [replace(one, beside=tuple(name for name in counts if counts[name] > (name == one.source))) for one in kept]


def _may_be_term(match: Match, vocabulary: Vocabulary) -> bool:
    following = match.last.at(1)
    return match.entry in vocabulary["term-modifier"] and (following.is_noun or following.pos == "ADJ")


def _has_suspect_sense(candidate: Candidate, vocabulary: Vocabulary) -> bool:
    """By part of speech: "clear the log" and "a door handle" are other words than those on the lists."""
    match, word = candidate.match, candidate.match.first
    if candidate.source in ("loophole", "hedge"):
        following = match.last.at(1)
        # "As required by ISO 9001" and "if available memory is low" say more than the bare phrase.
        is_bare = following.lower not in ("by", "in", "under") and not (match.last.dep == "amod" and following.is_noun)
        return is_bare or word.lower not in ("as", "if", "when", "where")
    if candidate.source == "approximation":
        amount = match.last.at(2) if match.last.at(1).lower == "." else match.last.at(1)
        is_topic = match.entry in ("about", "around") and word.at(-1).is_noun and amount.at(1).is_plural
        is_topic = is_topic and not vocabulary["units"].has(amount.at(1))  # "facts about 3 tanks"
        return has_measure([amount]) and not is_topic
    if len(match.words) > 1:
        return True
    if candidate.source in _VERBS:
        is_action = word.is_verb and word.dep != "amod" and (candidate.source == "vague-verb" or word.tag == "VB")
        return is_action or is_modal(word.at(-1))
    if candidate.source in _INFLECTED:
        return True
    if word.lower.rstrip(".") != match.entry or _acts_as_verb(word):
        return False
    if word.at(-1).lower == "-" and (word.at(-2).is_noun or word.at(-2).lower == "non") and word.lower != "friendly":
        return False  # "safety-relevant" is a class of things
    if word.lower in ("limited", "specified", "related") and word.dep != "amod":
        return False
    if word.lower in ("high", "low") and word.dep != "amod" and word.head.lemma in ("set", "pull", "drive", "go"):
        return False  # a logic level
    if candidate.source == "quality-noun":
        return word.dep != "compound"
    return not (word.tag in ("VB", "VBP") and word.dep != "acomp" and word.at(-1).lower != "be")


def _acts_as_verb(word: Word) -> bool:
    """The tagger takes "clear" in "and clear the log" for an adjective."""
    has_object = word.at(1).lower in ("the", "all", "a", "an", "each", "any", "its") and not word.lower.endswith("ly")
    return has_object and (is_modal(word.at(-1)) or word.at(-1).lower in ("and", "or", "to", "then", "not"))


def _in_scare_quotes(statement: Statement, vocabulary: Vocabulary) -> list[Candidate]:
    """In shall be "easy to use", the quotes hold no label. A single word there may be a value, such as "good"."""
    openings = (word.at(2) for word in statement.words if word.lemma == "be" and word.at(2).literal)
    return [
        Candidate(match, "subjective-language")
        for match in vocabulary["subjective-language"].find(openings)
        if len(match.words) > 1 and match.text.islower() and not match.last.at(1).text.isalnum()
    ]


def _as_possible(statement: Statement, vocabulary: Vocabulary) -> list[Candidate]:
    """ "As thin as possible", with whatever word in the middle."""
    if "as much as possible" not in vocabulary["hedge"]:
        return []
    return [
        Candidate(Match("as much as possible", [word, *word.after(3)]), "hedge")
        for word in statement.words
        if word.lower == word.at(2).lower == "as"
        and word.at(3).lower in ("possible", "practicable", "practical", "feasible")
        and word.at(3).own
    ]
