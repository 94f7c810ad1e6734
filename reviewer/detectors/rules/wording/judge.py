"""Sorts the suspect words into likely defects, doubtful uses and innocent ones."""

import functools
from collections.abc import Iterable, Iterator

from reviewer.detectors.rules.quantities import comparative, superlative
from reviewer.detectors.rules.references import incomplete_reference
from reviewer.detectors.rules.rule import RowCheck
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.detectors.rules.wording import underspecified_noun
from reviewer.detectors.rules.wording.candidates import RULE_OF_LIST, Candidate, candidates
from reviewer.detectors.rules.wording.context_model import shipped_weights
from reviewer.detectors.rules.wording.features import features
from reviewer.language.phrases import Match
from reviewer.language.syntax import Statement

DOUBTFUL = "weak-word"
_INNOCENT_BELOW = 0.13
_LONGEST_RUN = 4  # words
_LIKELY_IN_RATIONALE = 0.4
_LIKELY_FROM = 0.78
# The standards name the words on these lists, so less evidence is needed. Their fixed phrases need none.
_LIKELY_FROM_BY_LIST = {
    **dict.fromkeys(("loophole", "non-verifiable-term", "approximation"), 0.0),
    **dict.fromkeys(("subjective-language", "ambiguous-modifier", "gradable-word", "vague-amount"), 0.57),
    "hedge": 0.66,
}


@functools.lru_cache(maxsize=2)
def weighed(statement: Statement, vocabulary: Vocabulary) -> list[tuple[Candidate, float]]:
    """Every suspect word, with the probability that it is a defect here."""
    model = vocabulary.context_model or shipped_weights().model
    return [(one, model.probability(features(one, vocabulary))) for one in candidates(statement, vocabulary)]


def matches_for(rule: str, statement: Statement, vocabulary: Vocabulary) -> Iterator[Match]:
    return (match for verdict, match in _verdicts(statement, vocabulary) if verdict == rule)


@functools.lru_cache(maxsize=2)  # five rules ask in turn, about a row's text and its rationale
def _verdicts(statement: Statement, vocabulary: Vocabulary) -> list[tuple[str, Match]]:
    verdicts: list[tuple[str, Match]] = []
    uses = weighed(statement, vocabulary)
    # One fault gets one underline: a rule that can say more about the word takes it.
    compared = _underlined((comparative.check, superlative.check), statement, vocabulary) if uses else set()
    named = (
        _underlined((incomplete_reference.check, underspecified_noun.check), statement, vocabulary) if uses else set()
    )
    for candidate, probability in uses:
        rule, match = _rule_for(candidate, probability), candidate.match
        if not candidate.is_added and (
            match.last.start in compared or (rule == DOUBTFUL and match.last.start in named)
        ):
            continue
        if rule and verdicts and _is_one_fault(*verdicts[-1], rule, match):
            earlier_rule, earlier = verdicts.pop()
            verdicts.append(
                (earlier_rule if rule == DOUBTFUL else rule, Match(match.entry, earlier.words + match.words))
            )
        elif rule:
            verdicts.append((rule, match))
    return verdicts


def _underlined(checks: Iterable[RowCheck], statement: Statement, vocabulary: Vocabulary) -> set[int]:
    return {
        place for check in checks for found in check(statement, vocabulary) for place in range(found.start, found.end)
    }


def _is_one_fault(first_rule: str, first: Match, second_rule: str, second: Match) -> bool:
    """ "Very bright" is settled with one click, not two."""
    agree = first_rule == second_rule or DOUBTFUL in (first_rule, second_rule)
    is_short = len(first.words) + len(second.words) <= _LONGEST_RUN
    return agree and is_short and first.last.at(1) is second.first and not first.last.is_verb


def _rule_for(candidate: Candidate, probability: float) -> str | None:
    if candidate.is_added:
        return DOUBTFUL if candidate.source == DOUBTFUL else RULE_OF_LIST[candidate.source]
    if probability >= _threshold(candidate) and not candidate.may_be_term:
        return RULE_OF_LIST[candidate.source]
    return DOUBTFUL if probability >= _INNOCENT_BELOW else None


def _threshold(candidate: Candidate) -> float:
    if candidate.source == "subjective-language":
        if len(candidate.match.words) > 1:  # "easy to use" has no innocent sense
            return 0.0
        if candidate.match.first.in_rationale:  # the finding will be light, so the model need not discount it too
            return _LIKELY_IN_RATIONALE
    return _LIKELY_FROM_BY_LIST.get(candidate.source, _LIKELY_FROM)
