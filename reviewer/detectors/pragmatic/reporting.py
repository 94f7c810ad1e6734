"""Turns the rows' outcomes into findings: one for each term, and none on words that a rule has flagged."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from reviewer.detectors.detector import Requirements
from reviewer.detectors.pragmatic.results import Outcome, Question
from reviewer.detectors.pragmatic.wording import Stems, term_stems
from reviewer.model.checks import Answer, RowResult
from reviewer.model.decision import Decision, JudgedFinding, State
from reviewer.model.finding import WORDING_FAMILY, Finding, Origin, normal_phrase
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
_ON_TERMS = (RULE.id, WORDING_FAMILY, "underspecified-noun")  # a decision in these families judges the words' meaning
_MOST_IDS = 5


class Reporter:
    def __init__(self, state: Requirements) -> None:
        self._state = state
        self._outcomes: dict[str, Outcome] = {}
        self._terms: dict[str, set[Stems]] = {}  # under which each row is entered below
        self._blacklist: set[Stems] = set()  # for the rules; the check's own entries leave a card to take them back on
        self._open: dict[Stems, dict[str, float]] = defaultdict(dict)  # the term's likelihood in each row
        self._decided: dict[Stems, dict[str, Decision]] = defaultdict(dict)
        self._askers: dict[Stems, set[str]] = defaultdict(set)  # the rows that carry the term's finding

    def results(self, changed: Mapping[str, Outcome]) -> dict[str, RowResult]:
        """For those rows, and for others that gain or lose a term's finding by it."""
        self._outcomes |= changed
        keys, blacklist = set(changed), self._state.profile.blacklist
        self._blacklist = {term_stems(entry.phrase) for entry in blacklist if entry.family != RULE.id}
        for term in {term for key, outcome in changed.items() for term in self._enter(key, outcome)}:
            rows, decided = self._open[term], self._decided[term]
            # The finding stays where the analyst decided on it. Until then it stands where it is likeliest.
            askers = {key for key, decision in decided.items() if key in rows and decision.family == RULE.id}
            if rows and not askers and not self._is_waived(term):
                askers = {min((-likelihood, self._state.index[key], key) for key, likelihood in rows.items())[-1]}
            keys |= askers ^ self._askers[term]
            self._askers[term] = askers
        return {key: self._result(key) for key in keys}

    def waives(self, question: Question) -> bool:
        return not question.rule and self._is_waived(term_stems(question.term))

    def _is_waived(self, term: Stems) -> bool:
        """A dismissal holds for all the rows of its term, also one of a rule's finding on the same words."""
        return term in self._blacklist or any(one.state is State.DISMISSED for one in self._decided[term].values())

    def _enter(self, key: str, outcome: Outcome) -> set[Stems]:
        """Return the terms that the row had or has."""
        old = self._terms.get(key, set())
        for term in old:
            self._open[term].pop(key, None)
            self._decided[term].pop(key, None)
        decisions = [each for each in self._state.decisions.get(key, {}).values() if each.family in _ON_TERMS]
        decided = {term_stems(each.phrase): each for each in sorted(decisions, key=lambda each: each.family == RULE.id)}
        own = {term_stems(each.term): each.likelihood for each in outcome.open_questions if not each.rule}
        asked = {term: likelihood for term, likelihood in own.items() if not _is_a_rules(term, decided)}
        for term, likelihood in asked.items():
            self._open[term][key] = likelihood
        for term, decision in decided.items():
            self._decided[term][key] = decision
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


def summary_of(outcomes: Sequence[Outcome], findings: Iterable[JudgedFinding]) -> str:
    """`findings` includes the less likely ones."""
    own = [one.shown for one in findings if one.finding.origin is Origin.PRAGMATIC and one.state is State.OPEN]
    checked = [outcome for outcome in outcomes if not outcome.fault]
    answered = {term_stems(each.term) for outcome in checked for each in outcome.questions if each.answer}
    said = f"It read {counted(len(checked), 'requirement')} and asked "
    kinds = ((own.count(True), "question"), (own.count(False), "less likely question"))
    said += " and ".join(counted(count, kind) for count, kind in kinds if count) or "no question"
    said += f". The document explains {counted(len(answered), 'doubtful term')}" * bool(answered)
    return f"{said}. It does not ask again about words that a rule has flagged."


def _is_a_rules(term: Stems, decided: Mapping[Stems, Decision]) -> bool:
    """Whether the analyst has already settled a rule's finding on these words of the row, or on some of them."""
    families = {
        decision.family
        for words, decision in decided.items()
        if words and decision.state is not State.OPEN and ({*words} <= {*term} or {*term} <= {*words})
    }
    return bool(families) and RULE.id not in families
