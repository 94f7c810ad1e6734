from collections.abc import Iterator

from reviewer.detectors.rules.rule import Hit, Rule
from reviewer.detectors.rules.sources import ISO, smells_study
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.detectors.rules.wording.uses import hits_of
from reviewer.language.syntax import Statement
from reviewer.model.rule_info import RuleInfo


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    return hits_of("loophole", statement, vocabulary)


RULE = Rule(
    RuleInfo(
        id="loophole",
        title="Loophole",
        tier=1,
        explanation="An escape clause lets the supplier decide whether, or how far, to meet the requirement.",
        advice="Delete the clause, or state the condition under which the requirement applies.",
        provenance=ISO,
        published=smells_study(0.72, 0.86),
    ),
    check=check,
    in_rationale_field=True,
    flags=(
        "The crane shall lower the load [[if possible]].",
        "[[Where practicable]], the frame shall use recycled steel.",
        "The lid shall be [[as thin as possible]].",
    ),
    passes=(
        "The crane shall lower the load if the wind exceeds 15 m/s.",
        "The gate shall consider a badge lost after 3 days.",
        "The label shall carry the marks as required by EN 60204-1.",
        "The pump shall run at a minimum of 40 rpm.",
    ),
)
