from collections.abc import Iterator

from reviewer.detectors.rules.rule import Hit, Rule, hit
from reviewer.detectors.rules.sources import INCOSE
from reviewer.detectors.rules.terms import defined_words
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.phrases import Match, word_set
from reviewer.language.syntax import Statement
from reviewer.model.rule_info import RuleInfo

_EXAMPLE = word_set("such e.g. example like")
_ALSO_WORDS = word_set("oracle hibernate python")


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    seen: set[str] = set()
    defined = defined_words(statement, vocabulary)
    for match in vocabulary["solution-language"].find(statement.words):
        if match.entry not in seen and match.first not in defined and _is_imposed(match):
            seen.add(match.entry)
            yield hit(match.words, f"“{match.text}” prescribes a design, and not the need behind it.")


def _is_imposed(match: Match) -> bool:
    """A condition describes the design that is there, and an example imposes nothing."""
    first = match.first
    if first.in_condition or first.in_rationale or any(word.lower in _EXAMPLE for word in first.before(8)):
        return False
    return match.entry not in _ALSO_WORDS or first.text[0].isupper()


RULE = Rule(
    RuleInfo(
        id="solution-language",
        title="Solution language",
        tier=2,
        explanation="Naming a widget, a data structure or a product decides the design and hides the need behind it.",
        advice="Say what must be achieved. If the choice really is imposed, record it as a constraint with its reason.",
        provenance=f"{INCOSE}, R31",
    ),
    check=check,
    flags=(
        "The router shall keep its routes in a [[hash table]].",
        "The nurse shall pick the ward with a [[radio button]].",
    ),
    passes=(
        "The router shall keep 500 routes.",
        "When the checkbox is ticked, the form shall show the address.",
    ),
)
