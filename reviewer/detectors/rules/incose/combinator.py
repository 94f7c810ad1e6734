from collections.abc import Iterator

from reviewer.detectors.rules.rule import Hit, Rule, hit
from reviewer.detectors.rules.sources import INCOSE
from reviewer.detectors.rules.terms import ordinary
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.modals import is_modal
from reviewer.language.syntax import Statement
from reviewer.model.rule_info import RuleInfo


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    for match in ordinary("combinator", statement, vocabulary):
        word, earlier = match.first, match.first.before(300)
        if (word.in_condition and match.entry != "unless") or word.in_rationale or not any(map(is_modal, earlier)):
            continue
        is_range = word.at(1).is_number or word.at(1).lower in ("equal", "more", "less", "including")
        if not is_range and not any(other.lower == "between" for other in earlier[-6:]):
            yield hit(match.words, f"“{match.text}” may join two requirements in one.")


RULE = Rule(
    RuleInfo(
        id="combinator",
        title="Combinator",
        tier=2,
        explanation="A joining word in the response often hides a second requirement. This flags each one, where “More "
        "than one requirement” flags only joined actions.",
        advice="Split the row, unless the parts can only be verified together.",
        provenance=f"{INCOSE}, R19",
        on_by_default=False,
    ),
    check=check,
    flags=("The oven shall log the time [[and]] the temperature.", "The oven shall heat [[unless]] the door is open."),
    passes=(
        "When the door is shut and the dial is set, the oven shall heat.",
        "The oven shall stay between 50 and 250 °C.",
    ),
)
