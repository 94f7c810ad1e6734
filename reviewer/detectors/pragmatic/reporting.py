"""Turns the rows' outcomes into findings: one for each term, and none on words that a rule has flagged."""

from collections import defaultdict
from collections.abc import Mapping

from reviewer.detectors.detector import Requirements
from reviewer.detectors.pragmatic.results import Outcome, Question
from reviewer.detectors.pragmatic.wording import Stems, term_stems
from reviewer.model.checks import Answer, RowResult
from reviewer.model.decision import State
from reviewer.model.finding import Finding, Origin, normal_phrase
from reviewer.model.rule_info import RuleInfo
from reviewer.model.wording import counted

RULE = RuleInfo(
    id="pragmatic-ambiguity",
    title="Named but not specified",
    tier=3,
    explanation="The requirement demands a thing or an action that nothing in the document defines, lists or "
    "measures, so each reader supplies their own meaning. Only the pragmatic check reports this, when you ask for it.",
    advice="Say what it consists of, in the requirement or once in the glossary.",
    provenance="A Retrieval-Augmented Framework for Detecting and Resolving Pragmatic Ambiguities in Natural "
    "Language Requirements",
)
# By the rule of a question: the rule whose finding its answer makes light. An answer never opens the gate.
_ANSWERED_RULES = {"vague-time": "vague-time", "": "underspecified-noun"}
_MOST_IDS = 5


class Reporter:
    def __init__(self, state: Requirements) -> None:
        self._state = state
        self._outcomes: dict[str, Outcome] = {}
        self._terms: dict[str, set[Stems]] = {}  # under which each row is entered below
        self._open: dict[Stems, dict[str, float]] = defaultdict(dict)  # the term's likelihood in each row
        self._decided: dict[Stems, dict[str, State]] = defaultdict(dict)
        self._askers: dict[Stems, set[str]] = defaultdict(set)  # the rows that carry the term's finding

    def results(self, changed: Mapping[str, Outcome]) -> dict[str, RowResult]:
        """For those rows, and for others that gain or lose a term's finding by it."""
        self._outcomes |= changed
        keys = set(changed)
        for term in {term for key, outcome in changed.items() for term in self._enter(key, outcome)}:
            rows, decided = self._open[term], self._decided[term]
            # The finding stays where the analyst decided on it. Until then it stands where it is likeliest.
            askers = decided.keys() & rows.keys()
            if rows and not askers and State.DISMISSED not in decided.values():
                askers = {min((-likelihood, self._state.index[key], key) for key, likelihood in rows.items())[-1]}
            keys |= askers ^ self._askers[term]
            self._askers[term] = askers
        return {key: self._result(key) for key in keys}

    def waives(self, question: Question) -> bool:
        """A dismissal of the check's own question holds for all the rows of its term."""
        return not question.rule and State.DISMISSED in self._decided[term_stems(question.term)].values()

    def _enter(self, key: str, outcome: Outcome) -> set[Stems]:
        """Return the terms that the row had or has."""
        old = self._terms.get(key, set())
        for term in old:
            self._open[term].pop(key, None)
            self._decided[term].pop(key, None)
        asked = {term_stems(each.term): each.likelihood for each in outcome.open_questions if not each.rule}
        decisions = self._state.decisions.get(key, {}).values()
        decided = {term_stems(each.phrase): each.state for each in decisions if each.family == RULE.id}
        for term, likelihood in asked.items():
            self._open[term][key] = likelihood
        for term, state in decided.items():
            self._decided[term][key] = state
        self._terms[key] = {*asked, *decided}
        return old | self._terms[key]

    def _result(self, key: str) -> RowResult:
        outcome = self._outcomes[key]
        own = (each for each in outcome.open_questions if not each.rule and key in self._askers[term_stems(each.term)])
        answers = (
            Answer(rule, normal_phrase(each.term), f"The document answers this ({said.source}): “{said.text}”")
            for each in outcome.questions
            if (said := each.answer) and (rule := _ANSWERED_RULES.get(each.rule))
        )
        return RowResult(tuple(map(self._finding, own)), answers=tuple(answers))

    def _finding(self, asked: Question) -> Finding:
        ids = [self._state.rows[key].id for key in asked.rows if key in self._state.index]
        listed = ", ".join(ids[:_MOST_IDS]) + "…" * (len(ids) > _MOST_IDS)
        message = asked.why_open + f" It is also in {counted(len(ids), 'other requirement')} ({listed})." * bool(ids)
        place = (asked.start, asked.end, asked.term)
        return Finding(
            RULE.id, 3, *place, message, asked.question, origin=Origin.PRAGMATIC, likelihood=asked.likelihood
        )
