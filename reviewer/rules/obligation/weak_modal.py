from collections.abc import Iterator

from reviewer.language.syntax import Statement
from reviewer.model.rule_info import RuleInfo
from reviewer.rules.rule import Hit, Rule, hit, rewrite
from reviewer.rules.sources import ISO
from reviewer.rules.vocabulary import Vocabulary


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    for match in vocabulary["weak-modal"].find(statement.words):
        if match.entry not in vocabulary.obligation_words and match.first.tag == "MD":
            fixes = [rewrite(match.words, word) for word in vocabulary.obligation_words[:1]]
            yield hit(match.words, f"“{match.text}” leaves open whether this is required.", fixes=fixes)


RULE = Rule(
    RuleInfo(
        id="weak-modal",
        title="Weak modal verb",
        tier=1,
        explanation="Words such as “should”, “may” and “might” let a supplier treat the requirement as optional.",
        advice="Write “shall” if it is required. If it is a wish, record that as the requirement's priority.",
        provenance=ISO,
    ),
    check=check,
    flags=("The barrier [[should]] close after each vehicle.",),
    passes=("The barrier shall close after each vehicle.",),
)
