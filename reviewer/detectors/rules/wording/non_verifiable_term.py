from collections.abc import Iterator

from reviewer.detectors.rules.rule import Hit, Rule, hit
from reviewer.detectors.rules.sources import ISO, smells_study
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.detectors.rules.wording.judge import matches_for
from reviewer.language.syntax import Statement
from reviewer.model.rule_info import RuleInfo


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    for match in matches_for("non-verifiable-term", statement, vocabulary):
        yield hit(match.words, f"“{match.text}” leaves open how much is enough, so no test can cover it.")


RULE = Rule(
    RuleInfo(
        id="non-verifiable-term",
        title="Open-ended or non-verifiable term",
        tier=1,
        explanation="An open list, or an aim such as “minimise”, has no point at which it is met, so no test can pass "
        "or fail it.",
        advice="List every case, or state the result that counts as enough.",
        provenance=ISO,
        published=smells_study(0.7, 0.86),
    ),
    check=check,
    in_rationale_field=True,
    flags=(
        "The till shall accept cash, cards, vouchers [[and so on]].",
        "The report shall list faults [[including but not limited to]] overloads.",
    ),
    passes=(
        "The till shall accept cash, cards and vouchers.",
        "The door handle shall be red.",
    ),
)
