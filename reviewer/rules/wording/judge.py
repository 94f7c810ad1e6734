"""Decides which suspect words are likely defects."""

from collections.abc import Iterator

from reviewer.language.phrases import Match
from reviewer.language.syntax import Statement
from reviewer.rules.vocabulary import Vocabulary
from reviewer.rules.wording.candidates import RULE_OF_LIST, candidates


def likely_defects(rule: str, statement: Statement, vocabulary: Vocabulary) -> Iterator[Match]:
    for candidate in candidates(statement, vocabulary):
        if candidate.source == RULE_OF_LIST[candidate.source] == rule:
            yield candidate.match
