from collections.abc import Iterator

from reviewer.detectors.rules.rule import Hit, Rule, hit
from reviewer.detectors.rules.sources import INCOSE
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.detectors.rules.wording.judge import matches_for, weighed
from reviewer.language.syntax import Statement
from reviewer.model.checks import Facts, Suspect
from reviewer.model.rule_info import RuleInfo


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    for match in matches_for("weak-word", statement, vocabulary):
        yield hit(match.words, f"“{match.text}” may be vague here. Would two testers read it alike?")


def facts(statement: Statement, vocabulary: Vocabulary) -> Facts:
    """Keeps the context model's scores with the row's result, so that the classifier never parses."""
    uses = weighed(statement, vocabulary)
    return Facts(
        suspects=tuple(Suspect(one.match.first.start, one.match.last.end, round(p, 3)) for one, p in uses),
        fixed_phrases=tuple(
            name for name in ("loophole", "non-verifiable-term") if any(one.source == name for one, _ in uses)
        ),
    )


RULE = Rule(
    RuleInfo(
        id="weak-word",
        title="Weak word",
        tier=2,
        explanation="The word is vague in some sentences and exact in others, and here its context does not settle "
        "which. A fitted model weighs each use: a likely defect gets a Tier 1 rule instead, and a plainly "
        "innocent use gets no finding.",
        advice="If a tester would have to ask what it means, replace it with a value or a list. Otherwise dismiss "
        "the finding.",
        provenance=f"{INCOSE}, R7",
    ),
    check=check,
    facts=facts,
    flags=("The kit shall include [[special]] tools.",),
    passes=(
        "For details, see chapter 4.",
        "The guard shall close the gate.",
    ),
)
