import re
from collections.abc import Iterator

from reviewer.detectors.rules.rule import Hit, Rule, hit
from reviewer.detectors.rules.sources import INCOSE
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.nouns import is_phrase_head
from reviewer.language.phrases import word_set
from reviewer.language.syntax import NOTHING, Statement, Word
from reviewer.model.rule_info import RuleInfo

_PLAIN_NUMBER = re.compile(r"[-+±−]?\d{1,3}(?:,\d{3})+|[-+±−]?\d+(?:[.,]\d+)?")
_YEAR = re.compile(r"(?:19|20)\d\d")
_OF_TIME = frozenset({"after", "within", "every"})
_LEADS_TO_VALUE = _OF_TIME | word_set(
    """about above approximately around at be below between beyond by exceed for from last least most of over reach
    than to under wait weigh < > = ≤ ≥"""
)
_DIMENSIONLESS = frozenset({"number", "count", "counter", "index", "factor", "ratio", "priority", "score", "version"})
_COUNTED = word_set("array batch group image list page password pool queue sample screen stack string window")
_RANGE = frozenset({"and", "or", "to", "till", "until", "through", "-", "–", "x", "×", "by", ",", "±", "+/-", "/"})
_REACH = 12  # words back to the quantity's name


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    for word in statement.words:
        if _is_bare_value(word, vocabulary) and (quantity := _quantity(word, vocabulary)):
            yield hit(
                word, f"“{word.text}” gives {quantity} without a unit.", advice=f"{word.text} what? Add the unit."
            )


def _is_bare_value(word: Word, vocabulary: Vocabulary) -> bool:
    if not _PLAIN_NUMBER.fullmatch(word.text) or not word.text.strip("0.,"):
        return False
    previous, following = word.at(-1), word.at(1)
    if _YEAR.fullmatch(word.text) and (
        previous.lower in ("after", "by", "from", "to", "of", "for") or _YEAR.fullmatch(word.at(2).text)
    ):
        return False
    if previous.lemma not in _LEADS_TO_VALUE and previous.lower not in _LEADS_TO_VALUE:
        return False
    while following.lower in _RANGE and following.at(1).is_number:  # the unit may follow the range's other end
        following = following.at(2)
    if following.lower in ("(", "[", "-") or (following.lower == "or" and following.at(1).tag in ("JJR", "RBR")):
        following = following.at(2 if following.lower == "or" else 1)
    if vocabulary["units"].has(following) or following.text in ("A", '"', "'", "″", ":"):
        return False
    if following.lower == "out" or word.at(-2).lower in ("powers", "multiples", "multiple"):  # ratios and factors
        return False
    if following.lower == "of":  # "3 of the sensors"
        return previous.lower == "within"
    if following.lower == "in":  # inches
        return following.at(1).pos in ("DET", "NOUN", "ADJ", "PROPN") and not vocabulary["units"].has(following.at(1))
    ends_phrase = following.pos in ("PUNCT", "ADP", "SCONJ", "CCONJ", "DET", "AUX", "PART") or following is NOTHING
    return ends_phrase or following.lower == "then"


def _quantity(number: Word, vocabulary: Vocabulary) -> str | None:
    if number.at(-1).lower in _OF_TIME:
        return "a time or distance"
    earlier = number.before(_REACH)
    if any(word.lemma in _DIMENSIONLESS or (vocabulary["units"].has(word) and len(word.text) > 1) for word in earlier):
        return None
    for word in reversed(earlier):
        if vocabulary["measured-quantity"].has(word) and word.dep not in ("amod", "compound"):
            if word.lemma in ("length", "size", "capacity", "depth") and word.at(-1).lemma in _COUNTED:
                return None
            return f"the {word.lower}" if word.is_noun else "an amount"
        is_own_value = word.dep != "pobj" or word is number.at(-2)  # "a reliability of 0.99"
        if is_phrase_head(word) and is_own_value and word.lower not in ("maximum", "minimum", "limit"):
            break
    return None


RULE = Rule(
    RuleInfo(
        id="missing-unit",
        title="Missing unit",
        tier=1,
        explanation="A time, a size or another physical quantity without its unit can be read in seconds or minutes, in"
        " Celsius or Fahrenheit.",
        advice="Add the unit.",
        provenance=f"{INCOSE}, R6",
    ),
    check=check,
    in_rationale_field=True,
    flags=(
        "The screen shall dim after [[45]].",
        "The relief valve shall open when the pressure reaches [[12]].",
        "The drone shall weigh less than [[900]].",
    ),
    passes=(
        "The screen shall dim after 45 s.",
        "The coach shall seat 52 passengers.",
        "The pressure shall stay between 2 and 4 bar.",
        "The lock shall engage when the number of attempts exceeds 3.",
        "The service time shall be met for 99 out of 100 calls.",
        "The archive shall cover the period between 1995 and 2020.",
        "The survey shall recur at an interval of 2 through 5 years.",
        "The modem shall answer on port 8080.",
        "The batch size shall not exceed 40.",
    ),
)
