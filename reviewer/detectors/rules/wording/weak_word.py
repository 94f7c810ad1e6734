from collections.abc import Iterator

from reviewer.detectors.rules.rule import Hit, Rule
from reviewer.detectors.rules.sources import INCOSE
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.detectors.rules.wording.uses import hits_of
from reviewer.language.syntax import Statement
from reviewer.model.rule_info import RuleInfo


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    return hits_of("weak-word", statement, vocabulary)


RULE = Rule(
    RuleInfo(
        id="weak-word",
        title="Weak word",
        tier=2,
        explanation="Words such as “support”, “specific” and “such as” are exact in some sentences. In others they "
        "stand in for an action, a list or a value that was never written down.",
        advice="Write the action, the list or the value that the word stands for.",
        provenance=f"{INCOSE}, R7",
    ),
    check=check,
    flags=(
        "The kit shall include [[special]] tools.",
        "The kiosk shall lock after a [[predefined]] period.",
        "The kiosk shall read cards [[such as]] passes and permits.",
        "The ledger shall be [[auditable]].",
    ),
    passes=(
        "For details, see chapter 4.",
        "The guard shall close the gate.",
    ),
)
