from collections.abc import Iterator

from reviewer.detectors.rules.rule import Hit, Rule, hit
from reviewer.detectors.rules.sources import INCOSE
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.phrases import word_set
from reviewer.language.syntax import Statement
from reviewer.model.rule_info import RuleInfo

_STARTS_A_MEASURE = word_set(
    "accuracy distance frequency interval maximum minimum period range rate speed tolerance total"
)


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    for word in statement.words:
        is_article = word.lower in ("a", "an") and word.pos == "DET" and (word.text.islower() or word.index == 0)
        if is_article and word.head.lower not in _STARTS_A_MEASURE and not word.at(-1).is_number:
            yield hit(word, f"“{word.text}” can mean one, any or every {word.head.lower}.")


RULE = Rule(
    RuleInfo(
        id="indefinite-article",
        title="Indefinite article",
        tier=2,
        explanation="“A sensor” may be one particular sensor, any one, or all of them.",
        advice="Write “the” with a defined name, or “each”.",
        provenance=f"{INCOSE}, R5",
        on_by_default=False,
    ),
    check=check,
    flags=("The panel shall test [[a]] sensor.",),
    passes=("The panel shall test each sensor.", "The panel shall log the level with an accuracy of 1 mm."),
)
