from collections.abc import Iterator

from reviewer.detectors.rules.quantities.degrees import has_degree
from reviewer.detectors.rules.rule import Hit, Rule, hit
from reviewer.detectors.rules.sources import ISO, smells_study
from reviewer.detectors.rules.terms import is_term
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.syntax import Statement, Word, spell
from reviewer.model.rule_info import RuleInfo

# Comparative in form only, or a matter for another rule.
_NOT_COMPARING = frozenset({"later", "earlier", "further", "upper", "outer", "inner", "former", "latter", "other"})
_POSITIONS = frozenset({"bound", "case", "corner", "half", "layer", "left", "level", "limit", "right", "threshold"})


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    for words in comparatives(statement, vocabulary):
        if not words[0].in_condition and not has_baseline(words[-1]):
            yield hit(words, f"“{spell(words)}” does not say what it is compared with, or by how much.")


def comparatives(statement: Statement, vocabulary: Vocabulary) -> Iterator[list[Word]]:
    for word in statement.words:
        if (
            not has_degree(word, "er", vocabulary)
            or word.lower in _NOT_COMPARING
            or is_term(word, statement, vocabulary)
        ):
            continue
        if word.lower not in ("more", "less"):
            if word.at(1).lemma not in _POSITIONS and word.at(2).lemma not in _POSITIONS - {"level"}:
                yield [word]
        elif word.tag == "RBR" and word.at(1).pos in ("ADJ", "ADV") and word.at(1).own:
            if word.at(1).lower not in ("importantly", "specifically", "precisely", "generally"):  # these only link
                yield [word, word.at(1)]
        elif word.lower == "less" or word.at(1).lower == "than":  # "more rows" only means further ones
            yield [word]


def has_baseline(word: Word) -> bool:
    if any(later.lower in ("than", "compared", "relative") for later in word.after(8)):
        return True
    earlier = word.before(6)
    is_open_range = any(other.lower in ("or", "and") for other in earlier[-2:]) and any(
        other.is_number or any(character.isdigit() for character in other.text) for other in earlier
    )
    # "Whichever is greater", "the larger of the two".
    is_choice = any(other.lower == "whichever" for other in earlier) or word.at(1).lower == "of"
    return is_open_range or is_choice or (word.at(1).lower in ("or", "then") and word.at(2).lower == "equal")


RULE = Rule(
    RuleInfo(
        id="comparative",
        title="Comparative without a baseline",
        tier=2,
        explanation="“Faster” or “more accurate” means nothing until it says what it is compared with, and by how "
        "much. Conditions are exempt: there a comparison is usually a test on a value.",
        advice="Name the baseline and the margin, or give an absolute value.",
        provenance=ISO,
        published=smells_study(0.48, 0.95),
    ),
    check=check,
    in_rationale_field=True,
    flags=(
        "The new press shall be [[quieter]].",
        "When the load is lower, the hoist shall use a [[higher]] speed.",
    ),
    passes=(
        "The press shall be quieter than 70 dB.",
        "The fan shall start if the outlet is warmer.",
        "The app shall run on release 12 or higher.",
    ),
)
