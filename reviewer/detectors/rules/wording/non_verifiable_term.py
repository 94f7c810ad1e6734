import re
from collections.abc import Iterator

from reviewer.detectors.rules.rule import Hit, Rule
from reviewer.detectors.rules.sources import ISO, smells_study
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.detectors.rules.wording.advice import class_of
from reviewer.detectors.rules.wording.uses import hits_of
from reviewer.language.syntax import Statement
from reviewer.model.rule_info import RuleInfo

# After a comma, or where the list ends. Between numbers it is a range.
_ELLIPSIS = re.compile(
    r"(?:(?<=,)|(?<=, ))(?:…|\. ?\. ?\.)(?!\W*\d)|(?<![\[.(])(?:…|\. ?\. ?\.)(?= ?\.? ?(?:\)|$))", re.M
)


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    yield from hits_of("non-verifiable-term", statement, vocabulary)
    for dots in _ELLIPSIS.finditer(statement.text):
        if statement.word_at(dots.start()):
            said = class_of(dots[0], "non-verifiable-term")
            yield Hit(*dots.span(), said.problem.format(words=dots[0]), advice=said.advice, kind="ellipsis")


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
        "The hub shall have wired ports (USB, Ethernet, [[…]]).",
        "The log shall hold each fault, [[including at least]] its time.",
    ),
    passes=(
        "The till shall accept cash, cards and vouchers.",
        "The door handle shall be red.",
        "The dial shall show 1, 2, … 9.",
    ),
)
