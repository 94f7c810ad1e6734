from collections.abc import Mapping

from reviewer.detectors.rules.rule import Rule
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.detectors.rules.wording.judge import weighed
from reviewer.language.syntax import Statement
from reviewer.model.checks import RowResult
from reviewer.model.rule_info import RuleInfo

Suspect = tuple[int, int, float]  # a suspect word's place, and the context model's probability for it
_SUSPECTS, _FIXED = "suspects", "fixed phrases"
_FIXED_LISTS = ("loophole", "non-verifiable-term")


def facts(statement: Statement, vocabulary: Vocabulary) -> Mapping[str, tuple[str, ...]]:
    """Keeps the context model's scores with the row's result, so that the classifier never parses."""
    uses = weighed(statement, vocabulary)
    found = {
        _SUSPECTS: tuple(f"{one.match.first.start} {one.match.last.end} {p:.3f}" for one, p in uses),
        _FIXED: tuple(name for name in _FIXED_LISTS if any(one.source == name for one, _ in uses)),
    }
    return {name: values for name, values in found.items() if values}


def fixed_phrases_in(result: RowResult) -> tuple[str, ...]:
    """The wording rules that flag the row for a phrase such as "etc.", whatever the context model says."""
    return result.facts.get(_FIXED, ())


def suspects_in(result: RowResult) -> list[Suspect]:
    return [(int(start), int(end), float(p)) for start, end, p in map(str.split, result.facts.get(_SUSPECTS, ()))]


RULE = Rule(
    RuleInfo(
        id="likely-ambiguous",
        title="Likely ambiguous",
        tier=2,
        explanation="No rule flags this requirement, but the classifier finds it like those that were labelled "
        "ambiguous. The underline marks the word that weighed most. The finding appears only where the classifier "
        "runs, and it never fails the gate.",
        advice="Ask whether two testers would check the same thing. If they would, dismiss the finding or mark the "
        "row clear: the classifier can learn from both.",
        provenance="Our extension of the hybrid semantic-lexical framework for ambiguity detection",
    ),
    facts=facts,
    flags=(),
    passes=(),
)
