from collections.abc import Iterator

from reviewer.detectors.rules.rule import Hit, Rule, hit
from reviewer.detectors.rules.sources import INCOSE
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.syntax import Statement
from reviewer.model.rule_info import RuleInfo


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    for word in statement.words:
        if word.lower in ("all", "any", "both") and word.dep in ("det", "predet") and not word.in_condition:
            yield hit(word, f"“{word.text}” can mean the whole set together, or each member of it.")


RULE = Rule(
    RuleInfo(
        id="universal-quantifier",
        title="“All”, “any” or “both”",
        tier=2,
        explanation="“All”, “any” and “both” leave open whether the set is meant as a whole or one member at a time.",
        advice="Write “each”.",
        provenance=f"{INCOSE}, R32",
        on_by_default=False,
    ),
    check=check,
    flags=("The scale shall weigh [[all]] parcels.",),
    passes=("The scale shall weigh each parcel.",),
)
