from collections.abc import Iterator

from reviewer.detectors.rules.rule import Hit, Rule
from reviewer.detectors.rules.sources import INCOSE
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.clauses import rationales
from reviewer.language.syntax import Statement
from reviewer.model.rule_info import RuleInfo

_POINTER = 3  # words


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    for sentence in statement.sentences:
        reached = -1
        for clause in rationales(sentence):
            words = [word for word in clause if word.checkable]
            if words and words[0].index > reached:
                reached = words[-1].index
                end = words[:_POINTER][-1].end
                yield Hit(words[0].start, end, "This gives the purpose, which belongs in the rationale.")


RULE = Rule(
    RuleInfo(
        id="purpose-phrase",
        title="Purpose phrase",
        tier=2,
        explanation="A reason inside the statement can be taken for something more to verify.",
        advice="Move it to the Rationale field.",
        provenance=f"{INCOSE}, R20",
        on_by_default=False,
    ),
    check=check,
    flags=("The hatch shall lock [[so that nobody]] falls in.",),
    passes=("The hatch shall lock within 1 s.",),
)
