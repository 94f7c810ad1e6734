from reviewer.detectors.rules.rule import Rule
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.detectors.rules.wording.judge import weighed
from reviewer.language.syntax import Statement
from reviewer.model.checks import Facts, Suspect
from reviewer.model.rule_info import RuleInfo

_FIXED_LISTS = ("loophole", "non-verifiable-term")


def facts(statement: Statement, vocabulary: Vocabulary) -> Facts:
    """Keeps the context model's scores with the row's result, so that the classifier never parses."""
    uses = weighed(statement, vocabulary)
    return Facts(
        suspects=tuple(Suspect(one.match.first.start, one.match.last.end, round(p, 3)) for one, p in uses),
        fixed_phrases=tuple(name for name in _FIXED_LISTS if any(one.source == name for one, _ in uses)),
    )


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
