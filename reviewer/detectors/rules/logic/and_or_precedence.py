import re
from collections.abc import Iterator
from itertools import pairwise

from reviewer.detectors.rules.rule import Hit, Rule, hit
from reviewer.detectors.rules.sources import HANDBOOK
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.modals import is_modal
from reviewer.language.nouns import between
from reviewer.language.syntax import Statement, Word, spell
from reviewer.model.rule_info import RuleInfo

_AND_OR = re.compile(r"\band\s?/\s?or\b|\bor\s?/\s?and\b", re.I)
_IDIOMS = frozenset({"more", "less", "fewer", "later", "higher", "greater", "equal", "not", "above", "below", "newer"})
_FARTHEST = 9  # words from one joint to the other
_SHOWN = 5  # words of each operand


def check(statement: Statement, vocabulary: Vocabulary) -> Iterator[Hit]:
    starts = {word.start: word for word in statement.words}
    for found in _AND_OR.finditer(statement.text):
        if word := starts.get(found.start()):
            question = "Is either one enough on its own, and must both together be possible too?"
            yield Hit(
                *found.span(),
                "“and/or” leaves open whether one is enough, or both are needed.",
                question,
                light=word.in_rationale,
            )
    for sentence in statement.sentences:
        joints = [word for word in sentence.words if _is_joint(word)]
        for first, second in pairwise(joints):
            if first.lower != second.lower and _compete(first, second):
                yield _ask(first, second)
                break


def _is_joint(word: Word) -> bool:
    if word.lower not in ("and", "or") or not word.checkable or "/" in (word.at(-1).lower, word.at(1).lower):
        return False
    is_range = word.lower == "and" and any(earlier.lower == "between" for earlier in word.before(5))
    return not is_range and word.at(1).lower not in _IDIOMS


def _compete(first: Word, second: Word) -> bool:
    """Whether both join members of one chain, with no punctuation or "either" to group them."""
    inside = between(first, second)
    if any(word.lower in (",", ";", "(", ")", "either", "both") or is_modal(word) for word in inside):
        return False
    if first.at(-1).lower == "," or len(inside) > _FARTHEST:
        return False
    if first.in_condition != second.in_condition or any(word.lower in ("either", "both") for word in first.before(6)):
        return False
    return _chain_start(first.head) is _chain_start(second.head)


def _chain_start(word: Word) -> Word:
    while word.dep == "conj":
        word = word.head
    return word


def _ask(first: Word, second: Word) -> Hit:
    left = _operand(first.before(_SHOWN)[::-1])[::-1]
    a, b, c = spell(left), spell(between(first.at(1), second.at(-1))), spell(_operand(second.after(_SHOWN)))
    question = f"Is it “({a} {first.text} {b}) {second.text} {c}”, or “{a} {first.text} ({b} {second.text} {c})”?"
    return hit(between(first, second), "Nothing shows how “and” and “or” group these words.", question)


def _operand(words: list[Word]) -> list[Word]:
    for count, word in enumerate(words):
        if count and (
            word.pos in ("PUNCT", "SCONJ", "ADP", "PART", "CCONJ") or word.tag in ("WRB", "VB") or is_modal(word)
        ):
            return words[:count]
    return words


RULE = Rule(
    RuleInfo(
        id="and-or-precedence",
        title="“And” with “or”",
        tier=3,
        explanation="English has no rule for how “and” and “or” group the words around them, and “and/or” leaves "
        "open whether both must be supported.",
        advice="Use brackets or a list: “all of the following”, “any of the following”.",
        provenance=HANDBOOK,
    ),
    check=check,
    flags=(
        "The form shall require a passport [[or a licence and]] a photograph.",
        "The unit shall run on mains [[and/or]] battery power.",
    ),
    passes=(
        "The form shall require either a passport or a licence, and a photograph.",
        "The unit shall log the date and time of one or more faults.",
    ),
)
