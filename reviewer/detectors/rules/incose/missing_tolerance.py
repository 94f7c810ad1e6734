import re
from collections.abc import Iterator

from reviewer.detectors.rules.quantities.amounts import amounts
from reviewer.detectors.rules.rule import Hit, Rule, hit
from reviewer.detectors.rules.sources import INCOSE
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.phrases import word_set
from reviewer.language.syntax import Statement
from reviewer.model.rule_info import RuleInfo

_BOUNDED = re.compile(
    r"\b(?:least|most|than|within|between|from|up to|max|min(?:imum)?\b|exceed|above|below|over|under|accura|"
    r"toleran|nearest|precision|resolution|"
    r"range|or (?:more|less|equal|greater|fewer|higher|lower|longer|shorter)|plus or minus)"
    r"|[<>≤≥±]|\+/?-|\d ?(?:[-–]|to) ?\d",
    re.I,
)
_COUNTED = word_set("b bit byte cent dollar eur euro gb gbp gib kb kib mb mib pixel px tb usd")
_DAY = 86400  # seconds
_BEFORE, _AFTER = 40, 25  # characters


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    for amount in amounts(statement, vocabulary):
        nearby = statement.text[max(0, amount.start - _BEFORE) : amount.end + _AFTER]
        unit = amount.unit
        is_counted = not unit or unit.quantity.lower() in _COUNTED or (unit.quantity == "time" and unit.size >= _DAY)
        if not is_counted and not _BOUNDED.search(nearby):
            words = [word for word in statement.words if amount.start <= word.start < amount.end]
            yield hit(words, "Nothing can be exactly this. The value has no range or tolerance.")


RULE = Rule(
    RuleInfo(
        id="missing-tolerance",
        title="Value without a range",
        tier=2,
        explanation="A measured value is never met exactly, so a test needs to know how close is close enough.",
        advice="Give a limit, a range or a tolerance.",
        provenance=f"{INCOSE}, R33",
        on_by_default=False,
    ),
    check=check,
    flags=("The pump shall deliver [[12 bar]].",),
    passes=(
        "The pump shall deliver 12 ± 0.5 bar.",
        "The pump shall deliver at least 12 bar.",
        "The pump shall have 2 outlets.",
    ),
)
