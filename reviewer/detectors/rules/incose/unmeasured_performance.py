from collections.abc import Iterator

from reviewer.detectors.rules.quantities.amounts import has_measure
from reviewer.detectors.rules.rule import Hit, Rule, hit
from reviewer.detectors.rules.sources import INCOSE
from reviewer.detectors.rules.terms import ordinary
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.syntax import Statement
from reviewer.model.rule_info import RuleInfo


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    if statement.has_items or has_measure(statement.words):
        return
    for match in ordinary("performance-noun", statement, vocabulary):
        if match.last.dep != "compound" and not match.first.in_condition:
            yield hit(match.words, f"The row gives no figure for the {match.entry}.")


RULE = Rule(
    RuleInfo(
        id="unmeasured-performance",
        title="Performance without a target",
        tier=2,
        explanation="The row speaks of a quality that is measured, and has no number to measure it against.",
        advice="Give the target, its unit and the load under which it holds.",
        provenance=f"{INCOSE}, R34",
        on_by_default=False,
    ),
    check=check,
    flags=("The link shall keep the [[latency]] down.",),
    passes=("The link shall keep the latency below 20 ms.", "The link shall send a performance report."),
)
