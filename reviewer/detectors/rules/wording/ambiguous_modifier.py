from collections.abc import Iterator

from reviewer.detectors.rules.rule import Hit, Rule, hit
from reviewer.detectors.rules.sources import ISO, smells_study
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.detectors.rules.wording.judge import matches_for
from reviewer.language.syntax import Statement
from reviewer.model.rule_info import RuleInfo


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    for match in matches_for("ambiguous-modifier", statement, vocabulary):
        yield hit(match.words, f"“{match.text}” has no boundary, so readers will draw different ones.")


RULE = Rule(
    RuleInfo(
        id="ambiguous-modifier",
        title="Ambiguous adverb or adjective",
        tier=1,
        explanation="Words such as “quickly”, “sufficient” and “several” have no boundary, so each reader draws their "
        "own.",
        advice="Replace the word with a number, a unit and a tolerance.",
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
    ),
)
