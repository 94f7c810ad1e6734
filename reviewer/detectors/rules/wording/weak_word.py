from collections.abc import Iterator

from reviewer.detectors.rules.rule import Hit, Rule
from reviewer.detectors.rules.sources import INCOSE
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.detectors.rules.wording.candidates import candidates
from reviewer.detectors.rules.wording.uses import hits_of
from reviewer.language.syntax import Statement
from reviewer.model.checks import Facts, Suspect
from reviewer.model.rule_info import RuleInfo


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    return hits_of("weak-word", statement, vocabulary)


def facts(statement: Statement, vocabulary: Vocabulary) -> Facts:
    """Keeps the tagger's scores for the listed words with the row's result, so that the classifier never parses."""
    uses, tags = candidates(statement, vocabulary), vocabulary.tags_of(statement.text)
    spans = ((one.match.first.start, one.match.last.end) for one in uses)
    return Facts(
        suspects=tuple(Suspect(*span, tags.wording(*span)) for span in spans),
        fixed_phrases=tuple(
            name for name in ("loophole", "non-verifiable-term") if any(one.source == name for one in uses)
        ),
    )


RULE = Rule(
    RuleInfo(
        id="weak-word",
        title="Weak word",
        tier=2,
        explanation="Words such as “support”, “specific” and “such as” are exact in some sentences. In others they "
        "stand in for an action, a list or a value that was never written down.",
        advice="Write the action, the list or the value that the word stands for.",
        provenance=f"{INCOSE}, R7",
    ),
    check=check,
    facts=facts,
    flags=(
        "The kit shall include [[special]] tools.",
        "The kiosk shall lock after a [[predefined]] period.",
        "The kiosk shall read cards [[such as]] passes and permits.",
        "The ledger shall be [[auditable]].",
    ),
    passes=(
        "For details, see chapter 4.",
        "The guard shall close the gate.",
    ),
)
