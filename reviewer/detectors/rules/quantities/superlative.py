from collections.abc import Iterator

from reviewer.detectors.rules.quantities.degrees import has_degree
from reviewer.detectors.rules.rule import Hit, Rule, hit
from reviewer.detectors.rules.sources import ISO, smells_study
from reviewer.detectors.rules.terms import is_term
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.phrases import word_set
from reviewer.language.syntax import Statement, Word, spell
from reviewer.model.rule_info import RuleInfo

# These pick one member of a known set, and claim no quality.
_SELECTING = frozenset({"latest", "earliest", "oldest", "newest", "nearest", "closest", "youngest", "outermost"})
_MEMBERS = word_set(
    """address bid bidder bit byte case common first id index number price priority rank rating score value
    version"""
)


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    for word in statement.words:
        if not has_degree(word, "est", vocabulary) or word.lower in _SELECTING or is_term(word, statement, vocabulary):
            continue
        words = [word]
        if word.lower in ("most", "least"):
            if word.at(-1).lower in ("at", "very") or word.at(1).pos not in ("ADJ", "ADV") or word.tag == "JJS":
                continue
            words.append(word.at(1))
        described = {later.lemma for later in words[-1].after(2)}
        is_open = "possible" in described or "available" in described
        if is_open or not (
            described & (_MEMBERS | {"of", "practice", "effort"}) or word.in_condition or _selects(word)
        ):
            yield hit(words, f"“{spell(words)}” sets no level that a test could check.")


def _selects(word: Word) -> bool:
    """ "From lowest to highest", "the three largest", "the smallest box that fits"."""
    return (
        (bool(word.head.dependents("relcl")) and word.dep == "amod")
        or word.at(-1).lower in ("from", "to")
        or word.at(-1).is_number
    )


RULE = Rule(
    RuleInfo(
        id="superlative",
        title="Superlative",
        tier=2,
        explanation="“The best” or “the fastest” compares the product with everything else, now and in future, so it "
        "cannot be verified.",
        advice="State the value that must be reached.",
        provenance=ISO,
        published=smells_study(0.49, 0.5),
    ),
    check=check,
    in_rationale_field=True,
    flags=(
        "The antenna shall give the [[best]] reception.",
        "The planner shall use the [[most economical]] engine setting.",
    ),
    passes=(
        "The tank shall hold at most 60 l.",
        "The queue shall serve the job with the highest priority.",
        "The viewer shall open the latest revision.",
    ),
)
