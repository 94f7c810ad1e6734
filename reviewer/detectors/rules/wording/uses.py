"""Gives each suspect word to one wording rule, with what to say of it. One defect gets one finding."""

import functools
from collections.abc import Iterable, Iterator

from reviewer.detectors.rules.quantities import comparative, superlative, vague_time
from reviewer.detectors.rules.references import incomplete_reference
from reviewer.detectors.rules.rule import Hit, RowCheck, hit
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.detectors.rules.wording import underspecified_noun
from reviewer.detectors.rules.wording.advice import class_of
from reviewer.detectors.rules.wording.candidates import DOUBTFUL, RULE_OF_LIST, Candidate, candidates
from reviewer.language.phrases import word_set
from reviewer.language.syntax import Statement, Word, spell

_LONGEST_RUN = 4  # words
_SAY_LESS = ("topic", "family")  # kinds of finding that are about the noun alone
_STANDS_ALONE = ("loophole", "hedge", "non-verifiable-term", "open-example", "vague-verb", "general-verb")
_TRAILS_OFF = word_set("etc on forth ... …")  # as a list's last word
_OF_DEGREE = word_set("most much")


def hits_of(rule: str, statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    return (found for owner, found in _uses(statement, vocabulary) if owner == rule)


@functools.lru_cache(maxsize=2)  # five rules ask in turn, about a row's text and its rationale
def _uses(statement: Statement, vocabulary: Vocabulary) -> list[tuple[str, Hit]]:
    suspects = candidates(statement, vocabulary)
    if not suspects:
        return []
    # A rule that can say more about the word takes it.
    compared = _underlined((comparative.check, superlative.check, vague_time.check), statement, vocabulary)
    named = _underlined((incomplete_reference.check, underspecified_noun.check), statement, vocabulary)
    runs: list[list[Candidate]] = []
    for one in suspects:
        place = one.match.last.start
        if not one.is_added and (place in compared or (_rule_of(one) == DOUBTFUL and place in named)):
            continue
        if one.source == "open-example" and not one.is_added and _trails_off_later(one, suspects):
            continue  # "such as maps, charts, etc." is one open list
        if one.source == "quality-noun" and runs and one.match.last.head is runs[-1][-1].match.last:
            continue  # "improve efficiency"
        if runs and runs[-1][-1].match.last is one.match.first.at(-1) and one.match.first.at(-1).lower == "other":
            runs.pop()  # "any other relevant data" is one gap
        if runs and _goes_on(runs[-1], one):
            runs[-1].append(one)
        else:
            runs.append([one])
    return [_reported(run) for run in runs]


def _underlined(checks: Iterable[RowCheck], statement: Statement, vocabulary: Vocabulary) -> set[int]:
    hits = (found for check in checks for found in check(statement, vocabulary) if found.kind not in _SAY_LESS)
    return {place for found in hits for place in range(found.start, found.end)}


def _trails_off_later(opener: Candidate, suspects: list[Candidate]) -> bool:
    last = opener.match.last
    ends = (one.match.last for one in suspects if one.source == "non-verifiable-term")
    return any(end.sentence is last.sentence and end.index > last.index and end.lower in _TRAILS_OFF for end in ends)


def _rule_of(candidate: Candidate) -> str:
    return DOUBTFUL if candidate.may_be_term and not candidate.is_added else RULE_OF_LIST[candidate.source]


def _goes_on(run: list[Candidate], following: Candidate) -> bool:
    """ "Highly reliable" is settled with one click, not two."""
    is_short = following.match.last.index - run[0].match.first.index < _LONGEST_RUN
    describe = run[-1].source not in _STANDS_ALONE and following.source not in _STANDS_ALONE
    return is_short and describe and run[-1].match.last.at(1) is following.match.first


def _reported(run: list[Candidate]) -> tuple[str, Hit]:
    # The last word that is more than doubtful names the quality, as in "highly reliable" and "fast enough".
    chief = max(
        reversed(run),
        key=lambda one: (
            one.is_added,
            _rule_of(one) != DOUBTFUL,
            one.match.entry != "enough" and one.source != "quality-noun",
        ),
    )
    words = [word for one in run for word in one.match.words]
    counts = run[0].source == "vague-amount" and run[0].match.entry not in _OF_DEGREE
    if len(run) > 1 and counts and not chief.is_added:
        # In "a number of small tanks", no one question fits both halves, and the count comes first.
        chief, words = run[0], list(run[0].match.words)
    is_ranking = words[0].lower == "most" and (len(run) > 1 or words[0].at(1).tag == "VBN")
    said = class_of("most-valued" if is_ranking else chief.match.entry, chief.source)
    ones, are = _described(words)
    message, advice = (text.format(words=spell(words), ones=ones, are=are) for text in (said.problem, said.advice))
    return _rule_of(chief), hit(words, message, advice=advice, kind="added" if chief.is_added else chief.source)


def _described(words: list[Word]) -> tuple[str, str]:
    """The noun that they describe or end in, and the verb that agrees with it."""
    word = words[-1]
    noun = word if len(words) > 1 and word.is_plural else word.head
    if not noun.is_noun or noun.index < word.index or not noun.text.islower():
        return "cases", "are"
    return noun.lower, "are" if noun.is_plural else "is"
