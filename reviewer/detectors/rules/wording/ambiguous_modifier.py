from collections.abc import Iterator

from reviewer.detectors.rules.rule import Hit, Rule
from reviewer.detectors.rules.sources import ISO, smells_study
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.detectors.rules.wording.uses import hits_of
from reviewer.language.syntax import Statement
from reviewer.model.rule_info import RuleInfo


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    return hits_of("ambiguous-modifier", statement, vocabulary)


RULE = Rule(
    RuleInfo(
        id="ambiguous-modifier",
        title="Ambiguous adverb or adjective",
        tier=1,
        explanation="Words such as “quickly”, “sufficient” and “several” have no boundary, so each reader draws their "
        "own.",
        advice="Replace the word with what it stands for: a limit, a number or a list.",
        provenance=ISO,
        published=smells_study(0.81, 0.86),
    ),
    check=check,
    in_rationale_field=True,
    flags=(
        "The barrier shall open [[quickly]].",
        "The cabinet shall have [[adequate]] ventilation.",
        "The beam shall be [[approximately]] 4 m in length.",
    ),
    passes=(
        "The fuse shall blow on a short circuit.",
        "The pump shall run as long as the float is raised.",
        "The guard shall close the gate.",
        "The sign shall use light-emitting diodes.",
        "The code shall be 8 characters long.",
        "The belt shall stop at the very first fault.",
    ),
)
