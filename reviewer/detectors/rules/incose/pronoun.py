from collections.abc import Iterator

from reviewer.detectors.rules.rule import Hit, Rule, hit
from reviewer.detectors.rules.sources import INCOSE
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.phrases import word_set
from reviewer.language.syntax import Statement
from reviewer.model.rule_info import RuleInfo

_PERSONAL = word_set("he her him his it its she their them they")
_POINTING = word_set("this that these those")
_INDEFINITE = word_set("anybody anyone anything everybody everyone everything others somebody someone something")


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    for word in statement.words:
        stands_alone = word.lower in _POINTING and word.tag == "DT" and word.pos == "PRON"
        if (word.lower in _PERSONAL or word.lower in _INDEFINITE or stands_alone) and not word.text.isupper():
            yield hit(word, f"“{word.text}” stands for a name that the row could give.")


RULE = Rule(
    RuleInfo(
        id="pronoun",
        title="Pronoun",
        tier=2,
        explanation="A requirement is read on its own and out of order. This flags every pronoun, where "
        "“Vague pronoun” flags only those with rival meanings.",
        advice="Repeat the name.",
        provenance=f"{INCOSE}, R24",
        on_by_default=False,
    ),
    check=check,
    flags=("The buoy shall send [[its]] position.", "The buoy shall warn [[everyone]]."),
    passes=("The buoy shall send the position that the receiver reports.",),
)
