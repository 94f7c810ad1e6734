from collections.abc import Iterator

from reviewer.detectors.rules.rule import Hit, Rule
from reviewer.detectors.rules.sources import ISO, smells_study
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.detectors.rules.wording.uses import hits_of
from reviewer.language.syntax import Statement
from reviewer.model.rule_info import RuleInfo


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    return hits_of("subjective-language", statement, vocabulary)


RULE = Rule(
    RuleInfo(
        id="subjective-language",
        title="Subjective language",
        tier=1,
        explanation="Whether a product is “intuitive” or “robust” is a matter of opinion, so the supplier and the "
        "customer can disagree about it for ever.",
        advice="State what a tester would observe: who does which task, how fast, with how many errors.",
        provenance=ISO,
        published=smells_study(0.96, 0.86),
    ),
    check=check,
    in_rationale_field=True,
    flags=(
        "The ticket machine shall have an [[intuitive]] menu.",
        "The wiring diagram shall be [[easy to understand]].",
        "The booking service shall be [[highly reliable]].",
    ),
    passes=(
        "The operator shall clear the fault list.",
        "The valve shall move to its safe state.",
        "The menu shall offer the entry “Simple view”.",
        "The gateway shall support the Simple Network Management Protocol.",
    ),
)
