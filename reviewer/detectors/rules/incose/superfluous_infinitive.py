from collections.abc import Iterator

from reviewer.detectors.rules.rule import Hit, Rule, hit
from reviewer.detectors.rules.sources import INCOSE
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.syntax import Statement
from reviewer.model.finding import Fix
from reviewer.model.profile import Template
from reviewer.model.rule_info import RuleInfo


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    for match in vocabulary["superfluous-infinitive"].find(statement.words):
        if match.first.in_condition or (match.entry == "be able to" and vocabulary.profile.template is Template.RUPP):
            continue
        action = match.last.at(1)
        can_go = match.last.lower == "to" and action.own and match.first.at(-1).lower in vocabulary.obligation_words
        fixes = [Fix(f"Remove “{match.text}”", match.first.start, action.start, "")] if can_go else []
        yield hit(match.words, f"“{match.text}” asks for an ability, and not for the action itself.", fixes=fixes)


RULE = Rule(
    RuleInfo(
        id="superfluous-infinitive",
        title="Superfluous infinitive",
        tier=2,
        explanation="A system that did something once has shown that it is able to, and need never do it again. Rupp's "
        "template allows “be able to”.",
        advice="Require the action, and say when it happens.",
        provenance=f"{INCOSE}, R10",
        on_by_default=False,
    ),
    check=check,
    flags=(
        "The buoy shall [[be able to]] send its position.",
        "The buoy shall [[be capable of]] sending its position.",
    ),
    passes=("The buoy shall send its position.",),
)
